/** How much to commit: what could be bought for the use that nothing covers yet, and what each amount would cost. */
@NullMarked
package gpuplan.engine.commit;

import org.jspecify.annotations.NullMarked;
