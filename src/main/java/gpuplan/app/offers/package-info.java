/** Buying: adding an offer to the plan, what that would do to it, and how much to commit. */
@NullMarked
package gpuplan.app.offers;

import org.jspecify.annotations.NullMarked;
