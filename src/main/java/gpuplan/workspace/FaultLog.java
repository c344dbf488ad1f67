package gpuplan.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.FileHandler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.SimpleFormatter;

/** Keeps the details of unexpected faults in the data folder, so that the message on screen can stay short. */
public final class FaultLog {
    private static final int LARGEST_BYTES = 1024 * 1024;
    private static final int FILES_KEPT = 2;

    private FaultLog() {}

    /** Gives a sentence that says where the details are, or holds the fault itself if they could not be written. */
    public static synchronized String record(Path dataFolder, Throwable fault) {
        try {
            Files.createDirectories(dataFolder);
            FileHandler file = new FileHandler(
                    dataFolder.toString().replace("%", "%%") + "/faults-%g.log", LARGEST_BYTES, FILES_KEPT, true);
            try {
                file.setEncoding("UTF-8");
                file.setFormatter(new SimpleFormatter());
                LogRecord entry = new LogRecord(
                        Level.SEVERE,
                        "GPU Planner " + Environment.version() + " on Java " + Runtime.version() + ", "
                                + System.getProperty("os.name"));
                entry.setSourceClassName("gpuplan");
                entry.setThrown(fault);
                file.publish(entry);
            } finally {
                file.close();
            }
            return "The details are in " + dataFolder.resolve("faults-0.log") + ".";
        } catch (IOException unwritable) {
            return "(" + fault + ")";
        }
    }
}
