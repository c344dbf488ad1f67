package gpuplan.engine.optimize.search;

import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.RESOURCES;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.RandomPlans;
import gpuplan.Seeds;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.optimize.explain.Change;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Priority;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EveryKindTest {
    static LongStream seeds() {
        return LongStream.range(0, Seeds.count(8));
    }

    /** Plans a random quarter before it begins, and again in the middle of it after its demand has grown. */
    @ParameterizedTest
    @MethodSource("seeds")
    void noProposalAddsAnErrorOrChangesThePast(long seed) {
        Plan plan = new RandomPlans(seed).withEveryKind();
        Plan varied = plan.withEachWorkload(workload ->
                        workload.withPriority(List.of(Priority.values()).get(workload.gpus() % 3)))
                .with(copy -> copy.commitments(seed % 3 == 0 ? plan.commitments() : List.of()));
        Instant later = NOW.plus(Duration.ofDays(20 + seed % 50)).plusSeconds(seed);

        Plan proposed = checked(evaluate(varied), seed).plan();
        checked(evaluateAt(later, varied), seed);
        Plan grown = proposed.with(copy -> copy.reservations(proposed.reservations().stream()
                        .map(each ->
                                each.status() == Status.DRAFT && each.start().isBefore(later)
                                        ? each.withStatus(Status.BOOKED)
                                        : each)
                        .toList()))
                .withEachWorkload(workload -> workload.stretchedBy(new BigDecimal("1.2")));
        checked(evaluateAt(later, grown), seed);
    }

    private static Evaluation checked(Evaluation start, long seed) {
        Solved solved = Solved.of(start, seed, 12);
        Evaluation result = solved.evaluation();

        assertThat(solved.problem().movable().faultsOf(result)).isEmpty();
        // Only under commitments is the search's arithmetic approximate.
        assertThat(solved.verified().dropped().values())
                .allMatch(fault -> fault.code() == FindingCode.OVER_BUDGET
                        && !start.plan().commitments().isEmpty());
        assertThat(solved.problem().admittedIn(result))
                .containsExactlyInAnyOrderElementsOf(Lists.without(
                        solved.problem().workloads(),
                        each -> !solved.verified().solution().isPlaced(each)));
        for (ResolvedWorkload workload : start.schedule().workloads()) {
            if (workload.hasStarted(start.now())) {
                assertThat(pastOf(result.schedule().workload(workload.id()), start.now()))
                        .isEqualTo(pastOf(workload, start.now()));
            }
        }
        assertThat(solved.leftOut()).hasSameSizeAs(solved.problem().leftOutOf(result));
        assertThat(solved.trimmed()).allMatch(pool -> pool.workload().priority() != Priority.MUST);
        assertThat(Change.between(start, result))
                .noneMatch(change -> change.details().isBlank());
        return result;
    }

    /** By offering, the GPU-minutes that a workload has had. */
    private static Map<Offering, Long> pastOf(ResolvedWorkload workload, Instant now) {
        Map<Offering, Long> minutes = new HashMap<>();
        for (ResolvedRun run : workload.runs()) {
            run.demand().stream()
                    .filter(step -> step.window().start().isBefore(now))
                    .forEach(step -> minutes.merge(
                            run.offering(),
                            step.count()
                                    * step.window()
                                            .intersect(
                                                    Window.between(step.window().start(), now))
                                            .length()
                                            .toMinutes(),
                            Long::sum));
        }
        return minutes;
    }

    @Test
    void aRealQuarterIsPlannedWholeAndTheSameEveryTime() throws IOException {
        Evaluation start = evaluate(read(Files.readString(RESOURCES.resolve("auto-plan/real-quarter.json"))));
        Solved solved = Solved.of(start, 1, 40);

        assertThat(solved.errors()).isEmpty();
        assertThat(solved.evaluation().schedule().workloads()).hasSize(14).noneMatch(ResolvedWorkload::hasWorkLeft);
        assertThat(Solved.of(start, 1, 40).evaluation().plan())
                .isEqualTo(solved.evaluation().plan());
    }
}
