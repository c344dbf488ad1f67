package gpuplan.ui.finance.actuals;

import static java.util.Objects.requireNonNullElse;

import gpuplan.app.closing.CloseMonth;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.variance.Variance;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.ScreenPage;
import gpuplan.ui.controls.Chooser;
import gpuplan.ui.controls.Nodes;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What was billed against what was approved, for a month or the period, and the month's close. */
public final class ActualsPage extends StackPane implements ScreenPage {
    private static final double BILLS_WIDTH = 412;

    /** What the page is about. A null month is the whole period. */
    private record Span(@Nullable YearMonth month) {}

    /** What the bills are set against. A null baseline leaves the choice to {@link Variance}. */
    private record Against(String label, @Nullable String baseline) {}

    private final PlanContext context;
    private final LatestOnly background;
    private final BillDialogs dialogs;
    private final Chooser<Span> span = Nodes.named("actuals-month", new Chooser<>(this::nameOf, this::choose));
    private final Chooser<Against> against =
            Nodes.named("actuals-baseline", new Chooser<>(Against::label, this::choose));
    private final MenuButton add = Nodes.named("add-bills", Nodes.rigid(new MenuButton("Add bills")));
    private final Button close = Nodes.named("close-month", Nodes.button("", () -> {}));
    private final Label headline = Nodes.named("actuals-headline", Nodes.paragraph("", "heading"));
    private final Label axis = Nodes.caption("");
    private final WaterfallChart chart = new WaterfallChart();
    private final BillsCard bills;
    private final HBox closings = Nodes.named("closings", Nodes.styled(new HBox(8), "callout"));
    private final Label notes = Nodes.named("actuals-notes", Nodes.note(""));
    private final VBox content = Nodes.styled(new VBox(12), "actuals");
    private final ScrollPane scroller = Nodes.scroller(content);
    private final Node empty;
    private final Node freeze;
    private @Nullable ItemsTable items;

    /** Null until the user has chosen, and the page follows the bills. */
    private @Nullable Span chosen;

    /** Null until the user has chosen. */
    private @Nullable String baselineName;

    public ActualsPage(PlanContext context) {
        this.context = context;
        background = context.background();
        dialogs = new BillDialogs(context);
        bills = new BillsCard(context, dialogs);
        empty = emptyState();
        freeze = Nodes.named(
                "to-baselines",
                Nodes.rigid(Nodes.link("Freeze a baseline", () -> context.go().toBaselines())));
        span.setAccessibleText("Month");
        against.setAccessibleText("Baseline to compare with");
        against.setPrefWidth(156);
        add.getItems()
                .addAll(
                        Nodes.item("Import files…", this::importFiles),
                        Nodes.item("Import a folder…", this::importFolder),
                        Nodes.item("Type an invoice…", this::typeInvoice),
                        new SeparatorMenuItem(),
                        Nodes.item(
                                "Where to get bills",
                                () -> context.dialogs()
                                        .tell(
                                                "Where to get bills",
                                                900,
                                                BillSources.view(
                                                        context.inputs().rules()))));
        FlowPane heading = new FlowPane(8, 0, headline, axis);
        heading.setRowValignment(VPos.BASELINE);
        headline.maxWidthProperty().bind(heading.widthProperty());
        VBox waterfall = Nodes.styled(
                Nodes.column(heading, Nodes.grow(chart), Nodes.row(12, Nodes.column(notes), freeze)), "actuals-card");
        chart.prefHeightProperty().bind(heightProperty().multiply(0.25));
        bills.setMinWidth(BILLS_WIDTH);
        bills.setMaxWidth(BILLS_WIDTH);
        content.getChildren().addAll(closings, new HBox(12, waterfall, bills));
        context.draw(this, this::draw);
    }

    private Node emptyState() {
        VBox words = new VBox(
                12,
                Nodes.label("No bills yet", "title"),
                Nodes.paragraph(
                        "With the providers' bills, this page shows what was spent and why it differs from what was approved, and the"
                                + " totals become a forecast. Files and folders can also be dropped on the window. They stay on this computer.",
                        "muted"),
                Nodes.row(
                        8,
                        Nodes.named("import-bills", Nodes.button("Import files…", this::importFiles, "accent")),
                        Nodes.button("Import a folder…", this::importFolder),
                        Nodes.named("type-invoice", Nodes.button("Type an invoice…", this::typeInvoice))),
                Nodes.label("Where to get bills", "heading"),
                BillSources.view(context.inputs().rules()));
        words.setMaxWidth(960);
        return Nodes.scroller(Nodes.styled(new VBox(words), "page"));
    }

    private void importFiles() {
        context.go().toBillImport(context.services().files().toImport());
    }

    private void importFolder() {
        context.services()
                .files()
                .toFolder("Import a folder of bills")
                .ifPresent(folder -> context.go().toBillImport(List.of(folder)));
    }

    private void typeInvoice() {
        new InvoiceSheet(context).open(monthAtHand(), dialogs::keep);
    }

    private String nameOf(Span each) {
        Plan plan = context.plan();
        YearMonth month = each.month();
        return month == null ? "Whole " + plan.period().noun(plan.timeZone()) : Dates.month(month);
    }

