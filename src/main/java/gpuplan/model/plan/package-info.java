/** A plan and its parts: immutable, and valid once constructed. Text that was left out is "". */
@NullMarked
package gpuplan.model.plan;

import org.jspecify.annotations.NullMarked;
