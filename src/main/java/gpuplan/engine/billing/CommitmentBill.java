package gpuplan.engine.billing;

import gpuplan.model.money.Price;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Commitment;
import gpuplan.model.rules.Cloud;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Costs what a commitment leaves unused over its whole term, and any payment up front. What it covers is expensed on the items that use it. */
final class CommitmentBill {
    private final Situation situation;
    private final Discount discount;
    private final Commitment commitment;
    private final Cover cover;
    private final Cloud cloud;
    private final Window period;

    CommitmentBill(Situation situation, Discount discount, Cover cover) {
        this.situation = situation;
        this.discount = discount;
        this.commitment = discount.commitment();
        this.cover = cover;
        this.cloud = discount.option().cloud();
        this.period = situation.countedPeriod(commitment.id(), cloud);
    }

    ItemCost cost() {
        MeteredBill bill = new MeteredBill(situation, new Apportionment());
        int gpus = situation
                .catalog()
                .machine(commitment.machine())
                .map(Machine::gpus)
                .orElse(0);
        Flow spare = inUnits(cover.spare(discount));
Flow always = Flow.of(PriceHistory.ALL_TIME, BigDecimal.ONE);
Flow inside = Flow.of(period, BigDecimal.ONE);
Flow outside = new Flow.Builder().add(always).add(period, BigDecimal.ONE.negate()).build();
bill.add(tariff("Unused in the period", discount.price()), cloud, account(Charge.IDLE), spare, inside, gpus);
bill.add(tariff("Not planned, outside the period", discount.price()), cloud, account(Charge.IDLE), spare, outside, gpus);
bill.add(tariff("Perhaps unused: some of what it covers has no rate", null), cloud, account(Charge.IDLE), inUnits(cover.doubtful(discount)), always, gpus);
ItemCost unused = bill.cost(commitment.id());
return new ItemCost(unused.id(), unused.lines(), unused.total(), committed(), unused.rows()).after(purchase());
}

private MeteredBill.Tariff tariff(String label, @Nullable Price price) {
return new MeteredBill.Tariff(label, unit(), price, commitment.payment().shareAsItPasses(), Instant.MIN, null);
}

/** Once it is booked, all of its term from the period's start is owed, whatever uses it. */
private Total committed() {
return discount.isBinding() ? discount.owedFrom(period.start()) : Total.ZERO;
}

    private String unit() {
        return discount.terms().countsNodes() ? "node-hours" : "hours' worth";
    }

    /** In the unit that has the commitment's price: nodes, or whole hourly amounts. */
    private Flow inUnits(Flow allowance) {
        return discount.terms().countsNodes() ? allowance : allowance.dividedBy(discount.size());
    }

    private List<LedgerRow> purchase() {
        if (commitment.payment().shareUpFront().signum() == 0) {
            return List.of();
        }
        Formula formula = new Formula.Part(commitment.payment().shareUpFront(), discount.wholeTerm());
        Apportionment purchase = new Apportionment();
        purchase.charge(
                Apportionment.Source.of(situation, commitment.id(), cloud, formula, null, Instant.MIN),
                account(Charge.PURCHASE),
                commitment.start());
        return purchase.rows(true, false);
    }

    private Account account(Charge charge) {
        return new Account(
                commitment.costCenter(),
                "",
                "",
                commitment.id(),
                cloud.id(),
                new Offering(commitment.option(), commitment.machine(), commitment.region()),
                commitment.status().id(),
                charge);
    }

    CommitmentUse use(List<Usage> usages) {
        Window term = commitment.term();
        List<CommitmentUse.Covered> covered = new ArrayList<>();
        Set<Meter> unpriced = new LinkedHashSet<>();
        for (Usage usage : usages) {
            for (Cover.Portion portion : cover.portionsOf(usage)) {
                if (portion.by() != null && portion.by().id().equals(discount.id())) {
                    if (portion.price() == null) {
                        unpriced.add(usage.meter());
                    }
                    BigDecimal unitSeconds = usage.units().over(period, portion.share());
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
                .add(cover.spare(discount))
                .add(cover.doubtful(discount))
                .build();
        Flow usedShare = new Flow.Builder()
                .add(term, BigDecimal.ONE)
                .add(notUsed.within(term).dividedBy(discount.size().negate()))
                .build();
        return new CommitmentUse(
                discount,
                period,
                usedShare,
                cover.doubtful(discount).over(period).signum() > 0,
                List.copyOf(covered),
                List.copyOf(unpriced)); }
}
