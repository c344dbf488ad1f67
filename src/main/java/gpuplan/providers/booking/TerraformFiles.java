package gpuplan.providers.booking;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the addresses of purchases in the files of a Terraform folder. */
public final class TerraformFiles {
    private static final Pattern RESOURCE = Pattern.compile("(?m)^\\s*+resource +\"(\\w+)\" +\"([\\w-]+)\"");
    private static final Pattern REMOVED = Pattern.compile("removed \\{\\s+from += (\\w+)\\.([\\w-]+)");

    /** Terraform writes these three fields in this order. Matching them still works on a state that was cut short. */
    private static final Pattern IN_STATE =
            Pattern.compile("\"mode\":\\s*\"managed\",\\s*\"type\":\\s*\"(\\w+)\",\\s*\"name\":\\s*\"([\\w-]+)\"");

    private TerraformFiles() {}

    public static boolean isAnExport(Path file) throws IOException {
        return read(file).contains(Terraform.SIGNATURE);
    }

    /** The addresses that a {@code .tf} file buys or releases. */
    public static List<TerraformAddress> namedIn(Path file) throws IOException {
        String text = read(file);
        return Stream.of(RESOURCE, REMOVED)
                .flatMap(block -> find(block, text).stream())
                .toList();
    }

    public static List<TerraformAddress> heldIn(Path state) throws IOException {
        return find(IN_STATE, read(state));
    }

    private static List<TerraformAddress> find(Pattern typeAndName, String text) {
        return typeAndName
                .matcher(text)
                .results()
                .map(match -> new TerraformAddress(match.group(1), match.group(2)))
                .filter(TerraformAddress::couldBeExported)
                .toList();
    }

    /** Addresses are ASCII, and this character set takes any bytes. */
    private static String read(Path file) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }
}
