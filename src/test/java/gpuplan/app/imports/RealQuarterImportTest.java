package gpuplan.app.imports;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.RandomPlans;
import gpuplan.app.exports.ExportFormat;
import gpuplan.app.exports.ExportOptions;
import gpuplan.app.exports.FirstExport;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.formats.Preview;
import gpuplan.formats.TextFiles;
import gpuplan.formats.csv.CsvStyle;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Assurance;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A quarter's requests of every kind: read, corrected, read again, and exported. */
class RealQuarterImportTest {
    private static final PlanningInputs EMPTY = new PlanningInputs(Fixtures.plan(), CATALOG, NOW);
    private static final String QUARTER = TextFiles.read(Fixtures.RESOURCES.resolve("cases/inputs/real-quarter.tsv"));
    private static final int CHAT_ROW = 10;
    private static final int DATA_GEN_ROW = 12;

    private static RequestSheet sheet(String text) {
        return ((Import.Requests) Import.ofText("sheet", text, EMPTY)).sheet();
    }

    private static Preview read(String text, PlanningInputs into) {
        return new RequestImport(sheet(text), into).preview("");
    }

    @Test
    void allFourteenRequestsAreReadAsTheyWereMeant() {
        Preview preview = read(QUARTER, EMPTY);

        assertThat(preview.tally()).isEqualTo("14 added");
        assertThat(preview.read().subList(4, 11))
                .extracting(entry -> entry.details().replaceFirst(" · \\d+ \\w+ 2027 to .*", ""))
                .containsExactly(
                        "40,000 GPU-hours on 16 to 128 × H100",
                        "6,000 GPU-hours on 8 to 32 × A100-80GB or H100",
                        "8 × H100 for 4 h, every night from 02:00 · 90 runs, 2,880 GPU-hours",
                        "16 × A100-80GB for 12 h, every Monday, within 24 h · 13 runs, 2,496 GPU-hours",
                        // 24 h × (16 × 45 days + 32 × 28 + 64 × 17).
                        "16 × H100, then 32 from 15 Feb 2027 and 64 from 15 Mar 2027 · 64,896 GPU-hours",
                        "32 × H100 · 69,120 GPU-hours",
                        "48 × L40S for 216 h · 10,368 GPU-hours");
        assertThat(preview.result().workloads().subList(3, 11))
                .extracting(workload -> workload.kind().id(), workload -> workload.assurance() == Assurance.ANY)
                .containsExactly(
                        tuple("fine-tuning", false),
                        tuple("batch", false),
                        tuple("batch", true),
                        tuple("batch", false),
                        tuple("training", false),
                        tuple("serving", false),
                        tuple("development", false),
                        tuple("batch", true));
        assertThat(preview.note()).contains("10,752 on B200, 10,368 on L40S and 8,496 on A100-80GB");
        assertThat(read(QUARTER, EMPTY.with(preview.result())).tally()).isEqualTo("14 unchanged");
    }

    @Test
    void correctedProposalsOutliveTheNextImport() {
        RequestSheet corrected = sheet(QUARTER)
                .withAnswer(CHAT_ROW, RequestField.RAMP, "15 Feb 2027: 48; 64 from Mar 1")
                .withAnswer(DATA_GEN_ROW, RequestField.SPOT, "no")
                .withAnswer(DATA_GEN_ROW, RequestField.KIND, "training");
        Plan plan = new RequestImport(corrected, EMPTY).preview("").result();

        assertThat(plan.workload("chat-api-serving").orElseThrow().ramp())
                .extracting(step -> step.from().iso(), RampStep::gpus)
                .containsExactly(tuple("2027-02-15", 48), tuple("2027-03-01", 64));
        assertThat(plan.workload("synthetic-data-gen").orElseThrow())
                .extracting(Workload::kind, Workload::assurance, Workload::checkpoints)
                .containsExactly(WorkKind.TRAINING, Assurance.UNINTERRUPTED, false);
        assertThat(read(QUARTER, EMPTY.with(plan)).tally()).isEqualTo("14 unchanged");
        assertThat(read(QUARTER.replace("by mid March", "by March 22"), EMPTY.with(plan))
                        .tally())
                .isEqualTo("1 updated, 13 unchanged");
    }

    @Test
    void aSheetWithOtherColumnsLeavesEveryKindAsItIs() {
        Plan plan = read(QUARTER, EMPTY).result();
        String priorities = plan.workloads().stream()
                .map(workload -> workload.title() + "," + workload.priority().id())
                .collect(Collectors.joining("\n", "Name,Priority\n", ""));

        assertThat(read(priorities, EMPTY.with(plan)).tally()).isEqualTo("14 unchanged");
    }

