/** Baselines, the differences between two versions of a plan, and a copy that carries its prices. */
@NullMarked
package gpuplan.engine.versions;

import org.jspecify.annotations.NullMarked;
