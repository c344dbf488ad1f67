/** Small helpers for lists and ratios, which know nothing of plans. */
@NullMarked
package gpuplan.model.util;

import org.jspecify.annotations.NullMarked;
