package gpuplan.model.demand;

import gpuplan.model.catalog.TokenRate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The ways to pay for a hosted model. */
public enum TokenWay {
    ON_DEMAND("bedrock-on-demand", 0, "On demand", TokenRate.INPUT, TokenRate.OUTPUT),
    BATCH("bedrock-batch", 0, "Batch", TokenRate.BATCH_INPUT, TokenRate.BATCH_OUTPUT),
    NO_TERM("bedrock-provisioned", 0, "Provisioned, no term", TokenRate.UNIT_NO_TERM, null),
    ONE_MONTH("bedrock-provisioned", 1, "Provisioned, 1 month", TokenRate.UNIT_1_MONTH, null),
    SIX_MONTHS("bedrock-provisioned", 6, "Provisioned, 6 months", TokenRate.UNIT_6_MONTHS, null);

    private final String option;
    private final int termMonths;
    private final String label;
    private final TokenRate first;
    private final @Nullable TokenRate second;

    TokenWay(String option, int termMonths, String label, TokenRate first, @Nullable TokenRate second) {
        this.option = option;
        this.termMonths = termMonths;
        this.label = label;
        this.first = first;
        this.second = second;
    }

    public static Optional<TokenWay> of(String option, int termMonths) {
        return Arrays.stream(values())
                .filter(way -> way.option.equals(option) && way.termMonths == termMonths)
                .findFirst();
    }

    public String option() {
        return option;
    }

    public int termMonths() {
        return termMonths;
    }

    public String label() {
        return label;
    }

    /** A unit's rate alone, or the input rate and then the output rate. */
    public List<TokenRate> rates() {
        return second == null ? List.of(first) : List.of(first, second);
    }

    public boolean isProvisioned() {
        return second == null;
    }
}
