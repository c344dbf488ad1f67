/** What the Compare and Advisor screens share: the draft workload, and the look of an offer. */
@NullMarked
package gpuplan.ui.offers;

import org.jspecify.annotations.NullMarked;
