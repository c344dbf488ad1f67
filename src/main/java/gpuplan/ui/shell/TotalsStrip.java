package gpuplan.ui.shell;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Charts;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.shell.TotalsViewModel.Figure;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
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
    private static final PseudoClass NARROW = PseudoClass.getPseudoClass("narrow");
    private static final double WIDTH_FOR_EVERYTHING = 1240;

    private final PlanContext context;
    private final Tile expensed = new Tile("expensed");
    private final Tile billed = new Tile("billed");
    private final Tile committed = new Tile("committed");
    private final Tile idle = new Tile("idle");
    private final Tile problems = new Tile("problem-count");
    private final Button billedTile;
    private final Button beyondTile;
    private final Button problemsTile;
    private final Label budgetLeft = Nodes.named("budget-left", Nodes.label("", "small", "muted"));
    private final ProgressBar budgetUsed = new ProgressBar();
    private final Label unplaced = Nodes.named("unplaced-estimate", Nodes.label("", "small"));
    private final Label unplacedPriceName = Nodes.label("Its price", "small", "muted");
    private final Label unplacedPrice = Nodes.hiddenIfEmpty(Nodes.label("", "small"));
    private final GridPane beyond = new GridPane(8, 2);
    private final Label afterwards = Nodes.label("", "small");
    private final Label afterwardsName = Nodes.label("", "small", "muted");

    private boolean fitted;

    /** A name over an amount, with a remark beside it and a word on credits under it. */
    private static final class Tile {
        final Label name = Nodes.rigid(Nodes.label("", "small", "muted"));
        final Label value = Nodes.rigid(Nodes.label("", "figure"));
        final Label remark = Nodes.label("", "small", "muted");
        final Label credits = Nodes.hiddenIfEmpty(Nodes.rigid(Nodes.label("", "tiny", "muted")));
        final HBox bottom = Nodes.row(8, credits);
        final HBox top = Nodes.row(8, name);
        final VBox box;

        Tile(String id) {
            value.setId(id);
            HBox line = new HBox(6, value, remark);
            line.setAlignment(Pos.BASELINE_LEFT);
            credits.setId(id + "-credits");
            box = new VBox(2, top, line, bottom);
        }

        void show(Figure figure) {
            name.setText(figure.name());
            value.setText(figure.amount().whole());
            remark.setText(figure.remark());
            Nodes.show(remark, !figure.remark().isEmpty());
            credits.setText(figure.credits());
            Nodes.show(bottom, credits.isVisible());
        }
    }

    TotalsStrip(PlanContext context, Runnable onProblems) {
        this.context = context;
        setId("totals");
        setAlignment(Pos.CENTER_LEFT);
        expensed.top.getChildren().addAll(Nodes.spacer(), budgetLeft);
        expensed.bottom.getChildren().add(Nodes.grow(Nodes.styled(budgetUsed, "small")));
        budgetUsed.setPrefWidth(48);

        afterwards.setAlignment(Pos.CENTER_RIGHT);
        beyond.addRow(0, Nodes.label("Unplaced work", "small", "muted"), unplaced);
        beyond.addRow(1, unplacedPriceName, unplacedPrice);
        beyond.addRow(2, afterwardsName, afterwards);
        Stream.of(unplaced, unplacedPrice, afterwards).forEach(amount -> GridPane.setHalignment(amount, HPos.RIGHT));
        MenuButton export = Nodes.named("export", Nodes.rigid(new MenuButton("Export")));
        export.getItems().setAll(ExportMenu.items(() -> Optional.of(context)));
        export.setAccessibleText("Export");
        billedTile = tile(billed.box, TotalsViewModel::billed);
        beyondTile = tile(Nodes.rigid(beyond), TotalsViewModel::afterPeriod);
        problemsTile = Nodes.styled(tile(problems.box, () -> "Errors and warnings", onProblems), "last");
        setMinWidth(0);
        widthProperty().addListener((width, before, now) -> {
            boolean roomy = now.doubleValue() >= WIDTH_FOR_EVERYTHING;
            fitted = false;
            pseudoClassStateChanged(NARROW, !roomy);

            export.setText(roomy ? "Export" : "");
            export.setGraphic(roomy ? null : Nodes.icon(Feather.DOWNLOAD));
            // This is during layout, and an icon that is not yet styled would show as a box for a frame.
            applyCss();
        });
        Button autoPlan = Nodes.named("auto-plan", Nodes.button("Auto-plan", context.go()::toAutoPlan, "accent"));
        getChildren()
                .addAll(
                        tile(expensed.box, TotalsViewModel::expensed),
                        beyondTile,
                        billedTile,
                        tile(committed.box, TotalsViewModel::committed),
                        tile(idle.box, TotalsViewModel::idle),
                        problemsTile,
                        Nodes.spacer(),
                        Nodes.rigid(Nodes.row(8, export, autoPlan)));
        context.draw(this, this::draw);
        context.preview().addListener((preview, before, now) -> draw());
    }

    @Override
    protected void layoutChildren() {
        if (!fitted) {
            fit();
        }
        super.layoutChildren();
    }

    /**
     * Where the figures are too wide, their small print is rounded, and then they are. Only if that is not enough does a
     * tile go, and Finance has it too. The buttons always stay.
     */
    private void fit() {
        List<Label> smallPrint = List.of(
                budgetLeft, expensed.remark, expensed.credits, billed.credits, unplaced, unplacedPrice, afterwards);
        List<Label> figures = List.of(billed.value, committed.value, idle.value, expensed.value);
        draw();
        Stream.<Runnable>of(
                        () -> Nodes.show(problemsTile, false),
                        () -> Stream.of(expensed.box, billed.box, committed.box, idle.box, afterwards)
                                .forEach(part -> part.setMinWidth(USE_COMPUTED_SIZE)),
                        () -> smallPrint.forEach(label -> label.setText(Charts.withRoundedAmounts(label.getText()))),
                        () -> figures.forEach(label -> label.setText(Charts.withRoundedAmounts(label.getText()))),
                        () -> Nodes.show(billedTile, false),
                        () -> Nodes.show(beyondTile, false))
                .takeWhile(step -> computeMinWidth(-1) > getWidth())
                .forEach(Runnable::run);
        fitted = true;
    }

    private Button tile(Region content, Function<TotalsViewModel, Figure> which) {
        Supplier<Figure> figure = () -> which.apply(new TotalsViewModel(context.evaluation()));
        return tile(
                content,
                () -> figure.get().explanation(),
                () -> context.go().toLedger(figure.get().ledger()));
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

    private void draw() {
        fitted = false;
        requestLayout();
        boolean roomy = getWidth() >= WIDTH_FOR_EVERYTHING;
        // Room for the usual figures, so that the strip does not jump about during a drag.
        expensed.box.setMinWidth(roomy ? 272 : 240);
        billed.box.setMinWidth(roomy ? 116 : 96);
        committed.box.setMinWidth(88);
        idle.box.setMinWidth(roomy ? 112 : 88);
        afterwards.setMinWidth(roomy ? 88 : 72);
        // The problems panel has the same count.
        Nodes.show(problemsTile, roomy);
        Nodes.show(billedTile, true);
        Nodes.show(beyondTile, true);
        Evaluation evaluation = context.preview().getValue().orElse(context.evaluation());
        pseudoClassStateChanged(PREVIEWING, context.preview().getValue().isPresent());
        TotalsViewModel model = new TotalsViewModel(evaluation);
        expensed.show(model.expensed());
        budgetLeft.setText(model.budgetLeft());
        Nodes.toggleStyle(expensed.box, "over", model.isOverBudget());
        Nodes.show(budgetUsed, model.budgetUsed().isPresent());
        Nodes.show(expensed.bottom, budgetUsed.isVisible() || expensed.credits.isVisible());
        budgetUsed.setProgress(model.budgetUsed().orElse(0.0));
        unplaced.setText(model.unplaced());
        unplacedPrice.setText(model.unplacedPrice());
        Nodes.show(unplacedPriceName, unplacedPrice.isVisible());

        afterwardsName.setText(model.afterPeriod().name());
        afterwards.setText(model.afterPeriod().amount().whole());
        billed.show(model.billed());
        committed.show(model.committed());
        idle.show(model.idle());

        long errors = evaluation.count(Severity.ERROR);
        long count = errors + evaluation.count(Severity.WARNING);
        problems.name.setText("Problems");
        // An empty third line keeps this tile level with the others.
        problems.credits.setText(billed.credits.isVisible() ? " " : "");
        Nodes.show(problems.bottom, problems.credits.isVisible());
        problems.value.setText(count == 0 ? "None" : Words.number(count));
        problems.value.setGraphic(
                count == 0
                        ? Nodes.icon(Feather.CHECK_CIRCLE, "good")
                        : Nodes.icon(errors > 0 ? Severity.ERROR : Severity.WARNING));
    }
}
