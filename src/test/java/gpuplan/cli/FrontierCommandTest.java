package gpuplan.cli;

import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gpuplan.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FrontierCommandTest {
    @TempDir
    Path folder;

    /** Each job needs a block of one node for a day, which is 24 hours at $47.757. */
    private Call frontier(String... options) throws IOException {
        String block = "'clouds':['aws'],'regions':['us-east-2'],'assurance':'reserved'";
        Path plan = Files.writeString(
                folder.resolve("plan.json"),
                Fixtures.json(workloads(
                        h100s("m", 8, 23, block, "'earliestStart':'2027-02-01','deadline':'2027-02-03'"),
                        h100s(
                                "c",
                                8,
                                23,
                                block,
                                "'earliestStart':'2027-02-21','deadline':'2027-02-23','priority':'could'"))));
        return Call.of(Stream.concat(
                        Stream.of(
                                "--data-dir",
                                folder.resolve("data"),
                                "--catalog",
                                Fixtures.PINNED_PRICES,
                                "frontier",
                                plan),
                        Stream.of(options))
                .toArray());
    }

    @Test
    void theJsonKeepsTheOrderOfTheBudgetsAndTheTextRunsDown() throws IOException {
        JsonNode points = frontier("--budgets", "1200,2.4k", "--json").json().get("points");

        assertThat(points.at("/0/expensed").decimalValue()).isEqualByComparingTo("1146.17");
        assertThat(points.at("/0/gpuHours").asInt()).isEqualTo(184);
        assertThat(points.at("/0/unplaced/0").asText()).isEqualTo("c");
        assertThat(points.at("/1/unplaced")).isEmpty();
        assertThat(frontier("--budgets", "1200,2400").out())
                .containsSubsequence("$2,400.00", "All the work is placed.", "$1,200.00", "Leaves out c (could).");
    }

    @Test
    void aBudgetThatIsNoAmountIsRefusedByName() throws IOException {
        Call call = frontier("--budgets", "1200,lots");

        assertThat(call.status()).isEqualTo(2);
        assertThat(call.err()).contains("--budgets", "\"lots\"");
    }
}
