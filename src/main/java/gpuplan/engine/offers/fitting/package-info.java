/** When a reservation's GPUs are free, and when work can take them. Times and counts only: nothing here has a price. */
@NullMarked
package gpuplan.engine.offers.fitting;

import org.jspecify.annotations.NullMarked;
