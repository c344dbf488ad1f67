/** Recognises what the user hands over, whatever it is. */
@NullMarked
package gpuplan.exchange.imports;

import org.jspecify.annotations.NullMarked;
