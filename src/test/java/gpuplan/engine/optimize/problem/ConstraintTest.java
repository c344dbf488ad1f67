package gpuplan.engine.optimize.problem;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.FLEX;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.Proposal;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConstraintTest {
    private static final String IN_FEBRUARY = runs(run(ON_DEMAND, "02-01T00:00"));

    private static Evaluation onDemand(String field, String... planFields) {
        return evaluate(
                Stream.concat(Stream.of(workloads(h100s("w", 16, 100, field, IN_FEBRUARY))), Stream.of(planFields))
                        .toArray(String[]::new));
    }

    /** A workload of 16 GPUs for 100 hours, on a draft block. */
    private static Evaluation onDraft(int nodes, String start, String end) {
        return evaluate(
                reservations(reservation("r", BLOCK, nodes, start, end)),
                workloads(h100s("w", 16, 100, runs(run("r", start)))));
    }

    private static Evaluation planThatBreaks(Constraint constraint) {
        return switch (constraint) {
            case ELIGIBLE_OFFERING -> onDemand("'regions':['us-east-1']");
            case ASSURANCE -> onDemand("'assurance':'reserved'");
            case ALL_WORK_DONE ->
                evaluate(workloads(h100s("w", 16, 100, runs(run(ON_DEMAND, "02-01T00:00", "'hours':10")))));
            case STANDING_FLOOR ->
                evaluate(workloads(
                        "{'id':'w','kind':'batch','accelerator':'H100','gpus':16,'gpuHours':1600,'standing':true,"
                                + IN_FEBRUARY + "}"));
            case ONE_CLUSTER ->
                evaluate(workloads(h100s(
                        "w",
                        16,
                        100,
                        runs(run(ON_DEMAND, "02-01T00:00", "'gpus':8"), run(VIRGINIA, "02-01T00:00", "'gpus':8")))));
            case RUN_LENGTH -> evaluate(workloads(h100s("w", 16, 200, runs(run(FLEX, "02-01T00:00")))));
            case WITHIN_DATES -> onDemand("'earliestStart':'2027-03-01'");
            case AFTER_FORERUNNERS ->
                evaluate(
                        workloads(h100s("a", 16, 100, IN_FEBRUARY), h100s("b", 16, 100, "'after':['a']", IN_FEBRUARY)));
            case SHAPE_ON_SALE -> onDraft(2, "02-01T09:00", "02-08T11:30");
            case BOOKABLE_IN_TIME ->
                evaluateAt(
                        at("01-31T12:00"),
                        plan(
                                reservations(reservation("r", CALENDAR, 2, "02-01T00:00", "02-08T00:00")),
                                workloads(h100s("w", 16, 100, runs(run("r", "02-01T00:00"))))));
            case INSIDE_RESERVATION -> onDraft(2, "02-01T11:30", "02-03T11:30");
            case RESERVATION_CAPACITY -> onDraft(1, "02-01T11:30", "02-08T11:30");
            case QUOTA ->
                onDemand(
                        "'priority':'must'",
                        "'quotas':[{'option':'aws-on-demand','region':'us-east-2','accelerator':'H100','gpus':8}]");
            // On demand it costs 2 × 100 × $55.04 = $11,008.
            case BUDGET -> onDemand("'priority':'must'", "'budget':11000");
        };
    }

    @ParameterizedTest
    @EnumSource(Constraint.class)
    void aPlanThatBreaksAConstraintIsMended(Constraint constraint) {
        Evaluation broken = planThatBreaks(constraint);
        assertThat(broken.findings()).extracting(Finding::code).containsAnyElementsOf(Constraint.codesOf(constraint));
        Proposal proposal =
                new AutoPlanner(broken, 1).plan(Goal.CHEAPEST.keeping(true), Duration.ZERO, AutoPlanner.Watcher.NONE);
        assertThat(errors(proposal.evaluation())).isEmpty();
    }
}
