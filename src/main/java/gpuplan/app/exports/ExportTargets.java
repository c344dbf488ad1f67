package gpuplan.app.exports;

import gpuplan.app.imports.Import;
import gpuplan.formats.BadInputException;
import gpuplan.formats.OutputFile;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks the files that a window is asked to export to. It protects the store, and the files that it has imported. */
public final class ExportTargets {
    private final Path dataFolder;
    private final Set<Path> imported = new HashSet<>();

    public ExportTargets(Path dataFolder) {
        this.dataFolder = dataFolder;
    }

    public void protect(Collection<Path> inputs) {
        imported.addAll(inputs);
    }

    /** Throws {@link BadInputException} for a protected file. Only an imported plan may be replaced, and by a plan. */
    public OutputFile at(Path path, OutputFile.Content content) {
        List<Path> kept = imported.stream()
                .filter(input -> content != OutputFile.Content.PLAN || !Import.looksLikeAPlan(input))
                .toList();
        return new OutputFile(path, content, dataFolder, kept);
    }

    public ExportRoute routeTo(long planId, OutputFile file) {
        return new ExportRoute(dataFolder, null, planId, file.path());
    }
}
