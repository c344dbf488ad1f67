/** Widgets that every screen uses. They know nothing of plans. */
@NullMarked
package gpuplan.ui.controls;

import org.jspecify.annotations.NullMarked;
