/** The panel that edits the selected reservation or workload. */
@NullMarked
package gpuplan.ui.inspector;

import org.jspecify.annotations.NullMarked;
