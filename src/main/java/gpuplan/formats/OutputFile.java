package gpuplan.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A file that the user named for a command or a save dialog to write. This is the one home of what may be replaced:
 * never the store, never a file that was read, and a plan file only by a plan. A refusal or a failed write is a {@link
 * BadInputException}, and leaves the old file as it was.
 */
public final class OutputFile {
    /** The beginnings of the names that the store, its backups and the record of exports have in the data folder. */
    private static final List<String> STORE_NAMES = List.of("plans.db", "backups/", "export-history/", "damaged-");

    private static final String SQLITE_HEADER = "SQLite format 3\0";
    private static final Pattern START_OF_JSON = Pattern.compile("\\s*+(\\{|//|/\\*)");

    private final Path path;
    private final Content content;
    private final Path dataFolder;
    private final List<Path> inputs;

    /** What is about to be written. */
    public enum Content {
        PLAN,
        OTHER
    }

    /** Refuses at once, so that no long work is done for a file that cannot be written. */
    public OutputFile(Path path, Content content, Path dataFolder, Collection<Path> inputs) {
        this.path = path;
        this.content = content;
        this.dataFolder = dataFolder;
        this.inputs = List.copyOf(inputs);
        requireReplaceable();
    }

    public Path path() {
        return path;
    }

    public void write(byte[] bytes) {
        // A plan may have been saved under this name while the work ran.
        requireReplaceable();
        try {
            TextFiles.write(path, bytes);
        } catch (IOException problem) {
            throw notWritten(problem);
        }
    }

    private void requireReplaceable() {
        try {
            if (isPartOfTheStore()) {
                throw refusal("This is the store of your plans.");
            }
            if (!Files.isRegularFile(path)) {
                return;
            }
            for (Path input : inputs) {
                if (Files.exists(input) && Files.isSameFile(path, input)) {
                    throw refusal("This is the file that is read.");
                }
            }
            if (new String(firstBytes(SQLITE_HEADER.length()), ISO_8859_1).equals(SQLITE_HEADER)) {
                throw refusal("This is a database, such as a store of plans or its backup.");
            }
            if (content != Content.PLAN && holdsAPlan()) {
                throw refusal("This file holds a plan, which would be lost.");
            }
        } catch (IOException problem) {
            throw notWritten(problem);
        }
    }

    /** Judges by the name, which also protects a store that is damaged or not yet created. */
    private boolean isPartOfTheStore() throws IOException {
        if (!Files.isDirectory(dataFolder) || (Files.exists(path) && !Files.isRegularFile(path))) {
            return false;
        }
        Path folder = dataFolder.toRealPath();
        Path target = TextFiles.targetOf(path);
        if (!target.startsWith(folder)) {
            return false;
        }
        String name = folder.relativize(target).toString().replace('\\', '/').toLowerCase(Locale.ROOT) + "/";
        return STORE_NAMES.stream().anyMatch(name::startsWith);
    }

    /** Looks for field names without parsing, since a plan with a typing mistake is still somebody's work. */
    private boolean holdsAPlan() throws IOException {
        if (!START_OF_JSON.matcher(TextFiles.decode(firstBytes(4096))).lookingAt()) {
            return false;
        }
        String text = TextFiles.decode(firstBytes(TextFiles.LARGEST_BYTES));
        return Stream.of(
                                "format",
                                "period",
                                "workloads",
                                "reservations",
                                "commitments",
                                "tokenWorkloads",
                                "otherUsage",
                                "otherCosts")
                        .filter(field -> text.contains('"' + field + '"'))
                        .count()
                >= 2;
    }

    private byte[] firstBytes(int count) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return in.readNBytes(count);
        }
    }

    private BadInputException refusal(String why) {
        return new BadInputException(path.toString(), why + " Name another file to write.");
    }

    private BadInputException notWritten(IOException problem) {
        return new BadInputException(path.toString(), "The file was not written. " + TextFiles.explain(problem));
    }
}
