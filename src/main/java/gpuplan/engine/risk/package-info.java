/** A seeded simulation of the whole period. Its inner loop counts in hours from now and in plain dollars. */
@NullMarked
package gpuplan.engine.risk;

import org.jspecify.annotations.NullMarked;
