package gpuplan.app.imports;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a sheet's rows mean beside each other and beside the plan, whose period is the first quarter of 2027. */
class SheetRowsTest {
    private static final PlanningInputs EMPTY = new PlanningInputs(Fixtures.plan(), CATALOG, NOW);

    private static Preview read(String text) {
        return read(text, EMPTY.plan());
    }

    private static Preview read(String text, Plan into) {
        return new RequestImport(((Import.Requests) Import.ofText("sheet", text, EMPTY)).sheet(), EMPTY.with(into))
                .preview("");
    }

    @Test
    void aNewOwnerTakesOverTheJobUnlessTheOldOneStillHasIt() {
        String headings = "Name,Owner,GPUs,Hours\n";
        Plan plan = read(headings + "Train,Ann,8xH100,5").result();
        assertThat(read(headings + "Train,Zed,8xH100,5", plan).result().workloads())
                .extracting(Workload::team)
                .containsExactly("Zed");
        Preview both = read(headings + "Train,Zed,8xH100,5\nTrain,Ann,8xH100,5", plan);
        assertThat(both.result().workloads()).extracting(Workload::team).containsExactly("Ann", "Zed");
        assertThat(both.read().get(0).details()).contains("already has", "Ann");
    }

    @Test
    void aRepeatedRowIsMarked() {
        Preview preview = read("Name,Team,GPUs,Hours\nASR,Speech,8xH100,5\nASR,Vision,8xH100,5\nasr,Speech,8xH100,6");
        assertThat(preview.read().get(1).details()).doesNotContain("same name");
        assertThat(preview.read().get(2).details()).contains("same name and team as row 2");
    }

    @ParameterizedTest
    @CsvSource({
        "5 = highest,5,4,1",
        "1 = highest,1,2,5",
        "1=low 5=high,5,4,3",
        "1 is lowest,4,3,1",
        "5 = lowest,1,2,5",
        "higher = more urgent,3,2,1"
    })
    void priorityFollowsItsHeading(String scale, int must, int should, int could) {
        assertThat(read("Name,GPUs,Hours,Priority (%s)\nA,8xH100,1,%d\nB,8xH100,1,%d\nC,8xH100,1,%d"
                                .formatted(scale, must, should, could))
                        .result()
                        .workloads())
                .extracting(Workload::priority)
                .containsExactly(Priority.MUST, Priority.SHOULD, Priority.COULD);
    }

    @ParameterizedTest
    @CsvSource({
        "retrain twice a week,on which days",
        "runs hourly,more than once a day",
        "CANCELLED - do not book,Its notes say",
        "Please don't book yet,Its notes say"
    })
    void notesMayHoldARowBack(String notes, String reason) {
        Preview preview = read("Name,GPUs,Hours,Notes\nTrain,8xH100,6," + notes);
        assertThat(preview.read()).isEmpty();
        assertThat(preview.skipped().get(0).reason()).contains(reason);
    }

    @ParameterizedTest
    @CsvSource({
        "checkpoint once a day",
        "total for 12 runs",
        "do not book before March",
        "Done: data prep",
        "replaces the cancelled run"
    })
    void otherNotesDoNot(String notes) {
        assertThat(read("Name,GPUs,Hours,Notes\nTrain,8xH100,6," + notes).tally())
                .isEqualTo("1 added");
    }

    @Test
    void examplesAndSectionsNotToBookAreLeftOutAndATotalIsPassedOver() {
        Preview preview = read("""
    Team,Project,GPU type,GPUs,Days
    Search,Example: my job,H100,8,1
    Vision,Sample efficiency,H100,64,10
    All teams,,H100,72,11
    Next quarter (Q2) - do not book,,,,
    NLP,Big LM,H100,512,30
    """);
        assertThat(preview.tally()).isEqualTo("1 added, 2 skipped");
        assertThat(preview.skipped()).noneMatch(Preview.Skipped::fault);
        assertThat(preview.skipped().toString()).contains("my job", "Big LM");
    }

    @Test
    void aBareDurationAmongDaysWaitsForItsUnit() {
        Preview preview = read("Name,GPUs,Duration\nA,8xH100,2d\nB,8xH100,1 week\nC,8xH100,10");
        assertThat(preview.tally()).isEqualTo("2 added, 1 skipped");
        assertThat(preview.skipped().get(0).reason()).contains("has no unit");
        assertThat(read("Name,GPUs,Duration\nA,8xH100,2 h\nB,8xH100,5 h\nC,8xH100,10")
                        .tally())
                .isEqualTo("3 added");
    }

    @Test
    void afterMayGiveTheNumberOfARow() {
        Preview preview = read(
                "#,Name,GPUs,Hours,After\n1,A,8xH100,1,\n2,B,8xH100,1,1\n3,C,8xH100,1,#1; 2\n4,D,8xH100,TBD,\n5,E,8xH100,1,4");
        List<Workload> all = preview.result().workloads();
        assertThat(all)
                .extracting(Workload::after)
                .containsExactly(
                        List.of(),
                        List.of(all.get(0).id()),
                        List.of(all.get(0).id(), all.get(1).id()));
        assertThat(preview.note()).doesNotContain("#");
    }

    @ParameterizedTest
    @CsvSource({"10 business days,240", "1 1/2 days,36", "2½ weeks,420", "half a day,12"})
    void lengthsAreReadAsTheyAreSaid(String cell, String hours) {
        assertThat(read("Name,GPUs,Duration\nA,8xH100," + cell)
                        .result()
                        .workloads()
                        .get(0)
                        .hours())
                .isEqualByComparingTo(hours);
    }

    @ParameterizedTest
    @CsvSource({"week of Feb 8", "2027-02-14 5pm PT", "14 Feb 2027 17:00 PST", "2027-02-14 5pm"})
    void deadlinesAreReadAsTheyAreSaid(String cell) {
        Plan plan = read("Name,GPUs,Hours,Due\nA,8xH100,1," + cell).result();
        assertThat(plan.workloads().get(0).deadline().date(plan.timeZone())).isEqualTo("2027-02-14");
    }

    @Test
    void datesInTheWrongOrderAreBothNamedButAGuessedYearLosesNoRow() {
        Preview preview = read("Name,GPUs,Hours,Start,Due\nA,8xH100,1,2027-03-01,2027-02-14\nB,8xH100,1,,Sept 30");
        assertThat(preview.skipped().get(0).reason()).contains("14 Feb 2027", "1 Mar 2027");
        assertThat(preview.result().workloads().get(0).deadline()).isNull();
        assertThat(preview.result().workloads().get(0).notes()).contains("Sept 30");
    }

    @Test
    void anAmbiguousDayInAWeekGetsTheSameMessageAsInAnyTable() {
        Preview preview = read("Name,GPUs,Hours,Due\nA,8xH100,1,week of 02/03/2027");

        assertThat(preview.result().workloads().get(0).deadline()).isNull();
        assertThat(preview.read().get(0).details())
                .contains("In \"02/03/2027\", either number could be the month. Write it like 1 Feb 2027");
    }

    @Test
    void messagesQuoteTheCellAsItWasTyped() {
        Preview preview = read("Name,GPUs,Duration,Start\nA,8xH100,a few days,\nB,8xH100,1 h,after the launch");
        assertThat(preview.skipped().get(0).reason()).contains("a few days");
        assertThat(preview.read().get(0).details()).contains("after the launch");
    }
}
