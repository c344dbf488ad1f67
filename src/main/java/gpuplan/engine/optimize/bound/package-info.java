/** Proves how far a plan's cost can be from the best possible. */
@NullMarked
package gpuplan.engine.optimize.bound;

import org.jspecify.annotations.NullMarked;
