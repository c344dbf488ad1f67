package gpuplan.ui.commitments;

import gpuplan.app.offers.HowMuchToCommit;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.commitments.CommitCurve;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Money;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.forms.Form;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Each commitment that could cover the plan's use at its best size, over the chosen one's curve. */
final class HowMuchPage extends HBox {
    private final PlanContext context;
    private final LatestOnly background;
    private final HowMuchViewModel model = new HowMuchViewModel();
    private final FieldTable<CommitCurve> table;
    private final CurveChart chart;
    private final CandidatePanel panel;
    private HowMuchToCommit question = HowMuchToCommit.USUAL;

    HowMuchPage(PlanContext context) {
        this.context = context;
        background = context.background();
        Form<HowMuchToCommit> form = Form.bar(fields(), List.of(), () -> Optional.of(question), (field, changed) -> {
            question = changed;
            recompute();
        });
        panel = new CandidatePanel(context, model, this::drawCurve);
        chart = new CurveChart(size -> {
            model.chooseNear(size);
            panel.draw(true);
        });
        table = FieldTable.readOnly(columns(), HowMuchPage::keyOf);
        table.fitted().setId("candidates");
        table.setPlaceholder(
                Nodes.emptyState(
                        "Nothing is left to cover",
                        "Commitments discount on-demand runs, held reservations and other usage, and not spot, blocks or Bedrock. Place some steady work first."));
        table.setMinHeight(126);
        table.setPrefHeight(222);
        VBox.setVgrow(table, Priority.SOMETIMES); // It takes the room of a chart that has no curve to show.
        table.onSelection(this::show);
        chart.setPrefHeight(300);
        VBox bar = Nodes.named("demand", new VBox(form.asTyped()));
        bar.setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(Nodes.column(bar, table, Nodes.grow(chart)), panel);
        context.draw(this, this::recompute);
    }

    private List<Field<HowMuchToCommit>> fields() {
        return List.of(
                Field.<HowMuchToCommit, Boolean>choice(
                                "What repeats",
                                any -> List.of(false, true),
                                all -> all ? "All demand" : "Only lasting work",
                                asked -> asked.repetition().allDemand(),
                                (old, all) ->
                                        old.repeating(all, old.repetition().months()))
                        .help(
                                "Lasting work is what says for how many months it goes on, serving and development that run to the plan's end, and other usage. All demand repeats one-off jobs too.")
                        .width(168),
                Field.<HowMuchToCommit>count(
                                "Months it will last",
                                asked -> asked.repetition().months(),
                                (old, months) -> old.repeating(old.repetition().allDemand(), months))
                        .help(
                                "How long you expect that to go on. Unless all demand repeats, a workload's own months come first.")
                        .width(120),
                Field.<HowMuchToCommit>date(
                                "Commit from",
                                HowMuchToCommit::from,
                                any -> context.middleDay(),
                                (old, day) -> new HowMuchToCommit(old.repetition(), day))
                        .prompt("Plan's start")
                        .help(
                                "What repeats is taken from this day to the plan's end; for a later day, from its last four weeks.")
                        .width(136));
    }

    private static Object keyOf(CommitCurve curve) {
        return List.of(curve.title(), curve.commitment().scopeText());
    }

    private static List<Field<CommitCurve>> columns() {
        Function<CommitCurve, String> size = curve -> curve.worthwhile()
                .map(best -> curve.commitment().terms().sizeText(best.size()))
                .orElse(curve.bestIfPriced().isEmpty() ? "Needs a rate" : "None");
        Function<CommitCurve, String> saving = curve -> curve.worthwhile()
                .map(curve::saving)
                .map(saved -> (curve.savingLost().signum() > 0 ? "Up to " : "") + saved.whole())
                .orElse("");
        return List.of(
                Field.derived("Commitment", 288, CommitCurve::title),
                Field.derived("For", 184, curve -> curve.commitment().scopeText()),
                Field.figure(
                        "Best size",
                        168,
                        size,
                        curve -> curve.bestIfPriced().map(best -> best.owed().dollars())),
                Field.figure(
                        "Saves",
                        128,
                        saving,
                        curve -> curve.bestIfPriced().map(curve::saving).map(Money::dollars)));
    }

    private void recompute() {
        PlanningInputs inputs = context.inputs();
        HowMuchToCommit asked = question;
        background.run(() -> asked.answer(inputs).candidates(), this::draw);
    }

    private void draw(List<CommitCurve> curves) {
        table.setSubjects(curves);
        table.selectFirstIfNone();
        Nodes.show(panel, !curves.isEmpty());
        Nodes.show(chart, !curves.isEmpty());
        table.selected().ifPresent(this::show);
    }

    private void show(CommitCurve curve) {
        panel.draw(model.show(curve));
    }

    private void drawCurve() {
        Optional<CommitCurve.Point> chosen = model.point();
        Nodes.show(chart, chosen.isPresent());
        chosen.ifPresent(point -> chart.draw(model.curve(), point));
    }
}
