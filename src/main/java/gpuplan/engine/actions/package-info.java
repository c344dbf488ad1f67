/** The dated to-do list that a plan implies. */
@NullMarked
package gpuplan.engine.actions;

import org.jspecify.annotations.NullMarked;
