package gpuplan.engine.fit;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.compare.CancellationOption;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.WorkErrors;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.reschedule.Rescheduling;
import gpuplan.engine.schedule.ElapsedUse;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.progress.Interruption;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a placement into a {@link Way}: passes its delays on, refuses it if it breaks a rule, and has the ledger cost it. */
final class Judge {
    private final Request request;
    private final Evaluation before;
    private final Map<Plan, Optional<Way>> judged = new HashMap<>();
    private @Nullable String firstRefusal;

    Judge(Request request) {
        this.request = request;
        this.before = request.before();
    }

    /** Why the first placement that was refused could not be taken, in one or more sentences. */
    Optional<String> firstRefusal() {
        return Optional.ofNullable(firstRefusal);
    }

    /** The kind becomes {@code LATE} if the request is. */
    Optional<Way> of(Placed placed, Way.Kind kind) {
        Interruption.check();
        return judged.computeIfAbsent(placed.plan(), any -> judge(placed, kind));
    }

    private Optional<Way> judge(Placed placed, Way.Kind kind) {
        Schedule schedule = withFollowersMoved(scheduleOf(placed.plan()));
        Optional<String> broken = ruleBrokenBy(schedule);
        if (broken.isPresent()) {
            return refuse(broken.get());
        }
        Evaluation after = Evaluation.of(before.inputs().with(tidied(schedule)));
        List<Finding> errors = Lists.without(after.newOrWorseErrorsSince(before), this::isLateFinish);
        List<Finding> budgets = Lists.without(errors, error -> error.code() != FindingCode.OVER_BUDGET);
        if (errors.size() > budgets.size()) {
            return refuse(Lists.without(errors, budgets::contains).get(0).message());
        }
        return Optional.of(way(placed, kind, after, budgets));
    }

    /** A way may make a job or a pool late, and says so. The deadline is the user's, so it stays and the miss shows. */
    private boolean isLateFinish(Finding error) {
        return error.code() == FindingCode.MISSES_DEADLINE
                && before.plan()
                        .workload(error.subject())
                        .filter(Request::canFinishLate)
                        .isPresent();
    }

    private Optional<Way> refuse(String reason) {
        firstRefusal = Objects.requireNonNullElse(firstRefusal, reason);
        return Optional.empty();
    }

    private Schedule scheduleOf(Plan plan) {
        return new Schedule(before.inputs().with(plan));
    }

    private Schedule withFollowersMoved(Schedule schedule) {
        boolean holdsUp = schedule.workloads().stream().anyMatch(each -> {
            Instant ready = schedule.readyAt(each.stated());
            return !each.id().equals(request.id())
                    && ready.isAfter(before.schedule().readyAt(each.stated()))
                    && each.window()
                            .filter(window -> window.start().isBefore(ready))
                            .isPresent();
        });
        return holdsUp ? scheduleOf(new Rescheduling(before.inputs()).mend(schedule.plan(), Set.of())) : schedule;
    }

    private Optional<String> ruleBrokenBy(Schedule after) {
        Instant now = before.now();
        if (Request.lacksGpus(after.workload(request.id()))) {
            return Optional.of(request.workload().title() + " would still have work left.");
        }
        for (ResolvedWorkload is : after.workloads()) {
            ResolvedWorkload was = before.schedule().find(is.id()).orElse(null);
            if (was != null && was.stated().equals(is.stated())) {
                continue;
            }
            if (was == null
                    || !(is.id().equals(request.id()) || request.mayChange(was))
                    || !ElapsedUse.of(was, now).equals(ElapsedUse.of(is, now))) {
                return Optional.of(is.title() + " would have to move, and may not.");
            }
            if (Effects.lostBy(was, is).signum() > 0
                    && request.firstFollowerOf(is.id()).isPresent()) {
                return Optional.of(is.title() + " would not finish, and other work waits for it.");
            }
        }
        return before.schedule().reservations().stream()
                .filter(each ->
                        !isFreeToChange(each) && !after.plan().reservations().contains(each.stated()))
                .findFirst()
                .map(each -> before.schedule().titleOf(each) + " would have to change, and may not.");
    }

