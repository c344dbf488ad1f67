/** What auto-plan may place, where each workload can run, and the constraints on that. */
@NullMarked
package gpuplan.engine.optimize.problem;

import org.jspecify.annotations.NullMarked;
