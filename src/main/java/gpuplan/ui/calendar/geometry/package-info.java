/** Where the calendar's shapes lie, and what is under the pointer. No JavaFX. */
@NullMarked
package gpuplan.ui.calendar.geometry;

import org.jspecify.annotations.NullMarked;
