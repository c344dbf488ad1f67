package gpuplan.engine.checks;

import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Fitness;
import gpuplan.engine.eligibility.Severity;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Reshape;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Shapes;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Way;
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
    private final Progress progress;
    private final Workload workload;
    private final ZoneId zone;
    private final Consumer<Finding> findings;

    TimingChecks(Schedule schedule, Progress progress, Consumer<Finding> findings) {
        this.schedule = schedule;
        this.progress = progress;
        this.workload = progress.workload();
        this.zone = schedule.situation().zone();
        this.findings = findings;
    }

    void run() {
        progress.window().ifPresent(window -> {
            checkStart(window);
            workload.after().forEach(id -> checkOrder(window, schedule.progress(id)));
            Fitness.toFinish(schedule.plan(), workload, window.end())
                    .ifPresent(late -> findings.accept(new Finding(late, workload.id(), startSooner(window))));
        });
    }

    private void checkStart(Window window) {
        Instant earliest = schedule.plan().datesOf(workload).start();
        if (window.start().isBefore(earliest)) {
            String limit = workload.earliestStart() == null ? "the plan begins on " : "its earliest start of ";
            findings.accept(new Finding(
                    Code.STARTS_TOO_EARLY,
                    workload.id(),
                    workload.title() + " starts on " + Dates.dayAndTime(window.start(), zone) + ", before " + limit
                            + Dates.day(earliest, zone) + ".",
                    startWhenReady(window)));
        }
    }

    private void checkOrder(Window window, Progress before) {
        String name = before.workload().title();
        Instant finish = before.window().map(Window::end).orElse(null);
        if (finish == null) {
            findings.accept(new Finding(
                    Code.DEPENDENCY_ORDER,
                    Severity.WARNING,
                    workload.id(),
                    workload.title() + " follows " + name + ", which has no GPUs yet.",
                    null));
        } else if (window.start().isBefore(finish)) {
            findings.accept(new Finding(
                    Code.DEPENDENCY_ORDER,
                    workload.id(),
                    workload.title() + " starts " + Hours.inDays(Duration.between(window.start(), finish)) + " before "
                            + name + " finishes on " + Dates.dayAndTime(finish, zone) + ".",
                    startWhenReady(window)));
        }
    }

    /** Work that has started stays where it ran. */
    private @Nullable Fix startWhenReady(Window window) {
        if (progress.hasStarted(schedule.situation().now())) {
            return null;
        }
        Instant ready = Instants.roundUp(
                Instants.later(schedule.readyAt(workload), schedule.situation().now()), ChronoUnit.MINUTES);
        return ownDraft()
                .map(draft -> moveWithDraft(
                        draft,
                        Shapes.nextStart(
                                draft.terms(), draft.window().start().plus(Duration.between(window.start(), ready))),
                        window))
                .orElseGet(() -> shiftRuns(window, ready));
    }

    /** Only where starting sooner breaks nothing else. */
    private @Nullable Fix startSooner(Window window) {
        Duration late = Duration.between(schedule.plan().deadlineOf(workload), window.end());
        Instant notBefore =
                Instants.later(schedule.readyAt(workload), schedule.situation().now());
        Holding draft = ownDraft().orElse(null);
        if (draft != null) {
            Instant start =
                    Shapes.previousStart(draft.terms(), draft.window().start().minus(late));
            boolean possible = !start.isBefore(notBefore)
                    && !start.isBefore(Shapes.firstBookableStart(
                            draft.terms(), schedule.situation().now()));
            return possible ? moveWithDraft(draft, start, window) : null;
        }
        Instant start = window.start().minus(late).truncatedTo(ChronoUnit.HOURS);
        boolean payAsYouGo = progress.stays().stream().allMatch(stay -> stay.holding() == null);
        return payAsYouGo && !start.isBefore(notBefore) ? shiftRuns(window, start) : null;
    }

    /** The draft that holds this workload's only run and nothing else, and so can move with it. */
    private Optional<Holding> ownDraft() {
        return progress.stays().size() == 1
                ? schedule.draftOnlyFor(progress.stays().get(0))
                        .filter(draft -> draft.option().way() == Way.DATED)
                : Optional.empty();
    }

    private Fix moveWithDraft(Holding draft, Instant start, Window window) {
        Instant runStart = window.start().plus(Duration.between(draft.window().start(), start));
        return new Fix(
                "Move to " + Dates.day(runStart, zone),
                () -> new MoveReservation(Reshape.startingAt(draft.reservation(), start)));
    }

    private Fix shiftRuns(Window window, Instant start) {
        Duration shift = Duration.between(window.start(), start);
        return new Fix(
                "Start on " + Dates.day(start, zone),
                () -> new PutWorkload(workload.withRuns(workload.runs().stream()
                        .map(run -> run.startingAt(run.start().plus(shift)))
                        .toList())));
    }
}
