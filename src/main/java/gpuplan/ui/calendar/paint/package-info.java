/** Draws the calendar on one canvas the size of the view. */
@NullMarked
package gpuplan.ui.calendar.paint;

import org.jspecify.annotations.NullMarked;
