package gpuplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With no item in the plan, the bill's $40,755.20 of machines is unmatched, and its $310 of storage is outside. */
class ActualsCommandTest {
    private static final Path JANUARY = Fixtures.RESOURCES.resolve("cases/inputs/cur-january.csv");

    @TempDir
    Path folder;

    private Call actuals(Object... words) throws IOException {
        Path plan = Files.writeString(folder.resolve("plan.json"), Fixtures.json());
        return Call.of(Stream.concat(
                        Stream.of("actuals", plan, "--now", "2027-02-05", "--data-dir", folder.resolve("data")),
                        Stream.of(words))
                .toArray());
    }

    @Test
    void billsAreKeptOnlyWhenAsked() throws IOException {
        assertThat(actuals(JANUARY).out()).contains("Spent on these bills", "$40,755.20", "$310.00");
        assertThat(actuals().out()).contains("No bills are kept");

        actuals(JANUARY, "--keep");

        assertThat(actuals("--json").json().get("spent").asDouble()).isEqualTo(40755.2);
    }

    @Test
    void anotherCurrencyNeedsARate() throws IOException {
        Path euros = Files.writeString(
                folder.resolve("euros.csv"), Files.readString(JANUARY).replace("USD", "EUR"));

        Call refused = actuals(euros);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("--rate EUR=");
        assertThat(actuals(euros, "--rate", "eur=2", "--json")
                        .json()
                        .get("outside")
                        .asDouble())
                .isEqualTo(620);
    }
}
