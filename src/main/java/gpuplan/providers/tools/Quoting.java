package gpuplan.providers.tools;

import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Users' text, made safe for each target. */
public final class Quoting {

    /** What the name of every resource that the exports create begins with. */
    public static final String PREFIX = "gpuplan-";

    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\uFFFE\\uFFFF]+");
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:=,+-]+");
    private static final Pattern NAME = Pattern.compile("[a-z0-9]+(-[a-z0-9]+)*");

    /** Leaves room for a prefix and a suffix within the 63 characters that Google and Kubernetes allow. */
    private static final int LONGEST_NAME = 36;

    private static final int LONGEST_LABEL = 63;

    private Quoting() {}

    /** The text without control characters, any of which could end a comment or a line that is commented out. */
    public static String oneLine(String text) {
        return BREAKS.matcher(text).replaceAll(" ");
    }

    /** A comment in shell, HCL or YAML. */
    public static String comment(String text) {
        return "# " + oneLine(text) + "\n";
    }

    /** One word of a POSIX shell. */
    static String shell(String text) {
        return PLAIN_WORD.matcher(text).matches() ? text : "'" + oneLine(text).replace("'", "'\\''") + "'";
    }

    /** A string in JSON, and so in YAML. */
    public static String json(String text) {
        return TextNode.valueOf(oneLine(text)).toString();
    }

    public static String hcl(String text) {
        return json(text).replace("${", "$${").replace("%{", "%%{");
    }

    /** A resource name that every target accepts. Different ids give different names. */
    public static String name(String id) {
        if (id.length() <= LONGEST_NAME && NAME.matcher(id).matches()) {
            return PREFIX + id;
        }
        String letters = id.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String hash = digest(id).substring(0, 6);
        return (PREFIX
                        + letters.substring(0, Math.min(letters.length(), LONGEST_NAME - hash.length() - 1)) + "-"
                        + hash)
                .replaceAll("-+", "-");
    }

    public static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
    }

    /** The cost center as the value of a Google or Kubernetes label. */
    public static String label(String costCenter) {
        String letters = Normalizer.normalize(costCenter, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-");
        String label =
                letters.substring(0, Math.min(letters.length(), LONGEST_LABEL)).replaceAll("^-|-$", "");
        return !label.isEmpty()
                ? label
                : costCenter.isBlank() ? "none" : digest(costCenter).substring(0, 8);
    }

    /** The cost center as the value of an AWS or Azure tag, in the characters that all their services take. */
    public static String tag(String costCenter) {
        return costCenter.isBlank() ? "none" : costCenter.replaceAll("[^\\p{L}\\p{N} _.:/+-]", "_");
    }
}
