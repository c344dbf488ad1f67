package gpuplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gpuplan.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FitCommandTest {
    @TempDir
    Path folder;

    private Path plan;

    @BeforeEach
    void writePlan() throws IOException {
        plan = Files.writeString(
                folder.resolve("plan.json"),
                Fixtures.json(
                        "'clouds':['aws'],'regions':['us-east-2']",
                        Fixtures.workloads(
                                Fixtures.h100s("ask", 8, 10, "'earliestStart':'2027-02-15','deadline':'2027-02-15'"))));
    }

    private Call fit(Object... words) {
        return Call.of(Stream.concat(
                        Stream.of(
                                "--catalog", Fixtures.PINNED_PRICES, "--data-dir", folder.resolve("data"), "fit", plan),
                        Stream.of(words))
                .toArray());
    }

    @Test
    void printsTheWaysAndWritesTheFirst() throws IOException {
        Path written = folder.resolve("new.json");
        JsonNode first = fit("ask", "--json", "-o", written).json().at("/ways/0");
        assertThat(first.get("kind").asText()).isEqualTo("buy");
        assertThat(first.get("extraCost").decimalValue()).isEqualByComparingTo("550.40");
        assertThat(first.get("finish").asText()).isEqualTo("2027-02-15T10:00:00Z");
        assertThat(Fixtures.evaluate(Fixtures.read(Files.readString(written)))
                        .totals()
                        .expensed()
                        .exact())
                .isEqualTo("$550.40");
    }

    @Test
    void takesANewRequestAsALineOrAsJson() {
        assertThat(fit("DPO sweep, must, 16xH100 for 10 hours, 15 to 16 Feb").out())
                .contains("Run on AWS On demand: $1,100.80");
        assertThat(fit("{\"id\":\"new\",\"accelerator\":\"H100\",\"gpus\":16,\"hours\":10}")
                        .out())
                .contains("Run on AWS On demand: $1,100.80");
    }

    @Test
    void writesNothingWithoutAWayAndRefusesWhatItCannotRead() {
        Path written = folder.resolve("new.json");
        assertThat(fit("{\"id\":\"new\",\"accelerator\":\"Z9\",\"gpus\":8,\"hours\":10}", "-o", written)
                        .status())
                .isEqualTo(1);
        assertThat(written).doesNotExist();
        assertThat(fit("aks").err()).contains("No workload has the id or name \"aks\".");
        assertThat(fit("some more GPUs").err()).contains("cannot be read as a new request");
        assertThat(fit("ask", "--way", 9).status()).isEqualTo(2);
    }
}
