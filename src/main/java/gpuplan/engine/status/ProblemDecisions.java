package gpuplan.engine.status;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.checks.Fix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.WholeWork;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Requirement;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The decisions that a plan's findings call for. */
record ProblemDecisions(Evaluation evaluation) {
    private static final int MOST_NAMED = 3;

    /** Errors that have a decision of their own. */
    private static final Set<FindingCode> WORDED_ELSEWHERE =
            Set.of(FindingCode.UNPLACED, FindingCode.WORK_LEFT, FindingCode.OVER_BUDGET);

    /** In order of urgency. */
    List<Decision> all() {
        List<Decision> decisions = new ArrayList<>();
        for (Finding finding : evaluation.findings()) {
            if (finding.asksIfBought()) {
                decisions.add(perhapsBought(finding));
            } else if (finding.code() == FindingCode.OVER_BUDGET && !hasEnded()) {
                decisions.add(overBudget(finding));
            } else if (finding.severity() == Severity.ERROR
                    && !WORDED_ELSEWHERE.contains(finding.code())
                    && stillMatters(finding)) {
                decisions.add(outlasts(finding).orElseGet(() -> error(finding)));
            }
        }
        unplaced().ifPresent(decisions::add);
        decisions.sort(Comparator.comparing(Decision::kind));
        return decisions;
    }

    private LocalDate today() {
        return evaluation.inputs().today();
    }

    private boolean hasEnded() {
        return Phase.of(evaluation.inputs()) == Phase.AFTER;
    }

    /** What is over cannot be planned again, but a missing price still leaves the totals incomplete. */
    private boolean stillMatters(Finding error) {
        Schedule schedule = evaluation.schedule();
        return error.code() == FindingCode.NO_PRICE
                || !(schedule.find(error.subject())
                                .filter(work -> Deadlines.isOver(work, evaluation.now()))
                                .isPresent()
                        || schedule.supply()
                                .find(error.subject())
                                .filter(held ->
                                        schedule.supply().lastPiece(held).end().isBefore(evaluation.now()))
                                .isPresent());
    }

    private Remedy remedyFor(Finding finding) {
        Fix fix = finding.fix();
        return fix != null
                ? new Remedy.Apply(fix)
                : evaluation.plan().item(finding.subject()).isPresent()
                        ? new Remedy.Go("Show it", Remedy.Place.ITEM, finding.subject())
                        : new Remedy.Go("Auto-plan", Remedy.Place.AUTO_PLAN);
    }

    private Decision perhapsBought(Finding finding) {
        String id = finding.subject();

        String started = evaluation
                .schedule()
                .supply()
                .find(id)
                .map(draft -> "It was to start on " + Dates.day(draft.start(), evaluation.zone()))
                .orElse("Its start has passed");
        return new Decision(
                Decision.Kind.PERHAPS_BOUGHT,
                id,
                today(),
                Decision.costOfDraft(evaluation, id),
                evaluation.titleOf(id) + " may have been bought.",
                started + ", and the totals count it until you say.",
                remedyFor(finding));
    }

    /** The finding's first sentence is the claim. */
    private Decision error(Finding finding) {
        String message = finding.message();
        String title = evaluation.titleOf(finding.subject());
        int end = message.indexOf(". ", message.startsWith(title) ? title.length() : 0) + 1;
        return new Decision(
                Decision.Kind.ERROR,
                finding.subject(),
                today(),
                finding.code() == FindingCode.NO_PRICE ? Total.UNKNOWN : null,
                end == 0 ? message : message.substring(0, end),
                end == 0 ? "" : message.substring(end + 1),
                remedyFor(finding));
    }

    /** Due today, since an extension is sold only while there is capacity. */
    private Optional<Decision> outlasts(Finding finding) {
        Schedule schedule = evaluation.schedule();
        ResolvedWorkload workload = schedule.find(finding.subject()).orElse(null);
        ResolvedRun run = workload == null || finding.code() != FindingCode.OUTSIDE_RESERVATION
                ? null
                : workload.runsAsListed().stream()
                        .filter(each -> !each.outside().isZero())
                        .findFirst()
                        .orElse(null);
        ResolvedReservation held = run == null ? null : run.reservation();
        if (workload == null
                || run == null
                || held == null
                || run.repeats()
                || held.stated().isCancelled()) {
            return Optional.empty();
        }
        Window usable = schedule.supply().usableSpan(held);
        if (run.start().isBefore(usable.start()) || !usable.end().isAfter(evaluation.now())) {
            return Optional.empty();
        }
        BigDecimal whole = new WholeWork(schedule, workload.stated()).gpuHours();
        String done = workload.stated().requirement() instanceof Requirement.Job && whole.signum() > 0
                ? " at " + workload.gpuHoursBy(usable.end()).movePointRight(2).divide(whole, 0, RoundingMode.DOWN) + "%"
                : "";
        // The message after the fix repeats its label, and must not suggest that the time has been bought.
        Fix fix = finding.fix();
        return Optional.of(new Decision(
                Decision.Kind.OUTLASTS,
                workload.id(),
                today(),
                costOfMoreTime(fix, workload),
                workload.title() + " will outlast its " + held.option().noun() + " by " + Hours.text(run.outside())
                        + ".",
                "Without more time it stops on " + Dates.day(usable.end(), evaluation.zone()) + done + ".",
                fix == null
                        ? remedyFor(finding)
                        : new Remedy.Apply(
                                fix.label(),
                                new Fix(fix.label() + ", in the plan only", fix.edit(), fix.asksAbout()))));
    }

