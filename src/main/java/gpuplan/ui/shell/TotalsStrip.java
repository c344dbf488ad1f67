package gpuplan.ui.shell;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.findings.Severity;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.ui.context.LedgerQuery;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.HPos;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The plan's headline figures, which follow a drag as it goes. Each opens the ledger rows behind it. */
final class TotalsStrip extends HBox {
    private static final PseudoClass PREVIEWING = PseudoClass.getPseudoClass("previewing");
    private static final double WIDTH_FOR_EVERYTHING = 1240;

    private final PlanContext context;
    private final Figure expensed = new Figure("expensed");
    private final Figure billed = new Figure("billed");
    private final Figure committed = new Figure("committed");
    private final Figure idle = new Figure("idle");
    private final Figure problems = new Figure("problem-count");
    private final Button idleTile;
    private final Label budgetLeft = Nodes.named("budget-left", Nodes.label("", "small", "muted"));
    private final ProgressBar budgetUsed = new ProgressBar();
    private final Label unplaced = Nodes.named("unplaced-estimate", Nodes.label("", "small"));
    private final Label afterwards = Nodes.label("", "small");
    private final Label afterwardsName = Nodes.label("", "small", "muted");

    /** A name over an amount, with a remark beside it. */
    private static final class Figure {
        final Label name = Nodes.rigid(Nodes.label("", "small", "muted"));
        final Label value = Nodes.rigid(Nodes.label("", "figure"));
        final Label remark = Nodes.label("", "small", "muted");
        final HBox top = Nodes.row(8, name);
        final VBox box;

        Figure(String id) {
            value.setId(id);
            HBox line = new HBox(6, value, remark);
            line.setAlignment(Pos.BASELINE_LEFT);
            box = new VBox(2, top, line);
        }

        void show(String title, Total amount, String aside) {
            name.setText(title);
            value.setText(amount.whole());
            remark.setText(aside);
            Nodes.show(remark, !aside.isEmpty());
        }
    }

    TotalsStrip(PlanContext context, Runnable onProblems) {
        this.context = context;
        setId("totals");
        setAlignment(Pos.CENTER_LEFT);
        expensed.top.getChildren().addAll(Nodes.spacer(), budgetLeft);
        budgetUsed.setMaxWidth(Double.MAX_VALUE);
        expensed.box.getChildren().add(Nodes.styled(budgetUsed, "small"));
        // Room for the usual figures, so that the strip does not jump about during a drag.
        expensed.box.setMinWidth(272);
        billed.box.setMinWidth(116);
        committed.box.setMinWidth(88);
        idle.box.setMinWidth(112);
        GridPane beyond = new GridPane(8, 4);
        afterwards.setMinWidth(88);
        afterwards.setAlignment(Pos.CENTER_RIGHT);
        beyond.addRow(0, Nodes.label("Unplaced work", "small", "muted"), unplaced);
        beyond.addRow(1, afterwardsName, afterwards);
        Stream.of(unplaced, afterwards).forEach(amount -> GridPane.setHalignment(amount, HPos.RIGHT));
        MenuButton export = Nodes.named("export", Nodes.rigid(new MenuButton("Export")));
        export.getItems().setAll(ExportMenu.items(() -> Optional.of(context)));
        export.setAccessibleText("Export");
        idleTile = tile(
                idle.box,
                () -> explain(
                        totals -> totals.idle().exact()
                                + " pays for reserved GPUs, commitments and provisioned units that nothing uses in the period."),
                () -> context.go()
                        .toLedger(LedgerQuery.expensedInPeriod("Paid idle", key -> key.charge() == Charge.IDLE)));
        Button problemsTile = Nodes.styled(tile(problems.box, () -> "Errors and warnings", onProblems), "last");
        setMinWidth(0);
        widthProperty().addListener((width, before, now) -> {
            // The problems panel has the same count.
            boolean roomy = now.doubleValue() >= WIDTH_FOR_EVERYTHING;
            Nodes.show(problemsTile, roomy);
            export.setText(roomy ? "Export" : "");
            export.setGraphic(roomy ? null : Nodes.icon(Feather.DOWNLOAD));
            // This is during layout, and an icon that is not yet styled would show as a box for a frame.
            export.applyCss();
        });
        getChildren()
                .addAll(
                        tile(
                                expensed.box,
                                () -> explain(totals ->
                                        totals.expensed().exact() + " is spread over the hours held in the period."),
                                () -> context.go()
                                        .toLedger(LedgerQuery.expensedInPeriod(expensed.name.getText(), key -> true))),
                        tile(
                                beyond,
                                () ->
                                        "Neither is taken off the budget left. Unplaced work is an estimate: paid idle time first, and then each workload's cheapest offer.",
                                () -> context.go()
                                        .toLedger(LedgerQuery.behind(
                                                afterwardsName.getText(),
                                                (evaluation, row) ->
                                                        evaluation.ledger().expensedAfterPeriod(row)))),
                        tile(
                                billed.box,
                                () -> explain(
                                        totals -> totals.billed().exact()
                                                + " is invoiced in the period. Prepaid blocks are billed when they are bought."),
                                () -> context.go()
                                        .toLedger(LedgerQuery.behind(
                                                billed.name.getText(),
                                                (evaluation, row) ->
                                                        evaluation.ledger().billedInPeriod(row)))),
                        tile(
                                committed.box,
                                this::explainCommitted,
                                () -> context.go()
                                        .toLedger(LedgerQuery.behind(
                                                        "Spent or owed, from the period's start",
                                                        (evaluation, row) -> row.committed())
                                                .noting(TotalsStrip::bookedCommitments))),
                        idleTile,
                        problemsTile,
                        Nodes.spacer(),
                        Nodes.rigid(Nodes.row(
                                8,
                                export,
                                Nodes.named(
                                        "auto-plan",
                                        Nodes.button(
                                                "Auto-plan", () -> context.go().toAutoPlan(), "accent")))));
        context.draw(this, this::draw);
        context.preview().addListener((preview, before, now) -> draw());
    }

