package gpuplan.launch;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.CLOCK;
import static gpuplan.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.store.PlanStore;
import gpuplan.store.StoreFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own shows: its real standard error, and SQLite's first loading. */
class MainTest {
    @TempDir
    Path folder;

    private record Outcome(int status, String out, String err) {}

    @BeforeEach
    void storeTwoRevisions() {
        try (PlanStore store = new PlanStore(folder, CATALOG.rules(), CLOCK)) {
            store.save(store.create(plan("'budget':1234")), plan("'budget':9999"), "Edit");
        }
    }

    private Outcome cost(Path temporaryFolder) throws IOException, InterruptedException {
        // The packaged program has no SLF4J, which would keep the driver's log off standard error.
        List<String> classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.contains("slf4j"))
                .toList();
        int status = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dorg.sqlite.tmpdir=" + temporaryFolder,
                        "-cp",
                        String.join(File.pathSeparator, classPath),
                        Main.class.getName(),
                        "cost",
                        "Test",
                        "--data-dir",
                        folder.toString())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start()
                .waitFor();
        return new Outcome(status, Files.readString(folder.resolve("out")), Files.readString(folder.resolve("err")));
    }

    @Test
    void aCommandReadsTheNewestSoundRevisionAndSaysSo() throws Exception {
        StoreFile.in(folder).execute("UPDATE revisions SET document = '{' WHERE number = 2");
        Outcome outcome = cost(folder);

        assertThat(outcome.status()).isZero();
        assertThat(outcome.out()).contains("$1,234").doesNotContain("damaged");
        assertThat(outcome.err()).contains("gpuplan: The latest save of \"Test\" is damaged.");
    }

    @Test
    void aLibraryThatCannotBeUnpackedIsExplained() throws Exception {
        Outcome outcome = cost(folder.resolve("missing"));

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err())
                .contains(folder.resolve("missing") + ". There is no such file or folder.", "-Dorg.sqlite.tmpdir=")
                .doesNotContain("Exception", "\tat ");
    }
}
