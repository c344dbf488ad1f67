/** What each budget buys: one ladder of plans, from all of the work down to buying nothing more. */
@NullMarked
package gpuplan.engine.frontier;

import org.jspecify.annotations.NullMarked;
