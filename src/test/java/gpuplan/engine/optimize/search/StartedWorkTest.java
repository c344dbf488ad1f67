package gpuplan.engine.optimize.search;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.demand.Run;
import gpuplan.model.supply.Reservation;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Work that began on 1 February in a booked week of 64 GPUs, which is usable for 167.5 hours. It is now 4 February. */
class StartedWorkTest {
    private static final String OHIO = "'clouds':['aws'],'regions':['us-east-2']";
    private static final String BOOKED = "'status':'booked','purchased':'2026-12-10','fee':60000";
    private static final String WEEK = reservation("r", BLOCK, 8, "02-01T11:30", "02-08T11:30", BOOKED);
    private static final String IN_THE_WEEK = runs(run("r", "02-01T11:30"));

    private static Solved solved(String... fields) {
        return Solved.at(
                "02-04T00:00", Stream.concat(Stream.of(OHIO), Stream.of(fields)).toArray(String[]::new));
    }

    @Test
    void aJobThatWillOutlastItsBlockGetsAnExtension() {
        Solved solved = solved(
                reservations(WEEK),
                workloads(h100s("w", 64, 168, IN_THE_WEEK), h100s("next", 64, 20, "'after':['w']")));

        // 60,000 + 8 × 24 × 47.757, and the follower fits in the same day.
        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$69,169.34");
        assertThat(solved.workload("w").stated().runs()).containsExactly(Run.on("r", at("02-01T11:30")));
    }

    @Test
    void aDraftExtensionThatHasBecomeTooShortIsLengthened() {
        String day = reservation("x", BLOCK, 8, "02-08T11:30", "02-09T11:30", "'extends':'r'");
        Solved solved = solved(reservations(WEEK, day), workloads(h100s("w", 64, 200, IN_THE_WEEK)));

        // 60,000 + 8 × 48 × 47.757.
        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$78,338.69");
        assertThat(solved.evaluation().plan().reservations())
                .extracting(Reservation::id)
                .containsExactly("r", "x");
    }

    @Test
    void aJobOnTwoBlocksHasTheShorterOneExtended() {
        String longer = reservation("s", BLOCK, 8, "02-01T11:30", "02-10T11:30", BOOKED);
        String both = runs(run("r", "02-01T11:30", "'gpus':64"), run("s", "02-01T11:30", "'gpus':64"));
        Solved solved = solved(reservations(WEEK, longer), workloads(h100s("w", 128, 180, both)));

        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$129,169.34");
    }

    @Test
    void aJobThatCheckpointsResumesWhereThatIsCheaper() {
        Solved solved = solved(reservations(WEEK), workloads(h100s("w", 64, 170, IN_THE_WEEK, "'checkpoints':true")));

        // 60,000 + 8 × 2.5 × 55.04.
        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$61,100.80");
        assertThat(solved.workload("w").runs().get(0).end()).isEqualTo(at("02-08T11:00"));
    }

    @Test
    void aJobWhoseExtensionIsBeyondTheBudgetIsNamedAndLeftAsItIs() {
        Solved solved = solved("'budget':60000", reservations(WEEK), workloads(h100s("w", 64, 168, IN_THE_WEEK)));

        assertThat(solved.evaluation().plan())
                .isEqualTo(solved.problem().movable().start().plan());
        assertThat(solved.leftOut()).singleElement().asString().endsWith("$9,170 more budget would admit it.");
    }

    @Test
    void aJobThatCannotGoOnIsNamed() {
        String calendar = reservation("r", CALENDAR, 8, "02-01T11:00", "02-08T11:00", BOOKED);
        Solved solved = Solved.at("02-04T00:00", reservations(calendar), workloads(h100s("w", 64, 200, IN_THE_WEEK)));

        assertThat(solved.leftOut()).singleElement().asString().startsWith("It has started and will stop short.");
    }

    @Test
    void aPoolKeepsTheRunThatItHasBegunAndPlacesTheRest() {
        String pool = "{'id':'p','kind':'batch','accelerator':'H100','gpuHours':8000,'minGpus':8,'gpus':64,"
                + runs(
                        run("r", "02-01T11:30", "'gpus':32,'hours':167.5"),
                        run(ON_DEMAND, "03-01T00:00", "'gpus':8,'hours':100"))
                + "}";
        Solved solved = solved(reservations(WEEK), workloads(pool));

        // The other 2,640 GPU-hours fit in the 32 × 107 that the block has left.
        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$60,000.00");
        assertThat(solved.workload("p").runs())
                .extracting(ResolvedRun::start)
                .containsExactly(at("02-01T11:30"), at("02-04T00:00"));
    }

    @Test
    void aServiceThatWillOutgrowItsBlockOverflows() {
        String dates = "'earliestStart':'2027-02-01T11:30:00Z','deadline':'2027-02-08T11:00:00Z'";
        String ramp = "'ramp':[{'from':'2027-02-08T01:00:00Z','gpus':48}]";
        Solved solved = solved(
                reservations(WEEK),
                workloads(serving("chat", 16, dates, ramp, IN_THE_WEEK), serving("search", 32, dates, IN_THE_WEEK)));

        // 16 GPUs do not fit for the last 10 h: 60,000 + 2 × 10 × 55.04.
        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$61,100.80");
    }

    @Test
    void aServiceAndARecurringJobGoOnAfterTheBlock() {
        String dates = "'earliestStart':'2027-02-01T11:30:00Z','deadline':'2027-02-08T21:00:00Z'";
        Solved solved = solved(
                reservations(WEEK),
                workloads(
                        serving("chat", 8, dates, IN_THE_WEEK),
                        h100s("evals", 8, 4, dates, "'repeats':{'rule':'FREQ=DAILY','at':'11:30'}", IN_THE_WEEK)));

        // On demand, the service's last 10 h and the last occurrence's 4 h: 60,000 + 14 × 55.04.
        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$60,770.56");
    }

    @Test
    void aServiceWithHoursOfItsOwnIsLeftOutIfTheHoursThatItLostCannotBeMadeUp() {
        Solved solved = Solved.at(
                "02-12T00:00",
                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30", "'status':'booked','fee':8000")),
                workloads(h100s(
                        "w",
                        8,
                        220,
                        "'kind':'serving','checkpoints':true,'deadline':'2027-02-12'",
                        runs(run("r", "02-01T11:30")))));

        assertThat(solved.problem().admittedIn(solved.evaluation())).isEmpty();
        assertThat(solved.leftOut()).hasSize(1);
    }

    private static String nightly(String where) {
        return h100s(
                "evals",
                8,
                4,
                "'earliestStart':'2027-02-01T12:00:00Z','deadline':'2027-02-08T11:00:00Z'",
                "'repeats':{'rule':'FREQ=DAILY','at':'12:00'}",
                runs(run(where, "02-01T12:00")));
    }

    @Test
    void aRecurringJobKeepsTheOccurrencesThatHaveBegunAndPlacesTheRest() {
        Solved solved = solved(reservations(WEEK), workloads(nightly(ON_DEMAND)));

        // Three of the seven have run on demand: 60,000 + 3 × 4 × 55.04.
        assertThat(solved.errors()).isEmpty();
        assertThat(solved.cost()).isEqualTo("$60,660.48");
        assertThat(solved.workload("evals").runs())
                .extracting(run -> run.occurrences().size())
                .containsExactly(3, 4);
    }

    @Test
    void aRecurringJobThatIsWellPlacedIsNotCutInTwo() {
        Solved solved = solved(reservations(WEEK), workloads(nightly("r")));

        assertThat(solved.evaluation().plan())
                .isEqualTo(solved.problem().movable().start().plan());
    }
}
