package gpuplan.ui.advisor;

import javafx.scene.layout.Region;

/** One page of the advisor. */
interface Step {
    String title();

    /** The answers so far, in a few words. */
    String summary();

    Region view();

    /** Shows the answers as they now are. */
    void refresh();

    /** Hands over anything half typed, and says whether the page may be left for a later one. */
    boolean commit();

    void focus();

    default boolean applies() {
        return true;
    }
}
