/** Files in and out. */
@NullMarked
package gpuplan.exchange;

import org.jspecify.annotations.NullMarked;
