package gpuplan.engine.optimize.search;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.RealisticQuarters;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClustersAndRegionsTest {
    private static Solved onTwoBlocks(String firstZone, String secondZone) {
        String booked = "'status':'booked','purchased':'2026-12-10','fee':16000,'zone':";
        return Solved.of(
                reservations(
                        reservation("a", BLOCK, 2, "02-01T11:30", "02-08T11:30", booked + firstZone),
                        reservation("b", BLOCK, 2, "02-02T11:30", "02-09T11:30", booked + secondZone)),
                workloads(h100s("w", 32, 120, "'earliestStart':'2027-02-01','deadline':'2027-02-10'")));
    }

    @Test
    void aJobSpansTwoBlocksUnlessTheirZonesDiffer() {
        assertThat(onTwoBlocks("'us-east-2a'", "'us-east-2a'").cost()).isEqualTo("$32,000.00");
        assertThat(onTwoBlocks("'us-east-2a'", "''").cost()).isEqualTo("$32,000.00");
        assertThat(onTwoBlocks("'us-east-2a'", "'us-east-2b'").workload("w").runs())
                .extracting(run -> run.stated().reservation())
                .doesNotContain("a", "b");
    }

    @Test
    void aFurtherRegionIsOpenedOnlyWhereItSavesMoreThanItCosts() {
        // Spot is 33.22325 in Virginia, where the data is, and 24.1061 in Ohio: about $1,000 less for 100 hours.
        String job = workloads(h100s(
                "w",
                8,
                100,
                "'checkpoints':true,'assurance':'any','clouds':['aws'],'regions':['us-east-1','us-east-2']",
                "'data':{'cloud':'aws','region':'us-east-1','gb':0}"));
        Solved staying = Solved.of(job, "'regionCost':2000");
        Solved moving = Solved.of(job, "'regionCost':500");

        assertThat(staying.cost()).isEqualTo("$3,322.33");
        assertThat(moving.cost()).isEqualTo("$2,410.61");
        assertThat(moving.problem()
                        .movable()
                        .regions()
                        .costIn(moving.evaluation())
                        .exact())
                .isEqualTo("$500.00");
    }

    @Test
    void manyJobsThatMayRunAnywhereKeepToAFewRegions() {
        Plan anywhere = new RealisticQuarters(0)
                .plan(24)
                .withEachWorkload(job ->
                        job.with(copy -> copy.clouds(List.of(Fixtures.AWS)).regions(List.of())));

        Evaluation planned = Solved.of(Fixtures.evaluate(anywhere), 1, 100).evaluation();

        assertThat(planned.schedule().runs().map(ResolvedRun::location).distinct())
                .hasSizeBetween(1, 3);
    }
}
