/** Billed and expensed amounts by month, and the ledger rows behind them. */
@NullMarked
package gpuplan.ui.finance;

import org.jspecify.annotations.NullMarked;
