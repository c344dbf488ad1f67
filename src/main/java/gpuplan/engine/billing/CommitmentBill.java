package gpuplan.engine.billing;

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

/** Costs what a commitment leaves unused in the period, and any payment up front. What it covers is expensed on the items that use it. */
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
        this.period = situation.billingPeriod(cloud);
    }

    ItemCost cost() {
        MeteredBill bill = new MeteredBill(situation, new Apportionment());
        int gpus = situation
                .catalog()
                .machine(commitment.machine())
                .map(Machine::gpus)
                .orElse(0);
        BigDecimal billedShare = commitment.payment().shareAsItPasses();
        bill.add(
                new MeteredBill.Tariff("Unused in the period", unit(), discount.price(), billedShare),
                cloud,
                account(Charge.IDLE),
                inUnits(cover.spare(discount)),
                Flow.of(period, BigDecimal.ONE),
                gpus);
        bill.add(
                new MeteredBill.Tariff("Perhaps unused: some of what it covers has no rate", unit(), null, billedShare),
                cloud,
                account(Charge.IDLE),
                inUnits(cover.doubtful(discount)),
                Flow.of(period, BigDecimal.ONE),
                gpus);
        ItemCost idle = bill.cost(
                commitment.id(),
                discount.isBinding() ? Total.of(discount.wholeTerm().amount()) : Total.ZERO);
        return new ItemCost(
                idle.id(),
                idle.lines(),
                idle.total(),
                idle.committed(),
                Stream.concat(purchase().stream(), idle.rows().stream()).toList());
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
                new Apportionment.Source(formula, null, cloud.billingZone(), period, BigDecimal.ONE),
                account(Charge.PURCHASE),
                commitment.start());
        return purchase.rows(Total.of(formula.amount()).known(), true, false);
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
                List.copyOf(unpriced),
                unusedIn(Window.between(term.start().truncatedTo(ChronoUnit.HOURS), period.start())),
                unusedIn(Window.between(period.end(), Instants.roundUp(term.end(), ChronoUnit.HOURS))));
    }

    private Total unusedIn(Window window) {
        BigDecimal unitSeconds = inUnits(cover.spare(discount)).over(window);
        Total known = unitSeconds.signum() == 0
                ? Total.ZERO
                : Total.of(new Formula.Metered(unitSeconds, unit(), discount.price()).amount());
        return cover.doubtful(discount).over(window).signum() > 0 ? known.plus(Total.UNKNOWN) : known;
    }
}
