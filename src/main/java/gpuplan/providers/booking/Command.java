package gpuplan.providers.booking;

import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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
    record Variable(String name) {
        @Override
        public String toString() {
            return "\"${" + name + ":?}\"";
        }
    }

    /** Each {@code %s} of the template takes a value, quoted as one word. */
    static Command of(Effect effect, String purpose, String template, Object... values) {
        return new Command(effect, purpose, "").plus(template, values);
    }

    Command plus(String template, Object... values) {
        Iterator<Object> next = List.of(values).iterator();
        String words = Pattern.compile("%s").matcher(template).replaceAll(slot -> {
            return Matcher.quoteReplacement(word(next.next()));
        });
        return new Command(effect, purpose, (line + " " + words).strip());
    }

    private static String word(Object value) {
        if (value instanceof Variable) {
            return value.toString();
        }
        if (value instanceof JsonArgument json) {
            return json.shellWord();
        }
        if (value instanceof JsonArgument.Joined joined) {
            return joined.parts().stream().map(Command::word).collect(Collectors.joining());
        }
        return Quoting.shell(value instanceof BigDecimal number ? number.toPlainString() : value.toString());
    }

    /** Import reads only JSON. gcloud prints a table or YAML by default, and the other clients print whatever their user has configured. */
    Command printingJson() {
        return plus(line.startsWith("gcloud ") ? "--format=json" : "--output json");
    }

    /** Pipes a document into the command. It is assigned first, so that an unset variable in it stops the whole line and not just one side of the pipe. */
    Command reading(JsonArgument document) {
        return new Command(effect, purpose, "config=" + document.shellWord() + " && printf '%s' \"$config\" | " + line);
    }

    Command plusIf(boolean wanted, String template, Object... values) {
        return wanted ? plus(template, values) : this;
    }

    static Variable ask(String name) {
        return new Variable(name);
    }

    /** A provider's id or zone from the plan. Anything that a client could take for a flag or a file is asked for instead. */
    static Object idOr(String id, String variable) {
        return PROVIDER_ID.matcher(id).matches() ? id : ask(variable);
    }

    /** The shell variables that must be set first. */
    List<String> variables() {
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

    /** Its comment and its line, which is commented out unless it is on. */
    public String text(boolean on) {
        return Quoting.comment((startsOff() ? effect.warning().toUpperCase(Locale.ROOT) + ". " : "") + instruction())
                + line(on) + "\n";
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
