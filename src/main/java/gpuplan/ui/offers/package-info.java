/** What the Compare and Advisor screens share: the job in question, and the look of an offer. */
@NullMarked
package gpuplan.ui.offers;

import org.jspecify.annotations.NullMarked;
