/** Fits work to the lengths and node counts that a provider sells. */
@NullMarked
package gpuplan.engine.sizing;

import org.jspecify.annotations.NullMarked;
