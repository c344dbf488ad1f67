package gpuplan.providers.listings;

import com.fasterxml.jackson.databind.ObjectMapper;
import gpuplan.formats.TextFiles;
import gpuplan.formats.json.JsonValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a provider's tool prints, from {@code assets/providers/ID/listings.json}: where its records are, and what to
 * tell a user who hands over output that Import cannot take.
 *
 * @param envelopes the fields in which its answers wrap their records
 * @param nameFields the fields that may name a record, the most telling first
 * @param otherForms what it prints without {@code jsonFlag}, in the order in which they are tried
 * @param quotaFields any of these marks a record as about quotas, as {@code machineFields} do for machines
 * @param otherRecords the other records that have nothing which a plan holds; the first that fits counts
 */
public record ListingFormat(
        List<String> envelopes,
        List<String> nameFields,
        String jsonFlag,
        List<Form> otherForms,
        List<String> quotaFields,
        List<String> machineFields,
        List<Kind> otherRecords) {
    private static final String A_YAML_LINE = "(?=\\A\\s*+(?:---\\s++)?(?:- )*+\\w++:\\s)(?s:.*?)^[ -]*+";
    private static final String QUOTAS =
            "This is about quotas, which are not imported. Enter each limit, in GPUs, under Quotas.";
    private static final String MACHINES =
            "This describes machines or running instances. It has no offer, reservation or price for the plan.";

    /** Such as "gcloud's table". {@code regex} matches the beginning of the text or, for YAML, of any of its lines. */
    public record Form(String name, boolean yaml, String regex) {
        boolean fits(String text) {
            return Pattern.compile((yaml ? A_YAML_LINE : "") + regex, Pattern.MULTILINE)
                    .matcher(text)
                    .lookingAt();
        }
    }

    /** A record with any of these fields. */
    public record Kind(List<String> fields, String advice) {}

    public static ListingFormat of(String providerId) {
        try {
            return new ObjectMapper()
                    .readValue(
                            TextFiles.bundled("assets/providers/" + providerId + "/listings.json"),
                            ListingFormat.class);
        } catch (IOException damaged) {
            throw new UncheckedIOException(damaged);
        }
    }

    public Optional<String> adviceOn(String text) {
        return otherForms.stream()
                .filter(form -> form.fits(text))
                .findFirst()
                .map(form -> "This is " + form.name() + " output. Run the command again with " + jsonFlag
                        + ", and import that.");
    }

    public Optional<String> adviceOn(JsonValue json) {
        JsonValue properties =
                json.find("properties").filter(JsonValue::isObject).orElse(json);
        Predicate<String> has = field -> json.hasAny(field) || properties.hasAny(field);
        Stream<Kind> common = Stream.of(new Kind(quotaFields, QUOTAS), new Kind(machineFields, MACHINES));
        return Stream.concat(common, otherRecords.stream())
                .filter(kind -> kind.fields().stream().anyMatch(has))
                .map(Kind::advice)
                .findFirst();
    }
}
