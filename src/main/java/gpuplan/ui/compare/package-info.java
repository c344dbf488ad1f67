/** The Compare screen: what one workload would cost on every way of buying, and how sure each is. */
@NullMarked
package gpuplan.ui.compare;

import org.jspecify.annotations.NullMarked;
