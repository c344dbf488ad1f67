package gpuplan.launch;

import java.io.PrintWriter;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Prints a logger's messages as the program's own, one line each. */
final class WarningPrinter extends Handler {
    private final PrintWriter err;

    private WarningPrinter(PrintWriter err) {
        this.err = err;
    }

    static void attach(Logger warnings, PrintWriter err) {
        warnings.setUseParentHandlers(false);
        warnings.addHandler(new WarningPrinter(err));
    }

    @Override
    public void publish(LogRecord warning) {
        // A name may hold control characters, which a terminal would obey.
        err.println("gpuplan: " + warning.getMessage().replaceAll("\\p{Cc}", " "));
        flush();
    }

    @Override
    public void flush() {
        err.flush();
    }

    @Override
    public void close() {
        flush();
    }
}
