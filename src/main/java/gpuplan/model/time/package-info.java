/** Instants, windows and lengths. */
@NullMarked
package gpuplan.model.time;

import org.jspecify.annotations.NullMarked;
