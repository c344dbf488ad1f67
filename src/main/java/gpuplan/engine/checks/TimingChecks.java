package gpuplan.engine.checks;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.edit.PutItem;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whether a placed workload keeps its dates and its order. */
final class TimingChecks {
    private final Schedule schedule;
    private final ResolvedWorkload resolved;
    private final Workload workload;
    private final ZoneId zone;
    private final Consumer<Finding> findings;

    TimingChecks(Schedule schedule, ResolvedWorkload workload, Consumer<Finding> findings) {
        this.schedule = schedule;
        this.resolved = workload;
        this.workload = workload.stated();
        this.zone = schedule.inputs().zone();
        this.findings = findings;
    }

    void run() {
        resolved.window().ifPresent(window -> {
            checkStart(window);
            workload.after().forEach(id -> checkOrder(window, schedule.workload(id)));
            Eligibility.toFinish(schedule.plan(), workload, window.end())
                    .ifPresent(late -> findings.accept(new Finding(late, workload.id(), startSooner(window))));
        });
    }

    private void checkStart(Window window) {
        Instant earliest = schedule.plan().datesOf(workload).start();
        if (window.start().isBefore(earliest)) {
            String limit = workload.earliestStart() == null ? "the plan begins on " : "its earliest start of ";
            findings.accept(new Finding(
                    FindingCode.STARTS_TOO_EARLY,
                    workload.id(),
                    workload.title() + " starts on " + Dates.dayAndTime(window.start(), zone) + ", before " + limit
                            + Dates.day(earliest, zone) + ".",
                    startWhenReady(window)));
        }
    }

    private void checkOrder(Window window, ResolvedWorkload before) {
        String name = before.stated().title();
        Instant finish = before.window().map(Window::end).orElse(null);
        if (finish == null) {
            findings.accept(new Finding(
                    FindingCode.DEPENDENCY_ORDER,
                    Severity.WARNING,
                    workload.id(),
                    workload.title() + " follows " + name + ", which has no GPUs yet.",
                    null));
        } else if (window.start().isBefore(finish)) {
            findings.accept(new Finding(
                    FindingCode.DEPENDENCY_ORDER,
                    workload.id(),
                    workload.title() + " starts " + Hours.inDays(Duration.between(window.start(), finish)) + " before "
                            + name + " finishes on " + Dates.dayAndTime(finish, zone) + ".",
                    startWhenReady(window)));
        }
    }

    /** Work that has started stays where it ran. */
    private @Nullable Fix startWhenReady(Window window) {
        if (resolved.hasStarted(schedule.inputs().now())) {
            return null;
        }
        Instant ready = Instants.roundUp(
                Instants.later(schedule.readyAt(workload), schedule.inputs().now()), ChronoUnit.MINUTES);
        return ownDraft()
                .map(draft -> moveWithDraft(
                        draft,
                        draft.terms().nextStart(draft.window().start().plus(Duration.between(window.start(), ready))),
                        window))
                .orElseGet(() -> shiftRuns(window, ready));
    }

    /** Only where starting sooner breaks nothing else. */
    private @Nullable Fix startSooner(Window window) {
        Duration late = Duration.between(schedule.plan().deadlineOf(workload), window.end());
        Instant notBefore =
                Instants.later(schedule.readyAt(workload), schedule.inputs().now());
        ResolvedReservation draft = ownDraft().orElse(null);
        if (draft != null) {
            Instant start = draft.terms().previousStart(draft.window().start().minus(late));
            boolean possible = !start.isBefore(notBefore)
                    && !start.isBefore(
                            draft.terms().firstBookableStart(schedule.inputs().now()));
            return possible ? moveWithDraft(draft, start, window) : null;
        }
        Instant start = window.start().minus(late).truncatedTo(ChronoUnit.HOURS);
        boolean payAsYouGo = resolved.runs().stream().allMatch(run -> run.reservation() == null);
        return payAsYouGo && !start.isBefore(notBefore) ? shiftRuns(window, start) : null;
    }

    /** The draft that holds this workload's only run and nothing else, and so can move with it. */
    private Optional<ResolvedReservation> ownDraft() {
        return resolved.runs().size() == 1
                ? schedule.draftOnlyFor(resolved.runs().get(0))
                        .filter(draft -> draft.option().purchaseModel().hasFixedDates())
                : Optional.empty();
    }

    private Fix moveWithDraft(ResolvedReservation draft, Instant start, Window window) {
        Instant runStart = window.start().plus(Duration.between(draft.window().start(), start));
        return new Fix(
                "Move to " + Dates.day(runStart, zone),
                () -> new MoveReservation(ReservationEdits.startingAt(draft.stated(), start)));
    }

    private Fix shiftRuns(Window window, Instant start) {
        Duration shift = Duration.between(window.start(), start);
        return new Fix(
                "Start on " + Dates.day(start, zone),
                () -> new PutItem(workload.withRuns(workload.runs().stream()
                        .map(run -> run.startingAt(run.start().plus(shift)))
                        .toList())));
    }
}
