/** Applies a scenario's levers to a plan. */
@NullMarked
package gpuplan.engine.scenario;

import org.jspecify.annotations.NullMarked;
