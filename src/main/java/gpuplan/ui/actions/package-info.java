/** The to-do list, with each action's commands. */
@NullMarked
package gpuplan.ui.actions;

import org.jspecify.annotations.NullMarked;
