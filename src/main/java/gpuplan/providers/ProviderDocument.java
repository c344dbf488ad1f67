package gpuplan.providers;

import static java.util.Objects.requireNonNullElse;

import gpuplan.formats.BadInputException;
import gpuplan.formats.Preview;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.ListRate;
import gpuplan.providers.listings.HeldLists;
import gpuplan.providers.listings.ListedReservation;
import gpuplan.providers.listings.ListingFormat;
import gpuplan.providers.listings.ListingReader;
import gpuplan.providers.listings.ParseResult;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One or more files that a provider's tool printed. Each record is recognised by its own fields, so an envelope that
 * a query has stripped does not matter.
 */
public final class ProviderDocument {
    /** Each record is matched against the whole plan, so many more would take minutes. */
    public static final int MOST_RECORDS = 2_000;

    /** The first lines tell which tool printed a text. */
    private static final int CHARACTERS_LOOKED_AT = 8_000;

    private static final String UNKNOWN =
            "This is not a plan, nor a list of offers, reservations or prices from AWS, GCP or Azure. If a query made it, it must keep the provider's field names.";

    /** With more unread records than this, the document is something else. Each also costs a search for its line. */
    private static final int MOST_UNREAD = 100;

    private static final List<ListingFormat> FORMATS = Providers.listingFormats();

    private final ParseResult<ListedReservation> offers = new ParseResult<>();
    private final HeldLists held = new HeldLists(new ParseResult<>(), new ParseResult<>(), new ParseResult<>());
    private final List<ListingReader> readers;
    private final List<Preview.Skipped> unread = new ArrayList<>();
    private @Nullable BadInputException firstProblem;
    private int records;

    private boolean morePages;
    private boolean lastPage;

    public ProviderDocument(LocalDate today) {
        readers = Providers.all()
                .flatMap(tools -> tools.newReader(today).stream())
                .toList();
    }

    /** Throws {@link BadInputException}, with the flag to add, for a tool's output in another form than JSON. */
    public void refuseIfNotJson(String name, String text) {
        String beginning = text.substring(0, Math.min(text.length(), CHARACTERS_LOOKED_AT));
        for (ListingFormat format : FORMATS) {
            format.adviceOn(beginning).ifPresent(advice -> {
                throw new BadInputException(name, advice);
            });
        }
    }

    private static Stream<JsonValue> fieldsOf(JsonValue json, Function<ListingFormat, List<String>> names) {
        return FORMATS.stream().map(names).flatMap(List::stream).flatMap(name -> json.find(name).stream());
    }

    public void add(JsonValue top) {
        List<JsonValue> inside = top.isObject() && readers.stream().noneMatch(reader -> reader.isRecord(top))
                ? fieldsOf(top, ListingFormat::envelopes).toList()
                : List.of();
        if (top.isList()) {
            top.list(item -> item).forEach(this::add);
        } else if (!inside.isEmpty()) {
            morePages = Stream.of("NextToken", "nextToken", "NextPageLink", "nextLink", "nextPageToken")
                    .anyMatch(field -> !top.text(field).isEmpty());
            lastPage |= !morePages;
            inside.forEach(this::add);
        } else {
            addOrName(top);
        }
    }

    /** One record that cannot be read does not sink the rest. */
    private void addOrName(JsonValue json) {
        records++;
        try {
            json.checked(() -> {
                addRecord(json);
                return json;
            });
        } catch (BadInputException problem) {
            firstProblem = requireNonNullElse(firstProblem, problem);
            if (unread.size() == MOST_UNREAD) {
                throw firstProblem;
            }
            unread.add(new Preview.Skipped(nameOf(json), "It cannot be read. " + problem.getMessage(), true));
        }
    }

    private String nameOf(JsonValue json) {
        return fieldsOf(json, ListingFormat::nameFields)
                .filter(JsonValue::isText)
                .map(JsonValue::text)
                .findFirst()
                .orElse("Record " + records);
    }

    /** Throws the first record's problem if no record at all could be read. */
    public void requireReadable() {
        if (firstProblem != null && unread.size() == records) {
            throw firstProblem;
        }
    }

    private void addRecord(JsonValue json) {
        if (readers.stream().noneMatch(reader -> reader.read(json, offers, held))) {
            throw json.problem(FORMATS.stream()
                    .flatMap(format -> format.adviceOn(json).stream())
                    .findFirst()
                    .orElse(UNKNOWN));
        }
    }

    public ParseResult<ListedReservation> offers() {
        return withUnread(offers);
    }

    /** The records that could not be read are named with the first kind that the listing has. */
    public HeldLists listing() {
        ParseResult<ListedReservation> reservations = held.reservations();
        for (ListingReader reader : readers) {
            reservations = reader.completed(reservations);
        }
        if (!reservations.isEmpty()) {
            return new HeldLists(withUnread(reservations), held.commitments(), held.throughput());
        }
        return new HeldLists(
                reservations,
                withUnread(held.commitments()),
                held.commitments().isEmpty() ? withUnread(held.throughput()) : held.throughput());
    }

    public ParseResult<ListRate> rates() {
        ParseResult<ListRate> all = new ParseResult<>();
        readers.stream().map(ListingReader::rates).forEach(found -> {
            all.items().addAll(found.items());
            all.skipped().addAll(found.skipped());
        });
        return withUnread(all);
    }

    private <T> ParseResult<T> withUnread(ParseResult<T> found) {
        return found.isEmpty() ? found : found.plusSkipped(unread);
    }

    public String note() {
        String pages = morePages && !lastPage ? " The provider has more pages than this. Import them together." : "";
        return (readers.stream().map(ListingReader::note).collect(Collectors.joining()) + pages).strip();
    }
}
