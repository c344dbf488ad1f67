/** The side panel that shows and edits the selected item. */
@NullMarked
package gpuplan.ui.inspector;

import org.jspecify.annotations.NullMarked;
