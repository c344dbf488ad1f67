package gpuplan.engine.actions;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.providers.Providers;
import java.util.List;
import org.junit.jupiter.api.Test;

class ActionAmountsTest {
    @Test
    void aPurchaseHasItsCostAndALaunchOnlyWhatItAdds() {
        Evaluation evaluation = evaluateAt(
                at("01-20T00:00"),
                plan(
                        reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-02T11:30", "'fee':1000")),
                        workloads(h100s(
                                "w",
                                8,
                                40,
                                "'checkpoints':true",
                                runs(
                                        run("r", "02-01T11:30", "'hours':10"),
                                        run(ON_DEMAND, "02-10T00:00", "'hours':10"),
                                        run(ON_DEMAND, "02-28T20:00"))))));

        assertThat(Actions.of(evaluation, Providers::toolsOf))
                .filteredOn(action -> action.kind() == ActionKind.BOOK || action.kind() == ActionKind.LAUNCH)
                .extracting(Action::id, Action::amountText)
                // 10 h and 20 h at $55.04.
                .containsExactly(
                        tuple("book:r", "$1,000"),
                        tuple("launch:w/0", ""),
                        tuple("launch:w/1", "$550"),
                        tuple("launch:w/2", "$1,101"));
    }

    @Test
    void routineStepsAreNotLateOnceThePlanShowsThatTheWorkHasRun() {
        String ran = h100s("ran", 16, 10, runs(run(ON_DEMAND, "01-10T00:00")));
        assertThat(lateWith(ran, h100s("next", 16, 10, runs(run(ON_DEMAND, "02-12T00:00")))))
                .isEmpty();
        assertThat(lateWith(ran, h100s("wider", 24, 10, runs(run(ON_DEMAND, "02-12T00:00")))))
                .containsExactly(ActionKind.REQUEST_QUOTA);
    }

    private static List<ActionKind> lateWith(String... work) {
        Evaluation evaluation = evaluateAt(at("02-10T00:00"), plan(workloads(work)));
        return Actions.of(evaluation, Providers::toolsOf).stream()
                .filter(action -> action.isOverdue(evaluation.inputs()))
                .map(Action::kind)
                .toList();
    }
}
