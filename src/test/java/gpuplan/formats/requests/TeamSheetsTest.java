package gpuplan.formats.requests;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.NOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.app.imports.Import;
import gpuplan.app.imports.RequestImport;
import gpuplan.app.imports.SheetRow;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Assurance;
import gpuplan.model.time.Moment;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sheets as teams keep them. In the tables of cases, "/n" starts a new row. The plan's period is the first quarter of 2027. */
class TeamSheetsTest {
    private static final PlanningInputs EMPTY = new PlanningInputs(Fixtures.plan(), CATALOG, NOW);

    private static RequestSheet sheet(String text) {
        return ((Import.Requests) Import.ofText("sheet", text.replace("/n", "\n"), EMPTY)).sheet();
    }

    private static Preview read(String text) {
        return read(text, EMPTY.plan());
    }

    private static Preview read(String text, Plan into) {
        return new RequestImport(sheet(text), EMPTY.with(into)).preview("");
    }

    private static Workload only(String text) {
        Preview preview = read(text);
        assertThat(preview.result().workloads()).as("%s", preview.skipped()).hasSize(1);
        assertThat(preview.tally()).isEqualTo("1 added");
        return preview.result().workloads().get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Name,GPUs,Min hours,Max hours              | Train,64xH100,48,72    | 48  | 72
            Name,GPUs,Hours (min),Worst case           | Train,64xH100,48,72    | 48  | 72
            Name,GPUs,Min duration,Worst case          | Train,64xH100,48,72    | 48  | 72
            Name,GPUs,GPU-hours,Worst case             | Train,64xH100,6400,8000 | 100 | 125
            Name,GPUs,Runtime (seconds),Worst case (h) | Train,64xH100,7200,3   | 2   | 3
            Name,GPUs,Duration (HH:MM),Worst case      | Train,64xH100,2,3      | 2   | 3
            Name,GPUs,Hours,GPU-hours,Worst case       | Train,64xH100,2,TBD,3  | 2   | 3
            """)
    void aHeadingSaysWhatItsNumbersCount(String headings, String row, String hours, String worstCase) {
        Workload workload = only(headings + "/n" + row);

        assertThat(workload.hours()).isEqualByComparingTo(hours);
        assertThat(workload.worstCaseHours()).isEqualByComparingTo(worstCase);
    }

    @Test
    void thousandsWithNoUnitWaitAmongDaysLikeAnyBareNumber() {
        assertThat(read("Name,GPUs,Duration/nA,8xH100,2 days/nB,8xH100,3 days/nC,8xH100,1.5k")
                        .skipped())
                .singleElement()
                .satisfies(row -> assertThat(row.reason()).contains("has no unit"));
    }

    @Test
    void aUnitThatIsNoFixedTimeIsAskedFor() {
        assertThat(read("Name,GPUs,Duration (sprints)/nTrain,8xH100,2").skipped())
                .anyMatch(row -> row.reason().contains("not a fixed time"));
    }

    @ParameterizedTest
    @CsvSource({
        "Feb-14,Feb-27,2027-02-14,2027-02-27",
        "Jan-26,Feb-28,2027-01-26,2027-02-28",
        "Jan-27,Feb-27,2027-01-01,2027-02-28"
    })
    void aMonthAndTwoDigitsIsADayUnlessEveryOneIsTheNearestYear(String start, String due, String first, String last) {
        Workload workload = only("Name,GPUs,Hours,Start,Due/nTrain,8xH100,5," + start + "," + due);

        assertThat(List.of(workload.earliestStart().iso(), workload.deadline().iso()))
                .containsExactly(first, last);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"A100/40GB", "\"A100, 40GB\""})
    void aMemorySizeIsNoSecondChoice(String cell) {
        assertThat(only("Name,GPU type,GPUs,Hours/nTrain," + cell + ",8,5").accelerator())
                .isEqualTo("A100-40GB");
    }

    /** Each is 32 H100s for 14 days: 336 hours, 10,752 GPU-hours, 448 GPU-days or 1,344 node-hours. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Phase,GPUs,Hours                                    | Train,32× H100,336.0h
            Model Name,Training Time (GPU hours),GPUs,Hardware  | Train,10752,32,H100-80GB
            Thing,Type,Count,Est. duration in days              | Train,H100,32,14
            Name,GPU type,GPUs,Duration                         | ,,(nodes),(days)/nTrain,H100,4,14
            Name,GPU type,GPUs,Duration                         | text,model,count,weeks/nTrain,H100,32,2
            Name,GPU type,GPUs,Duration,Unit                    | Train,H100,32,2,weeks
            Name,GPU type,Qty,Unit,Duration,Unit                | Train,H100,4,nodes,14,days
            Name,Unit,GPU type,GPUs,Duration                    | Train,days,H100,32,14
            Name,GPU type,Quantity (nodes),Runtime [wks]        | Train,H100,4,2
            Name,GPU type,Nodes,GPUs per node,Days              | Train,H100,8,4,14
            Name,GPU type,Nodes,GPUs,Days                       | Train,H100,4,32,14
            Name,GPU type,GPUs,GPU-hours (thousands)            | Train,H100,32,10.7520
            Name,GPU type,GPUs,GPU-days                         | Train,H100,32,448
            Name,GPU type,Nodes,Node-hours                      | Train,H100,4,1344
            Name,GPU type,GPUs,Duration (min)                   | Train,H100,32,20160
            Name,H100s,Duration                                 | Train,32,~2 wks
            Name,GPUs (H100),Duration                           | Train,32,two weeks
            Name,GPUs,H100 hours                                | Train,32,10752
            Job,Hardware,Qty,Hours                              | Train,8xH100,4,336
            Job,Hardware,GPUs,Hours                             | Train,8xH100,32,336
            Job,Instance type,Count,Hours                       | Train,p5.48xlarge,4,336
            Job,GPUs,Hours                                      | Train,4x p5.48xlarge,336
            Job,GPUs,Hours                                      | Train,4x8 H100,336
            Job,GPUs,Hours                                      | Train,8xH100 x4,336
            Job,GPUs,Hours                                      | Train,H100 x 32,336
            Job,GPUs,Hours                                      | Train,4 nodes of 8xH100,336
            Job,GPUs,Hours                                      | Train,4 H100 nodes,336
            Job,GPU type,GPUs,Hours                             | Train,H100,4 nodes,13-24:00:00
            Job,GPU type,GPUs,Hours                             | Train,NVIDIA H100 (80GB),32 (4 nodes),2 weeks (est.)
            Job,GPU type,GPUs,Hours                             | Train,H100,~32?,448 GPU-days
            Job,GPUs,Duration                                   | Train,32xH100 (or H200),14-day
            Job,GPUs,Duration                                   | Train,32xH100,1 week + 7 days
            Job,GPUs,Duration                                   | Train,32xH100,335h60m
            Job,GPUs,Start,End                                  | Train,32xH100,Feb 1,Feb 14
            Job,GPUs,When                                       | Train,32xH100,Feb 1-14
            Job,GPUs,Dates                                      | Train,32xH100,25 Jan to 7 Feb
            Job,GPUs,Days,Frequency,Runs                        | Train,32xH100,14,one-off,1
            Jobs,GPUs,Days                                      | /nTeam,Vision/nTrain,32xH100,14
            Job,GPUs,Days                                       | Vision/nTrain,32xH100,14/nVision total,32,14/n,32,14
            Job,GPUs,Days                                       | Train,32xH100,14/n/nGPU type,Price/nH100,6.88
            """)
    void aCellMeansWhatAReaderTakesItToMean(String headings, String rows) {
        Workload workload = only(headings + "\n" + rows);
        assertThat(workload.title() + " " + workload.gpus() + " " + workload.accelerator())
                .isEqualTo("Train 32 H100");
        assertThat(workload.hours()).isEqualByComparingTo("336");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Name,GPUs,Duration,Start,End        | Train,8xH100,14,2027-02-01,2027-02-14 | has no unit
            Name,GPUs,Duration,Start,End        | Train,8xH100,2,2027-02-01,2027-02-14  | has no unit
            Name,GPUs,Hours,Start,End           | Train,8xH100,TBD,2027-02-01,2027-02-14| Expected a
            Name,GPUs,Hours,Start,End           | Train,8xH100,,2027-02-01,TBD          | gives no length
            Name,GPU type,Nodes,GPUs,Hours      | Train,H100,4,8,10                     | in each node
            Name,GPU type,GPUs,Hours            | Train,p5.48xlarge,2,10                | GPUs or machines
            Name,GPU type,GPUs,Hours            | Train,GB200,2 nodes,10                | no one size
            Name,GPUs,Duration,Unit             | Train,8xH100,3,sprints                | Expected a unit
            """)
    void whatWouldBeMisreadIsHeldBackWithItsReason(String headings, String row, String reason) {
        Preview preview = read(headings + "\n" + row);
        assertThat(preview.tally()).isEqualTo("Nothing read, 1 skipped");
        assertThat(preview.skipped().get(0).reason()).contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Deadline   | TBD
            Deadline   | 2027-02-30
            Deadline   | 14 Feb 2027 17:00 Oslo time
            Start date | after the launch
            Priority   | ask Sam
            Kind       | magic
            Cloud      | Moonbase
            Region     | atlantis-1
            Spot OK?   | maybe
            Depends on | data is ready
            Worst case | 2
            """)
    void aDoubtfulOptionalCellIsNamedAndKeptAndLosesNoRow(String heading, String cell) {
        String text = "Name,GPUs,Hours," + heading + "\nTrain,8xH100,10," + cell;
        Workload workload = only(text);
        assertThat(workload.notes()).endsWith(" in the sheet: " + cell);
        assertThat(workload.with(copy -> copy.notes(""))).isEqualTo(only("Name,GPUs,Hours\nTrain,8xH100,10"));
        assertThat(new RequestImport(sheet(text), EMPTY).rows().get(0).remarks())
                .extracting(RequestRow.Remark::column, RequestRow.Remark::refused)
                .containsExactly(tuple(3, false));
        assertThat(read(text, read(text).result()).tally()).isEqualTo("1 unchanged");
    }

