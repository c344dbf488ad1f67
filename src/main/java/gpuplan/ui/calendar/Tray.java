package gpuplan.ui.calendar;

import gpuplan.model.text.Words;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Keys;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.NewItemSheets;
import gpuplan.ui.editors.SelectionCommands;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The work that has no GPUs yet, as chips to drag onto a lane. Enter on a chip lists where it could go. */
final class Tray extends HBox {

    private final PlanContext context;
    private final MouseInput mouse;
    private final Label count = Nodes.label("", "muted");
    private final Label hint = Nodes.rigid(Nodes.label("", "small", "muted"));
    private final Hyperlink fit = Nodes.named("fit-unplaced", Nodes.rigid(Nodes.link("Fit it", this::fit)));
    private final HBox chips = Nodes.row(8);
    private final Label remark = Nodes.label("", "muted", "small");

    /** Chips are slow to build and style, so they are replaced only when their words change. */
    private List<TrayViewModel.Chip> drawn = List.of();

    Tray(PlanContext context, MouseInput mouse) {
        super(8);
        this.context = context;
        this.mouse = mouse;
        setId("tray");
        setAlignment(Pos.CENTER_LEFT);
        HBox heading = Nodes.row(
                8,
                Nodes.label("Unplaced", "strong"),
                count,
                Nodes.spacer(),
                Nodes.iconButton(Feather.PLUS, "New workload", new NewItemSheets(context)::newWorkload));
        heading.setMinWidth(Frame.LABEL_WIDTH - 24);
        ScrollPane scroller = Nodes.grow(new ScrollPane(Nodes.row(8, chips, remark)));
        scroller.setFitToHeight(true);
        scroller.setVbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        scroller.setPrefViewportWidth(100);
        getChildren().addAll(heading, scroller, hint, fit);
        context.draw(this, this::draw);
        context.selection().addListener((selection, before, now) -> markSelection());
    }

    private void draw() {
        TrayViewModel model = new TrayViewModel(context.evaluation().schedule());
        if (Nodes.hasFocus(chips)) {
            mouse.focusTimeline();
        }
        if (!model.chips().equals(drawn)) {
            drawn = model.chips();
            chips.getChildren().setAll(drawn.stream().map(this::chip).toList());
        }
        count.setText(Words.number(model.unplaced().size()));
        remark.setText(model.remark());
        hint.setText(drawn.isEmpty() ? "" : "Drag onto a lane, or");
        Nodes.show(fit, !drawn.isEmpty());
        markSelection();
    }

    /** The chip that is selected, or else the first. */
    private Optional<TrayViewModel.Chip> toFit() {
        String selected = context.selected().map(Selection::id).orElse("");
        return drawn.stream().min(Comparator.comparing(chip -> !chip.id().equals(selected)));
    }

    private void fit() {
        toFit().ifPresent(chip -> context.go().toFit(chip.id()));
    }

    private void markSelection() {
        String selected = context.selected().map(Selection::id).orElse("");
        chips.getChildren().forEach(chip -> Nodes.toggleStyle(chip, "chosen", selected.equals(chip.getUserData())));
        fit.setText(
                toFit().filter(chip -> drawn.size() > 1 && !chip.id().equals(selected))
                                .isPresent()
                        ? "fit the first"
                        : "fit it");
    }

    private Node chip(TrayViewModel.Chip wording) {
        HBox chip = Nodes.rigid(Nodes.styled(
                Nodes.row(
                        8,
                        Nodes.icon(Feather.MOVE),
                        Nodes.label(wording.title(), "medium"),
                        Nodes.label(wording.details(), "small", "muted")),
                "chip"));
        chip.setMaxHeight(USE_PREF_SIZE);
        chip.setUserData(wording.id());
        chip.setFocusTraversable(true);
        chip.setAccessibleRole(AccessibleRole.BUTTON);
        chip.setAccessibleText("Place " + wording.title() + ", " + wording.details());
        Runnable select = () -> context.select(Selection.of(wording.id()));
        chip.setOnDragDetected(event -> mouse.dragFromTray(wording.id()));
        chip.setOnMouseDragged(mouse::followTrayDrag);
        chip.setOnMouseReleased(event -> mouse.drop());
        chip.setOnMouseClicked(event -> {
            if (event.isStillSincePress()) {
                chip.requestFocus();
                select.run();
                if (event.getClickCount() == 2) {
                    new SelectionCommands(context).place();
                }
            }
        });
        Keys.handle(
                chip,
                event -> event.getCode() == KeyCode.F && !event.isShortcutDown(),
                () -> context.go().toFit(wording.id()));
        chip.setOnKeyPressed(event -> {
            KeyCode key = event.getCode();
            if (key == KeyCode.ENTER || key == KeyCode.SPACE || key == KeyCode.DELETE) {
                event.consume();
                select.run();
                if (key == KeyCode.ENTER) {
                    new SelectionCommands(context).place();
                } else if (key == KeyCode.DELETE) {
                    new SelectionCommands(context).delete();
                }
            }
        });
        return chip;
    }
}
