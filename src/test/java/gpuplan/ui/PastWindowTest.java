package gpuplan.ui;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.model.demand.Run;
import java.io.IOException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** In the middle of the quarter: finishing a run, planning around hours that have run, and saying whether a draft was bought. */
class PastWindowTest extends WindowTest {
    private static final String TODAY = "'asOf':'2027-01-18T00:00:00Z'";

    /** It has run for 168 hours, which at $55.04 is $9,246.72 of $22,016. */
    private void openRunningJob() throws IOException {
        openPlan(
                TODAY,
                "'clouds':['aws'],'regions':['us-east-2']",
                workloads(h100s("w", 8, 400, "'checkpoints':true", runs(run(ON_DEMAND, "01-11T00:00")))));
        clickOn(on("w", "01-20T00:00"));
    }

    @Test
    void aRunIsMarkedAsFinishedAndThatIsTakenBack() throws IOException {
        openRunningJob();

        fire("#mark-finished");
        fill("or-after", "150");
        push(KeyCode.ENTER);

        expectExpensed("$8,256");
        expectWords("#panels", "Finished on 17 Jan");
        fire("#not-finished");
        expectExpensed("$22,016");
    }

    @Test
    void placeUnplaceAndDeleteKeepTheHoursThatHaveRun() throws IOException {
        openRunningJob();

        fire("#place");
        expectWords("#sheets", "for 232 h", "Cost change", "None");
        confirmWhenReady();
        eventually(() -> assertThat(stored().workloads().get(0).runs()).hasSizeGreaterThan(1));
        assertThat(stored().workloads().get(0).runs().get(0).hours()).isEqualByComparingTo("168");

        shortcut(KeyCode.Z);
        shortcut(KeyCode.U);
        expectExpensed("$9,247");

        clickOn(on("w", "01-14T00:00"));
        push(KeyCode.DELETE);
        expectWords(".root", "would hide money that is spent");
        expectExpensed("$9,247");
        clickOn("It never ran: delete it");
        expectExpensed("$0");
    }

    @Test
    void moreGpusApplyFromNowUnlessThePastIsCorrectedToo() throws IOException {
        openRunningJob();

        fill("gpus", "16");
        push(KeyCode.ENTER);

        eventually(() -> assertThat(stored().workloads().get(0).runs())
                .extracting(Run::gpus)
                .containsExactly(8, null));
        clickOn("Correct those too");
        eventually(() -> assertThat(stored().workloads().get(0).runs())
                .extracting(Run::gpus)
                .containsOnlyNulls());
    }

    @Test
    void aDraftWhoseStartHasPassedIsAskedAbout() throws IOException {
        openPlan(TODAY, reservations(reservation("r", BLOCK, 1, "01-11T11:30", "01-25T11:30", "'fee':9000")));
        expectExpensed("$9,000 + ?");

        fire(".fix");
        fire("#sheets #was-not-bought");
        expectExpensed("$0");

        shortcut(KeyCode.Z);
        clickOn(on("r", "01-20T00:00"));
        fire("#panels #was-bought");
        confirmWhenReady();
        expectExpensed("$9,000");
    }

    @Test
    void aListingsNewCountTakesTheRealDate() throws IOException {
        openPlan(
                TODAY,
                reservations(reservation(
                        "r",
                        HELD,
                        2,
                        "01-01T00:00",
                        "01-21T00:00",
                        "'status':'booked','rate':10,'providerId':'cr-1'")));

        paste("""
                {"CapacityReservationId": "cr-1", "State": "active", "TotalInstanceCount": 1, "InstanceType": "p5.48xlarge",
                 "AvailabilityZone": "us-east-2a", "StartDate": "2027-01-01T00:00:00Z"}""");
        // 2 nodes for 17 days and 1 for 3, then 2 for 10 days and 1 for 10.
        expectWords("#import-figures", "$8,880.00");
        fill("changed-on", "2027-01-11");
        push(KeyCode.TAB);
        expectWords("#import-figures", "$7,200.00");
        confirmWhenReady();

        expectExpensed("$7,200");
    }

    @Test
    void enterGivesTheMainAnswerAndPostponingSaysWhatItDid() throws IOException {
        openPlan(
                TODAY,
                "'budget':100000",
                reservations(reservation("r", HELD, 1, "01-11T00:00", "01-25T00:00", "'rate':10")));
        expectWords("#budget-left", "about $96,640 left");
        fire(".fix");
        push(KeyCode.ENTER);
        expectWords("#sheets", "as booked", "Booked on");
        push(KeyCode.ESCAPE);

        fire(".fix");
        fire("#sheets #postpone");
        expectWords(".root", "was not bought, and now starts on 18 Jan", "ends on 25 Jan");
    }

    @Test
    void provisionedThroughputThatWasBoughtTakesItsPrice() throws IOException {
        openPlan(
                TODAY,
                tokens(
                        "1000000",
                        "1000000",
                        "'option':'bedrock-provisioned','termMonths':0,'units':1,'unitTokensPerMinute':900000"));
        fire(".fix");
        fire("#sheets #was-bought");
        fill("rate", "10");
        push(KeyCode.ENTER);
        // One unit for 2,160 hours.
        expectExpensed("$21,600");
    }

    @Test
    void theTrayNamesWorkThatACancellationHasStranded() throws IOException {
        openPlan(
                TODAY,
                reservations(reservation(
                        "r", HELD, 1, "01-11T00:00", "02-11T00:00", "'status':'cancelled','cancelledAt':'2027-01-15'")),
                workloads(h100s("w", 8, 300, runs(run("r", "01-11T00:00")))));
        expectWords("#tray", "w has no GPUs for 204 h");
    }
}
