package gpuplan.ui.advisor;

import gpuplan.ui.context.Screen;

/** The view of one of the advisor's steps. */
interface AdvisorPage extends Screen {

    /** Shows the answers as they now are. */
    void refresh();

    /** Hands over anything half typed, and says whether the page may be left for a later one. */
    default boolean commit() {
        return true;
    }
}
