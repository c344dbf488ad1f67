package gpuplan.providers.listings;

import gpuplan.formats.json.JsonValue;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * How to tell the output of a provider's tool that Import cannot take, and what to tell the user about it.
 *
 * @param jsonFlag the flag that makes the tool print JSON
 * @param forms what it prints without that flag, in the order in which they are tried
 * @param records JSON that has nothing which a plan holds; the first that fits counts
 */
public record OtherOutput(String jsonFlag, List<Form> forms, List<Kind> records) {
    /** The start of a pattern for a YAML document with a line that begins with what follows. */
    public static final String YAML_WITH = "(?=\\A\\s*+(?:---\\s++)?(?:- )*+\\w++:\\s)(?s:.*?)^[ -]*+";

    public static final String QUOTAS =
            "This is about quotas, which are not imported. Enter each limit, in GPUs, under Quotas.";
    public static final String MACHINES =
            "This describes machines or running instances. It has no offer, reservation or price for the plan.";

    /** {@code name} is such as "gcloud's table", and {@code regex} matches the beginning of that. */
    public record Form(String name, String regex) {}

    /** A record with any of these fields, which are separated by spaces. */
    public record Kind(String fields, String advice) {}

    public static void refuseIfNotJson(String name, String text) {
        new gpuplan.providers.ProviderDocument(LocalDate.EPOCH).refuseIfNotJson(name, text);
    }

    public Optional<String> adviceOn(String text) {
        return forms.stream()
                .filter(form -> Pattern.compile(form.regex(), Pattern.MULTILINE)
                        .matcher(text)
                        .lookingAt())
                .findFirst()
                .map(form -> "This is " + form.name() + " output. Run the command again with " + jsonFlag
                        + ", and import that.");
    }

    public Optional<String> adviceOn(JsonValue json) {
        JsonValue properties =
                json.find("properties").filter(JsonValue::isObject).orElse(json);
        Predicate<String> has =
                field -> json.find(field).isPresent() || properties.find(field).isPresent();
        return records.stream()
                .filter(kind -> Arrays.stream(kind.fields().split(" ")).anyMatch(has))
                .map(Kind::advice)
                .findFirst();
    }
}
