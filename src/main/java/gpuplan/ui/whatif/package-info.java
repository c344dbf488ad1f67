/** The screen for levers, simulated risk, its assumptions, and baselines. */
@NullMarked
package gpuplan.ui.whatif;

import org.jspecify.annotations.NullMarked;
