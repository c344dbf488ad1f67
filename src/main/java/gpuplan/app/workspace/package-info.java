/** The user's plans and the open one: undo, evaluation in the background, and saving. No JavaFX. */
@NullMarked
package gpuplan.app.workspace;

import org.jspecify.annotations.NullMarked;
