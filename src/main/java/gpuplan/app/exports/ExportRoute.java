package gpuplan.app.exports;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where an export comes from and goes to, which is how the earlier exports of the same plan are found.
 *
 * @param planFile null for a stored plan
 * @param storedAs the plan's number in the store; null where that is not known
 * @param target null for standard output
 */
public record ExportRoute(
        Path dataFolder,
        @Nullable Path planFile,
        @Nullable Long storedAs,
        @Nullable Path target) {
    /** The file that is about to be replaced. */
    Optional<Path> replaced() {
        return Optional.ofNullable(target).filter(ExportRoute::canBeRead);
    }

    boolean replaces(Path file) throws IOException {
        return replaced().isPresent() && Files.isSameFile(file, replaced().get());
    }

    /** The files with this ending in the target's folder. Standard output is taken to go to the working folder. */
    List<Path> neighbours(String ending) throws IOException {
        Path folder = target == null ? Path.of(".") : target.toAbsolutePath().resolveSibling(".");
        if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(ending) && canBeRead(file))
                    .sorted()
                    .toList();
        }
    }

    private static boolean canBeRead(Path file) {
        return Files.isRegularFile(file) && Files.isReadable(file);
    }
}
