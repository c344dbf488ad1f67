/** The catalog, and the plan's own rates, discounts and quotas. */
@NullMarked
package gpuplan.ui.prices;

import org.jspecify.annotations.NullMarked;
