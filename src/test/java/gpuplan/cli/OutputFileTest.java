package gpuplan.cli;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.exports.ExportFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code -o} may replace, and what it keeps of the file. */
@DisabledOnOs(OS.WINDOWS)
class OutputFileTest {
    private static final String PLAN =
            Fixtures.json(reservations(reservation("r", BLOCK, 2, "02-01T11:30", "02-08T11:30")));

    @TempDir
    Path folder;

    private Path plan;

    @BeforeEach
    void writePlan() throws IOException {
        plan = Files.writeString(folder.resolve("a.json"), PLAN);
    }

    private Call call(Object... words) {
        return Call.of(Stream.concat(Stream.of(words), Stream.of("--data-dir", folder.resolve("data")))
                .toArray());
    }

    private void assertRefused(Path file, String why, Object... words) throws IOException {
        byte[] before = Files.readAllBytes(file);

        Call call = call(Stream.concat(Stream.of(words), Stream.of("-o", file)).toArray());

        assertThat(call.status()).isEqualTo(2);
        assertThat(call.err()).contains(file.toString(), why);
        assertThat(file).hasBinaryContent(before);
    }

    @ParameterizedTest
    @EnumSource(
            value = ExportFormat.class,
            mode = EnumSource.Mode.EXCLUDE,
            names = {"PLAN", "PORTABLE"})
    void onlyAPlanReplacesAPlan(ExportFormat format) throws IOException {
        assertRefused(
                Files.writeString(folder.resolve("b.json"), PLAN), "holds a plan", "export", plan, "--as", format.id());
    }

    @Test
    void aPlanIsKnownHoweverItIsSavedOrDamaged() throws IOException {
        Path other = folder.resolve("notes.txt");
        for (byte[] content : List.of(
                PLAN.getBytes(StandardCharsets.UTF_16),
                ("\uFEFF// Mine\n" + PLAN).getBytes(StandardCharsets.UTF_8),
                PLAN.substring(0, PLAN.length() - 30).getBytes(StandardCharsets.UTF_8),
                "{\"format\": 7, \"period\": \"Q1\"}".getBytes(StandardCharsets.UTF_8))) {
            assertRefused(Files.write(other, content), "holds a plan", "export", plan);
        }
        assertRefused(Files.createSymbolicLink(folder.resolve("ledger.csv"), other), "holds a plan", "export", plan);
    }

    @Test
    void aPlanMayReplaceAPlanAndAnExportItsEarlierSelf() throws IOException {
        Path other = Files.writeString(folder.resolve("b.json"), Fixtures.json());
        Path ledger = folder.resolve("ledger.csv");

        assertThat(call("export", plan, "--as", "plan", "-o", other).status()).isZero();
        assertThat(call("export", plan, "-o", ledger).status()).isZero();
        assertThat(call("export", plan, "-o", ledger).status()).isZero();

        assertThat(Fixtures.read(Files.readString(other))).isEqualTo(Fixtures.read(PLAN));
    }

    @Test
    void noInputIsReplacedUnderAnyName() throws IOException {
        Path sheet = Files.writeString(folder.resolve("requests.csv"), "Name,GPU type,GPUs,Hours\nTune,H100,8,10\n");
        Path catalog = Files.createDirectory(folder.resolve("catalog"));
        Path prices = Files.copy(Fixtures.PINNED_PRICES.resolve("prices.csv"), catalog.resolve("prices.csv"));
        String why = "the file that is read";

        assertRefused(Files.createSymbolicLink(folder.resolve("link"), sheet), why, "import", sheet, "--into", plan);
        assertRefused(Files.createLink(folder.resolve("hard"), plan), why, "optimize", plan);
        assertRefused(prices, why, "export", plan, "--catalog", catalog);
    }

    @Test
    void noStoreIsReplacedNotEvenByAPlan() throws IOException {
        Path backups = Files.createDirectories(folder.resolve("data/backups"));
        for (Path part : List.of(
                folder.resolve("data/plans.db"), folder.resolve("data/plans.db-wal"), backups.resolve("old.db"))) {
            assertRefused(Files.writeString(part, "damaged"), "the store", "export", plan, "--as", "plan");
        }
        Path elsewhere = Files.copy(Fixtures.RESOURCES.resolve("format-1/plans.db"), folder.resolve("kept"));
        assertRefused(elsewhere, "database", "optimize", plan);

        Path notYet = folder.resolve("data/plans.db-journal");
        assertThat(call("export", plan, "-o", Files.createSymbolicLink(folder.resolve("link"), notYet))
                        .status())
                .isEqualTo(2);
        assertThat(notYet).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "rwxrw-rw-"})
    void replacingAFileKeepsItsPermissionsAndItsLink(String permissions) throws IOException {
        Path file = Files.writeString(folder.resolve("ledger.csv"), "old ".repeat(10_000));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("ledger.csv"));

        assertThat(call("export", plan, "-o", link).status()).isZero();

        assertThat(link).isSymbolicLink();
        assertThat(Files.readString(file)).isEqualTo(call("export", plan).out());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo(permissions);
    }

    @Test
    void aLinkToAFileThatIsNotThereYetStaysALink() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("ledger.csv"));
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));

        assertThat(call("export", plan, "-o", link).status()).isZero();
        assertThat(call("export", plan, "-o", loop).err()).contains("form a loop");

        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("ledger.csv")).isNotEmptyFile();
    }
}
