package gpuplan.ui.context;

import javafx.scene.layout.Region;

/** One page of the workbench. */
public interface Screen {
    Region view();

    /** Gives the keyboard to the page's main control. */
    void focus();

    /** Whether the page shows reservations or workloads, and so has the inspector beside it. */
    default boolean hasInspector() {
        return false;
    }
}
