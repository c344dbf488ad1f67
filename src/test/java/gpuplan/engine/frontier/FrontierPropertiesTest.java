package gpuplan.engine.frontier;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.RandomDeals;
import gpuplan.RandomPlans;
import gpuplan.Seeds;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.schedule.ElapsedUse;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Priority;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds at every budget, on random plans of every kind, before and during their period. */
class FrontierPropertiesTest {
    private static final Set<FindingCode> OF_LOST_WORK =
            Set.of(FindingCode.UNPLACED, FindingCode.WORK_LEFT, FindingCode.BELOW_FLOOR);

    /** Seed 44 has long-term commitments and reservations, during its period. */
    static LongStream seeds() {
        return LongStream.concat(LongStream.rangeClosed(1, Seeds.count(1)), LongStream.of(44))
                .distinct();
    }

    private static Evaluation planOf(long seed) {
        RandomPlans random = new RandomPlans(seed);
        Plan plan = seed % 4 == 0 ? random.longTermPlan() : random.ofEveryKind(random.plan(2, 4));
        plan = seed % 3 == 0 ? new RandomDeals(seed).addedTo(plan) : plan;
        if (seed % 5 < 3) {
            plan = new AutoPlanner(Fixtures.evaluate(plan), seed)
                    .cheapestPlan(false, 0, () -> false)
                    .plan();
        }
        return Fixtures.evaluateAt(seed % 2 == 0 ? Fixtures.at("02-10T00:00") : Fixtures.NOW, plan);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void moreBudgetNeverBuysLessAndEveryPointIsSound(long seed) {
        Evaluation start = planOf(seed);
        Frontier frontier = Frontier.of(start);
        Point above = null;
        for (Money budget : frontier.usualBudgets().stream()
                .sorted(Comparator.reverseOrder())
                .toList()) {
            Point point = frontier.at(budget);
            Evaluation plan = point.evaluation();
            assertThat(point.expensed().known()).as("expense").isLessThanOrEqualTo(budget);
            assertThat(plan.newErrorsSince(start))
                    .filteredOn(error -> !OF_LOST_WORK.contains(error.code()) && !isOfACappedService(error, plan))
                    .isEmpty();
            start.schedule().workloads().forEach(was -> keepsItsPastAndItsForerunners(start, was, plan));
            assertThat(plan.plan().reservations())
                    .containsAll(Lists.without(start.plan().reservations(), each -> !each.isLocked()));
            if (above != null) {
                assertThat(point.gpuHours()).isLessThanOrEqualTo(above.gpuHours());
                assertThat(Arrays.compare(byPriority(point), byPriority(above))).isNotPositive();
            }
            above = point;
        }
    }

    private static boolean isOfACappedService(Finding error, Evaluation plan) {
        return error.code() == FindingCode.WRONG_GPU_COUNT
                && plan.schedule()
                        .workload(error.subject())
                        .stated()
                        .requirement()
                        .spansItsDates()
                && plan.schedule().workload(error.subject()).hasWorkLeft();
    }

    private static void keepsItsPastAndItsForerunners(Evaluation start, ResolvedWorkload was, Evaluation plan) {
        ResolvedWorkload is = plan.schedule().workload(was.id());
        assertThat(ElapsedUse.of(is, start.now())).as(was.id()).isEqualTo(ElapsedUse.of(was, start.now()));
        assertThat(is.stated().withRuns(was.stated().runs())).isEqualTo(was.stated());
        if (was.stated().pinned()) {
            assertThat(is.stated()).isEqualTo(was.stated());
        } else if (is.isPlaced() && !is.hasStarted(start.now())) {
            assertThat(is.stated().after())
                    .allMatch(id -> plan.schedule().workload(id).isPlaced()
                            || (was.isPlaced() && !start.schedule().workload(id).isPlaced()));
        }
    }

    private static BigDecimal[] byPriority(Point point) {
        return Bought.in(point.evaluation().schedule()).downTo(Priority.COULD).toArray(BigDecimal[]::new);
    }
}
