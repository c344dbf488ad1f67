package gpuplan.formats.requests;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.imports.Import;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Assurance;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Pools, recurring jobs and ramps as people type them. In the tables of cases, "/n" starts a new row, and a tilde
 * parts the cells. The plan's period is the first quarter of 2027: 90 days or 2,160 hours, from a Friday.
 */
class DemandSheetsTest {
    private static final PlanningInputs EMPTY = new PlanningInputs(Fixtures.plan(), CATALOG, NOW);

    private static Preview read(String text, PlanningInputs into) {
        Import.Requests requests = (Import.Requests)
                Import.ofText("sheet", text.replace("/n", "\n").replace(" ~ ", "\t"), into);
        return requests.with(requests.sheet().withAccelerator("H100")).preview(into);
    }

    /** The one request of a sheet, which must also read as unchanged the second time. */
    private static Workload only(String text) {
        Preview preview = read(text, EMPTY);
        assertThat(preview.tally()).as("%s", preview.skipped()).isEqualTo("1 added");
        assertThat(read(text, EMPTY.with(preview.result())).tally()).isEqualTo("1 unchanged");
        return preview.result().workloads().get(0);
    }

    private static String steps(Workload service) {
        return service.gpus()
                + service.ramp().stream()
                        .map(step -> " " + step.from().iso().substring(5) + "=" + step.gpus())
                        .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nightly                    | FREQ=DAILY                       | 02:00 |
            daily                      | FREQ=DAILY                       | 00:00 |
            @daily                     | FREQ=DAILY                       | 00:00 |
            Daily (overnight)          | FREQ=DAILY                       | 02:00 |
            M/W/F                      | FREQ=WEEKLY;BYDAY=MO,WE,FR       | 00:00 | 24
            MWF                        | FREQ=WEEKLY;BYDAY=MO,WE,FR       | 00:00 | 24
            Tu/Th at 9am               | FREQ=WEEKLY;BYDAY=TU,TH          | 09:00 | 24
            nightly except weekends    | FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR | 00:00 | 24
            2am                        | FREQ=DAILY                       | 02:00 |
            daily 22:00-06:00 UTC      | FREQ=DAILY                       | 22:00 | 8
            nightly, done by 8am       | FREQ=DAILY                       | 00:00 | 8
            nightly for 2 weeks        | FREQ=DAILY;COUNT=14              | 02:00 |
            every three days           | FREQ=DAILY;INTERVAL=3            | 00:00 |
            weekdays                   | FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR | 00:00 | 24
            30 9 * * 1-5               | FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR | 09:30 | 24
            once a week, within 2 days | FREQ=WEEKLY                      | 00:00 | 48
            Mon and Thu at 9:15pm      | FREQ=WEEKLY;BYDAY=MO,TH          | 21:15 | 24
            fortnightly                | FREQ=WEEKLY;INTERVAL=2           | 00:00 |
            every other Friday         | FREQ=WEEKLY;INTERVAL=2;BYDAY=FR  | 00:00 | 24
            monthly                    | FREQ=MONTHLY                     | 00:00 |
            monthly on the 15th        | FREQ=MONTHLY;BYMONTHDAY=15       | 00:00 | 24
            last Friday of the month   | FREQ=MONTHLY;BYDAY=-1FR          | 00:00 | 24
            """)
    void aFrequencyIsARuleATimeAndAWindow(String cell, String rule, LocalTime at, BigDecimal within) {
        assertThat(only("Name ~ GPUs ~ Hours ~ Frequency/nJob ~ 8 ~ 4 ~ " + cell)
                        .repeats())
                .isEqualTo(new Recurrence(rule, at, within));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Duration                      | 4 h, nightly              | 4  | 90
            Duration                      | 8 h a day for 20 days     | 8  | 20
            Duration                      | 80 GPU-hours/week         | 10 | 13
            Days ~ Hours per day          | 20 ~ 1                    | 1  | 20
            Hours per day ~ Days per week | 8 ~ 5                     | 8  | 64
            GPU-hours per week            | 80                        | 10 | 13
            GPU-hours ~ Frequency         | 2880 in all ~ nightly     | 4  | 90
            Hours ~ GPU-hours ~ Frequency | 4 ~ 2,880 ~ nightly       | 4  | 90
            Hours ~ Frequency ~ Notes     | 4 ~ twice a week ~ Mon, Thu | 4  | 25
            Hours ~ Notes                 | 4 ~ Mondays, Thursdays, 2 people | 4 | 25
            Hours ~ Deadline ~ Notes      | 4 ~ ongoing ~ nightly     | 4  | 90
            Hours ~ Frequency ~ Start     | 4 ~ monthly ~ Jan 31      | 4  | 3
            """)
    void aSeriesMayBeStatedInOtherCells(String headings, String cells, String hours, int runs) {
        Workload series = only("Name ~ GPUs ~ " + headings + "/nJob ~ 8 ~ " + cells);

        assertThat(series.hours()).isEqualByComparingTo(hours);
        assertThat(series.repeats().occurrencesIn(EMPTY.plan().datesOf(series), EMPTY.zone()))
                .hasSize(runs);
    }