    @Test
    void aRampThatMayReplaceThePlansOwnStepsSaysSo() {
        Plan plan = Fixtures.plan(workloads(serving("base", 16, "'name':'Chat API base','team':'Product'")));

        assertThat(read(QUARTER, EMPTY.with(plan)).read().get(8).details()).contains("also has \"Chat API base\"");
    }

    /** Each workload has run on 8 GPUs since New Year, and the sheet comes in on 10 February. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'hours':1800                                 | 8-64,,40000,
            'hours':1800                                 | 8,4 h,,nightly
            'hours':4,'repeats':{'rule':'FREQ=DAILY'}    | 16,6 h,,nightly at 14:00
            'hours':4,'repeats':{'rule':'FREQ=DAILY'}    | 8,100 h,,once
            'hours':4,'repeats':{'rule':'FREQ=DAILY'}    | 8-64,,4000,
            'kind':'serving'                             | 16 -> 64,ongoing,,
            'kind':'serving'                             | 16 -> 64 from Jan 15,ongoing,,
            'kind':'serving'                             | 4-16,ongoing,,
            """, quoteCharacter = '"')
    void aRowChangesAWorkloadsKindFromNowOnAndOnlyOnce(String was, String cells) {
        Plan plan = Fixtures.plan(workloads(
                "{'id':'w','accelerator':'H100','gpus':8," + was + "," + runs(run(ON_DEMAND, "01-01T00:00")) + "}"));
        PlanningInputs february = new PlanningInputs(plan, CATALOG, Fixtures.at("02-10T12:00"));
        String text = "Id,Start,GPUs,Duration,GPU-hours,Frequency\nw,Jan 1," + cells;

        Preview first = read(text, february);

        assertThat(first.tally()).as("%s", first.skipped()).isEqualTo("1 updated");
        assertThat(gpuHoursRun(february.with(first.result()))).isEqualByComparingTo(gpuHoursRun(february));
        assertThat(read(text, february.with(first.result())).result().workloads())
                .isEqualTo(first.result().workloads());
    }

    private static BigDecimal gpuHoursRun(PlanningInputs inputs) {
        Window past = Window.between(Instant.EPOCH, inputs.now());
        return new Schedule(inputs)
                .runs()
                .flatMap(run -> run.demand().stream())
                .map(step ->
                        Hours.of(step.window().intersect(past).length()).multiply(BigDecimal.valueOf(step.count())))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    @ParameterizedTest
    @EnumSource(CsvStyle.class)
    void theExportReadsBackWithEveryKind(CsvStyle style) {
        Plan quarter = read(QUARTER, EMPTY).result();
        assertThat(read(exported(quarter, style), EMPTY).result().workloads())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("notes")
                .isEqualTo(quarter.workloads());
        for (int seed = 0; seed < 12; seed++) {
            Plan plan = new RandomPlans(seed).withEveryKind();
            Preview again = read(exported(plan, style), EMPTY.with(plan));
            assertThat(again.skipped()).as("seed %d", seed).isEmpty();
            assertThat(again.result().workloads()).as("seed %d", seed).isEqualTo(plan.workloads());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FREQ=DAILY                                | 02:00 | 6.125 | every day at 02:00, within 6.125 h
            FREQ=WEEKLY;BYDAY=MO,TH                   | 00:00 |       | every Monday and Thursday at 00:00, until the next
            FREQ=DAILY;INTERVAL=3;COUNT=10            | 23:30 |       | every 3 days, 10 times at 23:30
            FREQ=MONTHLY;BYDAY=MO,TU;BYSETPOS=-1      | 09:00 | 48    | FREQ=MONTHLY;BYDAY=MO,TU;BYSETPOS=-1 at 09:00, within 48 h
            FREQ=DAILY;UNTIL=20270301T000000Z         | 00:00 |       | FREQ=DAILY;UNTIL=20270301T000000Z at 00:00
            """)
    void anyRuleIsExportedAsTextThatReadsBack(String rule, LocalTime at, BigDecimal within, String text) {
        Recurrence repeats = new Recurrence(rule, at, within);
        Plan plan = Fixtures.plan(workloads(h100s("w", 8, 4))).withEachWorkload(job -> job.withRepeats(repeats));
        String csv = exported(plan, CsvStyle.COMMA);

        assertThat(Fixtures.csv(csv).get(0)).containsEntry("Frequency", text);
        assertThat(read(csv, EMPTY).result().workloads().get(0).repeats()).isEqualTo(repeats);
    }

    private static String exported(Plan plan, CsvStyle style) {
        return TextFiles.decode(
                FirstExport.of(ExportFormat.WORKLOADS, Fixtures.evaluate(plan), ExportOptions.USUAL.in(style)));
    }
}
