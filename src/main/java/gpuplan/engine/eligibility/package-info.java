/** Whether an offering is sold, and whether a workload may run on it. */
@NullMarked
package gpuplan.engine.eligibility;

import org.jspecify.annotations.NullMarked;
