package gpuplan.engine.billing;

import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;

/**
 * How a commitment fares in the plan.
 *
 * @param inPeriod the part of its term that lies in the period
 * @param usedShare over time, from 0 to 1, leaving out what is in doubt
 * @param covered the use that it covers in the period
 * @param unpriced use that it would cover, but has no rate for
 * @param saved in the period: what the covered use would cost without it, less all that is owed for it
 * @param unusedBefore like {@code unusedAfter}: what is owed outside the period and no ledger row holds
 */
public record CommitmentUse(
        Discount discount,
        Window inPeriod,
        Total owedAfterPeriod,
        Flow usedShare,
        List<Usage> covered,
        List<Meter> unpriced,
        Total saved,
        Total unusedBefore,
        Total unusedAfter) {

    public Total owedInPeriod() {
        return Total.of(discount.owedFor(inPeriod.length()).amount());
    }

    /** The share of it that is used in the period; empty if none of its term is there, or a missing rate hides it. */
    public Optional<BigDecimal> use() {
        return inPeriod.isEmpty() || (!unpriced.isEmpty() && !discount.terms().countsNodes())
                ? Optional.empty()
                : Optional.of(usedShare.over(inPeriod).divide(Hours.seconds(inPeriod.length()), MathContext.DECIMAL64));
    }

    public String useText() {
        return use().map(Words::percent).orElse(inPeriod.isEmpty() ? "Not in the period" : "Unknown");
    }
}
