package gpuplan.engine.optimize.search;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.problem.ProblemBuilder;
import gpuplan.engine.optimize.problem.SafetyMargin;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Twelve small jobs came first and fill a booked week, so a large one has bought its own. */
class TargetedMovesTest {
    private static final String IN_THAT_WEEK =
            "'clouds':['aws'],'regions':['us-east-2'],'earliestStart':'2027-02-01','deadline':'2027-02-08'";

    private final Problem problem = new ProblemBuilder(MovablePart.of(evaluate(
                    reservations(
                            reservation("r", BLOCK, 8, "02-01T11:30", "02-08T11:30", "'status':'booked','fee':60000")),
                    workloads(Stream.concat(
                                    IntStream.range(0, 12).mapToObj(index -> h100s("s" + index, 8, 80, IN_THAT_WEEK)),
                                    Stream.of(h100s("large", 64, 160, IN_THAT_WEEK)))
                            .toArray(String[]::new)))))
            .build(any -> SafetyMargin.USUAL, false);
    private final Solution solution = new Solution(problem, List.of());
    private final Random random = new Random(1);
    private final Sequencer sequencer = new Sequencer(solution, random);
    private final MovableWorkload large = problem.workloads().stream()
            .filter(workload -> workload.stated.id().equals("large"))
            .findFirst()
            .orElseThrow();
    private final Candidate intoTheWeek = large.candidates.stream()
            .filter(candidate -> candidate.source().kind() == CapacitySource.Kind.IDLE_TIME)
            .findFirst()
            .orElseThrow();

    @BeforeEach
    void placeTheSmallJobsFirst() {
        sequencer.placeAll(
                problem.workloads().stream()
                        .filter(workload -> !workload.equals(large))
                        .toList(),
                0);
        sequencer.placeAll(List.of(large), 0);
    }

    @Test
    void aTargetAtPaidTimeClearsItForItsWorkload() {
        TargetedMoves targets =
                new TargetedMoves(solution, new Neighbours(solution, problem.workloads(), random), random);
        TargetedMoves.Target target = Stream.generate(targets::pick)
                .limit(1000)
                .flatMap(Optional::stream)
                .filter(picked -> picked.candidate().equals(intoTheWeek))
                .findFirst()
                .orElseThrow();
        target.workloads().forEach(solution::take);
        sequencer.tryOn(target.candidate(), 0);
        assertThat(solution.placementsOf(large))
                .extracting(placement -> placement.source.kind())
                .containsExactly(CapacitySource.Kind.IDLE_TIME);
    }

    @Test
    void aWorkloadThatDoesNotFitItsTargetChangesNothing() {
        solution.take(large);
        List<Placement> before = solution.placements();
        assertThat(sequencer.tryOn(intoTheWeek, 0)).isFalse();
        assertThat(solution.placements()).isEqualTo(before);
    }
}
