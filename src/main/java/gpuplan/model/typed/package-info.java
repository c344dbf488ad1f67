/** Reads numbers and dates as people write them, by one rule for every table and field. */
@NullMarked
package gpuplan.model.typed;

import org.jspecify.annotations.NullMarked;