    @ParameterizedTest
    @CsvSource({"4,,true", "360,,false", "4,once,false"})
    void aNameMakesAShortJobRepeat(String hours, String frequency, boolean repeats) {
        Workload job = only("Name ~ Frequency ~ GPUs ~ Hours/nNightly evals ~ " + requireNonNullElse(frequency, "")
                + " ~ 8 ~ " + hours);

        assertThat(job.repeats() != null).isEqualTo(repeats);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GPUs ~ GPU-hours                | 16-128 ~ 40,000             | 40000 | 16 | 128 | false
            GPUs ~ GPU-hours                | 16 to 128 ~ ~6k             | 6000  | 16 | 128 | false
            GPUs ~ GPU-hours                | up to 128 ~ 1001            | 1001  | 1  | 128 | false
            GPUs ~ GPU-hours                | 32+ ~ 10k                   | 10000 | 32 | 32  | false
            GPUs ~ GPU-hours                | at least 16 ~ 40k           | 40000 | 16 | 80  | false
            GPUs ~ GPU-hours                | flexible ~ 6k               | 6000  | 1  | 16  | false
            GPUs ~ GPU-hours                | 8 to 64 (elastic) ~ 6k      | 6000  | 8  | 64  | false
            GPUs ~ Hours ~ Runs             | 4 per run ~ 3 ~ 6           | 72    | 4  | 24  | false
            GPUs ~ Duration                 | 2–8 nodes ~ 9000 GPU-hours  | 9000  | 16 | 64  | false
            Min GPUs ~ Max GPUs ~ GPU-days  | 8 ~ 64 ~ 100                | 2400  | 8  | 64  | false
            GPUs ~ Duration                 | 16-64 ~ 2 weeks             | 21504 | 16 | 64  | false
            GPUs ~ Duration                 | 16-64 ~ all quarter         | 86400 | 16 | 64  | true
            GPUs ~ GPU-hours ~ Notes        | 16-64 ~ 50k ~ standing      | 50000 | 16 | 64  | true
            GPUs ~ Duration                 | 8-64 ~ 500 GPU-hours a week | 6500  | 8  | 64  | false
            GPU-hours                       | 6k                          | 6000  | 1  | 16  | false
            GPU-hours ~ Notes               | 6k ~ 8 to 32 at a time      | 6000  | 8  | 32  | false
            Runs ~ GPUs ~ Hours             | 6 ~ 4 ~ 3                   | 72    | 4  | 24  | false
            Runs ~ GPUs ~ Total hours       | 3 seeds x 2 ~ 4 ~ 18        | 72    | 4  | 24  | false
            Runs ~ GPUs ~ Hours             | 6.0 ~ 4 ~ 3                 | 72    | 4  | 24  | false
            GPUs ~ Hours                    | 4 ~ 6 x 3h                  | 72    | 4  | 24  | false
            GPUs ~ Hours ~ Notes            | 4 ~ 3 ~ 6 runs, each        | 72    | 4  | 24  | false
            Unit ~ GPUs ~ Jan ~ Feb ~ Mar   | GPU-hours ~ 64 ~ 5k ~ 9,000 ~ 0 | 14000 | 1 | 64 | false
            Jan ~ Feb ~ GPU-hours ~ GPUs    | 300 ~ 700 ~ 1000 ~ 8        | 1000  | 1  | 8   | false
            """)
    void aPoolHasItsGpuHoursAndItsRange(
            String headings, String cells, String gpuHours, int fewest, int most, boolean standing) {
        Workload pool = only("Name ~ " + headings + "/nResearch ~ " + cells);

        assertThat(pool.gpuHours()).isEqualByComparingTo(gpuHours);
        assertThat(pool.requirement()).isEqualTo(new Requirement.Pool(pool.gpuHours(), fewest, most, standing));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            16 -> 64                         | -                                       | 16 02-01=32 03-01=64 | true
            2 → 8 nodes                      | launch Feb 15                           | 16 02-15=64          | true
            16 -> 64                         | launch Feb 15, ramps to 64 by mid March | 16 02-15=32 03-15=64 | true
            16 -> 64                         | 24 in Feb, 64 from 8 March; 70B model   | 16 02-01=24 03-08=64 | true
            16                               | grows to 64 GPUs by end of Feb          | 16 02-01=32 02-28=64 | true
            16 -> 48 (Feb 15) -> 64 (Mar 15) | -                                       | 16 02-15=48 03-15=64 | false
            64, then 8 from 1 March          | -                                       | 64 03-01=8           | false
            16 until Feb 15, then 64         | -                                       | 16 02-15=64          | false
            start at 8, ramp to 32 by March  | -                                       | 8 02-01=16 03-01=32  | true
            16 now, 64 after launch          | launch Feb 20                           | 16 02-20=64          | true
            0 -> 32 -> 64                    | -                                       | 32 03-01=64          | true
            """)
    void aRampsStepsAreReadOrElseProposed(String gpus, String notes, String steps, boolean proposed) {
        String text = "Name ~ GPUs ~ Duration ~ Notes/nChat API ~ " + gpus + " ~ ongoing ~ " + notes;

        Workload service = only(text);

        assertThat(steps(service)).isEqualTo(steps);
        assertThat(service.kind()).isEqualTo(WorkKind.SERVING);
        assertThat(read(text, EMPTY).read().get(0).details().contains("proposed"))
                .isEqualTo(proposed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Jan ~ Feb ~ Mar ~ Q1            | 64 ~ 256 ~ 128 ~ 448 | 64 02-01=256 03-01=128 | 2027-01-01 | 2027-03-31
            Jan 27 ~ Feb 27 ~ Mar 27        | - ~ 8 ~ 0            | 8                      | 2027-02-01 | 2027-02-28
            1/1/2027 ~ 2/1/2027 ~ 3/1/2027  | 8 ~ 0 ~ 2 nodes      | 8 02-01=0 03-01=16     | 2027-01-01 | 2027-03-31
            4-Jan ~ 11-Jan                  | 8 ~ 16               | 8 01-11=16             | 2027-01-04 | 2027-01-17
            Dec ~ Jan                       | 8 ~ 16               | 8 01-01=16             | 2026-12-01 | 2027-01-31
            Start ~ Jan ~ Feb ~ Mar         | Feb 8 ~ 4 ~ 8 ~ 16   | 8 03-01=16             | 2027-02-08 | 2027-03-31
            GPUs ~ Month 1 ~ Month 2        | 8 ~ - ~ x            | 8                      | 2027-02-01 | 2027-02-28
            Q1 ~ Q2 ~ Q3 ~ Q4               | 8 ~ 8 ~ 8 ~ 16       | 8 10-01=16             | 2027-01-01 | 2027-12-31
            """)
    void monthsAcrossTheColumnsAreAService(String headings, String cells, String steps, String start, String end) {
        Workload service = only("Project ~ " + headings + "/nPretrain ~ " + cells);

        assertThat(steps(service)).isEqualTo(steps);
        assertThat(List.of(service.earliestStart().iso(), service.deadline().iso()))
                .containsExactly(start, end);
        assertThat(service.kind()).isEqualTo(WorkKind.DEVELOPMENT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            daily                | every day
            every morning        | every day
            8 h a day            | every day
            nightly              | every night
            every night          | every night
            nightly, done by 8am | every night
            """)
    void onlyWhatRunsAtNightIsCalledNightly(String frequency, String words) {
        Workload series =
                only("Name ~ GPUs ~ Duration/nJob ~ 8 ~ " + (frequency.startsWith("8") ? "" : "4 h, ") + frequency);

        assertThat(series.repeats().frequencyText()).isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource({"4,daily active users", "20,weekends only", "72,can only run on weekends", "48,runs weekends"})
    void aFrequencyOfSomethingElseIsOnlyRemarkedOn(int hours, String notes) {
        String text = "Name ~ GPUs ~ Hours ~ Notes/nJob ~ 8 ~ " + hours + " ~ " + notes;

        assertThat(only(text).repeats()).isNull();
        assertThat(read(text, EMPTY).read().get(0).details().contains("taken to run once"))
                .isEqualTo(hours != 48);
    }

    @ParameterizedTest
    @CsvSource({
        "+8 every month,true",
        "doubles in March,true",
        "32 from Feb 15,true",
        "16 from Feb 15,false",
        "for the launch on Feb 15,false"
    })
    void growthThatOnlyTheNotesHintAtIsRemarkedOn(String notes, boolean remarked) {
        String text = "Name ~ GPUs ~ Duration ~ Notes/nChat ~ 16 ~ ongoing ~ " + notes;

        assertThat(steps(only(text))).isEqualTo("16");
        assertThat(read(text, EMPTY).read().get(0).details().contains("at 16 GPUs throughout"))
                .isEqualTo(remarked);
    }

    @ParameterizedTest
    @CsvSource({"8-64 ~ 6k GPU-hours", "8 ~ 4 h nightly"})
    void aPoolOrASeriesKeepsTheMonthsForWhichItLasts(String cells) {
        String text = "Name ~ GPUs ~ Duration/nWork ~ " + cells;
        Plan plan = read(text, EMPTY).result().withEachWorkload(work -> work.withLastsMonths(12));

        assertThat(read(text, EMPTY.with(plan)).result().workloads()).isEqualTo(plan.workloads());
    }

    @Test
    void aWorkbookHoldsItsMonthsAndTimesAsNumbers(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("plan.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook workbook = new Workbook(out, "Test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Q1");
            List<String> cells =
                    List.of("Name", "GPUs", "Hours", "Frequency", "Evals", "8xH100", "4", "", "Chat", "", "", "");
            IntStream.range(0, cells.size()).forEach(cell -> sheet.value(cell / 4, cell % 4, cells.get(cell)));
            sheet.value(1, 3, 2.5 / 24);
            sheet.style(1, 3).format("h:mm").set();
            for (int month = 1; month <= 2; month++) {
                sheet.value(0, 3 + month, LocalDate.of(2027, month, 1));
                sheet.style(0, 3 + month).format("mmm-yy").set();
                sheet.value(2, 3 + month, 8 * month);
            }
        }
        Import.Requests requests = (Import.Requests) Import.ofFiles(List.of(file), EMPTY);
        Preview preview =
                requests.with(requests.sheet().withAccelerator("H100")).preview(EMPTY);

        assertThat(preview.skipped()).isEmpty();
        assertThat(preview.result().workloads().get(0).repeats().at()).isEqualTo("02:30");
        assertThat(steps(preview.result().workloads().get(1))).isEqualTo("8 02-01=16");
    }

    @Test
    void servingOnARangeHasAFloorAndAPeak() {
        Workload serving = only("Name ~ GPUs ~ Duration/nSearch API ~ 8-32 ~ ongoing");

        assertThat(serving.gpus()).isEqualTo(32);
        assertThat(serving.shape()).isEqualTo(DailyShape.daytime(8));
    }

    @ParameterizedTest
    @CsvSource({
        "spot ok,true",
        "urgent; preemptible is fine,true",
        "no spot,false",
        "spot is not ok,false",
        "spot ok?,false"
    })
    void notesMayAllowSpot(String notes, boolean allowed) {
        Workload job = only("Name ~ GPUs ~ Hours ~ Notes/nJob ~ 8 ~ 4 ~ " + notes);

        assertThat(job.assurance() == Assurance.ANY).isEqualTo(allowed);
        assertThat(job.checkpoints()).isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GPUs ~ Hours ~ Frequency        | 8 ~ 4 ~ biweekly          | Frequency | twice a week or every 2 weeks
            GPUs ~ Hours ~ Frequency        | 8 ~ 1 ~ every 6 hours     | Frequency | more than once a day
            GPUs ~ Hours ~ Frequency        | 8 ~ 4 ~ 3x/week           | Frequency | on which days
            GPUs ~ Hours ~ Frequency        | 8 ~ 4 ~ nightly 2am PT    | Frequency | the plan's time zone
            GPUs ~ Hours ~ Frequency        | 8 ~ 4 ~ on every commit   | Frequency | Expected a frequency
            GPUs ~ Hours ~ Frequency        | 8 ~ 8 ~ 02:00-06:00       | Frequency | must end within 4 h
            GPUs ~ Hours ~ Recurring        | 8 ~ 4 ~ yes               | Recurring | how often
            GPUs ~ Hours ~ Frequency        | 8 ~ 360 ~ nightly         | Hours     | the length of one run
            GPUs ~ Hours ~ Frequency        | 8 ~ ongoing ~ nightly     | Hours     | no length for one run
            GPUs ~ Hours ~ Frequency        | 8-16 ~ 4 ~ nightly        | Frequency | one number of GPUs
            GPUs ~ GPU-hours ~ Frequency    | 8 ~ 32 ~ nightly          | GPU-hours | for each run or for all
            GPUs ~ Hours ~ Frequency ~ Runs | 8 ~ 4 ~ weekly ~ 3        | Runs      | 13 times
            GPUs ~ Hours ~ Runs             | 8 ~ 4 ~ 5-10              | Runs      | a number of runs
            GPUs ~ Hours                    | 8 ~ 8 x 3h                | Hours     | its GPUs or its runs
            GPUs ~ GPU-hours                | 128-16 ~ 6k               | GPUs      | the smaller number first
            GPUs ~ Days                     | 64 -> 128 ~ 21            | GPUs      | a ramp or a changed request
            GPUs ~ Ramp                     | 8 ~ 16 from Mar 1; 32 from Feb 1 | Ramp | after the one before it
            Jan ~ Feb                       | 64 ~ 20000                | Feb       | GPUs or GPU-hours
            Jan ~ Feb                       | $900 ~ $900               | Jan       | may not count GPUs
            Jan ~ Feb                       | NaN ~ 8                   | Jan       | a number of GPUs
            Jan ~ Mar                       | 8 ~ 8                     | Jan       | does not follow on
            GPUs ~ Jan ~ Feb                | 8 ~ 100 ~ 200             | GPUs      | up to 200
            """)
    void whatCannotBeStatedOrHasTwoMeaningsIsNamed(String headings, String cells, String column, String cause) {
        assertThat(read("Name ~ " + headings + "/nJob ~ " + cells, EMPTY).skipped())
                .singleElement()
                .satisfies(skipped -> {
                    assertThat(skipped.reason()).contains(cause);
                    assertThat(skipped.place()).isEqualTo("row 2, column " + column);
                });
    }
}
