package gpuplan.engine.fallback;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.codes;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.Fixtures;
import gpuplan.app.edits.MarkFinished;
import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.scenario.Levers;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.providers.Providers;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that is marked as finished costs its own hours, and leaves nothing to plan. A node on demand is $55.04 an hour. */
class FinishTest {
    private static final Instant NOW = at("01-18T00:00");
    private static final String FINISHED = "'hours':150,'finished':true";

    private static Plan finished(Plan plan, int run, String end) {
        Schedule schedule = evaluateAt(NOW, plan).schedule();
        return Finish.at(schedule.workload("w").runs().get(run), at(end))
                .edit(schedule)
                .applyTo(plan);
    }

    private static String expensed(Plan plan) {
        return evaluateAt(NOW, plan).totals().expensed().exact();
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 150, 786})
    void itCostsItsOwnHoursHoweverManyWerePlanned(int planned) {
        Plan plan = plan(
                workloads(h100s("w", 8, planned, fallbacks(BLOCK), runs(run(ON_DEMAND, "01-11T00:00", FINISHED)))));
        Evaluation evaluation = evaluateAt(NOW, plan);

        assertThat(expensed(plan)).isEqualTo("$8,256.00");
        assertThat(evaluation.totals().unplaced()).isEqualTo(Total.ZERO);
        assertThat(codes(evaluation)).isSubsetOf("no-cost-center");
        assertThat(FallbackChain.of(evaluation.market(), evaluation.schedule().workload("w"))
                        .orElseThrow()
                        .isFinished())
                .isTrue();
        assertThat(Actions.of(evaluation, Providers::toolsOf))
                .noneMatch(action -> action.kind() == ActionKind.LAUNCH || action.kind() == ActionKind.DECIDE_FALLBACK);
        assertThat(Fixtures.read(Fixtures.fileOf(plan))).isEqualTo(plan);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'kind':'slip','workload':'w','days':5",
                "'kind':'grow','workload':'w','percent':50",
                "'kind':'longer','percent':50",
                "'kind':'drop','workload':'w'"
            })
    void noLeverChangesIt(String lever) {
        Plan plan = plan(
                workloads(h100s("w", 8, 786, runs(run(ON_DEMAND, "01-11T00:00", FINISHED)))),
                "'scenarios':[{'name':'s','levers':[{" + lever + "}]}]");

        Plan pulled = Levers.applied(
                new PlanningInputs(plan, CATALOG, NOW), plan.scenarios().get(0).levers());

        assertThat(pulled.workloads().get(0).runs())
                .isEqualTo(plan.workloads().get(0).runs());
    }

    @Test
    void itNeedsItsHours() {
        assertThatThrownBy(() ->
                        plan(workloads(h100s("w", 8, 786, runs(run(ON_DEMAND, "01-11T00:00", "'finished':true"))))))
                .hasMessageContaining("workloads[0].runs[0].hours")
                .hasMessageContaining("finished run needs the hours");
    }

    @Test
    void markingItCanBeTakenBack() {
        Plan plan = plan(workloads(h100s("w", 8, 786, runs(run(ON_DEMAND, "01-11T00:00")))));

        Plan done = finished(plan, 0, "01-17T06:00");

        assertThat(expensed(done)).isEqualTo("$8,256.00");
        assertThat(MarkFinished.takenBack(done.workloads().get(0)).edit().applyTo(done))
                .isEqualTo(plan);
        assertThatThrownBy(() -> finished(plan, 0, "01-18T00:01")).hasMessageContaining("at most 168 h");
        assertThatThrownBy(() -> finished(plan, 0, "01-11T00:00")).hasMessageContaining("before it starts");
    }

    @Test
    void laterRunsGoWithTheirDraftsAndFollowersMayStart() {
        Plan plan = plan(
                reservations(reservation("later", BLOCK, 1, "02-01T11:30", "02-15T11:30")),
                workloads(
                        h100s(
                                "w",
                                8,
                                500,
                                "'checkpoints':true",
                                runs(run(ON_DEMAND, "01-11T00:00", "'hours':200"), run("later", "02-01T11:30"))),
                        h100s("next", 8, 10, "'after':['w']")));

        Plan done = finished(plan, 0, "01-17T06:00");

        assertThat(done.reservations()).isEmpty();
        assertThat(expensed(done)).isEqualTo("$8,256.00");
        assertThat(evaluateAt(NOW, done).schedule().readyAt(done.workloads().get(1)))
                .isEqualTo(at("01-17T06:00"));
    }

    @Test
    void runsSideBySideEndTogether() {
        String half = run(ON_DEMAND, "01-11T00:00", "'gpus':8");

        assertThat(expensed(finished(plan(workloads(h100s("w", 16, 786, runs(half, half)))), 1, "01-17T06:00")))
                .isEqualTo("$16,512.00");
        assertThat(expensed(plan(workloads(
                        h100s("w", 16, 786, runs(half, run(ON_DEMAND, "01-11T00:00", "'gpus':8", FINISHED)))))))
                .isEqualTo("$16,512.00");
    }

    @Test
    void aBookedBlockIsStillPaidForAndAServiceStops() {
        Plan block = plan(
                reservations(reservation("b", BLOCK, 1, "01-11T11:30", "01-25T11:30", "'status':'booked','fee':33600")),
                workloads(h100s("w", 8, 330, runs(run("b", "01-11T11:30", FINISHED)))));
        Plan service =
                finished(plan(workloads(serving("w", 8, runs(run(ON_DEMAND, "01-01T00:00"))))), 0, "01-11T00:00");

        // 186 of the block's 336 hours, at $100 each.
        assertThat(evaluateAt(NOW, block).totals().idle().exact()).isEqualTo("$18,600.00");
        assertThat(expensed(service)).isEqualTo("$13,209.60");
        assertThat(errors(evaluateAt(NOW, service))).isEmpty();
    }

    @Test
    void aRunAfterTheFinishIsReportedAndCanBeRemoved() {
        Plan plan = plan(workloads(h100s(
                "w",
                8,
                786,
                "'checkpoints':true",
                runs(run(ON_DEMAND, "01-11T00:00", FINISHED), run(ON_DEMAND, "02-01T00:00", "'hours':50")))));

        Finding finding = evaluateAt(NOW, plan).findings().stream()
                .filter(each -> each.code() == FindingCode.RUNS_OUTLAST_WORK)
                .findFirst()
                .orElseThrow();

        assertThat(expensed(finding.fix().edit().get().applyTo(plan))).isEqualTo("$8,256.00");
    }
}
