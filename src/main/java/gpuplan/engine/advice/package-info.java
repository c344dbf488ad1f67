/** Which offer to take: hard limits, weighted scores, and what would change the answer. */
@NullMarked
package gpuplan.engine.advice;

import org.jspecify.annotations.NullMarked;
