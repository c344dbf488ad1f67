package gpuplan.app.workspace;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Instant;

/** Keeps the details of unexpected faults in the data folder, so that the message on screen can stay short. */
public final class FaultLog {
    private static final int LARGEST_BYTES = 1024 * 1024;

    /** The last fault written. A fault that recurs with every frame would otherwise push its cause out of the log. */
    private static String lastWritten = "";

    private FaultLog() {}

    /** Gives a sentence that says where the details are, or holds the fault itself if they could not be written. */
    public static synchronized String record(Path dataFolder, Clock clock, Throwable fault) {
        Path log = dataFolder.resolve("faults-0.log");
        StringWriter trace = new StringWriter();
        fault.printStackTrace(new PrintWriter(trace));
        String identity = log + "\n" + trace;
        try {
            if (!identity.equals(lastWritten) || !Files.exists(log)) {
                append(log, clock.instant(), trace.toString());
                lastWritten = identity;
            }
            return "The details are in " + log + ".";
        } catch (IOException unwritable) {
            return "(" + fault + ")";
        }
    }

    private static void append(Path log, Instant time, String trace) throws IOException {
        Files.createDirectories(log.toAbsolutePath().getParent());
        if (Files.exists(log) && Files.size(log) > LARGEST_BYTES) {
            Files.move(log, log.resolveSibling("faults-1.log"), StandardCopyOption.REPLACE_EXISTING);
        }
        String entry = "%s GPU Planner %s on Java %s, %s%n%s%n"
                .formatted(time, Environment.version(), Runtime.version(), System.getProperty("os.name"), trace);
        Files.write(log, entry.getBytes(StandardCharsets.UTF_8), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