    @ParameterizedTest
    @CsvSource({
        "Feb,March,2027-02-01,2027-03-31",
        "Jan-27,2027-02,2027-01-01,2027-02-28",
        "mid Feb,end of Q1,2027-02-15,2027-03-31",
        "W6,2027-W07,2027-02-08,2027-02-21",
        "Dec 28,by Feb 14,2026-12-28,2027-02-14",
        "Jan 27,EOQ,2027-01-27,2027-03-31"
    })
    void looseDatesGiveTheirFirstAndLastDays(String start, String target, LocalDate first, LocalDate last) {
        Workload workload = only("Name,GPUs,Hours,Start,Target date\nTrain,8xH100,10," + start + "," + target);
        assertThat(workload.earliestStart()).isEqualTo(Moment.of(first));
        assertThat(workload.deadline()).isEqualTo(Moment.of(last));
    }

    @ParameterizedTest
    @CsvSource({
        "2-3 weeks,336,504",
        "10 days to 2 weeks,240,336",
        "48–72,48,72",
        "about a week or 9 days,168,216",
        "4-8k GPU-hours,500,1000"
    })
    void aRangeIsThePlannedAndTheWorstCase(String cell, String planned, String worst) {
        Workload workload = only("Name,GPUs,Hours\nTrain,8xH100," + cell);
        assertThat(workload.hours()).isEqualByComparingTo(planned);
        assertThat(workload.worstCaseHours()).isEqualByComparingTo(worst);
    }

