package gpuplan.ui.inspector;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.RecordedProgress;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.ChainActions;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.editors.FinishSheet;
import gpuplan.ui.editors.PastActions;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.Typed;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A workload's runs, each with its start and length to edit. */
final class RunList extends Section {
    /** How far ahead of its plan a run may really have started. */
    private static final Duration EARLY_START = Duration.ofDays(30);

    private final PlanContext context;

    private final List<RunView> views = new ArrayList<>();
    private final Label heading = Nodes.label("", "heading");
    private String workloadId;
    private List<Run> drawn = List.of();

    private record RunView(
            Label where, Label when, Form<Run> form, Hyperlink record, Hyperlink finish, Hyperlink resume) {}

    RunList(PlanContext context, String workloadId) {
        this.context = context;
        this.workloadId = workloadId;
        getChildren().add(heading);
        // Most workloads have one run, so its view is built ahead with the panel.
        addView(0);
    }

    void turnTo(String otherWorkloadId) {
        workloadId = otherWorkloadId;
        views.forEach(view -> view.form().reset());
    }

    void draw(Schedule schedule, ResolvedWorkload workload) {
        Nodes.show(this, workload.isPlaced());
        heading.setText(workload.runs().size() == 1 ? "Run" : "Runs");
        fitViewsTo(workload.stated().runs());
        for (ResolvedRun run : workload.runs()) {
            RunView view = views.get(run.index());
            view.where()
                    .setText(
                            run.reservation() == null
                                    ? new Choices(context).describe(run.offering())
                                    : schedule.titleOf(run.reservation()));
            view.when().setText(timing(run, schedule.inputs().zone()));
            Instant now = schedule.inputs().now();
            boolean finished = run.stated().finished();
            Nodes.show(
                    view.record(),
                    !workload.isFinished() && run.window().start().isBefore(now.plus(EARLY_START)));
            view.finish().setText(finished ? "Correct its end…" : "Mark as finished…");
            Nodes.show(view.finish(), finished || (!workload.isFinished() && isLatestBegun(workload, run, now)));
            Nodes.show(view.resume(), finished);
            view.form().refresh();
        }
    }

    private static boolean isLatestBegun(ResolvedWorkload workload, ResolvedRun run, Instant now) {
        Instant start = run.window().start();
        return start.isBefore(now)
                && workload.runs().stream()
                        .noneMatch(other -> other.window().start().isAfter(start) && other.hasStarted(now));
    }

    /** Building a view takes a frame or two, so those that are there turn to the runs that now stand in their places. */
    private void fitViewsTo(List<Run> runs) {
        int count = Math.max(1, runs.size());
        while (views.size() > count) {
            views.remove(views.size() - 1);
            getChildren().remove(getChildren().size() - 1);
        }
        if (runs.size() != drawn.size()) {
            IntStream.range(0, Math.min(runs.size(), drawn.size()))
                    .filter(index -> !runs.get(index).equals(drawn.get(index)))
                    .forEach(index -> views.get(index).form().reset());
        }
        IntStream.range(views.size(), count).forEach(this::addView);
        drawn = runs;
    }

    /** The list is drawn a moment after an edit. If that added or removed a run, a button's place may by now be another run's. */
    private Runnable unlessShifted(Runnable action) {
        return () -> context.plan()
                .workload(workloadId)
                .filter(workload -> workload.runs().size() == drawn.size())
                .ifPresent(workload -> action.run());
    }

    private static String timing(ResolvedRun run, ZoneId zone) {
        if (run.stated().finished()) {
            return "Finished on " + Dates.dayAndTime(run.window().end(), zone) + ", after "
                    + Hours.text(run.runningTime()) + ".";
        }
        Speed speed = run.speed();
        if (speed == null) {
            return "Its length on this accelerator is unknown.";
        }
        RecordedProgress actual = run.stated().actual();
        String pace = speed.basis().isEmpty()
                ? ""
                : " Speed " + Words.number(speed.factor(), 3) + "× (" + speed.basis() + ").";
        return Hours.text(run.runningTime()) + ", until "
                + Dates.dayAndTime(run.window().end(), zone) + "." + pace
                + (actual == null
                        ? ""
                        : " Recorded: " + Words.number(actual.hoursDone(), 2) + " h done, "
                                + Words.number(actual.hoursLost(), 2) + " h lost.");
    }

    private void addView(int index) {
        Form<Run> form = new Form<>(
                fields(),
                Inspector.LABEL_WIDTH,
                () -> context.plan()
                        .workload(workloadId)
                        .filter(workload -> index < workload.runs().size())
                        .map(workload -> workload.runs().get(index)),
                (field, run) -> context.applyOrThrow("Change run", replacing(index, List.of(run))));
        RunView view = new RunView(
                Nodes.paragraph(""),
                Nodes.paragraph("", "small", "muted"),
                form,
                Nodes.named(
                        "record-progress",
                        Nodes.link(
                                "Record progress…",
                                unlessShifted(() -> new ChainActions(context, workloadId).recordProgress(index)))),
                Nodes.named(
                        "mark-finished",
                        Nodes.link("", unlessShifted(() -> FinishSheet.open(context, workloadId, index)))),
                Nodes.named(
                        "not-finished",
                        Nodes.link("It has not finished", () -> FinishSheet.takeBack(context, workloadId))));
        views.add(view);
        Button remove = Nodes.iconButton(
                Feather.TRASH_2,
                "Remove this run",
                unlessShifted(() -> context.current().schedule().workload(workloadId).runs().stream()
                        .filter(resolved -> resolved.index() == index)
                        .forEach(new PastActions(context)::remove)));
        getChildren()
                .add(new VBox(
                        4,
                        Nodes.row(4, Nodes.grow(view.where()), remove),
                        form,
                        view.when(),
                        new FlowPane(12, 4, view.record(), view.finish(), view.resume())));
    }

    private Edit replacing(int index, List<Run> runs) {
        Workload workload = context.plan().workload(workloadId).orElseThrow();
        return new PutItem(workload.withRuns(Lists.splice(workload.runs(), index, runs)));
    }

    private List<Field<Run>> fields() {
        return List.of(
                Field.<Run>date(
                        "Starts",
                        run -> Optional.of(start(run).toLocalDate()),
                        (run, date) -> run.startingAt(
                                start(run).with(Typed.required(date)).toInstant())),
                Field.<Run>text(
                                "At",
                                run -> Dates.clock(run.start(), start(run).getZone()),
                                (run, time) -> run.startingAt(
                                        start(run).with(Typed.time(time)).toInstant()))
                        .aside(run -> Dates.zone(run.start(), start(run).getZone())),
                Field.<Run>number(
                                "Stops after",
                                run -> Optional.ofNullable(run.hours())
                                        .map(hours -> hours.setScale(2, RoundingMode.HALF_UP)
                                                .stripTrailingZeros()),
                                (run, hours) -> run.lasting(hours.orElse(null)))
                        .prompt("The work is done")
                        .aside(run -> "hours")
                        .help("To split a workload, stop this run early and then place the rest.")
                        .shownIf(run -> !run.finished()),
                Field.<Run>count("Its GPUs", run -> requireNonNullElse(run.gpus(), 1), Run::using)
                        .shownIf(run -> run.gpus() != null),
                Field.<Run>dollars(
                                "Rate",
                                run -> Optional.ofNullable(run.rate()),
                                (run, rate) -> run.atRate(rate.orElse(null)))
                        .aside(run -> "a node-hour")
                        .shownIf(run -> run.rate() != null));
    }

    private ZonedDateTime start(Run run) {
        return run.start().atZone(context.plan().timeZone());
    }
}
