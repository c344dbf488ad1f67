package gpuplan.ui.inspector;

import javafx.scene.Scene;
import javafx.scene.layout.Pane;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;

/** One clear pixel in a window's corner. JavaFX repaints the whole window after a change of which nothing can be seen, so changing this as well saves most of a frame. */
final class Speck {
    private Speck() {}

    static void change(Scene scene) {
        Rectangle speck = (Rectangle) scene.getProperties().computeIfAbsent(Speck.class, absent -> addTo(scene));
        speck.setX(1 - speck.getX());
    }

    private static Rectangle addTo(Scene scene) {
        Rectangle speck = new Rectangle(1, 1, Color.TRANSPARENT);
        speck.setManaged(false);
        speck.setMouseTransparent(true);
        ((Pane) scene.getRoot()).getChildren().add(speck);
        return speck;
    }
}
