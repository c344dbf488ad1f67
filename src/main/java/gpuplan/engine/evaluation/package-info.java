/** Everything that the screens and commands say about a plan, worked out once. */
@NullMarked
package gpuplan.engine.evaluation;

import org.jspecify.annotations.NullMarked;
