package gpuplan.cli;

import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RiskTextTest {
    /** 100 h × $98.32. */
    @Test
    void unplacedWorkThatCreditWouldPayKeepsItsPrice(@TempDir Path folder) throws IOException {
        Path plan = Files.writeString(
                folder.resolve("plan.json"),
                Fixtures.json(
                        "'budget':1,'clouds':['azure'],'credits':[{'id':'c','cloud':'azure','amount':20000,'expires':'2027-03-31'}]",
                        workloads(h100s("job", 8, 100))));

        assertThat(Call.of(
                                "risk",
                                plan,
                                "--trials",
                                1,
                                "--data-dir",
                                folder.resolve("data"),
                                "--catalog",
                                Fixtures.PINNED_PRICES)
                        .out())
                .contains(
                        "It includes $0 estimated for unplaced work ($9,832 at its prices).",
                        "The chance of going over budget is 0%.");
    }
}
