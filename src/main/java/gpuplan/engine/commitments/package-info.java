/** How much to commit: what could be bought for the use that nothing covers yet, and what each amount would cost. */
@NullMarked
package gpuplan.engine.commitments;

import org.jspecify.annotations.NullMarked;
