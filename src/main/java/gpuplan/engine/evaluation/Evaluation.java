package gpuplan.engine.evaluation;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.checks.Checks;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.checks.PurchaseChecks;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.Item;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A plan's schedule, ledger, totals and findings.
 *
 * @param findings all but the {@code dismissed} ones
 * @param cheapestForWorkLeft by workload id, the offer behind that workload's part of {@link Totals#unplaced}
 */
public record Evaluation(
        Schedule schedule,
        Market market,
        Ledger ledger,
        Totals totals,
        List<Finding> findings,
        List<Finding> dismissed,
        Map<String, Offer> cheapestForWorkLeft) {

    /** The findings that leave the totals incomplete, each with its phrase for {@link Totals#gaps}. */
    private static final Map<FindingCode, String> GAPS = Map.of(
            FindingCode.NO_PRICE, "an item has no price",
            FindingCode.OUTSIDE_RESERVATION, "work runs outside its reservation",
            FindingCode.NO_SPEED, "a run's length is unknown");

    public static Evaluation of(PlanningInputs inputs) {
        Schedule schedule = new Schedule(inputs);
        Prices prices = new Prices(inputs);
        Ledger ledger = new Ledger(schedule, prices);
        Market market = new Market(schedule, prices, ledger);
        UnplacedEstimate unplaced = new UnplacedEstimate(market);
        List<Finding> findings = Checks.run(market, ledger, unplaced.purchases(), unplaced.offers());
        Set<String> marks = Set.copyOf(inputs.plan().dismissed());
        Predicate<Finding> isDismissed =
                finding -> !marks.isEmpty() && finding.canBeDismissed() && marks.contains(finding.mark());
        return new Evaluation(
                schedule,
                market,
                ledger,
                totals(schedule.plan(), ledger, findings, unplaced.total()),
                Lists.without(findings, isDismissed),
                findings.stream().filter(isDismissed).toList(),
                unplaced.offers());
    }

    private static Totals totals(Plan plan, Ledger ledger, List<Finding> findings, Total unplaced) {
        List<String> gaps = findings.stream()
                .map(finding -> finding.asksIfBought() ? PurchaseChecks.GAP : GAPS.get(finding.code()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        Baseline.Figures figures = ledger.figures();
        return new Totals(
                figures.expensed(),
                figures.billed(),
                ledger.expensedInPeriod(key -> key.charge() == Charge.IDLE)
                        .plus(unknownIf(findings, FindingCode.UNKNOWN_THROUGHPUT)),
                figures.committed(),
                ledger.sum(ledger::expensedAfterPeriod).plus(unknownIf(findings, FindingCode.OPEN_ENDED)),
                unplaced,
                plan.budget() == null ? null : new Money(plan.budget()),
                gaps,
                figures.credits(),
                ledger.creditsIn(ledger::billedInPeriod),
                ledger.shortfall(),
                ledger.spent());
    }

    private static Total unknownIf(List<Finding> findings, FindingCode code) {
        return findings.stream().anyMatch(finding -> finding.code() == code) ? Total.UNKNOWN : Total.ZERO;
    }

    public Instant now() {
        return inputs().now();
    }

    public ZoneId zone() {
        return inputs().zone();
    }

    /** Whether the plan has costs that have no ledger row, so that no sum of rows is complete. */
    public boolean hasCostsBeyondLedger() {
        return !ledger.beyondItsRows().complete();
    }

    /** Whether any figure is after credits. A bill can have credits that the plan does not know of. */
    public boolean hasCredits() {
        return !plan().credits().isEmpty()
                || totals.credits().signum() != 0
                || totals.creditsBilled().signum() != 0;
    }

    public PlanningInputs inputs() {
        return schedule.inputs();
    }

    public Plan plan() {
        return schedule.plan();
    }

    public long count(Severity severity) {
        return findings(severity).size();
    }

    public List<Finding> findings(Severity severity) {
        return findings.stream()
                .filter(finding -> finding.severity() == severity)
                .toList();
    }

    /** The errors of this plan whose code and subject were no error before a change. */
    public List<Finding> newErrorsSince(Evaluation before) {
        return NewErrors.between(before, this);
    }

    /** The new errors, and the old errors that have grown, such as a budget that is passed by more than it was. */
    public List<Finding> newOrWorseErrorsSince(Evaluation before) {
        return NewErrors.orWorse(before, this);
    }

    /**
     * Whether money is owed for an item, so that deleting the item would hide that money. It is owed for every booked
     * item, and for an item that was cancelled too late to cost nothing.
     */
    public boolean isOwed(Item item) {
        if (item instanceof Reservation && item.isCancelled()) {
            return !ledger.item(item.id()).total().equals(Total.ZERO);
        }
        return item.isLocked() && (!(item instanceof Commitment commitment) || commitment.isInForce(inputs().zone()));
    }

    public List<Finding> findingsAbout(String id) {
        return findings.stream().filter(finding -> finding.subject().equals(id)).toList();
    }

    /** A workload's own costs and its shares of reservations; incomplete while any of its work has no GPUs. */
    public Total costOf(ResolvedWorkload workload) {
        boolean covered = !workload.hasWorkLeft()
                && workload.runs().stream()
                        .allMatch(run -> run.outside().isZero() && run.speed() != null && !run.outlastsCosting());
        return ledger.costOfWorkload(workload.id()).plus(covered ? Total.ZERO : Total.UNKNOWN);
    }

    /** Compares only the schedules, by identity. A property compares on every change, and findings compare slowly. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Evaluation evaluation && evaluation.schedule.equals(schedule);
    }

    @Override
    public int hashCode() {
        return schedule.hashCode();
    }

    /** What an estimate rests on, such as "idle time in Main block" or "AWS On-Demand, p5.48xlarge in us-east-2". */
    public String basisOfEstimate(Offer offer) {
        ResolvedReservation idleIn = offer.idleIn();
        if (idleIn != null) {
            return "idle time in " + schedule.titleOf(idleIn);
        }
        BigDecimal left = schedule.workload(offer.workload().id()).gpuHoursLeft();
        boolean rest = offer.gpuHours().setScale(1, RoundingMode.UP).compareTo(left.setScale(1, RoundingMode.DOWN)) < 0;
        return offer.title() + ", " + offer.offering().machineInRegion()
                + (rest ? ", for the " + offer.demand().amountText(schedule) + " that idle time leaves" : "");
    }

    /** What to call the item with this id. */
    public String titleOf(String id) {
        return schedule.titleOfItem(id);
    }
}
