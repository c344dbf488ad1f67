package gpuplan.app.imports;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.Fixtures;
import gpuplan.RandomPlans;
import gpuplan.app.exports.ExportFormat;
import gpuplan.app.exports.ExportOptions;
import gpuplan.app.exports.FirstExport;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.formats.TextFiles;
import gpuplan.formats.csv.CsvStyle;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestImportTest {
    private static final Path SAMPLES = Fixtures.RESOURCES.resolve("imports");
    private static final String CLEAN =
            TextFiles.read(SAMPLES.resolve("requests.csv")).replace("\r", "");
    private static final PlanningInputs EMPTY = new PlanningInputs(Fixtures.plan(), CATALOG, NOW);

    @TempDir
    Path folder;

    private static Preview read(String text, PlanningInputs into) {
        return Import.ofText("sheet", text, into).preview(into);
    }

    private static Preview read(Path file) {
        return Import.ofFiles(List.of(file), EMPTY).preview(EMPTY);
    }

    private static Plan clean() {
        return read(CLEAN, EMPTY).result();
    }

    private static String dates(String pattern) {
        return Pattern.compile("2027-\\d\\d-\\d\\d")
                .matcher(CLEAN)
                .replaceAll(date -> '"'
                        + LocalDate.parse(date.group()).format(DateTimeFormatter.ofPattern(pattern, Locale.US))
                        + '"');
    }

    private static String rows(UnaryOperator<List<String>> change) {
        return CLEAN.lines()
                .map(line -> String.join(",", change.apply(new ArrayList<>(List.of(line.split(",", -1))))))
                .collect(Collectors.joining("\n"));
    }

    @Test
    void theCleanSheet() {
        assertThat(clean().workloads()).hasSize(5);
        assertThat(clean().workloads().get(1))
                .isEqualTo(Fixtures.plan(
                                workloads(
                                        h100s("data-ablations", 1, 1),
                                        h100s(
                                                "pretrain-7b",
                                                256,
                                                370.5,
                                                "'name':'Pretrain 7B','team':'Foundation','costCenter':'CC-410','earliestStart':'2027-02-15','deadline':'2027-03-14','checkpoints':true,'after':['data-ablations']")))
                        .workloads()
                        .get(1));
    }

    static Stream<Named<String>> variations() {
        return Stream.of(
                Named.of("tabs", CLEAN.replace(',', '\t').replace("\n", "\r\n")),
                Named.of(
                        "semicolons and decimal commas",
                        CLEAN.replace(',', ';').replace("370.5", "370,5").replace("1800", "1.800")),
                Named.of("columns reversed", rows(cells -> {
                    Collections.reverse(cells);
                    return cells;
                })),
                Named.of(
                        "other headings",
                        CLEAN.replaceFirst(
                                ".*",
                                "JOB,Group,Cost Centre,type,Accelerator,# GPUs,Duration (h),Start date,Due,prio,Checkpointing,Depends on")),
                Named.of(
                        "letter case",
                        CLEAN.replace("H100", "h100")
                                .replace("must", "MUST")
                                .replace("yes", "Y")
                                .replace("fine-tuning", "Fine tuning")),
                Named.of(
                        "title, empty and total rows",
                        "GPU requests Q1\n\n" + CLEAN.replace("\nEval", "\n,,,\nEval") + "Total,,,,,408,2966.5\n"),
                Named.of(
                        "a total for each GPU type",
                        CLEAN + "Total,,,,H100,384,1070.5\nSubtotal L40S,,,,L40S,8,1800\n"),
                Named.of("a fence", "```csv\n" + CLEAN + "```\n"),
                Named.of("month first", dates("M/d/yyyy")),
                Named.of("day first", dates("dd.MM.yy")),
                Named.of("month names", dates("EEE, MMMM d, yyyy")),
                Named.of("midnight", dates("yyyy-MM-dd '00:00:00'")),
                Named.of(
                        "8xH100",
                        CLEAN.replace("GPU type,GPUs", "GPUs").replaceAll("(H100|A100-80GB|L40S),(\\d+)", "$2x$1")),
                Named.of(
                        "units",
                        CLEAN.replace(",480,", ",20 days,")
                                .replace(",96,", ",4d,")
                                .replace("370.5", "370:30")
                                .replace("1800", "\"1,800 h\"")),
                Named.of(
                        "GPU-hours",
                        CLEAN.replace("Hours", "GPU-hours")
                                .replace(",480,", ",30720,")
                                .replace("370.5", "94848")
                                .replace(",220,", ",14080,")
                                .replace(",96,", ",1536,")
                                .replace("1800", "14400")));
    }

    @ParameterizedTest
    @MethodSource("variations")
    void anOrdinaryVariationGivesTheSamePlan(String text) {
        Preview preview = read(text, EMPTY);
        assertThat(preview.skipped()).noneMatch(Preview.Skipped::fault);
        assertThat(preview.result()).isEqualTo(clean());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void anyUsualEncoding(String encoding) throws IOException {
        String text = CLEAN.replace("Quality", "Qualité");
        Path file = Files.writeString(
                folder.resolve("requests.csv"),
                (encoding.equals("UTF-8") ? "\uFEFF" : "") + text,
                Charset.forName(encoding));
        assertThat(read(file).result()).isEqualTo(read(text, EMPTY).result());
    }

    @Test
    void aWorkbookSavedByLibreOffice() {
        assertThat(read(SAMPLES.resolve("requests.xlsx")).result()).isEqualTo(clean());
    }

    @Test
    void aWorkbookNamesItsOtherSheetsAndKeepsTheUnitsOfItsFormats() throws IOException {
        Path file = folder.resolve("two.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                org.dhatim.fastexcel.Workbook workbook = new org.dhatim.fastexcel.Workbook(out, "Test", "1.0")) {
            for (String format : List.of("0.0 \"days\"", "h:mm")) {
                org.dhatim.fastexcel.Worksheet sheet = workbook.newWorksheet(format.startsWith("0") ? "Q1" : "Q2");
                List<String> cells = List.of("Name", "GPUs", "Duration", "Train", "8xH100");
                IntStream.range(0, cells.size()).forEach(cell -> sheet.value(cell / 3, cell % 3, cells.get(cell)));
                sheet.value(1, 2, 0.5);
                sheet.style(1, 2).format(format).set();
            }
        }
        Import.Requests requests = (Import.Requests) Import.ofFiles(List.of(file), EMPTY);
        assertThat(requests.preview(EMPTY).note()).contains("Not read", "Q2");
        for (String tab : List.of("Q1", "Q2")) {
            assertThat(requests.turnedTo(tab)
                            .preview(EMPTY)
                            .result()
                            .workloads()
                            .get(0)
                            .hours())
                    .isEqualByComparingTo("12");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                ",|Train,H100,8,10,03/04/2027|row 2, column Deadline|either number could be the month",
                ";|Train;H100;8;1,200;|row 2, column Hours|thousands or decimals",
                "TAB|TrainTABH100TAB8TAB1.200|row 2, column Hours|thousands or decimals",
                ",|Train,H100,8,1,200,2027-02-01|row 2|more cells than there are headings",
                ",|Train,B,8,10,|row 2, column GPU type|could be",
                ",|Train,16xH100,8,10,|row 2, column GPUs|both 8 and 16",
                ",|Train,H100,8,20-10,|row 2, column Hours|the shorter length first",
                ",|Train,H100,8,TBD,|row 2, column Hours|Expected a"
            })
    void aDoubtfulCellIsNamedAndNeverGuessed(String separator, String row, String place, String cause) {
        Preview preview = read(
                (String.join(separator, "Name", "GPU type", "GPUs", "Hours", "Deadline") + "\n" + row)
                        .replace("TAB", "\t"),
                EMPTY);
        assertThat(preview.read()).isEmpty();
        assertThat(preview.skipped()).singleElement().satisfies(skipped -> {
            assertThat(skipped.place()).isEqualTo(place);
            assertThat(skipped.reason()).contains(cause);
        });
    }

    @Test
    void whatFollowsASkippedRowIsSkippedToo() {
        Preview preview = read(CLEAN.replace(",480,", ",soon,"), EMPTY);
        assertThat(preview.read()).extracting(Preview.Entry::title).containsExactly("Eval sweep", "Chat serving");
        assertThat(preview.skipped().get(2).reason()).contains("Pretrain 7B", "which was skipped");
    }

    @Test
    void cellsWithoutHeadingsCanBeMappedAndLoseNoRow() {
        Import.Requests requests = (Import.Requests) Import.ofText("cells", "Train\t8xH100\t10", EMPTY);
        RequestSheet mapped = requests.sheet()
                .taking(0, RequestField.NAME)
                .taking(1, RequestField.GPUS)
                .taking(2, RequestField.DAYS);
        assertThat(requests.with(mapped)
                        .preview(EMPTY)
                        .result()
                        .workloads()
                        .get(0)
                        .hours())
                .isEqualByComparingTo("240");
    }

    @Test
    void aSecondImportUpdatesAndKeepsTheRuns() {
        PlanningInputs placed = EMPTY.with(Fixtures.plan(
                workloads(h100s("evals", 8, 10, "'name':'eval SWEEP'", runs(Fixtures.run(ON_DEMAND, "02-01T00:00"))))));
        Preview first = read(CLEAN, placed);
        assertThat(first.tally()).isEqualTo("4 added, 1 updated");
        assertThat(first.result().workload("evals").orElseThrow().runs()).hasSize(1);
        assertThat(read(CLEAN, placed.with(first.result())).tally()).isEqualTo("5 unchanged");
    }

    @ParameterizedTest
    @EnumSource(CsvStyle.class)
    void theWorkloadsExportReadsBack(CsvStyle style) {
        assertThat(read(exported(clean(), style), EMPTY).result()).isEqualTo(clean());
        Plan third = Fixtures.plan(workloads(h100s("third", 8, 33.333)));
        assertThat(read(exported(third, style), EMPTY.with(third)).tally()).isEqualTo("1 unchanged");
        for (int seed = 0; seed < 40; seed++) {
            Plan plan = new RandomPlans(seed).plan(2, 6);
            assertThat(read(exported(plan, style), EMPTY.with(plan)).result().workloads())
                    .as("seed %d", seed)
                    .isEqualTo(plan.workloads());
        }
    }

    private static String exported(Plan plan, CsvStyle style) {
        return TextFiles.decode(
                FirstExport.of(ExportFormat.WORKLOADS, Fixtures.evaluate(plan), ExportOptions.USUAL.in(style)));
    }

    @Test
    void whatIsTooLargeIsRefused() throws IOException {
        assertThatThrownBy(() -> read("Name,GPUs\n" + "a,1\n".repeat(20_000), EMPTY))
                .hasMessageContaining("limit of 20,000 rows");
        assertThatThrownBy(() -> read(("a,".repeat(199) + "a\n").repeat(5_001), EMPTY))
                .hasMessageContaining("limit of 1,000,000 cells");
        assertThatThrownBy(() -> read("a,".repeat(20_000), EMPTY)).hasMessageContaining("too many cells");
        Path file = folder.resolve("swollen.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
            zip.write(new byte[33 << 20]);
        }
        assertThatThrownBy(() -> read(file)).hasMessageContaining("limit of 32 MB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GPUs (per node)", "Compute (GPU-hours)"})
    void aCountOfOtherThingsIsNotTakenForGpus(String heading) {
        Preview preview = read("Name,GPU type," + heading + ",Days\nTrain,H100,8,2", EMPTY);
        assertThat(preview.read()).isEmpty();
        assertThat(preview.skipped()).singleElement().matches(Preview.Skipped::fault);
    }

    @Test
    void gpuHoursAreFoundInBrackets() {
        assertThat(read("Name,GPUs (total),Compute (GPU-hours)\nTrain,8xH100,80", EMPTY)
                        .result()
                        .workloads()
                        .get(0)
                        .hours())
                .isEqualByComparingTo("10");
    }

    @Test
    void twoLengthsMustAgreeButForRounding() {
        Preview preview = read("Name,GPUs,Days,Hours\nRounded,8xH100,15,370.5\nHours a day,8xH100,14,8", EMPTY);
        assertThat(preview.result().workloads())
                .extracting(workload -> workload.hours().doubleValue())
                .containsExactly(370.5);
        assertThat(preview.skipped()).extracting(Preview.Skipped::place).containsExactly("row 3, column Days");
    }

    @Test
    void aDateWithoutItsYearFallsInThePeriod() {
        PlanningInputs year = EMPTY.with(EMPTY.plan()
                .with(copy ->
                        copy.period(new PlanPeriod(copy.period().from(), Moment.of(LocalDate.of(2027, 12, 31))))));
        assertThat(read("Name,GPUs,Hours,From\nTrain,8xH100,10,1 Sep", year)
                        .result()
                        .workloads()
                        .get(0)
                        .earliestStart())
                .isEqualTo(Moment.of(LocalDate.of(2027, 9, 1)));
    }

    @Test
    void aRowThatTakesAnotherWorkloadsIdSaysSo() {
        PlanningInputs first =
                EMPTY.with(read("Id,Name,GPUs,Hours\n1,Ours,8xH100,10", EMPTY).result());
        assertThat(read("Id,Name,GPUs,Hours\n1,Theirs,8xH100,10", first)
                        .read()
                        .get(0)
                        .details())
                .startsWith("Replaces " + Words.quoted("Ours"));
    }
}
