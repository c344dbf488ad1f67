package gpuplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.exports.ExportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportCommandTest {
    @TempDir
    Path folder;

    private Call export(Object... words) throws IOException {
        Path plan = Files.writeString(
                folder.resolve("plan.json"),
                Fixtures.json(
                        Fixtures.reservations(Fixtures.reservation(
                                "r", Fixtures.BLOCK, 2, "02-01T11:30", "02-08T11:30", "'fee':1234.5")),
                        "'scenarios':[{'name':'Lean','levers':[]}]"));
        return Call.of(Stream.concat(
                        Stream.of(
                                "export",
                                plan,
                                "--catalog",
                                Fixtures.PINNED_PRICES,
                                "--data-dir",
                                folder.resolve("data")),
                        Stream.of(words))
                .toArray());
    }

    @ParameterizedTest
    @EnumSource(ExportFormat.class)
    void aFileIsWrittenWholeOrNotAtAll(ExportFormat format) throws IOException {
        Path out = Files.createDirectory(folder.resolve("out"));
        Path file = Files.writeString(out.resolve("file"), "old");
        assertThat(export("--as", format.id(), "-o", file, "--scenario", "Missing")
                        .status())
                .isEqualTo(2);
        assertThat(export("--as", format.id(), "-o", out.resolve("missing/file"))
                        .err())
                .contains("was not written");
        assertThat(file).hasContent("old");
        assertThat(export("--as", format.id(), "-o", file).status()).isZero();
        assertThat(Files.size(file)).isGreaterThan(3);
        assertThat(out.toFile().list()).containsExactly("file");
    }

    @Test
    void semicolonsComeWithDecimalCommasAndOnlyInCsv() throws IOException {
        assertThat(export("--as", "summary", "--semicolon").out()).contains("2027-02;FY2027-Q1;;0,00;1234,50;");
        assertThat(export("--as", "html", "--semicolon").err()).contains("--semicolon is for CSV");
    }

    @Test
    void aWorkbookIsNotPouredIntoTheTerminal() throws IOException {
        Call call = export("--as", "xlsx");
        assertThat(call.status()).isEqualTo(2);
        assertThat(call.out()).isEmpty();
        assertThat(call.err()).contains("-o");
    }

    @Test
    void aScenarioIsNeverPassedOffAsThePlan() throws IOException {
        assertThat(export("--as", "html", "--scenario", "Lean").out())
                .containsPattern("Scenario \\S*Lean\\S*, not the plan itself");
    }
}
