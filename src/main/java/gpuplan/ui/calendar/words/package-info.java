/** What the calendar says about its shapes: labels, headings and tooltips. No JavaFX. */
@NullMarked
package gpuplan.ui.calendar.words;

import org.jspecify.annotations.NullMarked;
