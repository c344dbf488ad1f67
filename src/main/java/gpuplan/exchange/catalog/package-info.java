/** The rule files and the price lists. */
@NullMarked
package gpuplan.exchange.catalog;

import org.jspecify.annotations.NullMarked;