    /** Very large amounts push out paid idle, which Finance has too, and never the buttons. */
    @Override
    protected void layoutChildren() {
        double needed = getInsets().getLeft()
                + getInsets().getRight()
                + getChildren().stream()
                        .filter(child -> child.isManaged() || child.equals(idleTile))
                        .mapToDouble(child -> child.minWidth(-1))
                        .sum();
        Nodes.show(idleTile, needed <= getWidth());
        super.layoutChildren();
    }

    private static Button tile(Region content, Supplier<String> explanation, Runnable action) {
        Button tile = Nodes.button("", action, "figure-tile");
        tile.setGraphic(content);

        Tooltip tooltip = Nodes.tooltip("");
        tooltip.setOnShowing(event -> tooltip.setText(explanation.get()));
        tile.setTooltip(tooltip);
        tile.focusedProperty().addListener((focus, before, now) -> tile.setAccessibleText(explanation.get()));
        return tile;
    }

    private String explain(Function<Totals, String> sentence) {
        Totals totals = context.evaluation().totals();
        return sentence.apply(totals)
                + (totals.complete()
                        ? ""
                        : "\n\"+ ?\" marks a total that leaves something out: " + Words.list(totals.gaps(), "and")
                                + ".");
    }

    private static String bookedCommitments(Evaluation evaluation) {
        Total owed = evaluation.plan().commitments().stream()
                .map(commitment -> evaluation.ledger().item(commitment.id()).committed())
                .reduce(Total.ZERO, Total::plus);
        return owed.equals(Total.ZERO)
                ? ""
                : "Booked commitments add " + owed.exact() + " for the rest of their terms, whatever uses them.";
    }

    private String explainCommitted() {
        Evaluation evaluation = context.evaluation();
        return evaluation.totals().committed().exact()
                + " can no longer be avoided: what has been spent since the period began, and what would still be owed if everything were cancelled now."
                + evaluation.ledger().items().stream()
                        .filter(item -> !item.committed().equals(Total.ZERO))
                        .limit(12)
                        .map(item -> "\n" + evaluation.titleOf(item.id()) + ": "
                                + item.committed().exact())
                        .collect(Collectors.joining());
    }

    private void draw() {
        Evaluation evaluation = context.preview().getValue().orElse(context.evaluation());
        pseudoClassStateChanged(PREVIEWING, context.preview().getValue().isPresent());
        Totals totals = evaluation.totals();
        String period = evaluation.plan().period().noun(evaluation.plan().timeZone());
        Money budget = totals.budget();
        Money spent = totals.expensed().known();
        expensed.show(
                "Expensed in " + period, totals.expensed(), budget == null ? "no budget set" : "of " + budget.whole());
        budgetLeft.setText(totals.budgetLeft()
                .map(left -> left.signum() < 0
                        ? (totals.mayFall() ? "about " : "")
                                + spent.minus(requireNonNull(budget)).whole() + " over"
                        : totals.hedgeOfLeft() + left.whole() + " left")
                .orElse(""));
        boolean over = budget != null && spent.exceeds(budget);
        Nodes.toggleStyle(expensed.box, "over", over);
        Nodes.show(budgetUsed, budget != null);
        budgetUsed.setProgress(
                budget == null
                        ? 0
                        : over ? 1 : Math.max(0, spent.shareOf(budget).doubleValue()));
        unplaced.setText((totals.unplaced().known().signum() > 0 ? "about " : "")
                + totals.unplaced().whole());
        afterwardsName.setText("After the " + period);
        afterwards.setText(totals.afterPeriod().whole());
        billed.show("Billed in " + period, totals.billed(), "");
        committed.show("Committed", totals.committed(), "");
        idle.show(
                "Paid idle",
                totals.idle(),
                spent.signum() > 0
                                && totals.idle().complete()
                                && totals.expensed().complete()
                        ? Words.percent(totals.idle().known().shareOf(spent))
                        : "");
        long errors = evaluation.count(Severity.ERROR);
        long count = errors + evaluation.count(Severity.WARNING);
        problems.name.setText("Problems");
        problems.value.setText(count == 0 ? "None" : Words.number(count));
        problems.value.setGraphic(
                count == 0
                        ? Nodes.icon(Feather.CHECK_CIRCLE, "good")
                        : Nodes.icon(errors > 0 ? Severity.ERROR : Severity.WARNING));
    }
}
