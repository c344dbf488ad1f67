package gpuplan.ui.forms;

import gpuplan.ui.controls.Nodes;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/** A line of text in the place of a control. */
final class Headline implements Editor {
    private final Label words = Nodes.paragraph("", "strong");

    @Override
    public Region node() {
        return words;
    }

    @Override
    public void show(String text) {
        words.setText(text);
    }

    @Override
    public void begin() {}
}
