package gpuplan.ui.context;

import gpuplan.ui.controls.Nodes;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A screen that is a toolbar over its content. */
public abstract class ToolbarScreen extends VBox implements Screen {
    /** Adds the bar with the screen's title. The content is added after it. */
    protected final void addToolbar(String title, Node... tools) {
        getChildren().add(Nodes.toolbar(title, tools));
    }

    @Override
    public final Region view() {
        return this;
    }
}
