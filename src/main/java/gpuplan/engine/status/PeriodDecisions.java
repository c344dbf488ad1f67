package gpuplan.engine.status;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.matching.MatchedLine;
import gpuplan.engine.matching.ProviderMonth;
import gpuplan.engine.matching.Standing;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.variance.MonthEnd;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The decisions of a period's life: approve it, account for its bills, close its months, and plan the next. */
record PeriodDecisions(Evaluation evaluation) {
    /** Assumed: the time after a month's end by which its bills are final and it should be closed. */
    private static final int DAYS_TO_CLOSE = 10;

    /** Assumed: the time after a bill's last usage in which to account for it. What matches nothing may still be running. */
    private static final int DAYS_TO_ASSIGN = 7;

    /** Assumed: the time before a period that approving and booking its plan takes. */
    private static final int DAYS_TO_PLAN = 14;

    List<Decision> all() {
        return Stream.of(approval(), unmatched(), closing(), nextPlan())
                .flatMap(Optional::stream)
                .toList();
    }

    /** Nothing outside the plan enforces these dates, so they fall due today and are never overdue. */
    private Decision decision(
            Decision.Kind kind, LocalDate due, @Nullable Total amount, String claim, String sentence, Remedy remedy) {
        LocalDate today = evaluation.inputs().today();
        return new Decision(
                kind, Finding.WHOLE_PLAN, due.isBefore(today) ? today : due, amount, claim, sentence, remedy);
    }

    private Optional<Decision> approval() {
        Plan plan = evaluation.plan();
        boolean ready = plan.workloads().isEmpty()
                ? plan.items().findAny().isPresent()
                : evaluation.schedule().workloads().stream().anyMatch(ResolvedWorkload::isPlaced);
        if (!ready || !plan.baselines().isEmpty() || Phase.of(evaluation.inputs()) == Phase.AFTER) {
            return Optional.empty();
        }
        return Optional.of(decision(
                Decision.Kind.APPROVE,
                plan.period().from().date(evaluation.zone()).minusDays(DAYS_TO_PLAN),
                evaluation.totals().expensed(),
                "The plan is not approved yet.",
                "Freeze it as a baseline, to measure spend against.",
                new Remedy.Go("Freeze as approved…", Remedy.Place.BASELINES)));
    }

    /** A closed month is left as it was closed. */
    private Optional<Decision> unmatched() {
        List<ProviderMonth> months = Lists.without(
                evaluation.ledger().actuals().months(),
                month -> month.unmatched().signum() == 0
                        || evaluation.plan().closing(month.month()).isPresent());
        if (months.isEmpty()) {
            return Optional.empty();
        }
        Total sum = Total.sum(months, month -> Total.of(month.unmatched()));
        LocalDate billedThrough = months.stream()
                .map(month -> LocalDate.ofInstant(month.covered().end(), evaluation.zone()))
                .min(Comparator.naturalOrder())
                .orElseThrow();
        List<YearMonth> when =
                months.stream().map(ProviderMonth::month).distinct().sorted().toList();
        return Optional.of(decision(
                Decision.Kind.UNMATCHED,
                billedThrough.plusDays(DAYS_TO_ASSIGN),
                sum,
                sum.whole() + " of " + (when.size() == 1 ? Dates.monthName(when.get(0)) + "'s " : "")
                        + "GPU spend matches nothing in the plan.",
                largestPartOf(months, sum.known()),
                new Remedy.Go("Assign it", Remedy.Place.ACTUALS)));
    }

    private static String largestPartOf(List<ProviderMonth> months, Money whole) {
        Map<String, BigDecimal> byMachine = new TreeMap<>();
        for (ProviderMonth month : months) {
            for (MatchedLine each : month.lines()) {
                BillCharge charge = each.line().charge();
                String machine = charge.machine().isEmpty() ? charge.accelerator() : charge.machine();
                if (each.standing() == Standing.UNMATCHED
                        && charge.kind() != BillCharge.Kind.CREDIT
                        && !machine.isEmpty()) {
                    byMachine.merge(
                            machine + (charge.region().isEmpty() ? "" : " in " + charge.region()),
                            each.expensed(),
                            BigDecimal::add);
                }
            }
        }
        return byMachine.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(most -> (new Money(most.getValue()).equals(whole) ? "It is " : "The largest part is ")
                        + most.getKey() + ".")
                .orElse("It counts as spent, under no cost center.");
    }

    private Optional<Decision> closing() {
        YearMonth month = evaluation.plan().firstOpenMonth();
        MonthEnd end = new MonthEnd(evaluation, month);
        if (!evaluation.plan().months().contains(month)
                || !end.hasEnded()
                || evaluation.ledger().rows().isEmpty()) {
            return Optional.empty();
        }
        boolean billed = evaluation.ledger().actuals().months().stream()
                .anyMatch(each -> each.month().equals(month));
        String name = Dates.monthName(month);
        return Optional.of(decision(
                Decision.Kind.CLOSE,
                month.atEndOfMonth().plusDays(DAYS_TO_CLOSE),
                billed ? end.expensed() : null,
                billed ? "Close " + name + "." : name + " has no bills yet.",
                billed
                        ? "That freezes its figures for finance."
                        : "Its cost is only what was planned until you import them and close it.",
                new Remedy.Go(billed ? "Review " + name : "Import bills", Remedy.Place.ACTUALS)));
    }

    private Optional<Decision> nextPlan() {
        PlanPeriod period = evaluation.plan().period();
        String noun = period.noun(evaluation.zone());
        return Phase.of(evaluation.inputs()) == Phase.BEFORE
                        || evaluation.plan().items().findAny().isEmpty()
                ? Optional.empty()
                : Optional.of(decision(
                        Decision.Kind.NEXT_PLAN,
                        period.to().date(evaluation.zone()).minusDays(DAYS_TO_PLAN),
                        null,
                        "Plan the next " + noun + ", if you have not.",
                        "What is still held, owed or running carries over.",
                        new Remedy.Go("Start the next " + noun, Remedy.Place.NEXT_QUARTER)));
    }
}
