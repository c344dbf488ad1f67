/** The work that a plan holds, and where it is placed. Text that was left out is "". */
@NullMarked
package gpuplan.model.demand;

import org.jspecify.annotations.NullMarked;
