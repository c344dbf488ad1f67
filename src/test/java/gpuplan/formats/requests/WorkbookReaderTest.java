package gpuplan.formats.requests;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.app.imports.Import;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.formats.sheets.WorkbookReader;
import gpuplan.model.demand.Workload;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookReaderTest {
    private static final PlanningInputs EMPTY = new PlanningInputs(Fixtures.plan(), CATALOG, NOW);

    @TempDir
    Path folder;

    private Path workbook(String rows, Consumer<Worksheet> more) throws IOException {
        Path file = folder.resolve("requests.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook workbook = new Workbook(out, "Test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Q1");
            List<String> lines = rows.lines().toList();
            for (int row = 0; row < lines.size(); row++) {
                String[] cells = lines.get(row).split(",", -1);
                for (int column = 0; column < cells.length; column++) {
                    sheet.value(row, column, cells[column]);
                }
            }
            more.accept(sheet);
        }
        return file;
    }

    private static Preview read(Path file) {
        return Import.ofFiles(List.of(file), EMPTY).preview(EMPTY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0000                 | 410   | 0410
            \\C\\C\\-000         | 41    | CC-041
            \\P0                 | 1     | P1
            0\\ \\d\\a\\y\\s     | 2.5   | 2.5 days
            [Blue]0\\ \\n\\o\\d\\e\\s;0 | 4 | 4 nodes
            [h]:mm               | 1.5   | 36 h
            d\\d\\ hh\\h         | 2.25  | 54 h
            0.0,\\k              | 6500  | 6500
            0\\k                 | 6     | 6k
            0%                   | 0.5   | 50%
            mmm-yy               | 46419 | 2027-02
            d mmm                | 46432 | 2027-02-14T00:00
            """)
    void aNumberIsWhatItsFormatShows(String format, double value, String shown) throws IOException {
        Path file = workbook("", sheet -> {
            sheet.value(0, 0, value);
            sheet.style(0, 0).format(format).set();
        });
        assertThat(WorkbookReader.read(file).get("Q1").rows().get(0).cells()).containsExactly(shown);
    }

    @Test
    void mergedCellsFillTheirRowsAndNoOthers() throws IOException {
        Path file = workbook(
                "Requests\nTeam,Name,GPU,,Hours\n,,Type,Count,\nVision,First,H100,8,10\n,Second,,16,20\n,Third,L4,1,5",
                sheet -> {
                    sheet.range(0, 0, 0, 4).merge();
                    sheet.range(1, 2, 1, 3).merge();
                    List.of(0, 1, 4)
                            .forEach(column -> sheet.range(1, column, 2, column).merge());
                    List.of(0, 2)
                            .forEach(column -> sheet.range(3, column, 4, column).merge());
                });
        assertThat(read(file).result().workloads())
                .extracting(Workload::team, Workload::accelerator, Workload::gpus)
                .containsExactly(tuple("Vision", "H100", 8), tuple("Vision", "H100", 16), tuple("", "L4", 1));
    }

    @Test
    void whatIsStruckThroughIsNotRead() throws IOException {
        Path file = workbook("Name,GPUs,Hours,Deadline\nOld idea,8xH100,10,\nTrain,8xH100,EDITED,2027-02-14", sheet -> {
            sheet.range(1, 0, 1, 3).style().strikethrough().set();
            sheet.style(2, 3).strikethrough().set();
        });
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Path strings = zip.getPath("xl/sharedStrings.xml");
            Files.writeString(
                    strings,
                    Files.readString(strings)
                            .replaceFirst(
                                    "<t[^>]*>EDITED</t>", "<r><rPr><strike/></rPr><t>10</t></r><r><t>20</t></r>"));
        }
        Preview preview = read(file);
        assertThat(preview.result().workloads())
                .extracting(Workload::title, workload -> workload.hours().intValueExact(), Workload::deadline)
                .containsExactly(tuple("Train", 20, null));
        assertThat(preview.skipped().get(0).reason()).contains("struck through", "Old idea");
    }
}
