/** Recognises what the user hands over, whatever it is. */
@NullMarked
package gpuplan.app.imports;

import org.jspecify.annotations.NullMarked;
