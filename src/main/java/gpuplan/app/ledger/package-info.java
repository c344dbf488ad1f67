/** Opening the ledger rows behind a figure. */
@NullMarked
package gpuplan.app.ledger;

import org.jspecify.annotations.NullMarked;
