package gpuplan.engine.billing;

import gpuplan.engine.pricing.Formula;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * How much of a commitment the plan uses, and what that saves.
 *
 * @param period the plan's period, in the provider's time zone
 * @param usedShare the share used over time, from 0 to 1, leaving out what a missing rate hides
 * @param inDoubt whether a missing rate hides how much is used in the period
 * @param covered the use that it covers in the period
 * @param unpriced the use that it would cover, but has no rate for
 */
public record CommitmentUse(
        ResolvedCommitment commitment,
        Window period,
        Flow usedShare,
        boolean inDoubt,
        List<Covered> covered,
        List<Meter> unpriced) {

    /** Some use, with what it would cost without the commitment and what it does cost. */
    public record Covered(Usage usage, Formula without, Formula with) {}

    /** The part of its term that lies in the period. */
    public Window inPeriod() {
        return commitment.stated().term().intersect(period);
    }

    public Total owedInPeriod() {
        return Total.of(commitment.owedFor(inPeriod().length()).amount());
    }

    public Total owedAfterPeriod() {
        return commitment.owedFrom(period.end());
    }

    /** What the covered use would cost in the period without it. */
    public Total avoided() {
        return unpriced.isEmpty() || commitment.terms().countsNodes()
                ? Formula.sum(covered.stream().map(Covered::without).toList())
                : Total.UNKNOWN;
    }

    /** The cost avoided less the commitment's cost, in the period; negative for a loss. */
    public Total saved() {
        return avoided().complete() && owedInPeriod().complete()
                ? Total.of(avoided().known().minus(owedInPeriod().known()))
                : Total.UNKNOWN;
    }

    /** What the commitment pays, in the period, for reserved nodes on which nothing runs. */
    public Total onIdleReservations() {
        return Formula.sum(covered.stream()
                .filter(part -> part.usage().key().charge() == Charge.IDLE)
                .map(Covered::with)
                .toList());
    }

    /** The share used in the period; empty if the term lies outside the period, or a missing rate hides the share. */
    public Optional<BigDecimal> use() {
        return inPeriod().isEmpty() || inDoubt
                ? Optional.empty()
                : Optional.of(usedShare
                        .over(inPeriod())
                        .divide(Hours.seconds(inPeriod().length()), MathContext.DECIMAL64));
    }

    /** The invoice for one month's rows under the commitment; empty if all of the term was paid up front. */
    Optional<LedgerRow> instalment(List<LedgerRow> rows) {
        BigDecimal share = commitment.stated().payment().shareAsItPasses();
        PeriodSplit billed = rows.stream()
                .map(LedgerRow::billed)
                .filter(Objects::nonNull)
                .reduce(PeriodSplit.ZERO, PeriodSplit::plus);
        if (share.signum() == 0 && billed.equals(PeriodSplit.ZERO)) {
            return Optional.empty();
        }
        Window during = Window.of(rows.get(0).month(), commitment.option().billingZone())
                .intersect(commitment.stated().term());
        boolean known = rows.stream().allMatch(row -> row.billed() != null);
        return Optional.of(commitment.lumpSum(
                Charge.PURCHASE,
                new Formula.Part(share, commitment.owedFor(during.length())),
                during,
                period,
                known || !billed.equals(PeriodSplit.ZERO) ? billed : null,
                known ? PeriodSplit.ZERO : null));
    }

    public String useText() {
        return use().map(Words::percent).orElse(inPeriod().isEmpty() ? "Not in the period" : "Unknown");
    }
}
