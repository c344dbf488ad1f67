/** The forecast in the columns of FOCUS 1.2, the billing format that the three clouds export. */
@NullMarked
package gpuplan.formats.focus;

import org.jspecify.annotations.NullMarked;
