package gpuplan.ui.commitments;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.commitments.CommitCurve;
import gpuplan.engine.commitments.CommitmentCandidates;
import gpuplan.engine.commitments.Repetition;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.forms.Form;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Each commitment that could cover the plan's use at its best size, over the chosen one's curve. */
final class HowMuchPage extends HBox {
    private final PlanContext context;
    private final LatestOnly background;
    private final Form<Expectation> form;
    private final FieldTable<Row> table;
    private final CurveChart chart;
    private final ProspectPanel panel;
    private Expectation expectation;

    /** {@code from} is empty for as soon as the period and today allow. */
    private record Expectation(Repetition repetition, Optional<LocalDate> from) {}

    /** {@code best} is empty while a rate is missing. */
    private record Row(CommitCurve curve, Optional<CommitCurve.Point> best) {
        Object key() {
            return List.of(curve.title(), curve.commitment().scopeText());
        }

        Optional<CommitCurve.Point> worthwhile() {
            return best.filter(point -> point.size().signum() > 0);
        }
    }

    HowMuchPage(PlanContext context) {
        this.context = context;
        background = context.background();
        expectation = new Expectation(Repetition.USUAL, Optional.empty());
        form = Form.bar(fields(), List.of(), () -> Optional.of(expectation), (field, changed) -> {
                    expectation = changed;
                    recompute();
                })
                .asTyped();
        panel = new ProspectPanel(context, this::drawCurve);
        chart = new CurveChart(panel::chooseNear);
        table = Nodes.named(
                "prospects",
                FieldTable.readOnly(columns(), Row::key, context.services().toasts())
                        .fitted());
        table.setPlaceholder(
                Nodes.emptyState(
                        "Nothing is left to cover",
                        "Commitments discount on-demand runs, held reservations and other usage, and not spot, blocks or Bedrock. Place some steady work first."));
        table.setMinHeight(126);
        table.setPrefHeight(222);
        table.onSelection(row -> panel.show(row.curve()));
        chart.setPrefHeight(300);
        VBox bar = Nodes.named("demand", new VBox(form));
        bar.setMinHeight(USE_PREF_SIZE);
        VBox left = Nodes.grow(new VBox(bar, table, Nodes.grow(chart)));
        left.setMinWidth(0);
        left.setPrefWidth(0);
        getChildren().addAll(left, panel);
        context.draw(this, this::recompute);
    }

    private List<Field<Expectation>> fields() {
        return List.of(
                Field.<Expectation, Boolean>choice(
                                "What repeats",
                                any -> List.of(false, true),
                                all -> all ? "All demand" : "Only lasting work",
                                asked -> asked.repetition().allDemand(),
                                (old, all) -> new Expectation(
                                        new Repetition(all, old.repetition().months()), old.from()))
                        .help(
                                "Lasting work is what says for how many months it goes on, serving and development that run to the plan's end, and other usage. All demand repeats one-off jobs too.")
                        .width(168),
                Field.<Expectation>count(
                                "Months it will last",
                                asked -> asked.repetition().months(),
                                (old, months) -> new Expectation(
                                        new Repetition(
                                                old.repetition().allDemand(),
                                                Require.between(
                                                                "",
                                                                BigDecimal.valueOf(months),
                                                                BigDecimal.ONE,
                                                                BigDecimal.valueOf(Limits.MONTHS))
                                                        .intValue()),
                                        old.from()))
                        .help(
                                "How long you expect that to go on. Unless all demand repeats, a workload's own months come first.")
                        .width(120),
                Field.<Expectation>date(
                                "Commit from",
                                Expectation::from,
                                any -> context.middleDay(),
                                (old, day) -> new Expectation(old.repetition(), day))
                        .prompt("Plan's start")
                        .help(
                                "What repeats is taken from this day to the plan's end; for a later day, from its last four weeks.")
                        .width(136));
    }

    private static List<Field<Row>> columns() {
        return List.of(
                Field.<Row>derived("Commitment", row -> row.curve().title()).width(288),
                Field.<Row>derived("For", row -> row.curve().commitment().scopeText())
                        .width(184),
                Field.<Row>figure(
                                "Best size",
                                row -> row.worthwhile()
                                        .map(point ->
                                                row.curve().commitment().terms().sizeText(point.size()))
                                        .orElse(row.best().isEmpty() ? "Needs a rate" : "None"),
                                row -> row.best().map(point -> point.owed().dollars()))
                        .width(168),
                Field.<Row>figure(
                                "Saves",
                                row -> row.worthwhile()
                                        .map(point -> row.curve().saving(point).whole())
                                        .orElse(""),
                                row -> row.best()
                                        .map(point -> row.curve().saving(point).dollars()))
                        .width(112));
    }

    private void recompute() {
        PlanningInputs inputs = context.inputs();
        Expectation asked = expectation;
        background.run(
                () -> new CommitmentCandidates(inputs, asked.repetition())
                        .all(asked.from().orElse(null)).stream()
                                .map(curve -> new Row(
                                        curve,
                                        Optional.of(curve)
                                                .filter(CommitCurve::isPriced)
                                                .map(CommitCurve::best)))
                                .toList(),
                this::draw);
    }

    private void draw(List<Row> rows) {
        table.setSubjects(rows);
        if (table.selected().isEmpty()) {
            table.getSelectionModel().selectFirst();
        }
        Nodes.show(panel, !rows.isEmpty());
        Nodes.show(chart, !rows.isEmpty());
        table.selected().ifPresent(row -> panel.show(row.curve()));
    }

    private void drawCurve(CommitCurve curve, Optional<CommitCurve.Point> chosen) {
        chart.setVisible(chosen.isPresent());
        chosen.ifPresent(point -> chart.draw(curve, point, curve.months()));
    }
}
