/** Moves or lengthens work, and fits its capacity and its followers to that. Edits and what-ifs share it. */
@NullMarked
package gpuplan.engine.reschedule;

import org.jspecify.annotations.NullMarked;
