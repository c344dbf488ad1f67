/** The plan's period, budgets, places and other costs. */
@NullMarked
package gpuplan.ui.settings;

import org.jspecify.annotations.NullMarked;
