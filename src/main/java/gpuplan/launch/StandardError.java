package gpuplan.launch;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;

/** Asks the C library about standard error, of which Java 17's {@code System.console()} knows nothing. */
final class StandardError {
    private static final int DESCRIPTOR = 2;

    private StandardError() {}

    /** False where the native library cannot be loaded, since a command works as well without its progress. */
    static boolean isTerminal() {
        try {
            return NativeLibrary.getInstance(Platform.C_LIBRARY_NAME)
                            .getFunction(Platform.isWindows() ? "_isatty" : "isatty")
                            .invokeInt(new Object[] {DESCRIPTOR})
                    != 0;
        } catch (LinkageError unavailable) {
            return false;
        }
    }
}
