/** What a plan buys, and the user's own prices and quotas for it. Text that was left out is "". */
@NullMarked
package gpuplan.model.supply;

import org.jspecify.annotations.NullMarked;
