/** Fallback chains: sizing each step, suggesting them, and moving a workload along one. */
@NullMarked
package gpuplan.engine.fallback;

import org.jspecify.annotations.NullMarked;
