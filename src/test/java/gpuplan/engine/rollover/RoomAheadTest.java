package gpuplan.engine.rollover;

import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.Seeds;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Work that goes on into the next quarter, on reservations that have no room for all of it. */
class RoomAheadTest {
    private static final String NIGHTLY = "'kind':'batch','repeats':{'rule':'FREQ=DAILY','at':'02:00'}";
    private static final String TWO_NODES = reservations(reservation("r", HELD, 2, "01-01T00:00", "07-01T00:00"));

    private static Evaluation next(Evaluation old) {
        return evaluate(Fixtures.read(Fixtures.fileOf(NextQuarter.after(old))));
    }

    private static List<Finding> misfits(Evaluation evaluation) {
        return evaluation.findings().stream()
                .filter(finding -> finding.code() == FindingCode.RESERVATION_OVERFULL
                        || finding.code() == FindingCode.OUTSIDE_RESERVATION)
                .toList();
    }

    private static String aprilJob(int gpus) {
        return h100s("job", gpus, 72, "'deadline':'2027-04-30'", runs(run("r", "04-10T00:00")));
    }

    @Test
    void aSeriesSkipsOnlyTheNightsThatAreFull() {
        Evaluation next = next(evaluate(
                TWO_NODES, workloads(h100s("w", 8, 4, NIGHTLY, runs(run("r", "01-01T02:00"))), aprilJob(16))));

        assertThat(next.schedule().workload("w").runs())
                .extracting(run -> run.stretches().size())
                .containsExactly(9, 79);
        assertThat(misfits(next)).isEmpty();
    }

    @Test
    void aServiceIsNarrowerWhileAJobIsThere() {
        Evaluation next =
                next(evaluate(TWO_NODES, workloads(serving("w", 16, runs(run("r", "01-01T00:00"))), aprilJob(8))));

        assertThat(next.schedule().workload("w").gpuHoursLeft()).isEqualByComparingTo("576"); // 8 GPUs × 72 h.
        assertThat(misfits(next)).isEmpty();
    }

    @Test
    void aRampKeepsTheGpusThatItsReservationHas() {
        Evaluation next = next(evaluate(
                TWO_NODES,
                workloads(serving("w", 8, "'ramp':[{'from':'2027-06-01','gpus':24}]", runs(run("r", "01-01T00:00"))))));

        assertThat(next.schedule().workload("w").gpuHoursLeft()).isEqualByComparingTo("5760"); // 8 GPUs × 30 days.
        assertThat(misfits(next)).isEmpty();
    }

    @Test
    void aPlanThatFitsItsReservationsStillFitsThemInTheNextQuarter() {
        int crowded = 0;
        for (int seed = 0; seed < Seeds.count(60); seed++) {
            Evaluation old = fittingPlan(new Random(seed));
            Evaluation next = next(old);
            List<NoRoom> lacks = NextQuarter.lacksOfRoom(old);

            assertThat(misfits(next))
                    .as("seed %d", seed)
                    .extracting(Finding::message)
                    .isEmpty();
            assertThat(next.schedule().workloads())
                    .as("seed %d: a series or a service that is left short has a reason", seed)
                    .filteredOn(work -> work.hasWorkLeft() && work.stated().gpuHours() == null)
                    .allMatch(work ->
                            lacks.stream().anyMatch(lack -> lack.workloadId().equals(work.id())));
            crowded += lacks.stream().anyMatch(lack -> !lack.ended()) ? 1 : 0;
        }
        assertThat(crowded).isGreaterThan(10);
    }

    /** Two reservations, and those of eight random workloads that can be added to them without a misfit. */
    private static Evaluation fittingPlan(Random random) {
        List<String> ends = List.of("04-01T00:00", "04-20T03:00", "06-15T12:00", "09-01T00:00");
        String held = reservations(
                reservation("a", HELD, 1 + random.nextInt(4), "01-01T00:00", ends.get(random.nextInt(4))),
                reservation("b", HELD, 1 + random.nextInt(4), "01-01T00:00", ends.get(random.nextInt(4))));
        List<String> kept = new ArrayList<>();
        for (int index = 0; index < 8; index++) {
            List<String> more = Lists.plus(kept, anyWork("w" + index, random));
            Schedule schedule = new Schedule(
                    Fixtures.evaluate().inputs().with(Fixtures.plan(held, workloads(more.toArray(String[]::new)))));
            if (schedule.runs().allMatch(run -> run.outside().isZero())
                    && schedule.reservations().stream()
                            .allMatch(each -> schedule.peakOn(each, each.window()) <= each.gpus())) {
                kept = more;
            }
        }
        return evaluate(held, workloads(kept.toArray(String[]::new)));
    }

    private static String anyWork(String id, Random random) {
        String place = random.nextBoolean() ? "a" : "b";
        String other = place.equals("a") ? "b" : "a";
        int gpus = 8 * (1 + random.nextInt(2));
        String lastDay = "03-31T1" + random.nextInt(10) + ":00";
        String fromLastDay = "'earliestStart':'2027-" + lastDay + ":00Z'";
        return switch (random.nextInt(7)) {
            case 0 ->
                h100s(
                        id,
                        gpus,
                        4,
                        NIGHTLY,
                        runs(run(place, "01-01T02:00"), run(other, "03-01T0" + (2 + random.nextInt(4)) + ":00")));
            case 1 ->
                h100s(
                        id,
                        16,
                        4,
                        NIGHTLY,
                        runs(run(place, "01-01T02:00", "'gpus':8"), run(other, "01-01T02:00", "'gpus':8")));
            case 2 -> serving(id, gpus, fromLastDay, runs(run(place, lastDay)));
            case 3 ->
                serving(
                        id,
                        8,
                        "'ramp':[{'from':'2027-05-01','gpus':" + 2 * gpus + "}]",
                        runs(run(place, "01-01T00:00", "'gpus':8"), run(other, "01-01T00:00")));
            case 4 ->
                serving(
                        id,
                        gpus + 8,
                        fromLastDay,
                        runs(
                                run(place, lastDay, "'gpus':" + gpus),
                                run(other, lastDay, "'gpus':" + gpus),
                                run(ON_DEMAND, lastDay)));
            case 5 ->
                "{'id':'" + id
                        + "','kind':'batch','accelerator':'H100','gpus':16,'minGpus':8,'gpuHours':96,'standing':true,'earliestStart':'2027-03-31T12:00:00Z',"
                        + runs(run(place, "03-31T12:00", "'gpus':8")) + "}";
            default ->
                h100s(
                        id,
                        gpus,
                        1 + random.nextInt(200),
                        "'deadline':'2027-06-30'",
                        runs(run(place, "04-1" + random.nextInt(10) + "T00:00")));
        };
    }
}
