package gpuplan.ui.calendar;

import gpuplan.engine.fit.Way;
import gpuplan.ui.controls.Keys;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import java.util.function.IntConsumer;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A card for each way to fit a request. They are one stop for Tab, and the arrow keys choose among them. */
final class WayCards extends VBox {

    private final IntConsumer onChoice;
    private List<Way> drawn = List.of();
    private int chosen;

    WayCards(IntConsumer onChoice) {
        super(8);
        this.onChoice = onChoice;
        setId("ways");
        Keys.intercept(this, Keys.anyOf(KeyCode.UP), () -> onChoice.accept(chosen - 1));
        Keys.intercept(this, Keys.anyOf(KeyCode.DOWN), () -> onChoice.accept(chosen + 1));
    }

    void draw(List<Way> ways, int index) {
        boolean hadFocus = Nodes.hasFocus(this);
        chosen = index;
        if (!ways.equals(drawn)) {
            drawn = ways;
            getChildren().clear();
            ways.forEach(way -> getChildren().add(card(way, getChildren().size())));
        }
        for (int each = 0; each < ways.size(); each++) {
            Nodes.toggleStyle(getChildren().get(each), "picked", each == index);
            getChildren().get(each).setFocusTraversable(each == index);
        }
        if (hadFocus) {
            focus();
        }
    }

    void focus() {
        getChildren().stream().skip(chosen).findFirst().ifPresent(Node::requestFocus);
    }

    private Node card(Way way, int index) {
        Way.Text text = way.text();
        String cost = way.extraCost().whole();
        HBox top = Nodes.row(
                8, Nodes.grow(Nodes.paragraph(text.title(), "strong")), Nodes.rigid(Nodes.label(cost, "strong")));
        top.setAlignment(Pos.TOP_LEFT);
        VBox card = Nodes.styled(
                new VBox(
                        3,
                        top,
                        Nodes.note(text.when()),
                        Nodes.hiddenIfEmpty(Nodes.paragraph(text.detail(), "small")),
                        Nodes.hiddenIfEmpty(Nodes.paragraph(text.warning(), "small", "severity-error"))),
                "way");
        card.setAccessibleRole(AccessibleRole.RADIO_BUTTON);
        card.setAccessibleText(
                String.join(". ", text.title(), cost, text.when(), text.detail() + " " + text.warning()));
        card.setOnMouseClicked(event -> {
            onChoice.accept(index);
            focus();
        });
        return card;
    }
}
