package gpuplan.cli.text;

import gpuplan.model.progress.ProgressListener;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** One line on a terminal's standard error that says what a slow command is doing. It is redrawn in place, and wiped before anything else is printed. */
public final class ProgressLine implements ProgressListener, AutoCloseable {
    /** With the second or so that Java takes to start, a command is silent for under two. */
    private static final Duration SILENCE = Duration.ofSeconds(1);

    private static final Duration BETWEEN_DRAWINGS = Duration.ofMillis(200);

    private final PrintWriter err;
    private final Thread drawer;
    private volatile String status = "Reading the plan";
    private int widthShown;
    private boolean closed;

    /** {@code isTerminal} is asked only once a command has turned out to be slow. */
    public ProgressLine(PrintWriter err, BooleanSupplier isTerminal) {
        this.err = err;
        this.drawer = new Thread(() -> drawUntilClosed(isTerminal), "progress");
        drawer.setDaemon(true);
    }

    public void start() {
        drawer.start();
    }

    @Override
    public void report(String step, double share) {
        status = share < 0 ? step : step + ": " + (int) (100 * share) + "%";
    }

    private void drawUntilClosed(BooleanSupplier isTerminal) {
        long started = System.nanoTime();
        try {
            Thread.sleep(SILENCE.toMillis());
            if (isTerminal.getAsBoolean()) {
                while (draw(Duration.ofNanos(System.nanoTime() - started))) {
                    Thread.sleep(BETWEEN_DRAWINGS.toMillis());
                }
            }
        } catch (InterruptedException finished) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean draw(Duration elapsed) {
        if (!closed) {
            String line = status + " (" + elapsed.toSeconds() + " s). Ctrl+C stops it.";
            err.print("\r" + line + " ".repeat(Math.max(0, widthShown - line.length())));
            err.flush();
            widthShown = line.length();
        }
        return !closed;
    }

    private synchronized void wipe() {
        if (widthShown > 0) {
            err.print("\r" + " ".repeat(widthShown) + "\r");
            err.flush();
            widthShown = 0;
        }
    }

    /** Standard output, whose first text is the command's result and so ends the progress. */
    public PrintWriter endedBy(PrintWriter out) {
        return preceded(out, this::close);
    }

    /** Standard error, whose messages each take the line's place while the work goes on. */
    public PrintWriter interruptedBy(PrintWriter messages) {
        return preceded(messages, this::wipe);
    }

    private static PrintWriter preceded(PrintWriter stream, Runnable first) {
        return new PrintWriter(new Writer() {
            @Override
            public void write(char[] text, int offset, int length) {
                first.run();
                stream.write(text, offset, length);
            }

            @Override
            public void flush() {
                stream.flush();
            }

            @Override
            public void close() {
                stream.close();
            }
        });
    }

    @Override
    public synchronized void close() {
        closed = true;
        wipe();
    }
}
