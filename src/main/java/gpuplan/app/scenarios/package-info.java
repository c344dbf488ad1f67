/** Trying a scenario, freezing a baseline and restoring an earlier version. No JavaFX. */
@NullMarked
package gpuplan.app.scenarios;

import org.jspecify.annotations.NullMarked;
