package gpuplan.ui.whatif;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.scenario.Levers;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Charts;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.offers.OfferViews;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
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

/** The levers, and the plan against what they make of it: in figures, as simulated costs, and workload by workload. */
final class ScenarioPage extends HBox {
    private static final double ON_TRACK = 0.9;
    private static final int MOST_WORKLOADS_SHOWN = 60;
    private static final int MOST_PROBLEMS_SHOWN = 3;

    private final PlanContext context;
    private final ScenarioViewModel model;
    private final Label title = Nodes.rigid(Nodes.label("", "heading"));
    private final Label verdict = Nodes.label("", "muted");
    private final RuledTable measures = Nodes.named("measures", new RuledTable(280, -130, -170, -130));
    private final VBox problems = Nodes.named("scenario-problems", new VBox(4));
    private final Histogram histogram = new Histogram();
    private final Label planKey = Charts.key("billed", "Plan");
    private final Label unplaced = Nodes.label("", "muted");
    private final RuledTable workloads = Nodes.named("fates", new RuledTable(150, 56, -48, 210, 250, -56));
    private final Label trials = Nodes.named("trials", Nodes.label("", "small", "muted"));
    private final Button onCalendar =
            Nodes.named("show-on-calendar", Nodes.button("Show on calendar", this::showOnCalendar));
    private final Button save = Nodes.named("save-scenario", Nodes.button("Save scenario", this::save));
    private final Button apply = Nodes.named("apply-scenario", Nodes.button("Apply to plan", this::apply, "accent"));
    private ScenarioViewModel.@Nullable Risks drawn;

    ScenarioPage(PlanContext context, ScenarioViewModel model) {
        this.context = context;
        this.model = model;
        VBox results = Nodes.styled(
                new VBox(
                        8,
                        Nodes.row(8, title, verdict),
                        Boxes.ruled(measures),
                        problems,
                        Nodes.heading(
                                "Simulated cost, by share of trials",
                                Charts.key("bin", "Within budget"),
                                Charts.key("bin-over", "Over budget"),
                                Charts.key("bin-short", "Some work got no GPUs"),
                                planKey),
                        Boxes.ruled(new VBox(histogram)),
                        Nodes.row(8, Nodes.rigid(Nodes.label("Workloads", "heading")), unplaced),
                        Boxes.ruled(workloads)),
                "page");
        VBox right = Nodes.grow(new VBox(
                Nodes.grow(Nodes.scroller(results)),
                Nodes.styled(Nodes.row(8, trials, Nodes.spacer(), onCalendar, save, apply), "inspector-foot")));
        right.setMinWidth(0);
        right.setPrefWidth(0);
        getChildren().addAll(new LeverPanel(context, model), right);
        model.onChange(this::draw);
        context.draw(this, model::recompute);
    }

    private void draw() {
        ScenarioResult result = model.result().orElse(null);
        boolean changes = result != null && result.changesAnything();
        apply.setDisable(!changes);
        onCalendar.setDisable(!changes);
        save.setDisable(model.levers().isEmpty());
        if (result == null) {
            return;
        }
        ScenarioViewModel.Risks risks = model.risks().orElse(null);
        title.setText(changes ? "Plan against scenario" : "The plan as it stands");
        drawMeasures(result, risks);
        problems.getChildren()
                .setAll(Stream.concat(
                                Stream.of(result.refusal())
                                        .filter(reason -> !reason.isEmpty())
                                        .map(reason -> "These levers lead to no valid plan. " + reason),
                                result.newErrors().stream()
                                        .limit(MOST_PROBLEMS_SHOWN)
                                        .map(Finding::message))
                        .map(OfferViews::caution)
                        .toList());
        Stream.of(histogram, workloads).forEach(view -> view.setOpacity(model.isFresh() ? 1 : 0.5));
        trials.setText(
                risks == null || !model.isFresh()
                        ? "Simulating…"
                        : Words.count(risks.scenario().trials(), "trial")
                                + (risks.scenario().trials() < Simulation.USUAL_TRIALS ? " so far" : "") + ", seed "
                                + risks.scenario().seed() + ", on the odds under Assumptions");
        if (risks != null && !risks.equals(drawn)) {
            drawn = risks;
            histogram.draw(risks);
            Nodes.show(planKey, !risks.plan().equals(risks.scenario()));
            verdict.setText(verdictOn(risks.scenario(), changes ? "the scenario" : "the plan"));
            drawWorkloads(risks);
        }
    }

    private static String verdictOn(SimulationResult risk, String subject) {
        Total unplaced = risk.evaluation().totals().unplaced();
        long errors = risk.evaluation().count(Severity.ERROR);
        return Stream.of(
                        risk.allRan() < 1 ? "Work that gets no GPUs costs nothing here" : "",
                        unplaced.equals(Total.ZERO)
                                ? ""
                                : unplaced.isUnknown()
                                        ? "unplaced work would come on top"
                                        : "about " + unplaced.whole() + " of unplaced work would come on top",
                        errors == 0 ? "" : subject + " has " + Words.count(errors, "error"))
                .filter(part -> !part.isEmpty())
                .reduce((first, next) -> first + "; " + next)
                .map(caveats -> Words.capitalized(caveats) + ".")
                .orElse("");
    }

