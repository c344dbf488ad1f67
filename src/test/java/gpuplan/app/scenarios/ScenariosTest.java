package gpuplan.app.scenarios;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.model.money.Total;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScenariosTest {
    private static final String SCENARIOS =
            "'scenarios':[{'name':'Lean','levers':[{'kind':'drop','workload':'gone'},{'kind':'budget','dollars':5}]}]";

    /** One day at $47.757 a node-hour: $1,146.168 for each node. */
    private static Evaluation block(int nodes, String... more) {
        return evaluate(reservations(reservation("r", BLOCK, nodes, "02-01T11:30", "02-02T11:30", more)));
    }

    @Test
    void aSavedScenarioIsAppliedAndItsIdleLeversAreTold() {
        List<String> warnings = new ArrayList<>();
        ScenarioResult result = TryScenario.saved(evaluate(SCENARIOS).inputs(), "Lean", "q1.json", warnings::add);
        assertThat(result.scenario().plan().budget()).isEqualByComparingTo("5");
        assertThat(warnings).containsExactly("A lever does nothing. The plan has no workload \"gone\".");
    }

    @Test
    void aMisspeltScenarioIsRefusedWithTheNearestName() {
        assertThatThrownBy(() -> TryScenario.saved(evaluate(SCENARIOS).inputs(), "Leen", "q1.json", warning -> {}))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("q1.json", "no scenario called \"Leen\"", "\"Lean\"");
    }

    @Test
    void freezingWarnsOfWhatTheFigureLeavesOut() {
        assertThat(new FreezeBaseline(block(2)).summary()).isEqualTo("It expenses $2,292.34.");
        assertThat(new FreezeBaseline(block(2)).cautions()).isEmpty();
        assertThat(new FreezeBaseline(evaluate(workloads(h100s("w", 8, 100)))).cautions())
                .satisfiesExactly(
                        first -> assertThat(first).isEqualTo("The plan has 1 error."),
                        second -> assertThat(second)
                                .startsWith("Unplaced work is not in that figure, and would add about $"));
    }

    @Test
    void aDraftIsRestoredButABookingStays() {
        RestoreVersion restore = new RestoreVersion("Approved", block(1).plan());
        assertThat(restore.expensed(block(8).inputs()).map(Total::exact)).contains("$1,146.17");

        PlanningInputs booked = block(8, "'status':'booked','purchased':'2026-12-10','fee':9000")
                .inputs();
        assertThat(restore.expensed(booked.with(PriceKeeping.of(booked)))).isEmpty();
    }
}
