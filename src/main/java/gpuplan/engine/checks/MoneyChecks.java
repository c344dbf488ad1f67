package gpuplan.engine.checks;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.eligibility.StaleSpot;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Whether every cost has a fresh price, and the budgets hold. */
final class MoneyChecks {

    private final Schedule schedule;
    private final Plan plan;
    private final StaleSpot staleSpot;
    private final Ledger ledger;
    private final Consumer<Finding> findings;

    MoneyChecks(Schedule schedule, StaleSpot staleSpot, Ledger ledger, Consumer<Finding> findings) {
        this.staleSpot = staleSpot;
        this.schedule = schedule;
        this.plan = schedule.plan();
        this.ledger = ledger;
        this.findings = findings;
    }

    void run() {
        schedule.supply()
                .reservations()
                .forEach(
                        reservation -> checkPrices(ledger.item(reservation.id()), () -> schedule.titleOf(reservation)));
        plan.workloads().forEach(workload -> checkPrices(ledger.item(workload.id()), workload::title));
        schedule.workloads().forEach(this::checkSpotPrices);
        Stream.of(plan.tokenWorkloads(), plan.otherUsage())
                .flatMap(List::stream)
                .forEach(item -> checkPrices(ledger.item(item.id()), item::title));
        checkCostCenters();
        if (plan.budget() != null) {
            checkBudget(
                    Finding.WHOLE_PLAN,
                    "The plan",
                    ledger.expensedInPeriod(key -> true).known(),
                    plan.budget());
        }
        if (!plan.budgets().isEmpty()) {
            Map<String, Money> spent = new HashMap<>();
            ledger.rows()
                    .forEach(row -> spent.merge(
                            row.key().costCenter(), ledger.expensedInPeriod(row).known(), Money::plus));
            plan.budgets()
                    .forEach((center, budget) ->
                            checkBudget(center, center, spent.getOrDefault(center, Money.ZERO), budget));
        }
    }

    private void checkPrices(ItemCost item, Supplier<String> title) {
        LocalDate today = LocalDate.ofInstant(schedule.inputs().now(), ZoneOffset.UTC);
        Set<String> said = new HashSet<>();
        for (ItemCost.Line line : item.lines()) {
            Price price = line.formula().price();
            if (!said.add(line.label())) {
                continue;
            }
            if (price == null) {
                String remedy = line.formula() instanceof Formula.Unknown ? "" : " Enter a rate or a quote.";
                findings.accept(new Finding(
                        FindingCode.NO_PRICE,
                        item.id(),
                        title.get() + " has no price (" + line.label() + "), so the totals leave that out." + remedy,
                        null));
            } else if (price.asOf() != null
                    && price.isStaleAt(schedule.inputs().now())
                    && isStillToBePaid(item, price)) {
                findings.accept(new Finding(
                        FindingCode.STALE_PRICE,
                        item.id(),
                        title.get() + " rests on a price from " + Dates.full(price.asOf()) + ", "
                                + Words.count(ChronoUnit.DAYS.between(price.asOf(), today), "day") + " ago ("
                                + line.label() + ").",
                        null));
            }
        }
    }

    /** A price that only elapsed hours have is what they cost, however old it is. */
    private boolean isStillToBePaid(ItemCost item, Price price) {
        return item.rows().stream()
                .anyMatch(row -> !row.during().end().isBefore(schedule.inputs().now())
                        && row.formulas().stream().anyMatch(formula -> price.equals(formula.price())));
    }

    /** Hours that have run, and a run at a rate of its own, no longer depend on today's spot price. */
    private void checkSpotPrices(ResolvedWorkload resolved) {
        Workload workload = resolved.stated();
        resolved.runs().stream()
                .filter(run -> run.stated().rate() == null
                        && !run.endsBy(schedule.inputs().now()))
                .map(ResolvedRun::offering)
                .distinct()
                .flatMap(offering -> staleSpot.objectionTo(offering).stream())
                .forEach(stale -> findings.accept(new Finding(
                        FindingCode.STALE_PRICE,
                        workload.id(),
                        workload.title() + " rests on a stale price. " + stale.sentence(),
                        null)));
    }

    /** Such spend also slips past every cost center's budget, which makes it a warning where there are any. */
    private void checkCostCenters() {
        List<LedgerRow> unowned = ledger.rows().stream()
                .filter(row -> row.key().costCenter().isEmpty()
                        && !ledger.expensedInPeriod(row).equals(Total.ZERO))
                .toList();
        List<String> owners = unowned.stream()
                .map(row -> row.key().workload().isEmpty()
                        ? row.key().item()
                        : row.key().workload())
                .distinct()
                .toList();
        if (!owners.isEmpty()) {
            String first = schedule.supply()
                    .find(owners.get(0))
                    .map(schedule::titleOf)
                    .orElseGet(() -> plan.item(owners.get(0)).orElseThrow().title());
            Total spend = unowned.stream().map(ledger::expensedInPeriod).reduce(Total.ZERO, Total::plus);
            findings.accept(new Finding(
                    FindingCode.NO_COST_CENTER,
                    plan.budgets().isEmpty() ? Severity.NOTE : Severity.WARNING,
                    owners.get(0),
                    first
                            + (owners.size() == 1
                                    ? " has"
                                    : " and " + Words.count(owners.size() - 1L, "other item") + " have")
                            + " no cost center"
                            + (spend.isUnknown() ? "." : ", so " + spend.whole() + " is charged to nobody."),
                    null));
        }
    }

    private void checkBudget(String subject, String name, Money expensed, BigDecimal dollars) {
        Money budget = new Money(dollars);
        if (expensed.exceeds(budget)) {
            findings.accept(new Finding(
                    FindingCode.OVER_BUDGET,
                    subject,
                    name + " expenses " + expensed.exact() + " in the "
                            + plan.period().noun(plan.timeZone()) + ", which is "
                            + expensed.minus(budget).exact() + " over its budget of " + budget.whole() + ".",
                    null));
        }
    }
}
