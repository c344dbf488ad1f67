/** What a drag or a key on the calendar does: the edit that it would make, and a note that says so. */
@NullMarked
package gpuplan.app.calendar;

import org.jspecify.annotations.NullMarked;
