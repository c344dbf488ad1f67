package gpuplan.ui.overview;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.status.PlanStatus;
import gpuplan.model.usage.UsageHistory;
import gpuplan.providers.Providers;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Screen;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.FreezeSheet;
import java.util.List;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Where the plan stands. The exact figures come first and the simulated ones after, and neither is worked out while it is hidden. */
public final class OverviewScreen extends VBox implements Screen {
    private static final double MARGIN = 20;
    private static final double WIDTH_FOR_LARGE_AMOUNTS = 960;

    private final PlanContext context;
    private final OverviewCommands commands;
    private final LatestOnly exact;
    private final LatestOnly simulating;
    private final Label headline = Nodes.named("headline", Nodes.paragraph("Overview", "headline"));
    private final Label when = Nodes.rigid(Nodes.named("when", Nodes.caption("")));
    private final Label waiting = Nodes.named("simulating", Nodes.caption("Working out the chances…"));
    private final Hyperlink problems;
    private final VBox cards = new VBox(12);
    private final ScrollPane scroller = Nodes.grow(Nodes.scroller(cards));
    private final BooleanProperty allDecisions = new SimpleBooleanProperty();
    private final BooleanProperty allDeadlines = new SimpleBooleanProperty();
    private @Nullable OverviewViewModel model;
    /** The evaluation whose figures are shown in full, or are on their way. */
    private @Nullable Evaluation asked;

    /** @param exports the items of the window's Export menu */
    public OverviewScreen(PlanContext context, List<MenuItem> exports) {
        this.context = context;
        commands = new OverviewCommands(context);
        exact = context.background();
        simulating = context.slowBackground();
        setId("overview");
        problems = Nodes.named("overview-problems", Nodes.link("", context.go()::toProblems));
        Nodes.show(problems, false);
        HBox links = Nodes.row(
                16,
                when,
                problems,
                waiting,
                Nodes.spacer(),
                Nodes.named("to-budgets", Nodes.rigid(Nodes.link("What each budget buys", context.go()::toBudgets))),
                Nodes.named("approve", Nodes.rigid(Nodes.link(FreezeSheet.LABEL, commands::freeze))));
        headline.setPrefWidth(0);
        VBox head = new VBox(4, Nodes.row(16, Nodes.grow(headline), buttons(exports)), links);
        head.setMinHeight(USE_PREF_SIZE);
        scroller.setFocusTraversable(true);
        // The scroll bar takes its room from the margin, so that the cards stay in line with the buttons.
        scroller.viewportBoundsProperty()
                .addListener((viewport, before, now) -> cards.setPadding(
                        new Insets(0, Math.max(0, MARGIN - (scroller.getWidth() - now.getWidth())), 16, MARGIN)));
        scroller.vvalueProperty()
                .addListener((value, before, now) -> Nodes.toggleStyle(head, "over-scrolled", now.doubleValue() > 0));
        widthProperty()
                .addListener((width, before, now) ->
                        Nodes.toggleStyle(this, "narrow", now.doubleValue() < WIDTH_FOR_LARGE_AMOUNTS));
        head.setPadding(new Insets(12, MARGIN, 12, MARGIN));
        getChildren().addAll(head, scroller);
        // The second click of a double click would press whatever button had moved up under the pointer.
        cards.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> {
            if (press.getClickCount() > 1) {
                press.consume();
            }
        });
        allDecisions.addListener((all, before, now) -> redraw());
        allDeadlines.addListener((all, before, now) -> redraw());
        // Work waits for the next event, by which time a screen that was only passed through is hidden again.
        context.draw(this, () -> Nodes.later(this::load));
        sceneProperty().addListener((scene, before, now) -> {
            if (now == null) {
                stop();
            } else {
                Nodes.later(this::load);
            }
        });
    }

    private HBox buttons(List<MenuItem> exports) {
        MenuButton export = Nodes.named("overview-export", Nodes.rigid(new MenuButton("Export")));
        export.getItems().addAll(Nodes.item("Copy the weekly update", this::copyUpdate), new SeparatorMenuItem());
        export.getItems().addAll(exports);
        return Nodes.rigid(Nodes.row(
                8,
                Nodes.named("overview-fit", Nodes.button("Fit a request…", context.go()::toFit)),
                Nodes.named("overview-import", Nodes.button("Import…", context.go()::toFileImport)),
                export,
                Nodes.named("overview-auto-plan", Nodes.button("Auto-plan", context.go()::toAutoPlan, "accent"))));
    }

    private void copyUpdate() {
        if (model != null) {
            commands.copyUpdate(model.status());
        }
    }

    private void load() {
        Evaluation evaluation = context.evaluation();
        if (getScene() == null || evaluation.equals(asked)) {
            return;
        }
        asked = evaluation;
        simulating.cancel();
        exact.run(() -> OverviewViewModel.of(PlanStatus.of(evaluation, usage(), Providers::toolsOf)), first -> {
            // When only the clock has moved, the chances stay in view until the new ones are ready.
            if (model == null || !model.status().isSimulated() || !model.isOf(evaluation.inputs())) {
                draw(first);
            }
            simulating.runWhile(first::simulated, whole -> whole.ifPresent(this::draw));
        });
    }

    /** Without the history the teams' hours come from bills or the plan, and their caption says which. */
    private Map<String, UsageHistory> usage() {
        try {
            return context.openPlan().usage();
        } catch (WorkspaceException unreadable) {
            Nodes.later(() -> context.toasts().warn("The usage history is left out. " + unreadable.reason()));
            return Map.of();
        }
    }

    private void stop() {
        exact.cancel();
        simulating.cancel();
        if (model == null
                || !model.status().isSimulated()
                || !model.status().evaluation().equals(asked)) {
            asked = null;
        }
    }

    private void redraw() {
        if (model != null) {
            draw(model);
        }
    }

    private void draw(OverviewViewModel latest) {
        // After an edit, a second press of Enter must not take the decision that has moved up.
        boolean samePlan =
                model != null && model.isOf(latest.status().evaluation().inputs());
        String focused = Nodes.hasFocus(cards) ? getScene().getFocusOwner().getId() : null;
        if (Nodes.hasFocus(cards)) {
            scroller.requestFocus();
        }
        model = latest;
        headline.setText(latest.status().headline());
        when.setText(latest.status().when());
        Nodes.show(waiting, !latest.status().isSimulated());
        problems.setText(latest.problems());
        problems.setGraphic(
                Nodes.icon(latest.status().evaluation().count(Severity.ERROR) > 0 ? Severity.ERROR : Severity.WARNING));
        Nodes.show(problems, !latest.problems().isEmpty());
        OverviewCards parts = new OverviewCards(context, commands, latest);
        cards.getChildren().setAll(parts.tiles(), parts.decisions(allDecisions));
        parts.charts().ifPresent(cards.getChildren()::add);
        parts.deadlines(allDeadlines).ifPresent(cards.getChildren()::add);
        if (samePlan && focused != null) {
            cards.lookupAll(".button, .hyperlink").stream()
                    .filter(control -> focused.equals(control.getId()))
                    .findFirst()
                    .ifPresent(Node::requestFocus);
        }
    }

    @Override
    public Region view() {
        return this;
    }

    @Override
    public void focus() {
        scroller.requestFocus();
    }
}
