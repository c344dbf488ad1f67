package gpuplan.engine.optimize;

import com.google.ortools.Loader;
import com.google.ortools.init.OrToolsVersion;

/** OR-Tools' native library, which is loaded when it is first needed. */
final class NativeSolver {
    private static final boolean LOADED = load();

    private NativeSolver() {}

    static boolean isAvailable() {
        return LOADED;
    }

    private static boolean load() {
        try {
            Loader.loadNativeLibraries();
            return !OrToolsVersion.getVersionString().isEmpty();
        } catch (LinkageError | RuntimeException missing) {
            return false;
        }
    }
}
