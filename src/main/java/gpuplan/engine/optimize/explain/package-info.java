/** Says what a proposal changes, why it leaves work out, and what would admit that work. */
@NullMarked
package gpuplan.engine.optimize.explain;

import org.jspecify.annotations.NullMarked;
