package gpuplan.engine.checks;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.edit.PutItem;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether a placed workload keeps its dates and its order. */
final class TimingChecks extends CheckGroup {
    private final ResolvedWorkload resolved;
    private final Workload workload;
    private final Window window;

    TimingChecks(Scope scope, ResolvedWorkload workload) {
        super(scope, workload.id());
        this.resolved = workload;
        this.workload = workload.stated();
        this.window = workload.window().orElseThrow();
    }

    void startsNoEarlierThanAllowed() {
        Instant earliest = plan.datesOf(workload).start();
        if (window.start().isBefore(earliest)) {
            String limit = workload.earliestStart() == null ? "the plan begins on " : "its earliest start of ";
            report(
                    FindingCode.STARTS_TOO_EARLY,
                    "starts on " + dayAndTime(window.start()) + ", before " + limit + day(earliest) + ".",
                    startWhenReady());
        }
    }

    void followsItsDependencies() {
        for (String id : workload.after()) {
            String name = schedule.workload(id).title();
            Instant finish = schedule.workload(id).window().map(Window::end).orElse(null);
            if (finish == null) {
                add(about(workload.id(), FindingCode.DEPENDENCY_ORDER, "follows " + name + ", which has no GPUs yet.")
                        .withSeverity(Severity.WARNING));
            } else if (window.start().isBefore(finish)) {
                report(
                        FindingCode.DEPENDENCY_ORDER,
                        "starts " + Hours.inDays(Duration.between(window.start(), finish)) + " before " + name
                                + " finishes on " + dayAndTime(finish) + ".",
                        startWhenReady());
            }
        }
    }

    void meetsItsDeadline() {
        Eligibility.toFinish(plan, workload, window.end()).ifPresent(late -> report(late, startSooner()));
    }

    /** Work that has started stays where it ran, and a series cannot be shifted out of its windows. */
    private @Nullable Fix startWhenReady() {
        if (resolved.hasStarted(now) || workload.repeats() != null) {
            return null;
        }
        Instant ready = Instants.roundUp(Instants.later(schedule.readyAt(workload), now), ChronoUnit.MINUTES);
        return ownDraft()
                .map(draft -> moveWithDraft(
                        draft, draft.terms().nextStart(draft.start().plus(Duration.between(window.start(), ready)))))
                .orElseGet(() -> shiftRuns(ready));
    }

    /** Only where starting sooner breaks nothing else. */
    private @Nullable Fix startSooner() {
        Duration late = Duration.between(plan.deadlineOf(workload), window.end());
        Instant notBefore = Instants.later(schedule.readyAt(workload), now);
        ResolvedReservation draft = ownDraft().orElse(null);
        if (draft != null) {
            Instant start = draft.terms().previousStart(draft.start().minus(late));
            boolean possible =
                    !start.isBefore(notBefore) && !start.isBefore(draft.terms().firstBookableStart(now));
            return possible ? moveWithDraft(draft, start) : null;
        }
        Instant start = window.start().minus(late).truncatedTo(ChronoUnit.HOURS);
        boolean payAsYouGo = resolved.runs().stream().allMatch(run -> run.reservation() == null);
        return payAsYouGo && !start.isBefore(notBefore) ? shiftRuns(start) : null;
    }

    /** The draft that holds this workload's only run and nothing else, and so can move with it. */
    private Optional<ResolvedReservation> ownDraft() {
        return resolved.runs().size() == 1
                ? schedule.draftOnlyFor(resolved.runs().get(0))
                        .filter(draft -> draft.purchaseModel().hasFixedDates())
                : Optional.empty();
    }

    private Fix moveWithDraft(ResolvedReservation draft, Instant start) {
        Instant runStart = window.start().plus(Duration.between(draft.start(), start));
        return new Fix(
                "Move to " + day(runStart),
                () -> new MoveReservation(ReservationEdits.startingAt(draft.stated(), start)));
    }

    private Fix shiftRuns(Instant start) {
        Duration shift = Duration.between(window.start(), start);
        return new Fix("Start on " + day(start), () -> new PutItem(workload.withEachRun(run -> run.shiftedBy(shift))));
    }
}
