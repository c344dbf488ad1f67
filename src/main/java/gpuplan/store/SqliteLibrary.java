package gpuplan.store;

import gpuplan.formats.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.sqlite.SQLiteJDBCLoader;

/** SQLite's native library, which its driver unpacks into a temporary folder and runs from there. */
public final class SqliteLibrary {
    private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";

    /** The driver logs a stack trace for each folder that it tries. A collected logger would forget its level. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.sqlite");

    private SqliteLibrary() {}

    /** Does nothing once it has succeeded. Throws {@link StoreException} with the cause and a way out. */
    static void load() {
        DRIVER_LOG.setLevel(Level.OFF);
        try {
            SQLiteJDBCLoader.initialize();
        } catch (Exception failure) {
            Path folder = Path.of(System.getProperty(FOLDER_PROPERTY, System.getProperty("java.io.tmpdir")));
            throw new StoreException(
                    "SQLite, which keeps your plans, could not be unpacked into the temporary folder " + folder + ". "
                            + whatIsWrongWith(folder)
                            + " Your plans are untouched. Mend that folder, or name another by setting the environment variable JAVA_TOOL_OPTIONS to -D"
                            + FOLDER_PROPERTY + "=FOLDER.",
                    failure,
                    StoreException.Fault.LIBRARY);
        }
    }

    /** The driver's own exception says only that no library was found. */
    private static String whatIsWrongWith(Path folder) {
        try {
            Files.delete(Files.createTempFile(folder, "gpuplan", null));
            return "Its disk may be full, or may forbid running programs from it (noexec).";
        } catch (IOException problem) {
            return TextFiles.explain(problem);
        }
    }

    /** Has the next try unpack it into another folder, which is made if need be. It holds until the program ends. */
    public static void unpackInto(Path folder) {
        try {
            Files.createDirectories(folder);
        } catch (IOException problem) {
            throw new StoreException(
                    "The folder " + folder + " cannot be made. " + TextFiles.explain(problem), problem);
        }
        System.setProperty(FOLDER_PROPERTY, folder.toAbsolutePath().toString());
    }
}
