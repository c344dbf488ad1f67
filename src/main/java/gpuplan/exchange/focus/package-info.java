/** The forecast in the columns of FOCUS 1.2, the billing format that the three clouds export. */
@NullMarked
package gpuplan.exchange.focus;

import org.jspecify.annotations.NullMarked;
