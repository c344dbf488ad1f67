package gpuplan.providers.tools;

import static gpuplan.providers.tools.Command.ask;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.actions.Subject.QuotaNeed;
import gpuplan.formats.TextFiles;
import gpuplan.model.supply.Commitment;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A provider's commands, from {@code assets/providers/ID/commands.txt}, and the values to fill them with.
 *
 * <pre>
 * &#64;show-reservation READS
 * &gt; Shows its state.
 * aws ec2 describe-capacity-reservations --region {region} --profile &lt;PROFILE&gt;
 * if idIsKnown: --capacity-reservation-ids {reservation}
 * </pre>
 *
 * <p>A template begins with its name and its {@link Command.Effect}. The lines after "&gt;" make up its purpose, and
 * the others its one line of shell. {@code {region}} is a value, quoted as one word, and {@code <PROFILE>} a shell
 * variable. A line after {@code if flag:} or {@code unless flag:} depends on a boolean value. "#" begins a comment.
 */
public final class CommandTemplates {
    private static final Pattern LINE = Pattern.compile("(?:(if|unless) (\\w+): )?(> )?(.*)");
    private static final Pattern SLOT = Pattern.compile("\\{(\\w+)}|<([A-Z_]+)>");

    /** Each template's effect, and then its lines. */
    private final Map<String, List<String>> templates;

    private final Map<String, Object> values;

    private CommandTemplates(Map<String, List<String>> templates, Map<String, Object> values) {
        this.templates = templates;
        this.values = values;
    }

    public static CommandTemplates of(String providerId) {
        Map<String, List<String>> templates = new HashMap<>();
        String text = TextFiles.bundled("assets/providers/" + providerId + "/commands.txt")
                .replaceAll("(?m)^#.*", "");
        for (String template : text.strip().substring(1).split("\\R@", -1)) {
            String[] nameAndRest = template.split(" ", 2);
            templates.put(
                    nameAndRest[0],
                    nameAndRest[1].lines().filter(line -> !line.isBlank()).toList());
        }
        return new CommandTemplates(templates, Map.of());
    }

    /** A copy with one more value: text, a number, a time, a flag, a {@link Command.Variable}, or JSON. */
    public CommandTemplates with(String name, Object value) {
        Map<String, Object> more = new HashMap<>(values);
        more.put(name, value);
        return new CommandTemplates(templates, more);
    }

    public CommandTemplates about(Order order) {
        return with("name", Quoting.name(order.key()))
                .with("region", order.region())
                .with("machine", order.machineName())
                .with("nodes", order.nodes())
                .with("start", order.window().start())
                .with("end", order.window().end())
                .with("reserved", order.isReserved())
                .with("dated", order.hasFixedDates())
                .with("queued", order.isQueued())
                .with("spot", order.isSpot());
    }

    public CommandTemplates about(Commitment commitment) {
        return with("name", Quoting.name(commitment.id()))
                .with("region", commitment.region())
                .with("machine", commitment.machine())
                .with("nodes", requireNonNullElse(commitment.nodes(), 0))
                .with("hourly", requireNonNullElse(commitment.hourly(), BigDecimal.ZERO));
    }

    public CommandTemplates about(QuotaNeed need) {
        return with("region", need.quota().region())
                .with("service", need.quota().service())
                .with(
                        "needed",
                        requireNonNullElse(
                                need.needed(), ask(need.quota().unit().name())));
    }

    /** The named commands, in this order. */
    public List<Command> write(String... names) {
        return Stream.of(names)
                .map(name -> fill(requireNonNull(templates.get(name), name)))
                .toList();
    }

    private Command fill(List<String> lines) {
        StringJoiner purpose = new StringJoiner(" ");
        StringJoiner shell = new StringJoiner(" ");
        for (String text : lines.subList(1, lines.size())) {
            MatchResult line = LINE.matcher(text).results().findFirst().orElseThrow();
            if (line.group(1) == null
                    || value(line.group(2)).equals(line.group(1).equals("if"))) {
                boolean prose = line.group(3) != null;
                (prose ? purpose : shell).add(SLOT.matcher(line.group(4)).replaceAll(slot -> {
                    Object value = slot.group(1) == null ? ask(slot.group(2)) : value(slot.group(1));
                    return Matcher.quoteReplacement(prose ? value.toString() : word(value));
                }));
            }
        }
        return new Command(Command.Effect.valueOf(lines.get(0)), purpose.toString(), shell.toString());
    }

    private Object value(String name) {
        return requireNonNull(values.get(name), name);
    }

    private static String word(Object value) {
        if (value instanceof JsonArgument || value instanceof List) {
            return JsonArgument.shellWord(value);
        }
        String text = value instanceof BigDecimal number ? number.toPlainString() : value.toString();
        return value instanceof Command.Variable ? text : Quoting.shell(text);
    }
}
