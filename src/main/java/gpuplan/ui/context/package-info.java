/** What the window gives a screen: the open plan, the selection, dialogs, and the way to other screens. */
@NullMarked
package gpuplan.ui.context;

import org.jspecify.annotations.NullMarked;
