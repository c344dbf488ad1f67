package gpuplan.ui.context;

import javafx.event.Event;
import javafx.event.EventType;
import javafx.scene.Node;

/** Rises from a screen to the window, which owns the dialogs for bringing things into a plan. */
public final class ImportRequest extends Event {
    private static final long serialVersionUID = 1L;

    public static final EventType<ImportRequest> FILE = new EventType<>("IMPORT_FILE");
    public static final EventType<ImportRequest> PASTE = new EventType<>("IMPORT_PASTE");
    public static final EventType<ImportRequest> FRESH_PRICES = new EventType<>("IMPORT_FRESH_PRICES");
    public static final EventType<ImportRequest> BUNDLED_PRICES = new EventType<>("IMPORT_BUNDLED_PRICES");

    private ImportRequest(EventType<ImportRequest> type) {
        super(type);
    }

    public static void send(Node from, EventType<ImportRequest> type) {
        from.fireEvent(new ImportRequest(type));
    }
}