    private void drawMeasures(ScenarioResult result, ScenarioViewModel.@Nullable Risks risks) {
        SimulationResult planned = risks == null ? null : risks.plan();
        SimulationResult supposed = risks == null ? null : risks.scenario();
        boolean changes = result.changesAnything();
        measures.start("Measure", "Plan", changes ? "Scenario" : "", changes ? "Difference" : "");
        for (Measure measure : Measure.values()) {
            String now = measure.text(result.plan(), planned);
            String then = measure.text(result.scenario(), supposed);
            if (measure.isAlwaysShown() || !now.equals(then)) {
                measures.add(
                                Nodes.label(measure.label()),
                                RuledTable.figure(
                                        now,
                                        !changes && measure.isOverBudget(result.plan(), planned),
                                        changes ? "muted" : "strong"),
                                RuledTable.figure(
                                        changes ? then : "",
                                        changes && measure.isOverBudget(result.scenario(), supposed),
                                        "strong"),
                                Nodes.label(
                                        changes
                                                ? measure.difference(
                                                        result.plan(), planned, result.scenario(), supposed)
                                                : ""))
                        .getChildren()
                        .forEach(cell -> cell.setOpacity(measure.isSimulated() && !model.isFresh() ? 0.5 : 1));
            }
        }
    }

    private void drawWorkloads(ScenarioViewModel.Risks risks) {
        SimulationResult scenario = risks.scenario();
        List<String> without = scenario.unplaced().stream().map(Workload::title).toList();
        unplaced.setText("Riskiest first."
                + (without.isEmpty()
                        ? ""
                        : " Unplaced, and not simulated: "
                                + (without.size() > 3
                                        ? Words.count(without.size(), "workload")
                                        : Words.list(without, "and"))
                                + ".")
                + (scenario.workloads().size() > MOST_WORKLOADS_SHOWN
                        ? " The first " + MOST_WORKLOADS_SHOWN + " are shown."
                        : ""));
        boolean changes = !risks.plan().equals(scenario);
        workloads.start(
                "Workload",
                "Due",
                changes ? "Plan" : "",
                changes ? "On time in the scenario" : "On time",
                "Likeliest fallback",
                "Used in");
        PlanningInputs inputs = scenario.evaluation().inputs();
        scenario.workloads().stream()
                .sorted(Comparator.comparingDouble(SimulationResult.WorkloadOutcome::onTime))
                .limit(MOST_WORKLOADS_SHOWN)
                .forEach(outcome -> {
                    Workload workload = outcome.chain().workload();
                    Optional<FallbackStep> likeliest = outcome.likeliestFallback();
                    workloads.add(
                            Nodes.label(workload.title(), "medium"),
                            Nodes.label(Dates.lastDay(inputs.plan().deadlineOf(workload), inputs.zone()), "muted"),
                            Nodes.label(
                                    changes
                                            ? risks.plan()
                                                    .of(workload.id())
                                                    .map(planned -> SimulationResult.percent(planned.onTime()))
                                                    .orElse("–")
                                            : "",
                                    "muted"),
                            onTime(outcome.onTime()),
                            likeliest
                                    .map(step -> Nodes.label(step.number() + ". "
                                            + inputs.option(step.fallback().offering())
                                                    .title() + ", "
                                            + step.fallback().offering().region()))
                                    .orElseGet(() -> Nodes.label(
                                            outcome.onTime() == 1
                                                    ? "None needed"
                                                    : outcome.chain().steps().isEmpty() ? "It has none" : "None helps",
                                            "muted")),
                            Nodes.label(likeliest
                                    .map(step -> SimulationResult.percent(outcome.shareOf(step)))
                                    .orElse("–")));
                });
    }

    private static Region onTime(double share) {
        boolean safe = share >= ON_TRACK;
        ProgressBar bar = Nodes.grow(Nodes.styled(new ProgressBar(share), "score", safe ? "safe" : "at-risk"));
        bar.setMinWidth(0);
        Label percent = Nodes.label(SimulationResult.percent(share), "strong");
        percent.setMinWidth(40);
        percent.setAlignment(Pos.CENTER_RIGHT);
        Label word = Nodes.label(safe ? "On track" : "At risk", "small", safe ? "muted" : "caution");
        word.setGraphic(safe ? Nodes.icon(Feather.CHECK, "good") : Nodes.icon(Severity.WARNING));
        word.setMinWidth(72);
        return Nodes.row(6, bar, percent, word);
    }

    private void showOnCalendar() {
        context.leversOnCalendar().set(model.levers().stream().filter(Lever::on).toList());
        context.go().toCalendar();
    }

    private void save() {
        Field<String> name = Field.<String>text("Name", typed -> typed, (old, typed) -> typed)
                .aside(typed -> context.plan().scenarios().stream()
                                .anyMatch(saved -> saved.name().equals(typed))
                        ? "Replaces that one"
                        : "");
        new FormSheet<>(model.name(), List.of(name))
                .open(context.services().dialogs(), "Save this scenario with the plan", "Save", typed -> {
                    Scenario scenario = new Scenario(typed, model.levers());
                    context.applyOrThrow(
                            "Save scenario",
                            new ChangePlan(plan -> plan.scenarios(Lists.put(
                                    plan.scenarios(), old -> old.name().equals(typed), scenario))));
                    model.load(scenario);
                });
    }

    /** Worked out afresh, because what is on show may be a moment behind. */
    private void apply() {
        PlanningInputs inputs = context.inputs();
        List<Lever> levers = model.levers();
        Plan before = context.plan();
        context.applyAndTell(
                "Apply scenario",
                plan -> Levers.applied(inputs.with(plan), levers),
                "The scenario is now the plan. Nothing has been booked or cancelled."
                        + (levers.stream().anyMatch(lever -> lever.on() && lever.kind() == Lever.Kind.NO_CAPACITY)
                                ? " Fallbacks in a closed market are gone."
                                : ""));
        if (!context.plan().equals(before)) {
            context.leversOnCalendar().set(List.of());
            model.reset();
        }
    }
}
