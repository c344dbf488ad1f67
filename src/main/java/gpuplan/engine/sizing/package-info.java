/** How long work takes, which windows a provider sells for it, and when each run is on which GPUs. */
@NullMarked
package gpuplan.engine.sizing;

import org.jspecify.annotations.NullMarked;
