/** The calendar of reservations and runs. */
@NullMarked
package gpuplan.ui.calendar;

import org.jspecify.annotations.NullMarked;