    /** What a fix adds to the reservations' cost: null if it needs no more of them, and unknown if it leaves work undone. */
    private @Nullable Total costOfMoreTime(@Nullable Fix fix, ResolvedWorkload workload) {
        if (fix == null) {
            return Total.UNKNOWN;
        }
        PlanningInputs fixed;
        try {
            fixed = evaluation.inputs().with(fix.edit().get().applyTo(evaluation.plan()));
        } catch (InvalidValueException refused) {
            return Total.UNKNOWN;
        }
        Schedule after = new Schedule(fixed);
        List<Reservation> changed =
                Lists.without(fixed.plan().reservations(), evaluation.plan().reservations()::contains);
        if (changed.isEmpty()) {
            return after.workload(workload.id()).hasWorkLeft() ? Total.UNKNOWN : null;
        }
        Ledger ledger = new Ledger(after, new Prices(fixed));
        return Total.sum(
                changed,
                each -> ledger.item(each.id())
                        .total()
                        .minus(evaluation
                                .ledger()
                                .find(each.id())
                                .map(ItemCost::total)
                                .orElse(Total.ZERO)));
    }

    private Decision overBudget(Finding finding) {
        Plan plan = evaluation.plan();
        String subject = finding.subject();
        Money left = evaluation.totals().budgetLeft().orElse(Money.ZERO);
        boolean whole = subject.equals(Finding.WHOLE_PLAN) && left.signum() < 0;
        Money budget =
                new Money(requireNonNull(whole ? plan.budget() : plan.budgets().get(subject)));
        Total expensed = evaluation
                .ledger()
                .expensedInPeriod(key -> whole || key.costCenter().equals(subject));
        Total excess = expensed.minus(Total.of(budget));
        return new Decision(
                Decision.Kind.OVER_BUDGET,
                subject,
                today(),
                excess,
                (whole ? "The forecast" : subject) + " is over its budget of " + budget.whole() + ".",
                "Cut or move work, or ask for more.",
                whole
                        ? new Remedy.Go("See what would go", Remedy.Place.BUDGETS)
                        : new Remedy.Go("Auto-plan", Remedy.Place.AUTO_PLAN));
    }

    /** One decision for all such work. It is due today for work that must run, and otherwise while some can still be in time. */
    private Optional<Decision> unplaced() {
        Collection<ResolvedWorkload> all = evaluation.schedule().workloads();
        List<ResolvedWorkload> lacking = all.stream()
                .filter(Deadlines::lacksGpus)
                .sorted(Comparator.comparing(work -> work.stated().priority()))
                .toList();
        long must = lacking.stream()
                .filter(work -> work.stated().priority() == Priority.MUST)
                .count();
        boolean urgent = must > 0 || all.stream().noneMatch(ResolvedWorkload::isPlaced);
        Optional<Instant> due = lacking.stream()
                .filter(work -> !hasEnded()
                        && (must > 0
                                || evaluation.plan().deadlineOf(work.stated()).isAfter(evaluation.now())))
                .map(work -> urgent
                        ? evaluation.now()
                        : evaluation.plan().deadlineOf(work.stated()).minus(work.workLeft()))
                .reduce(Instants::earlier);
        return due.map(moment -> {
            boolean one = lacking.size() == 1;
            String lack = lacking.stream().anyMatch(ResolvedWorkload::isPlaced) ? " too few GPUs." : " no GPUs.";
            String which = one
                    ? (must > 0 ? "It must run. " : "")
                    : Words.someOf(lacking.stream().map(ResolvedWorkload::title).toList(), MOST_NAMED)
                            + (must > 0 ? "; " + Words.number(must) + " must run. " : ". ");
            return new Decision(
                    Decision.Kind.UNPLACED,
                    one ? lacking.get(0).id() : Finding.WHOLE_PLAN,
                    LocalDate.ofInstant(Instants.later(moment, evaluation.now()), evaluation.zone()),
                    evaluation.totals().unplaced(),
                    (one ? lacking.get(0).title() + " has" : Words.count(lacking.size(), "workload") + " have") + lack,
                    which + "The amount is an estimate for all unplaced work.",
                    new Remedy.Go("Auto-plan", Remedy.Place.AUTO_PLAN));
        });
    }
}
