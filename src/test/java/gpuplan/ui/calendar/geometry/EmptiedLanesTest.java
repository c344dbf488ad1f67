package gpuplan.ui.calendar.geometry;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.SPOT;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import org.junit.jupiter.api.Test;

class EmptiedLanesTest {
    private static final String ON_SPOT = h100s("a", 8, 10, runs(run(SPOT, "02-01T00:00")));
    private static final String ON_AZURE = h100s("b", 8, 10, runs(run(AZURE, "02-01T00:00")));

    private static Schedule with(String... workloads) {
        return evaluate(workloads(workloads)).schedule();
    }

    @Test
    void aLaneStaysWhenItsLastRunIsTakenOff() {
        assertThat(EmptiedLanes.keptAfter(with(ON_SPOT, ON_AZURE), with(h100s("a", 8, 10), ON_AZURE)))
                .extracting(Offering::option)
                .containsExactly("aws-spot");
    }

    @Test
    void undoingAWholePlanLeavesNoLanes() {
        Schedule unplaced = with(h100s("a", 8, 10), h100s("b", 8, 10));
        Schedule planned = with(ON_SPOT, ON_AZURE);

        assertThat(EmptiedLanes.keptAfter(planned, unplaced)).isEmpty();
    }
}
