package gpuplan.app.listings;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;

import gpuplan.Fixtures;
import gpuplan.app.imports.Import;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.formats.TextFiles;
import gpuplan.formats.json.JsonDocument;
import gpuplan.providers.ProviderDocument;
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

    static PlanningInputs inputs(String... fields) {
        return new PlanningInputs(Fixtures.plan(fields), CATALOG, NOW);
    }

    static Preview preview(String name, PlanningInputs inputs) {
        Import found = Import.ofFiles(List.of(SAMPLES.resolve(name + ".json")), inputs);
        return found instanceof Import.Offers offers
                ? offers.offers()
                        .picking(offers.offers()
                                .found()
                                .items()
                                .get(offers.offers().found().items().size() - 1)
                                .id())
                        .sized("a3-highgpu-8g", 2)
                        .preview(inputs)
                : found.preview(inputs);
    }
}
