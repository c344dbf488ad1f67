package gpuplan.providers.tools;

import gpuplan.model.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * One line for a POSIX shell.
 *
 * @param purpose what it does, as a sentence
 */
public record Command(Effect effect, String purpose, String line) {
    private static final Pattern PROVIDER_ID = Pattern.compile("\\w[\\w.-]*|arn:[\\w:/.-]+");

    private static final Pattern VARIABLE = Pattern.compile("\\\\'|'[^']*'|\\$\\{([A-Z_]+):\\?}");

    /** What running it does. */
    public enum Effect {
        READS(""),
        CHANGES("Changes your account"),
        BILLS("Starts a bill"),
        GIVES_UP("Gives up capacity");

        private final String warning;

        Effect(String warning) {
            this.warning = warning;
        }

        public String warning() {
            return warning;
        }
    }

    /** A value that the plan does not know. The shell refuses to run the line while it is unset. */
    public record Variable(String name) {
        @Override
        public String toString() {
            return "\"${" + name + ":?}\"";
        }
    }

    public static Variable ask(String name) {
        return new Variable(name);
    }

    /** An id or zone from the plan, or a variable if it is empty or a client could take it for a flag or a file. */
    public static Object idOr(String id, String variable) {
        return PROVIDER_ID.matcher(id).matches() ? id : ask(variable);
    }

    /** The shell variables that must be set first. */
    public List<String> variables() {
        return VARIABLE.matcher(line)
                .results()
                .map(match -> match.group(1))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    public boolean startsOff() {
        return effect != Effect.READS;
    }

    /** The instruction as a comment, and then the line, which is commented out unless it only reads. */
    public String text() {
        return Quoting.comment((startsOff() ? effect.warning().toUpperCase(Locale.ROOT) + ". " : "") + instruction())
                + line(!startsOff()) + "\n";
    }

    public String line(boolean on) {
        return (on ? "" : "# ") + line;
    }

    /** Its purpose, and the variables that it needs. */
    public String instruction() {
        List<String> variables = variables();
        return purpose + (variables.isEmpty() ? "" : " Set " + Words.list(variables, "and") + " first.");
    }
}
