package gpuplan.engine.billing;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Machine;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Commitment;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Costs what a commitment leaves unused over its whole term, and any payment up front. What it covers is expensed on the items that use it. */
final class CommitmentBill {
    private final PlanningInputs inputs;
    private final ResolvedCommitment resolved;
    private final Commitment commitment;
    private final CommitmentAllocation allocation;
    private final Provider provider;
    private final Window period;

    CommitmentBill(PlanningInputs inputs, ResolvedCommitment resolved, CommitmentAllocation allocation) {
        this.inputs = inputs;
        this.resolved = resolved;
        this.commitment = resolved.stated();
        this.allocation = allocation;
        this.provider = resolved.option().provider();
        this.period = inputs.countedPeriod(commitment.id(), provider);
    }

    ItemCost cost() {
        MeteredBill bill = new MeteredBill(inputs, new Apportionment());
        int gpus = inputs.catalog()
                .machineNamed(commitment.machine())
                .map(Machine::gpus)
                .orElse(0);
        Window term = CommitmentAllocation.inWholeHours(commitment.term());
        Flow spare = inUnits(allocation.spare(resolved));
        Flow doubtful = inUnits(allocation.doubtful(resolved));
        LedgerKey idle = resolved.key(Charge.IDLE);
        bill.add(
                tariff("Unused in the period", resolved.price()),
                provider,
                idle,
                term.intersect(period),
                spare::over,
                gpus);
        for (Window outside :
                List.of(Window.between(term.start(), period.start()), Window.between(period.end(), term.end()))) {
            bill.add(
                    tariff("Not planned, outside the period", resolved.price()),
                    provider,
                    idle,
                    outside.intersect(term),
                    spare::over,
                    gpus);
        }
        bill.add(
                tariff("Perhaps unused: some of what it covers has no rate", null),
                provider,
                idle,
                term,
                doubtful::over,
                gpus);
        ItemCost unused = bill.cost(commitment.id());
        return new ItemCost(unused.id(), unused.lines(), unused.total(), committed(), unused.rows()).after(purchase());
    }

    /**
     * The commitment's cost, with a last row for the cents that rounding has left over: the hours that it covers are rounded with the items that use them.
     *
     * @param covered the other items' rows that it pays for
     */
    ItemCost addingUpToItsTerm(ItemCost own, List<LedgerRow> covered) {
        List<LedgerRow> rows =
                Stream.concat(own.rows().stream(), covered.stream()).toList();
        Total term = Total.of(resolved.wholeTerm().amount());
        Total billed = rows.stream().map(LedgerRow::billedTotal).reduce(term, Total::minus);
        Total expensed = rows.stream().map(LedgerRow::expensedTotal).reduce(term, Total::minus);
        if (!expensed.complete() || (billed.equals(Total.ZERO) && expensed.equals(Total.ZERO))) {
            return own;
        }
        Instant last = commitment.term().end().minusSeconds(1);
        Formula rounding = new Formula.Rounding(expensed.known());
        LedgerRow row = new LedgerRow(
                YearMonth.from(last.atZone(provider.billingZone())),
                resolved.key(Charge.OTHER),
                null,
                BigDecimal.ZERO,
                null,
                PeriodSplit.at(last, period, billed.known()),
                PeriodSplit.at(last, period, expensed.known()),
                Total.ZERO,
                new Window(last, commitment.term().end()),
                period,
                List.of(rounding),
                BigDecimal.ONE,
                null,
                null);
        return new ItemCost(
                own.id(),
                Lists.plus(own.lines(), new ItemCost.Line("Rounding", rounding)),
                own.total().plus(expensed),
                own.committed(),
                Lists.plus(own.rows(), row));
    }

    private MeteredBill.Tariff tariff(String label, @Nullable Price price) {
        return new MeteredBill.Tariff(label, unit(), price, commitment.payment().shareAsItPasses(), Instant.MIN, null);
    }

    /** Once it is booked, all of its term from the period's start is owed, whatever uses it. */
    private Total committed() {
        return resolved.isBinding() ? resolved.owedFrom(period.start()) : Total.ZERO;
    }

    private String unit() {
        return resolved.terms().countsNodes() ? "node-hours" : "hours' worth";
    }

    /** In the unit that has the commitment's price: nodes, or whole hourly amounts. */
    private Flow inUnits(Flow allowance) {
        return resolved.terms().countsNodes() ? allowance : allowance.dividedBy(resolved.size());
    }

    private List<LedgerRow> purchase() {
        if (commitment.payment().shareUpFront().signum() == 0) {
            return List.of();
        }
        Formula formula = new Formula.Part(commitment.payment().shareUpFront(), resolved.wholeTerm());
        Apportionment purchase = new Apportionment();
        purchase.charge(
                Apportionment.Source.of(inputs, commitment.id(), provider, formula, null, Instant.MIN),
                resolved.key(Charge.PURCHASE),
                commitment.start());
        return purchase.rows(true, false);
    }

    /** {@code inPeriod} gives some use's tally over a period, and remembers it for the next commitment. */
    CommitmentUse use(List<Usage> usages, BiFunction<Usage, Window, Map<CoveredHour, BigDecimal>> inPeriod) {
        Window term = commitment.term();
        List<CommitmentUse.Covered> covered = new ArrayList<>();
        Set<Meter> unpriced = new LinkedHashSet<>();
        for (Usage usage : usages) {
            for (CommitmentAllocation.Portion portion : allocation.portionsOf(usage)) {
                if (portion.by() != null && portion.by().id().equals(resolved.id())) {
                    if (portion.price() == null) {
                        unpriced.add(usage.meter());
                    }
                    BigDecimal unitSeconds = portion.of(inPeriod.apply(usage, period));
                    if (unitSeconds.signum() > 0) {
                        covered.add(new CommitmentUse.Covered(
                                usage,
                                new Formula.Metered(
                                        unitSeconds,
                                        usage.meter().unit(),
                                        usage.meter().price()),
                                new Formula.Metered(unitSeconds, usage.meter().unit(), portion.price())));
                    }
                }
            }
        }
        Flow notUsed = new Flow.Builder()
                .add(allocation.spare(resolved))
                .add(allocation.doubtful(resolved))
                .build();
        Flow usedShare = new Flow.Builder()
                .add(term, BigDecimal.ONE)
                .add(notUsed.within(term).dividedBy(resolved.size().negate()))
                .build();
        return new CommitmentUse(
                resolved,
                period,
                usedShare,
                allocation.doubtful(resolved).over(period).signum() > 0,
                List.copyOf(covered),
                List.copyOf(unpriced));
    }
}
