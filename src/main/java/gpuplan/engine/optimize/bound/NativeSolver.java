package gpuplan.engine.optimize.bound;

import com.google.ortools.Loader;
import com.google.ortools.init.OrToolsVersion;

/** OR-Tools' native library, which is loaded when it is first needed. */
public final class NativeSolver {
    private static final boolean LOADED = load();

    private NativeSolver() {}

    public static boolean isAvailable() {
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
