package gpuplan.ui.editors;

import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.app.edits.AddItem;
import gpuplan.app.edits.ConvertDemand;
import gpuplan.app.edits.DemandType;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.RepeatRule;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Moment;
import gpuplan.ui.forms.Step;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemandFieldsTest {
    private static DemandSummary summary(String workload) {
        Schedule schedule = evaluate(workloads(workload)).schedule();
        return new DemandSummary(schedule, schedule.plan().workloads().get(0));
    }

    private static String pool(int gpuHours, String more) {
        return "{'id':'w','accelerator':'H100','gpuHours':" + gpuHours + ",'minGpus':16,'gpus':128" + more + "}";
    }

    @Test
    void eachTypeIsSummedUpInItsOwnWords() {
        assertThat(Stream.of(
                        h100s("w", 64, 240),
                        pool(40_000, ""),
                        h100s("w", 8, 4, "'repeats':{'rule':'FREQ=DAILY'}"),
                        serving("w", 16, "'ramp':[{'from':'2027-03-01','gpus':64}]")))
                .map(workload -> summary(workload).line())
                .containsExactly(
                        "15,360 GPU-hours in 10 days",
                        "40,000 GPU-hours on 16 to 128 GPUs",
                        "90 runs, 2,880 GPU-hours",
                        // 16 × 1,416 h and 64 × 744 h.
                        "70,272 GPU-hours on 16 to 64 GPUs");
    }

    @Test
    void aTableCellEditsEveryCountThatItShows() {
        Workload pool = summary(pool(40_000, "")).workload();
        Workload ramp = summary(serving("w", 16, "'ramp':[{'from':'2027-03-01','gpus':64}]"))
                .workload();

        assertThat(Stream.of("8 to 1,024", "32-64", "64"))
                .map(typed -> DemandSummary.widths(TypedWidths.into(pool, typed)))
                .containsExactly("8 to 1,024", "32 to 64", "16 to 64");
        assertThat(Stream.of("8 → 32", "8->0", "24"))
                .map(typed -> DemandSummary.widths(TypedWidths.into(ramp, typed)))
                .containsExactly("8 → 32", "8 → 0", "24 → 64");
        assertThatThrownBy(() -> TypedWidths.into(pool, "64 to 8")).hasMessageContaining("cannot be above its most");
        assertThatThrownBy(() -> TypedWidths.into(ramp, "8 → 16 → 32")).hasMessageContaining("under Steps");
        assertThatThrownBy(() -> TypedWidths.into(summary(h100s("w", 8, 4)).workload(), "8-16"))
                .hasMessageContaining("Only a pool");
    }

    @Test
    void demandThatCannotBeMetSaysWhy() {
        assertThat(Stream.of(
                        pool(300_000, ""),
                        pool(1000, ",'standing':true"),
                        h100s("w", 8, 30, "'repeats':{'rule':'FREQ=DAILY'}"),
                        pool(40_000, "")))
                .map(workload -> summary(workload).caution())
                .containsExactly(
                        "Between its dates, 128 GPUs can do only 276,480 GPU-hours.",
                        "Its standing floor alone comes to 34,560 GPU-hours.",
                        "Each run takes 30 h, and must end within 24 h.",
                        "");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "FREQ=DAILY | Nightly or daily",
                "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR | Weekdays",
                "FREQ=WEEKLY | Weekly",
                "FREQ=DAILY;INTERVAL=3 | Every few days",
                "FREQ=DAILY;COUNT=10 | Every day, 10 times",
                "FREQ=WEEKLY;INTERVAL=2;BYDAY=MO | Every 2 weeks on Monday"
            })
    void aRuleThatTheFormCannotMakeIsNamedInWords(String rule, String name) {
        assertThat(Frequency.nameOf(RepeatRule.parse(rule))).isEqualTo(name);
    }

    @Test
    void stepsAreSortedAndOneThatStaysOnItsDayKeepsItsTime() {
        DemandSummary service = summary(serving("w", 16, "'ramp':[{'from':'2027-02-15T09:30:00Z','gpus':32}]"));
        RampField field = new RampField(service.schedule()::inputs);
        Step february = new Step("15 Feb 2027", "40");

        assertThat(field.withSteps(service.workload(), List.of(february, new Step("20 Jan", "24")))
                        .ramp())
                .containsExactly(
                        new RampStep(Moment.of(LocalDate.of(2027, 1, 20)), 24),
                        new RampStep(Moment.of(at("02-15T09:30")), 40));
        assertThat(field.next(service.workload())).isEqualTo(new Step("1 Mar 2027", "64"));
        assertThatThrownBy(() ->
                        field.withSteps(service.workload(), List.of(new Step("1 Mar", "8"), new Step("1 Mar", "9"))))
                .hasMessageContaining("two steps on 1 Mar 2027");
    }

    @Test
    void aTableCellKeepsThePeakInView() {
        Workload ramp = summary(
                        serving(
                                "w",
                                16,
                                "'ramp':[{'from':'2027-02-01','gpus':32},{'from':'2027-02-15','gpus':48},{'from':'2027-03-01','gpus':64}]"))
                .workload();

        assertThat(Stream.of("16", "16 > 96 > 48 > 32", "512 > 600 > 700 > 1024"))
                .map(typed -> DemandSummary.briefWidths(TypedWidths.into(ramp, typed)))
                .containsExactly("16 → … → 64", "up to 96", "up to 1,024");
        assertThat(DemandSummary.briefWidths(summary(pool(40_000, "")).workload()))
                .isEqualTo("16 to 128");
    }

    @Test
    void aNewWorkloadMissesOnlyWhatTheUserTyped() {
        PlanningInputs inputs = evaluate().inputs();
        Workload blank = AddItem.blankWorkload(inputs);
        ConvertDemand typed = new ConvertDemand(inputs, blank.withHours(BigDecimal.TEN));
        Workload service = typed.to(DemandType.SERVICE);

        assertThat(new ConvertDemand(inputs, blank).lostBy(service, blank)).isEmpty();
        assertThat(typed.lostBy(service, blank)).isEqualTo("It no longer has its length of 10 h.");
    }
}
