package gpuplan.ui.inspector;

import static java.util.Objects.requireNonNullElse;

import gpuplan.app.edits.Unplace;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.editors.FinishSheet;
import gpuplan.ui.editors.ProgressSheet;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import java.math.RoundingMode;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A workload's runs, each with its start and length to edit. */
final class RunList extends VBox {
    private final PlanContext context;
    private final List<RunView> views = new ArrayList<>();
    private final Label heading = Nodes.label("", "heading");
    private String workloadId = "";
    private List<Run> drawn = List.of();

    RunList(PlanContext context) {
        super(8);
        this.context = context;
        getStyleClass().add("section");
        getChildren().add(heading);
    }

    void turnTo(String otherWorkloadId) {
        workloadId = otherWorkloadId;
        views.forEach(view -> view.form.reset());
    }

    void draw(Schedule schedule, ResolvedWorkload workload) {
        List<Run> runs = workload.stated().runs();
        Nodes.show(this, workload.isPlaced());
        heading.setText(workload.runs().size() == 1 ? "Run" : "Runs");
        while (views.size() > runs.size()) {
            getChildren().remove(views.remove(views.size() - 1));
        }
        // When a run is added or removed, the views that stay may come to show other runs.
        for (RunView view : views) {
            if (runs.size() != drawn.size() && !runs.get(view.index).equals(drawn.get(view.index))) {
                view.form.reset();
            }
        }
        while (views.size() < runs.size()) {
            views.add(new RunView(views.size()));
            getChildren().add(views.get(views.size() - 1));
        }
        drawn = runs;
        workload.runs().forEach(run -> views.get(run.index()).draw(schedule, workload, run));
    }

    /** The controls for the run at one position in the workload's list. */
    private final class RunView extends VBox {
        private final int index;
        private final Label where = Nodes.paragraph("");
        private final Label when = Nodes.paragraph("", "small", "muted");
        private final Form<Run> form;
        private final Hyperlink record;
        private final Hyperlink finish;
        private final Hyperlink resume;

        RunView(int index) {
            super(4);
            this.index = index;
            form = new Form<>(fields(), ItemPanel.LABEL_WIDTH, this::run, (field, run) -> save(run));
            record = link("record-progress", "Record progress…", () -> ProgressSheet.open(context, workloadId, index));
            finish = link("mark-finished", "", () -> FinishSheet.open(context, workloadId, index));
            resume = link("not-finished", "It has not finished", () -> FinishSheet.takeBack(context, workloadId));
            Button remove = Nodes.iconButton(Feather.TRASH_2, "Remove this run", unlessShifted(this::remove));
            getChildren()
                    .addAll(
                            Nodes.row(4, Nodes.grow(where), remove),
                            form,
                            when,
                            new FlowPane(12, 4, record, finish, resume));
        }

        private Hyperlink link(String nodeId, String text, Runnable action) {
            return Nodes.named(nodeId, Nodes.link(text, unlessShifted(action)));
        }

        void draw(Schedule schedule, ResolvedWorkload workload, ResolvedRun run) {
            RunViewModel model = new RunViewModel(
                    workload, run, schedule.now(), schedule.inputs().zone());
            ResolvedReservation reservation = run.reservation();
            where.setText(
                    reservation == null
                            ? new Choices(context).describe(run.offering())
                            : schedule.titleOf(reservation));
            when.setText(model.timing());
            finish.setText(model.isFinished() ? "Correct its end…" : "Mark as finished…");
            Nodes.show(record, model.canRecordProgress());
            Nodes.show(finish, model.canSetEnd());
            Nodes.show(resume, model.isFinished());
            form.refresh();
        }

        private Optional<Run> run() {
            return context.plan()
                    .workload(workloadId)
                    .flatMap(workload -> workload.runs().stream().skip(index).findFirst());
        }

        private void save(Run changed) {
            Workload workload = context.plan().workload(workloadId).orElseThrow();
            List<Run> runs = Lists.splice(workload.runs(), index, List.of(changed));
            context.applyOrThrow("Change run", new PutItem(workload.withRuns(runs)));
        }

        private void remove() {
            context.current()
                    .schedule()
                    .workload(workloadId)
                    .run(index)
                    .ifPresent(run ->
                            context.run(Unplace.run(run, context.current().now())));
        }
    }

    /** The list is redrawn a moment after an edit. If a run was added or removed, buttons do nothing until then. */
    private Runnable unlessShifted(Runnable action) {
        return () -> context.plan()
                .workload(workloadId)
                .filter(workload -> workload.runs().size() == drawn.size())
                .ifPresent(workload -> action.run());
    }

    private List<Field<Run>> fields() {
        return List.of(
                Field.dayOf("Starts", this::start, Run::startingAt),
                Field.timeOf("At", this::start, Run::startingAt),
                Field.<Run>number(
                                "Stops after",
                                run -> Optional.ofNullable(run.hours())
                                        .map(hours -> hours.setScale(2, RoundingMode.HALF_UP)
                                                .stripTrailingZeros()),
                                (run, hours) -> run.lasting(hours.orElse(null)))
                        .prompt("The work is done")
                        .unit("hours")
                        .help("To split a workload, stop this run early and then place the rest.")
                        .shownIf(run -> !run.finished()),
                Field.<Run>count("Its GPUs", run -> requireNonNullElse(run.gpus(), 1), Run::using)
                        .shownIf(run -> run.gpus() != null),
                Field.<Run>dollars(
                                "Rate",
                                run -> Optional.ofNullable(run.rate()),
                                (run, rate) -> run.atRate(rate.orElse(null)))
                        .unit("a node-hour")
                        .shownIf(run -> run.rate() != null));
    }

    private ZonedDateTime start(Run run) {
        return run.start().atZone(context.plan().timeZone());
    }
}
