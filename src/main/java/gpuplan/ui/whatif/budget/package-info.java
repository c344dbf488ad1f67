/** The page of What-if that shows what each budget buys. */
@NullMarked
package gpuplan.ui.whatif.budget;

import org.jspecify.annotations.NullMarked;
