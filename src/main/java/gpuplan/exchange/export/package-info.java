/** The list of formats that a plan can be written in. */
@NullMarked
package gpuplan.exchange.export;

import org.jspecify.annotations.NullMarked;
