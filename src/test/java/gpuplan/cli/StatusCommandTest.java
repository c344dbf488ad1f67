package gpuplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gpuplan.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatusCommandTest {
    @Test
    void aFileIsReadWithItsKeptBillsAndTheOutputSaysSo(@TempDir Path folder) throws IOException {
        Path plan = Files.writeString(folder.resolve("plan.json"), Fixtures.json("'budget':1000"));
        Call.of(
                "actuals",
                plan,
                "sample-plans/made-up-bills/made-up-aws.csv",
                "--keep",
                "--now",
                "2027-02-10",
                "--data-dir",
                folder);
        assertThat(Call.of("status", plan, "--now", "2027-02-10", "--data-dir", folder)
                        .out())
                .contains(
                        "With the 2 bills that the store keeps for this plan. The cost command reads a file without them");
    }

    @Test
    void withNoBillsThePastIsNotCalledSpent(@TempDir Path folder) throws IOException {
        Path plan = Files.writeString(
                folder.resolve("plan.json"),
                Fixtures.json(Fixtures.workloads(
                        Fixtures.h100s("w", 8, 100, Fixtures.runs(Fixtures.run(Fixtures.ON_DEMAND, "01-10T00:00"))))));

        JsonNode status = Call.of(
                        "status",
                        plan,
                        "--json",
                        "--now",
                        "2027-02-10",
                        "--catalog",
                        Fixtures.PINNED_PRICES,
                        "--data-dir",
                        folder)
                .json();

        assertThat(status.get("spent").isNull()).isTrue();
        // 100 h at $55.04.
        assertThat(status.get("expensedSoFar").asDouble()).isEqualTo(5504);
        assertThat(status.at("/teams/0/source").asText()).isEqualTo("plan");
        assertThat(status.at("/decisions/1/kind").asText()).isEqualTo("close");
        assertThat(status.at("/decisions/1/amount").isNull()).isTrue();
        assertThat(status.get("update").asText())
                .contains("- Planned so far: $5,504 (from the plan, with no bills yet)\n");
    }
}
