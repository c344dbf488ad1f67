package gpuplan.exchange.providers;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;

import gpuplan.Fixtures;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.Preview;
import gpuplan.exchange.TextFiles;
import gpuplan.exchange.imports.Import;
import gpuplan.exchange.json.JsonDocument;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;

/** The samples are made up, in the providers' documented shapes. */
final class ProviderSamples {
    static final Path SAMPLES = Fixtures.RESOURCES.resolve("imports");

    private ProviderSamples() {}

    static ProviderDocument read(String... names) {
        ProviderDocument document = new ProviderDocument(LocalDate.of(2027, 2, 15));
        Arrays.stream(names)
                .forEach(name ->
                        document.add(JsonDocument.parse(name, TextFiles.read(SAMPLES.resolve(name + ".json")))));
        return document;
    }

    static Situation situation(String... fields) {
        return new Situation(Fixtures.plan(fields), CATALOG, NOW);
    }

    static Preview preview(String name, Situation situation) {
        Import found = Import.ofFiles(List.of(SAMPLES.resolve(name + ".json")), situation);
        return found instanceof Import.Offers offers
                ? offers.offers()
                        .picking(offers.offers()
                                .found()
                                .items()
                                .get(offers.offers().found().items().size() - 1)
                                .id())
                        .sized("a3-highgpu-8g", 2)
                        .preview(situation)
                : found.preview(situation);
    }
}
