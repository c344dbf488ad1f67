package gpuplan.ui.inspector;

import gpuplan.model.basics.Item;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.PurchaseQuestion;
import gpuplan.ui.editors.SelectionCommands;
import gpuplan.ui.forms.Form;
import java.util.HashMap;
import java.util.Map;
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

/** Shows the panel for the selected item, and takes no room while nothing is selected. */
public final class Inspector extends VBox {
    private final PlanContext context;
    private final Runnable onLeave;
    private final Label title = Nodes.paragraph("", "heading");
    private final StackPane mark = new StackPane();
    private final StackPane body = Nodes.named("panels", new StackPane());
    private final ScrollPane scroller = Nodes.grow(Nodes.scroller(body));
    private final HBox buttons = Nodes.styled(Nodes.row(8), "inspector-foot");

    /** Building and styling a panel takes several frames, so one stays in the scene for each kind of item. */
    private final Map<Class<?>, ItemPanel<?>> panels = new HashMap<>();

    private @Nullable ItemPanel<?> panel;

    /** {@code onLeave} takes the keyboard back on Escape, and when the inspector closes. */
    public Inspector(PlanContext context, Runnable onLeave) {
        this.context = context;
        this.onLeave = onLeave;
        context.askIfBoughtWith(id -> new PurchaseQuestion(context, id).open());
        setId("inspector");
        scroller.setMinHeight(0);
        scroller.setPrefHeight(0);
        SelectionCommands actions = new SelectionCommands(context);
        MenuButton more = Nodes.moreMenu(
                "More actions", Nodes.item("Duplicate", actions::duplicate), Nodes.item("Delete", actions::delete));
        Button close = Nodes.iconButton(Feather.X, "Close the inspector", context::clearSelection);
        HBox head = Nodes.styled(Nodes.row(4, mark, Nodes.grow(title), more, close), "inspector-head");
        HBox.setMargin(mark, new Insets(0, 4, 0, 0));
        getChildren().addAll(head, scroller, buttons);
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                onLeave.run();
                event.consume();
            }
        });
        context.selection().addListener((selection, before, now) -> {
            tellOfRefusedText();
            // After an edit that also selects, the evaluation that is on its way draws the new selection.
            if (context.evaluation().plan().equals(context.plan())) {
                draw();
            }
        });
        context.preview().addListener((preview, before, now) -> {
            if (panel != null && selectedItem().map(Item::id).equals(Optional.of(panel.id))) {
                panel.drawCost();
            }
        });
        context.draw(this, this::draw);
    }

    public boolean isOpen() {
        return isVisible();
    }

    public void setOpen(boolean open) {
        if (isOpen() && !open && Nodes.hasFocus(this)) {
            onLeave.run();
        }
        Nodes.show(this, open);
    }

    public void focus() {
        draw();
        if (panel != null) {
            applyCss();
            panel.focus();
        }
    }

    /** The reason under a refused field would otherwise go with the old selection, before it could be read. */
    private void tellOfRefusedText() {
        for (Node node : body.lookupAll(".form")) {
            if (node instanceof Form<?> form) {
                form.shownRefusal().ifPresent(refusal -> {
                    context.toasts().warn(title.getText() + " was not changed. " + refusal);
                    form.reset();
                });
            }
        }
    }

    /** Empty too while a new item's first evaluation is on its way. */
    private Optional<Item> selectedItem() {
        return context.selected().flatMap(chosen -> context.evaluation().plan().item(chosen.id()));
    }

    private void draw() {
        selectedItem().ifPresent(item -> {
            ItemPanel<?> shown = panelFor(item);
            shown.draw(context.evaluation());
            title.setText(context.evaluation().titleOf(item.id()));
            mark.getChildren().setAll(shown.mark());
        });
    }

    /** Shows the panel for an item's kind, turned to that item. */
    private ItemPanel<?> panelFor(Item item) {
        ItemPanel<?> next = panels.get(item.getClass());
        if (next != null && next.equals(panel) && next.id.equals(item.id())) {
            return next;
        }
        // A panel that has the keyboard is replaced, because text half typed in it belongs to its old item.
        if (next == null || Nodes.hasFocus(next)) {
            next = build(item);
            body.getChildren().remove(panels.put(item.getClass(), next));
            body.getChildren().add(next);
        }
        next.turnTo(item.id());
        if (!next.equals(panel)) {
            panel = next;
            panels.values().forEach(kept -> Nodes.show(kept, kept.equals(panel)));
            buttons.getChildren().setAll(next.buttons);
            Nodes.show(buttons, !next.buttons.isEmpty());
        }
        scroller.setVvalue(0);
        return next;
    }

    private ItemPanel<?> build(Item item) {
        if (item instanceof Workload) {
            return new WorkloadPanel(context);
        }
        if (item instanceof Reservation) {
            return new ReservationPanel(context);
        }
        if (item instanceof Commitment) {
            return new CommitmentPanel(context);
        }
        return item instanceof TokenWorkload ? ItemPanel.forTokens(context) : ItemPanel.forOtherUsage(context);
    }
}
