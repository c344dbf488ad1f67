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

class OptimizeCommandTest {
    @TempDir
    Path folder;

    private Call optimize(String budget, String... more) throws IOException {
        Path plan = Files.writeString(
                folder.resolve("plan.json"), Fixtures.json(workloads(h100s("w", 8, 100)), "'budget':" + budget));
        return Call.of(Stream.concat(
                        Stream.of(
                                "optimize",
                                plan,
                                "-o",
                                folder.resolve("new.json"),
                                "--seconds",
                                0,
                                "--catalog",
                                Fixtures.PINNED_PRICES),
                        Stream.of(more))
                .toArray());
    }

    @Test
    void aBoundComesWithWhatItAssumes() throws IOException {
        assertThat(optimize("100000").out()).contains("the bound is $", "every draft has an end");
        assertThat(optimize("100000", "--json").json().get("boundAssumes").asText())
                .contains("every draft has an end");
    }

    @Test
    void theExpenseLeadsAndALimitThatIsReachedIsOwnedUpTo() throws IOException {
        // 100 × 38.32 on Flex-start, of which 8 hours fall before Google's quarter begins in Pacific time.
        assertThat(optimize("100000").out())
                .contains(
                        "It expenses $3,525.44 this quarter, of a budget of $100,000.00, in 1 region.",
                        "The time limit cut the search short");
        JsonNode json = optimize("100000", "--json").json();
        assertThat(json.get("expensed").asDouble()).isEqualTo(3525.44);
        assertThat(json.get("newSpend").asDouble()).isEqualTo(3832);
        assertThat(json.get("cutShort").asBoolean()).isTrue();
        assertThat(json.get("trimmed")).isEmpty();
        assertThat(optimize("100000", "--effort", "-1").err()).contains("--effort", "from 0 to 1,000");
    }

    @Test
    void withNothingAdmittedNothingIsClaimed() throws IOException {
        assertThat(optimize("1").out())
                .contains("No work could be admitted.", "Must work is left out: w.")
                .doesNotContain("Optimal", "bound", "of trials");
        JsonNode json = optimize("1", "--json").json();
        assertThat(json.get("gap").isNull()).isTrue();
        assertThat(json.get("optimal").asBoolean()).isFalse();
        assertThat(json.get("leastOnTime").asDouble(1)).isZero();
    }

    @Test
    void aLongListOfRunsHasALineForEach() {
        Path plan = Fixtures.RESOURCES.resolve("auto-plan/real-quarter.json");
        String out = Call.of(
                        "optimize",
                        plan,
                        "-o",
                        folder.resolve("new.json"),
                        "--effort",
                        0,
                        "--catalog",
                        Fixtures.PINNED_PRICES)
                .out();

        assertThat(out.lines().filter(line -> line.startsWith("Placed"))).hasSize(14);
        assertThat(out.lines().filter(line -> line.startsWith(" ")))
                .isNotEmpty()
                .noneMatch(line -> line.contains("; "));
    }
}
