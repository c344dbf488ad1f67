/** Prices, the ledger, and the arithmetic behind every amount. */
@NullMarked
package gpuplan.engine.billing;

import org.jspecify.annotations.NullMarked;
