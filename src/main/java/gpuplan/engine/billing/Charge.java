package gpuplan.engine.billing;

import gpuplan.model.text.Keyword;

/** What a ledger row is for. */
public enum Charge implements Keyword {
    /** A prepaid fee: billed, and expensed in other rows. */
    PURCHASE,
    USED,
    IDLE,
    TRANSFER,
    OTHER
}
