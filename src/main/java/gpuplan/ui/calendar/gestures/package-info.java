/** What each drag or key means: the edit it would make, and a note that says so. No JavaFX. */
@NullMarked
package gpuplan.ui.calendar.gestures;

import org.jspecify.annotations.NullMarked;
