/** Where a plan stands today: its figures, the decisions that are due, and its deadlines. */
@NullMarked
package gpuplan.engine.status;

import org.jspecify.annotations.NullMarked;
