package gpuplan.ui.context;

/**
 * The item that the inspector shows.
 *
 * @param run which of a workload's runs was picked, by its position
 */
public record Selection(String id, int run) {
    public static Selection of(String id) {
        return new Selection(id, 0);
    }
}
