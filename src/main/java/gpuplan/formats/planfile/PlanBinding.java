package gpuplan.formats.planfile;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import gpuplan.formats.BadInputException;
import gpuplan.formats.json.JsonText;
import gpuplan.formats.json.JsonValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has Jackson bind a plan's records by their {@link Layout}s, so that the model needs no annotations. */
final class PlanBinding {
    private static final Map<Class<?>, Layout<?>> LAYOUTS = Stream.of(
                    PlanLayouts.all(), DemandLayouts.all(), SupplyLayouts.all(), PriceLayouts.all())
            .flatMap(List::stream)
            .collect(Collectors.toMap(layout -> layout.type, layout -> layout));

    private static final JsonMapper MAPPER = JsonText.mapper()
            .disable(DeserializationFeature.WRAP_EXCEPTIONS)
            .addModules(RecordReader.module(), RecordWriter.module())
            .annotationIntrospector(new RecordReader.ComponentsAreInjectable())
            .injectableValues(new RecordReader.UnboundComponents())
            .build();

    static final ObjectWriter ONE_LINE = MAPPER.writer();
    static final ObjectWriter INDENTED = JsonText.indented(ONE_LINE);

    private PlanBinding() {}

    static Optional<Layout<?>> layoutOf(Class<?> type) {
        return Optional.ofNullable(LAYOUTS.get(type));
    }

    /** Throws {@link BadInputException}, naming the line, the field and the cause, unless the value is sound. */
    static <T> T read(JsonValue json, Class<T> type, Reading reading) {
        try {
            return MAPPER.readerFor(type)
                    .withAttribute(RecordReader.Place.class, new RecordReader.Place(json, null, reading))
                    .readValue(json.present().node());
        } catch (IOException wrapped) {
            // Jackson's reader of a list of texts wraps every refusal, whatever it is told.
            throw wrapped.getCause() instanceof BadInputException refusal ? refusal : new UncheckedIOException(wrapped);
        }
    }
}
