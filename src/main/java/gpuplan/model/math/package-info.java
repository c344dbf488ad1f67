/** Exact arithmetic that amounts and times both need. */
@NullMarked
package gpuplan.model.math;

import org.jspecify.annotations.NullMarked;
