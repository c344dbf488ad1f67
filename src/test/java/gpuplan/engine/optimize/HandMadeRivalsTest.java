package gpuplan.engine.optimize;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Status;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Valid plans that use capacity more cleverly than is usual, against auto-plan of the same work from nothing. */
class HandMadeRivalsTest {
    private static final String IN_OHIO = "'clouds':['aws'],'regions':['us-east-2']";
    private static final String BOOKED =
            reservation("r", BLOCK, 4, "02-01T11:30", "02-08T11:30", "'status':'booked','fee':30000");
    private static final String EXTENSION = reservation("x", BLOCK, 4, "02-08T11:30", "02-09T11:30", "'extends':'r'");
    private static final String OVERRUNNING = h100s(
            "first", 32, 168, "'earliestStart':'2027-02-01','assurance':'reserved'", runs(run("r", "02-01T11:30")));

    private static Money costOf(Evaluation plan) {
        return plan.ledger().wholeLifeOfThisPlan().known();
    }

    private static SolutionQuality plannedAfresh(Evaluation rival) {
        assertThat(errors(rival)).isEmpty();
        Plan unplaced = rival.plan()
                .withEachWorkload(workload -> workload.withRuns(List.of()))
                .with(copy -> copy.reservations(rival.plan().reservations().stream()
                        .filter(reservation -> reservation.status() != Status.DRAFT)
                        .toList()));
        Proposal proposal = new AutoPlanner(evaluate(unplaced), 1)
                .plan(Goal.CHEAPEST, 0.02, Duration.ofHours(1), AutoPlanner.Watcher.NONE);
        assertThat(errors(proposal.evaluation())).isEmpty();
        assertThat(proposal.quality().isProved()).isTrue();
        assertThat(proposal.quality().lowerBound()).isLessThanOrEqualTo(costOf(rival));
        return proposal.quality();
    }

    @Test
    void occurrencesWhoseWindowsOverlapMayShareANode() {
        String block = "'option':'aws-capacity-block','machine':'p4de.24xlarge','region':'us-east-1'";
        plannedAfresh(evaluate(
                "'clouds':['aws'],'regions':['us-east-1']",
                reservations(reservation("r", block, 1, "02-01T11:30", "02-07T11:30")),
                workloads(h100s(
                                "w",
                                4,
                                47,
                                "'earliestStart':'2027-02-01','deadline':'2027-02-05'",
                                "'repeats':{'rule':'FREQ=DAILY','at':'11:30','withinHours':48}",
                                runs(run("r", "02-01T11:30")))
                        .replace("H100", "A100-80GB"))));
    }

    @Test
    void aJobThatCheckpointsBeginsInWhatAnotherJobLeavesOfItsExtension() {
        Evaluation rival = evaluate(
                IN_OHIO,
                reservations(BOOKED, EXTENSION, reservation("n", BLOCK, 4, "02-10T11:30", "02-11T11:30")),
                workloads(
                        OVERRUNNING,
                        h100s(
                                "second",
                                32,
                                46,
                                "'checkpoints':true,'after':['first']",
                                runs(run("r", "02-08T11:30", "'hours':23.5"), run("n", "02-10T11:30")))));
        assertThat(plannedAfresh(rival).cost().known()).isLessThanOrEqualTo(costOf(rival));
    }
}
