package gpuplan.ui.whatif;

import gpuplan.app.scenarios.TryScenario.Risks;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.risk.FullCost;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.risk.WorkAtRisk;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Charts;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.offers.OfferViews;
import gpuplan.ui.whatif.ScenarioReportViewModel.WorkloadRow;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The levers, and the plan against its scenario: in figures, as simulated costs, and workload by workload. */
final class ScenarioPage extends SplitPage {
    private static final double ON_TRACK = 0.9;

    private final PlanContext context;
    private final ScenarioViewModel model;
    private final Label title = Nodes.rigid(Nodes.label("", "heading"));
    private final Label verdict = Nodes.named("verdict", Nodes.paragraph(""));
    private final RuledTable measures = Nodes.named("measures", new RuledTable(295, -120, -185, -110));
    private final VBox problems = Nodes.named("scenario-problems", new VBox(4));
    private final Histogram histogram = new Histogram();

    private final Label planKey = Charts.key("billed", "Plan");
    private final Label aboutAtRisk = Nodes.label("", "muted");
    private final RuledTable atRisk = Nodes.named("at-risk", new RuledTable(170, -60, -44, -140, 290));
    private final Region atRiskBox = Boxes.ruled(atRisk);
    private final Label aboutWorkloads = Nodes.label("", "muted");
    private final RuledTable workloads = Nodes.named("fates", new RuledTable(230, 64, -40, 210, 220, -48));
    private final Label trials = Nodes.named("trials", Nodes.caption(""));
    private final Button onCalendar =
            Nodes.named("show-on-calendar", Nodes.button("Show on calendar", this::showOnCalendar));
    private final Button save = Nodes.named("save-scenario", Nodes.button("Save scenario", this::save));
    private final Button apply = Nodes.named("apply-scenario", Nodes.button("Apply to plan", this::apply, "accent"));
    private @Nullable Risks drawn;

    ScenarioPage(PlanContext context, ScenarioViewModel model) {
        this.context = context;
        this.model = model;
        VBox results = new VBox(
                8,
                verdict,
                new MovesView(context, model),
                title,
                Boxes.ruled(measures),
                problems,
                Nodes.heading(
                        FullCost.NAME + ", by share of trials",
                        Charts.key("bin", "Within budget"),
                        Charts.key("bin-over", "Over budget"),
                        planKey),
                Boxes.ruled(new VBox(histogram)),
                Nodes.row(8, Nodes.rigid(Nodes.label("Work at risk", "heading")), aboutAtRisk),
                atRiskBox,
                Nodes.row(8, Nodes.rigid(Nodes.label("Workloads", "heading")), aboutWorkloads),
                Boxes.ruled(workloads));
        layOut(new LeverPanel(context, model), results, trials, Nodes.spacer(), onCalendar, save, apply);
        model.onChange(this::draw);
        model.onChange(() -> results.setOpacity(model.isSearching() ? 0.4 : 1));
        context.draw(this, model::recompute);
    }

    private void draw() {
        boolean changes = model.report()
                .filter(report -> report.result().changesAnything())
                .isPresent();
        apply.setDisable(model.applying().isEmpty());
        onCalendar.setDisable(!changes);
        save.setDisable(model.levers().isEmpty());
        model.report().ifPresent(report -> draw(report, changes));
    }

    private void draw(ScenarioReportViewModel report, boolean changes) {
        title.setText(changes ? "Plan against scenario" : "The plan as it stands");
        measures.start("Measure", changes ? "Plan" : "", changes ? "Scenario" : "Plan", changes ? "Difference" : "");
        for (Measure measure : report.measures()) {
            HBox row = changes ? comparedRow(measure, report.plan(), report.scenario()) : row(measure, report.plan());
            row.getChildren().forEach(cell -> cell.setOpacity(measure.isSimulated() && !report.isFresh() ? 0.5 : 1));
        }
        problems.getChildren()
                .setAll(report.problems().stream().map(OfferViews::caution).toList());
        trials.setText(report.trials());
        Risks risks = report.risks();
        if (risks != null && !risks.equals(drawn)) {
            drawn = risks;
            boolean differ = !risks.plan().equals(risks.scenario());
            histogram.draw(risks);
            Nodes.show(planKey, differ);
            verdict.setText(report.verdict());
            aboutAtRisk.setText(report.noteOnWorkAtRisk());
            drawAtRisk(report.atRisk());
            aboutWorkloads.setText(report.noteOnWorkloads());
            drawWorkloads(report.workloads(), differ);
        }
        Stream.of(verdict, histogram, atRisk, workloads).forEach(view -> view.setOpacity(report.isFresh() ? 1 : 0.5));
    }