    @Test
    void otherColumnsAreReadOrKeptOrNamed() {
        String text =
                "Name,Team,Owner,GPUs,Hours,Status,Cloud,Region,Spot OK?,Dataset\nTrain,Vision,Sam,8x A100 or H100,10,Approved,Google Cloud,europe-west4-a,yes,C4";
        Workload workload = only(text);
        assertThat(workload.accelerator()).isEqualTo("A100-80GB");
        assertThat(workload.alsoRunsOn()).containsExactly("H100");
        assertThat(workload.clouds()).containsExactly(Fixtures.GCP);
        assertThat(workload.regions()).containsExactly("europe-west4");
        assertThat(workload.assurance()).isEqualTo(Assurance.ANY);
        assertThat(workload.notes()).isEqualTo("Owner: Sam\nStatus: Approved");
        assertThat(read(text).read().get(0).details()).contains("80 GB");
        assertThat(read(text).note()).contains("Dataset");
        assertThat(only("Name,GPUs,Hours,Region\nTrain,8xH100,10,EU only").regions())
                .contains("europe-west4")
                .doesNotContain("eu-west-2", "us-east-1");
    }

    @Test
    void withdrawnRequestsAreLeftOutAndNamedButTitlesAndTotalsDoNotCount() {
        Preview preview = read("""
                Q1 requests
                Name,GPUs,Hours,Status,After
                Prep,8xH100,10,Done ✅,
                Train,8xH100,10,Not done,Prep
                Old idea,TBD,,Cancelled (dup),
                Total,16,20,,
                Rejected
                Moonshot,8xH100,10,,
                """);
        assertThat(preview.tally()).isEqualTo("1 added, 3 skipped");
        assertThat(preview.skipped()).noneMatch(Preview.Skipped::fault);
        assertThat(preview.skipped().toString()).contains("Prep", "Old idea", "Moonshot");
        assertThat(preview.result().workloads().get(0).after()).isEmpty();
    }

