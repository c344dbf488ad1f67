/** What the user supposes: the levers of a scenario, and the odds that the simulation uses. */
@NullMarked
package gpuplan.model.scenario;

import org.jspecify.annotations.NullMarked;