    private HBox row(Measure measure, Measure.Version plan) {
        return measures.add(
                Nodes.label(measure.label(plan.evaluation())),
                new Label(),
                RuledTable.figure(measure, plan, "strong"),
                new Label());
    }

    private HBox comparedRow(Measure measure, Measure.Version plan, Measure.Version scenario) {
        return measures.add(
                Nodes.label(measure.label(plan.evaluation())),
                Nodes.label(measure.text(plan), "muted"),
                RuledTable.figure(measure, scenario, "strong"),
                Nodes.label(measure.difference(plan, scenario)));
    }

    private void drawAtRisk(List<WorkAtRisk> rows) {
        Nodes.show(atRiskBox, !rows.isEmpty());
        atRisk.start("Workload", "Not done", "Late", "GPU-hours missed", "Why, or the next way and how often");
        rows.forEach(work -> atRisk.add(
                Nodes.paragraph(work.workload().title(), "medium"),
                Nodes.label(work.notDoneText()),
                Nodes.label(work.lateText()),
                Nodes.label(work.gpuHoursText()),
                Nodes.paragraph(work.remark(), "small", "muted")));
    }

    private void drawWorkloads(List<WorkloadRow> rows, boolean withPlan) {
        String onTime = withPlan ? "On time in the scenario" : "On time";
        workloads.start("Workload", "Due", withPlan ? "Plan" : "", onTime, "Likeliest fallback", "Used in");
        rows.forEach(row -> workloads.add(
                nameOf(row),
                Nodes.label(row.due(), "muted"),
                Nodes.label(withPlan ? row.onTimeInPlan() : "", "muted"),
                row.inDoubt()
                        ? Nodes.label("Unknown: was it bought?", "caution")
                        : onTime(row.onTime(), row.hasError()),
                Nodes.paragraph(row.fallback(), row.fallbackShare().isPresent() ? "plain" : "muted"),
                Nodes.label(row.fallbackShare().orElse("–"))));
    }

    private static Region nameOf(WorkloadRow row) {
        Label name = Nodes.label(row.title(), "medium");
        return row.note().isEmpty() ? name : new VBox(name, Nodes.paragraph(row.note(), "small", "muted"));
    }

    private static Region onTime(double share, boolean hasError) {
        boolean safe = share >= ON_TRACK;
        ProgressBar bar = Nodes.grow(Nodes.styled(new ProgressBar(share), "score", safe ? "safe" : "at-risk"));
        bar.setMinWidth(0);
        Label percent = Nodes.label(SimulationResult.percent(share), "strong");
        percent.setMinWidth(40);
        percent.setAlignment(Pos.CENTER_RIGHT);
        Label word =
                Nodes.label(safe ? "On track" : hasError ? "Error" : "At risk", "small", safe ? "muted" : "caution");
        word.setGraphic(
                safe ? Nodes.icon(Feather.CHECK, "good") : Nodes.icon(hasError ? Severity.ERROR : Severity.WARNING));
        word.setMinWidth(72);
        return Nodes.row(6, bar, percent, word);
    }

    private void showOnCalendar() {
        context.leversOnCalendar().set(model.levers().stream().filter(Lever::on).toList());
        context.go().toCalendar();
    }

    private void save() {
        Field<String> name = Field.<String>text("Name", typed -> typed, (old, typed) -> typed)
                .aside(typed -> model.saved(typed).isPresent() ? "Replaces that one" : "");
        new FormSheet<>(model.name(), List.of(name))
                .open(context.dialogs(), "Save this scenario with the plan", "Save", typed -> {
                    Scenario scenario = new Scenario(typed, model.levers());
                    context.applyOrThrow("Save scenario", ScenarioViewModel.saving(scenario));
                    model.load(scenario);
                });
    }

    private void apply() {
        Plan before = context.plan();
        model.applying().ifPresent(edit -> context.applyAndTell("Apply scenario", edit, model.newsOfApplying()));
        if (!context.plan().equals(before)) {
            context.leversOnCalendar().set(List.of());
            model.reset();
        }
    }
}
