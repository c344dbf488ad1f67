package gpuplan.ui.inspector;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.basics.Item;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.ItemActions;
import gpuplan.ui.editors.PurchaseQuestion;
import gpuplan.ui.forms.Form;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Shows the panel for the selection, and takes no room when there is none. */
public final class Inspector extends VBox {
    static final double LABEL_WIDTH = 84;

    private final PlanContext context;
    private final Runnable onLeave;
    private final Label title = Nodes.paragraph("", "heading");
    private final StackPane mark = new StackPane();
    private final Panels panels;
    private final ScrollPane scroller;
    private final Steps steps = new Steps(this, new Pace.Soon());

    /** In a large plan, the calendar's new selection, the panel and the opening of the inspector each take a frame. */
    private final Steps turning = new Steps(this, Pace.EVERY_FRAME);

    private final HBox buttons = Nodes.styled(Nodes.row(8), "inspector-foot");
    private @Nullable Panel panel;
    private @Nullable Item shown;
    private boolean open;
    private boolean turnIsDue;

    /** The body for one kind of item. */
    interface Panel {
        VBox view();

        /** Draws the item as evaluated, and as the drag in progress would leave it. It may leave sections to the steps that it returns. */
        List<Runnable> draw(Evaluation evaluation, Optional<Evaluation> preview);

        Node mark();

        List<Button> buttons();

        void focus();
    }

    /** A panel that can turn to another item of its kind. */
    interface Reusable extends Panel {
        /** Sections that still show the last item are hidden until they are drawn. */
        void turnTo(String id);
    }

    /** {@code onLeave} takes the keyboard back on Escape, and on closing. */
    public Inspector(PlanContext context, Runnable onLeave) {
        this.context = context;
        context.askIfBoughtWith(id -> new PurchaseQuestion(context, id).open());
        this.onLeave = onLeave;
        setId("inspector");
        panels = new Panels(context, this);
        scroller = Nodes.grow(Nodes.scroller(panels));
        // It takes the room that is left, so what is in it need not be measured for that.
        scroller.setMinHeight(0);
        scroller.setPrefHeight(0);
        // The skin keeps the viewport as an image, which any change within it would have to paint again whole.
        scroller.skinProperty()
                .addListener((skin, before, now) -> scroller.lookup(".viewport").setCache(false));
        ItemActions actions = new ItemActions(context);
        MenuButton more =
                Nodes.styled(new MenuButton("", Nodes.icon(Feather.MORE_HORIZONTAL)), "flat", "icon-only", "no-arrow");
        more.setAccessibleText("More actions");
        more.getItems().setAll(Nodes.item("Duplicate", actions::duplicate), Nodes.item("Delete", actions::delete));
        HBox head = Nodes.styled(
                Nodes.row(
                        4,
                        mark,
                        Nodes.grow(title),
                        Nodes.rigid(more),
                        Nodes.iconButton(Feather.X, "Close the inspector", context::clearSelection)),
                "inspector-head");
        HBox.setMargin(mark, new Insets(0, 4, 0, 0));
        getChildren().addAll(head, scroller, buttons);
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                onLeave.run();
                event.consume();
            }
        });
        context.selection().addListener((selection, before, now) -> turn());
        context.preview().addListener((preview, before, now) -> draw());
        context.draw(this, this::draw);
    }

    /** Whether it is on screen, or about to be. */
    public boolean isOpen() {
        return open;
    }

    public void setOpen(boolean wanted) {
        if (open && !wanted && Nodes.hasFocus(this)) {
            onLeave.run();
        }
        open = wanted;
        if (!wanted || !turnIsDue) {
            Nodes.show(this, wanted);
        }
    }

    /** A refusal would otherwise go with its panel, before it could be read. */
    private void tellOfRefusal(Panel left) {
        for (Node node : left.view().lookupAll(".form")) {
            if (node instanceof Form<?> form) {
                form.shownRefusal().ifPresent(refusal -> {
                    context.services().toasts().warn(title.getText() + " was not changed. " + refusal);
                    form.reset();
                });
            }
        }
    }

    private void turn() {
        if (panel != null) {
            tellOfRefusal(panel);
        }
        draw();
    }

    public void focus() {
        turning.finish();
        if (panel != null) {
            steps.finish();
            applyCss();
            panel.focus();
        }
    }

    private void draw() {
        String id = context.selected().map(Selection::id).orElse("");
        Evaluation evaluation = context.evaluation();
        Item item = evaluation.plan().item(id).orElse(null);
        if (item == null || turnIsDue) {
            // Nothing is selected, or the item's evaluation or its turn is on the way.
            return;
        }
        Panel current = panel;
        // The id of a deleted item may pass to one of another kind.
        if (current == null || shown == null || !id.equals(shown.id()) || shown.getClass() != item.getClass()) {
            current = panels.show(item);
            panel = current;
            shown = item;
            scroller.setVvalue(0);
            if (!buttons.getChildren().equals(current.buttons())) {
                buttons.getChildren().setAll(current.buttons());
            }
            current.buttons().forEach(Nodes::grow);
            Nodes.show(buttons, !current.buttons().isEmpty());
        }
        steps.clear();
        steps.first(current.draw(evaluation, context.preview().getValue()));
        title.setText(evaluation.titleOf(id));
        mark.getChildren().setAll(current.mark());
    }
}
