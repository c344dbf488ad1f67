package gpuplan.app.exports;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import gpuplan.formats.BadInputException;
import gpuplan.formats.TextFiles;
import gpuplan.model.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What has been exported of one plan in one format. The data folder keeps two small files for each plan: one
 * identifies the plan, and the other lists what it exported.
 *
 * @param <T> the record of what was exported
 */
final class ExportHistory<T> {
    private static final String PLAN = ".plan.json";
    private static final String EXPORTED = ".exported.json";
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    private final Path folder;
    private final Class<T> type;
    private final List<ExportedPlan> plans = new ArrayList<>();
    private final ExportedPlan plan;
    private final Optional<ExportedPlan> earlier;

    ExportHistory(ExportFormat format, Class<T> type, Plan plan, ExportRoute route) throws IOException {
        this.folder = route.dataFolder().resolve("export-history").resolve(format.id());
        this.type = type;
        this.plan = ExportedPlan.of(plan, route);
        if (Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.filter(any -> any.toString().endsWith(PLAN))
                        .sorted()
                        .toList()) {
                    try {
                        plans.add(read(file, ExportedPlan.class));
                    } catch (BadInputException damaged) {
                        // Only this plan's own record is needed. Another plan's must not stop the export.
                        if (file.equals(fileOf(plan.identity(), PLAN))) {
                            throw damaged;
                        }
                    }
                }
            }
        }
        this.earlier = this.plan.findIn(plans);
    }

    /** Whether the plan has not been exported in this format from this data folder. */
    boolean isEmpty() {
        return earlier.isEmpty();
    }

    Optional<T> exported() throws IOException {
        return earlier.isPresent() ? Optional.of(read(fileOf(key(), EXPORTED), type)) : Optional.empty();
    }

    /** The key of the plan's earlier exports. At first it is the plan's identity, numbered if another plan has that. */
    String key() {
        if (earlier.isPresent()) {
            return earlier.get().key();
        }
        String key = plan.identity();
        for (int number = 2; isTaken(key); number++) {
            key = plan.identity() + "\n" + number;
        }
        return key;
    }

    boolean isTaken(String key) {
        return plans.stream().anyMatch(other -> other.key().equals(key));
    }

    /** Records an export. If that fails the export is still sound, so the result is only a warning. */
    List<String> keep(String key, T exported) {
        try {
            Files.createDirectories(folder);
            TextFiles.write(fileOf(key, EXPORTED), MAPPER.writeValueAsBytes(exported));
            TextFiles.write(
                    fileOf(key, PLAN),
                    MAPPER.writeValueAsBytes(
                            earlier.map(plan::following).orElse(plan).under(key)));
            return List.of();
        } catch (IOException problem) {
            return List.of("This export could not be recorded in " + folder + ". " + TextFiles.explain(problem)
                    + " Write the next one over this file, so that it knows what has left the plan.");
        }
    }

    private Path fileOf(String key, String ending) {
        return folder.resolve(UUID.nameUUIDFromBytes(key.getBytes(UTF_8)) + ending);
    }

    private static <V> V read(Path file, Class<V> type) throws IOException {
        try {
            return MAPPER.readValue(Files.readAllBytes(file), type);
        } catch (JsonProcessingException | NoSuchFileException damaged) {
            throw new BadInputException(
                    file.toString(),
                    "This record of earlier exports is damaged or missing. Delete both files whose names begin like it, and export over your last exported file.");
        }
    }
}