    @Test
    void eachTableHasItsOwnHeadings() {
        assertThat(
                        read("Name,GPUs,Hours\nTrain,256xH100,300\n\nSpeech\nJob,Team,Days,GPU type,GPUs\nTune,Speech,2,L4,16\nScore,〃,1,〃,8")
                                .result()
                                .workloads())
                .extracting(
                        Workload::title,
                        Workload::team,
                        Workload::gpus,
                        workload -> workload.hours().intValueExact())
                .containsExactly(
                        tuple("Train", "", 256, 300), tuple("Tune", "Speech", 16, 48), tuple("Score", "Speech", 8, 24));
    }

    @ParameterizedTest
    @CsvSource({"1,2,3", "0,1,4", "P0,P1,P4", "1 - High,2 - Medium,3 - Low"})
    void prioritiesMayBeNumbered(String first, String second, String third) {
        assertThat(read("Name,GPUs,Hours,Priority\nA,8xH100,1," + first + "\nB,8xH100,1," + second + "\nC,8xH100,1,"
                                + third)
                        .result()
                        .workloads())
                .extracting(Workload::priority)
                .containsExactly(Priority.MUST, Priority.SHOULD, Priority.COULD);
    }

    @Test
    void twoTeamsRequestsOfOneNameAndNumberAreTwoWorkloads() {
        String speech = "Id,Name,Team,GPUs,Hours,After\n1,Evals,Speech,8xL4,20,\n2,Report,Speech,8xL4,1,1";
        Plan both = read(
                        speech,
                        read("Id,Name,Team,GPUs,Hours\n1,Evals,Vision,64xH100,300")
                                .result())
                .result();
        assertThat(both.workloads())
                .extracting(Workload::team, Workload::gpus)
                .containsExactly(tuple("Vision", 64), tuple("Speech", 8), tuple("Speech", 8));
        assertThat(both.workloads().get(2).after())
                .containsExactly(both.workloads().get(1).id());
        assertThat(read(speech, both).tally()).isEqualTo("2 unchanged");
    }

    @Test
    void anUpdateShowsOldBesideNewAndADoubtKeepsTheOld() {
        Plan first = read("Name,GPUs,Hours,Due\nTrain,64xH100,100,2027-02-14").result();
        Preview second = read("Name,GPUs,Hours,Due\nTrain,128xH100,100,TBD", first);
        assertThat(second.read().get(0).details()).startsWith("GPUs 64 → 128").doesNotContain("Hours");
        assertThat(second.result().workloads().get(0).deadline())
                .isEqualTo(first.workloads().get(0).deadline());
    }

    @Test
    void theUserSettlesTheTypeTheUnitAndACell() {
        RequestSheet sheet =
                sheet("Name,GPUs,Duration,Start,End\nTrain,64,14,2027-02-01,2027-02-14\nSum of squares,8,3,,");
        assertThat(sheet.needsAccelerator()).isTrue();
        RequestSheet typed = sheet.withAccelerator("H100");
        assertThat(typed.needsAccelerator()).isFalse();
        assertThat(new RequestImport(typed, EMPTY).rows())
                .extracting(SheetRow::outcome)
                .containsOnly(RequestRow.Outcome.SKIPPED);
        assertThat(hours(typed.taking(2, RequestField.DAYS))).containsExactly(336, 72);
        assertThat(hours(typed.taking(2, RequestField.HOURS))).containsExactly(14, 3);
        assertThat(hours(typed.withCell(2, 2, "14 days").withCell(3, 2, "3 h"))).containsExactly(336, 3);
    }

    private static List<Integer> hours(RequestSheet sheet) {
        return new RequestImport(sheet, EMPTY)
                .preview("").result().workloads().stream()
                        .map(workload -> workload.hours().intValueExact())
                        .toList();
    }

    @Test
    void aNodeIsTheLargeMachineOfItsType() {
        assertThat(only("Name,GPU type,Nodes,Hours\nTrain,Trainium2,2,10").gpus())
                .isEqualTo(2 * 16);
    }

    @Test
    void aProjectsPhasesGetNamesOfTheirOwn() {
        assertThat(read("Project,Phase,GPUs,Hours\nAtlas,Pretrain,8xH100,10\nAtlas,Tune,8xH100,5")
                        .read())
                .extracting(Preview.Entry::title)
                .containsExactly("Atlas: Pretrain", "Atlas: Tune");
    }
}
