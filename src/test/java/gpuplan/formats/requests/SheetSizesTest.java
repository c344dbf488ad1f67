package gpuplan.formats.requests;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.imports.Import;
import gpuplan.app.imports.RequestImport;
import gpuplan.app.imports.SheetRow;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Moment;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How many GPUs a sheet's row asks for. In the tables of cases, "/n" starts a new row. */
class SheetSizesTest {
    private static final PlanningInputs EMPTY = new PlanningInputs(Fixtures.plan(), CATALOG, NOW);

    private static RequestSheet sheet(String text) {
        return ((Import.Requests) Import.ofText("sheet", text.replace("/n", "\n"), EMPTY)).sheet();
    }

    private static List<Workload> workloads(String text) {
        return new RequestImport(sheet(text), EMPTY).preview("").result().workloads();
    }

    private static SheetRow firstRow(String text) {
        return new RequestImport(sheet(text), EMPTY).rows().get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GPUs                           | 2 DGX H100    | 16 | H100
            GPUs                           | 64 H100 HGX   | 64 | H100
            GPUs                           | 1 GB200 NVL72 | 72 | GB200
            GPUs                           | 4 A100 PCIe   | 4  | A100-80GB-PCIe
            GPU type,Qty                   | HGX H100,4    | 32 | H100
            GPU type,Qty                   | H100 node,4   | 32 | H100
            GPU type,GPUs                  | DGX H100,16   | 16 | H100
            GPU type,GPUs                  | H100,64 (was 128) | 64 | H100
            H100,A100                      | ,8            | 8  | A100-80GB
            H100,A100                      | 16,0          | 16 | H100
            GPU,GPUs per replica,Replicas  | L4,2,10       | 20 | L4
            GPU type,GPU memory (GB),Count | A100,40,8     | 8  | A100-40GB
            """)
    void aSizeIsWhatAPersonWouldRead(String headings, String cells, int gpus, String type) {
        assertThat(workloads("Name,Days," + headings + "/nTrain,2," + cells))
                .singleElement()
                .satisfies(workload -> {
                    assertThat(workload.gpus()).isEqualTo(gpus);
                    assertThat(workload.accelerator()).isEqualTo(type);
                });
    }

    @ParameterizedTest
    @CsvSource({"DGX H100", "HGX H100", "H100 node"})
    void aFewGpusBesideAMachineAreAskedAbout(String machine) {
        assertThat(firstRow("Name,GPU type,GPUs,Days/nTrain," + machine + ",4,2")
                        .summary())
                .contains("could count GPUs or machines");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            H100,A100                    | 16,8
            GPUs,Qty                     | 8xH100,4
            GPUs,Replicas                | 1xL4,6
            GPUs (current),GPUs (Q1 ask) | 8xH100,64
            GPUs requested,GPUs approved | 128xH100,32
            GPUs,GPU memory (GB)         | 8xH100,94
            """)
    void anUnreadCellThatMayChangeTheSizeIsMarked(String headings, String cells) {
        assertThat(firstRow("Name,Days," + headings + "/nTrain,2," + cells).remarks())
                .anyMatch(remark -> remark.column() == 3 && remark.text().contains("is not counted"));
    }

    @Test
    void aPriceOrAnEmptyCellMarksNothing() {
        assertThat(firstRow("Name,Days,GPUs,GPU cost,Replicas/nTrain,2,8xH100,900,")
                        .remarks())
                .isEmpty();
    }

    @Test
    void needDatesWorkingDaysAndApprovalsAreRead() {
        String text =
                "Name,GPUs,Working days,Need date,Approved?,Done/nA,8xH100,10,2027-02-01,Yes,no/nB,8xH100,1,,No,no";

        assertThat(workloads(text)).singleElement().satisfies(workload -> {
            assertThat(workload.hours()).isEqualByComparingTo("240");
            assertThat(workload.deadline()).isEqualTo(Moment.of(LocalDate.of(2027, 2, 1)));
        });
        assertThat(firstRow(text).remarks()).anyMatch(remark -> remark.text().startsWith("Working days"));
        assertThat(new RequestImport(sheet(text), EMPTY).rows().get(1).outcome())
                .isEqualTo(RequestRow.Outcome.LEFT_OUT);
    }

    @Test
    void aDittoRepeatsTheLastTypeGiven() {
        assertThat(workloads("Name,GPU type,GPUs,Days/nA,L4,1,1/nB,,2,1/nC,\"\"\"\",3,1"))
                .extracting(Workload::title)
                .containsExactly("A", "C");
    }

    @ParameterizedTest
    @CsvSource({"per,false", "DGX,false", "H100 PCIe,true", "H101,true"})
    void onlyANearNameIsOffered(String type, boolean offered) {
        String summary =
                firstRow("Name,GPU type,GPUs,Days/nTrain," + type + ",8,2").summary();

        assertThat(summary).contains("Unknown accelerator");
        assertThat(summary.contains("nearest known name")).isEqualTo(offered);
    }

    @Test
    void aWorkbooksMergedCountsAndAccidentalDatesAreNamed(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("requests.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook workbook = new Workbook(out, "Test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Q1");
            List<String> lines = List.of(
                    "Name,GPU type,GPUs,Duration",
                    "A,H100,64,2d",
                    "B,H100,,2d",
                    "C,H100,8,2d",
                    "D,H100,,2d",
                    "E,H100,8,");
            for (int row = 0; row < lines.size(); row++) {
                String[] cells = lines.get(row).split(",", -1);
                for (int column = 0; column < cells.length; column++) {
                    sheet.value(row, column, cells[column]);
                }
            }
            sheet.range(1, 2, 2, 2).merge();
            for (int column : List.of(2, 3)) {
                sheet.value(column + 2, column, LocalDate.of(2026, 8, 16));
                sheet.style(column + 2, column).format("d-mmm").set();
            }
        }
        List<SheetRow> rows =
                new RequestImport(((Import.Requests) Import.ofFiles(List.of(file), EMPTY)).sheet(), EMPTY).rows();

        assertThat(rows.subList(0, 2))
                .allSatisfy(row -> assertThat(row.remarks())
                        .anyMatch(remark -> remark.text().contains("may share")));
        assertThat(rows.get(2).remarks()).isEmpty();
        assertThat(rows.subList(3, 5))
                .allSatisfy(row -> assertThat(row.summary()).contains("made a date of this cell (16 Aug 2026)"));
    }
}