    private void choose(Span next) {
        chosen = next;
        draw();
    }

    private void choose(Against next) {
        baselineName = next.baseline();
        draw();
    }

    private Span shown() {
        return chosen != null
                        && (chosen.month() == null || context.plan().months().contains(chosen.month()))
                ? chosen
                : new Span(ActualsViewModel.firstShown(context.inputs()).orElse(null));
    }

    /** The month on show; for the whole period, the next to close, or the last once all are closed. */
    private YearMonth monthAtHand() {
        Plan plan = context.plan();
        return requireNonNullElse(
                shown().month(), Collections.min(List.of(plan.firstOpenMonth(), Lists.last(plan.months()))));
    }

    private void draw() {
        Evaluation evaluation = context.evaluation();
        boolean isEmpty = evaluation.inputs().bills().isEmpty()
                && evaluation.plan().closings().isEmpty();
        Span shown = shown();
        span.load(
                Stream.concat(evaluation.plan().months().stream().map(Span::new), Stream.of(new Span(null)))
                        .toList(),
                shown);
        Nodes.show(span, !isEmpty);
        Nodes.show(add, !isEmpty);
        Baseline baseline = evaluation.plan().baselines().stream()
                .filter(each -> each.name().equals(baselineName))
                .findFirst()
                .orElse(null);
        drawBaselines(evaluation.plan(), baseline, isEmpty);
        drawCloseButton(evaluation, isEmpty);
        if (isEmpty) {
            background.cancel();
            Nodes.showOnly(this, empty);
        } else {
            background.run(() -> ActualsViewModel.of(evaluation, shown.month(), baseline), this::show);
        }
    }

    private void drawBaselines(Plan plan, @Nullable Baseline picked, boolean isEmpty) {
        YearMonth month = shown().month();
        boolean closed = month != null && plan.closing(month).isPresent();
        List<Against> choices =
                new ArrayList<>(List.of(new Against(closed ? "Baseline at closing" : "Latest baseline", null)));
        plan.baselines().forEach(each -> choices.add(new Against(each.name(), each.name())));
        against.load(choices, picked == null ? choices.get(0) : new Against(picked.name(), picked.name()));
        Nodes.show(against, !isEmpty && !plan.baselines().isEmpty());
    }

    private void drawCloseButton(Evaluation evaluation, boolean isEmpty) {
        YearMonth month = monthAtHand();
        boolean closed = evaluation.plan().closing(month).isPresent();
        boolean due = new CloseMonth(evaluation, month).refusal().isEmpty();
        Span shown = shown();
        close.setText((closed ? "Reopen " : "Close ") + Dates.monthName(month) + "…");
        close.setOnAction(event -> {
            if (closed) {
                chosen = shown;
                dialogs.reopen(month);
            } else {
                dialogs.close(month, () -> chosen = new Span(month));
            }
        });
        Nodes.toggleStyle(close, "accent", due && !isEmpty);
        Nodes.show(close, due || !isEmpty);
    }

    private void show(ActualsViewModel model) {
        boolean hasItems = !model.variance().items().isEmpty();
        // The links and menus are about to be replaced, and the focus would fall to the window's first control.
        Node focused = getScene() == null ? null : getScene().getFocusOwner();
        if (focused instanceof ButtonBase && Nodes.isInside(focused, content)) {
            focus();
        }
        headline.setText(model.headline());
        axis.setText(hasItems ? model.axisNote() : "");
        chart.show(model.waterfall());
        Nodes.show(chart, hasItems);
        bills.show(model);
        notes.setText(String.join(" ", model.variance().notes()));
        Nodes.show(
                freeze,
                hasItems && !model.isClosed() && model.variance().baseline().isEmpty());
        VBox record = new VBox(2);
        model.closingRecord().forEach(entry -> record.getChildren().add(Nodes.paragraph(entry, "small")));
        closings.getChildren().setAll(Nodes.icon(model.isClosed() ? Feather.LOCK : Feather.CLOCK), record);
        Nodes.show(closings, !record.getChildren().isEmpty());
        if (items == null) {
            items = new ItemsTable(context, model, this::reveal);
            content.getChildren().add(items);
        }
        items.show(model);
        Nodes.show(items, hasItems);
        Nodes.showOnly(this, scroller);
    }

    /** Scrolls down as far as is needed to see all of a part of the page. */
    private void reveal(Node part) {
        scroller.applyCss();
        scroller.layout();
        double viewport = scroller.getViewportBounds().getHeight();
        double bottom =
                content.sceneToLocal(part.localToScene(part.getLayoutBounds())).getMaxY() + 8;
        if (part.isVisible() && content.getHeight() > viewport) {
            scroller.setVvalue(Math.max(scroller.getVvalue(), (bottom - viewport) / (content.getHeight() - viewport)));
        }
    }

    @Override
    public List<Node> tools() {
        return List.of(span, against, add, close);
    }

    @Override
    public Region view() {
        return this;
    }

    @Override
    public void focus() {
        if (items != null && items.getScene() != null && items.isVisible()) {
            items.focus();
        } else {
            requestFocus();
        }
    }
}