    /** A draft stays as it is while it holds pinned work. */
    private boolean isFreeToChange(ResolvedReservation reservation) {
        return before.schedule().supply().isPlainDraft(reservation)
                && before.schedule().runsOn(reservation).stream()
                        .noneMatch(run -> run.workload().pinned());
    }

    /** Without the drafts that were left empty, and with each deadline as it was before the search relaxed it. */
    private Plan tidied(Schedule schedule) {
        Set<String> emptied = schedule.reservations().stream()
                .filter(draft -> isEmptied(draft, schedule))
                .map(ResolvedReservation::id)
                .collect(Collectors.toSet());
        return before.plan().with(copy -> {
            copy.reservations(Lists.without(schedule.plan().reservations(), each -> emptied.contains(each.id())));
            copy.workloads(schedule.plan().workloads().stream()
                    .map(this::withItsDeadline)
                    .toList());
        });
    }

    private boolean isEmptied(ResolvedReservation draft, Schedule schedule) {
        return schedule.runsOn(draft).isEmpty()
                && before.schedule()
                        .supply()
                        .find(draft.id())
                        .filter(was -> isFreeToChange(was)
                                && !before.schedule().runsOn(was).isEmpty())
                        .isPresent();
    }

    private Workload withItsDeadline(Workload workload) {
        return workload.withDeadline(
                before.schedule().workload(workload.id()).stated().deadline());
    }

    private Way way(Placed placed, Way.Kind kind, Evaluation after, List<Finding> budgets) {
        ResolvedWorkload is = after.schedule().workload(request.id());
        List<ResolvedRun> added = Lists.without(
                is.runs(), run -> run.index() < request.workload().runs().size());
        Window window =
                added.stream().map(ResolvedRun::window).reduce(Window::span).orElseThrow();
        Duration lateBy = lateness(is.stated(), window);
        List<Affected> affected = new Effects(before.schedule(), after.schedule()).onAllBut(request.id());
        Money credits = creditsOf(after.ledger()).minus(creditsOf(before.ledger()));
        Way way = new Way(
                lateBy.isZero() ? kind : Way.Kind.LATE,
                after,
                extraCost(after.ledger()),
                Collections.max(List.of(credits, Money.ZERO)),
                Collections.max(
                        List.of(before.ledger().shortfall().minus(after.ledger().shortfall()), Money.ZERO)),
                window,
                lateBy,
                lateBy.isZero() ? WorkErrors.of(after).getOrDefault(request.id(), "") : "",
                placed.guarantee(before.now()),
                after.market().odds().chanceOfAll(added),
                placed.cancellation(before.inputs())
                        .map(CancellationOption::canCancel)
                        .orElse(true),
                !budgets.isEmpty(),
                affected,
                Way.Text.NONE);
        return way.worded(new WayWording(request, placed, way, budgets).text());
    }

    private Duration lateness(Workload placed, Window window) {
        if (Request.canFinishLate(placed)) {
            return Window.between(request.deadline(), window.end()).length();
        }
        return Objects.equals(placed.earliestStart(), request.workload().earliestStart())
                ? Duration.ZERO
                : Window.between(request.demand().notBefore(), window.start()).length();
    }

    /** An item that had no price before, and is as it was, adds nothing, so it leaves the difference known. */
    private Total extraCost(Ledger after) {
        boolean known = after.items().stream()
                .allMatch(item -> item.total().complete()
                        || before.ledger()
                                .find(item.id())
                                .filter(was -> !was.total().complete())
                                .isPresent());
        return new Total(costOf(after).minus(costOf(before.ledger())), known);
    }

    private static Money costOf(Ledger ledger) {
        return ledger.sum(Judge::expensed).known();
    }

    private static Money creditsOf(Ledger ledger) {
        return ledger.creditsIn(Judge::expensed);
    }

    private static Total expensed(LedgerRow row) {
        return Total.of(row.expensed() == null ? null : row.expensed().whole());
    }
}
