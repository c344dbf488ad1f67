package gpuplan.ui.advisor;

import javafx.scene.layout.Region;

/** The view of one of the advisor's steps. */
interface AdvisorPage {
    Region view();

    /** Shows the answers as they now are. */
    void refresh();

    void focus();

    /** Hands over anything half typed, and says whether the page may be left for a later one. */
    default boolean commit() {
        return true;
    }
}
