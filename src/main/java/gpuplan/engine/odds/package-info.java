/** How likely capacity is and how spot behaves, each figure with what it rests on. */
@NullMarked
package gpuplan.engine.odds;

import org.jspecify.annotations.NullMarked;
