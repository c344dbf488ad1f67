/** CSV in and out. */
@NullMarked
package gpuplan.exchange.csv;

import org.jspecify.annotations.NullMarked;
