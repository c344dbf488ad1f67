package gpuplan.model.catalog;

import gpuplan.model.text.Keyword;

/** The prices that a hosted model can have: per million tokens, or per unit-hour of provisioned throughput. */
public enum TokenRate implements Keyword {
    INPUT("Input"),
    OUTPUT("Output"),
    BATCH_INPUT("Batch input"),
    BATCH_OUTPUT("Batch output"),
    UNIT_NO_TERM("Unit, no term"),
    UNIT_1_MONTH("Unit, 1 month"),
    UNIT_6_MONTHS("Unit, 6 months");

    private final String label;

    TokenRate(String label) {
        this.label = label;
    }

    @Override
    public String label() {
        return label;
    }

    /** What one of this price buys. */
    public String per() {
        return compareTo(UNIT_NO_TERM) < 0 ? "million tokens" : "unit-hour";
    }
}
