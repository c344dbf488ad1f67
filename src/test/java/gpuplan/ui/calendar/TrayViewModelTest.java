package gpuplan.ui.calendar;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrayViewModelTest {
    private static TrayViewModel trayOf(String... fields) {
        return new TrayViewModel(evaluate(fields).schedule());
    }

    @Test
    void aChipGivesTheWorkThatIsLeft() {
        TrayViewModel tray = trayOf(workloads(h100s("w", 8, 100, runs(run(ON_DEMAND, "01-10T00:00", "'hours':30")))));

        assertThat(tray.chips())
                .containsExactly(new TrayViewModel.Chip("w", "w", "8 × H100 · 70 h left · 1 Jan to 31 Mar"));
        assertThat(tray.remark()).isEmpty();
    }

    @Test
    void eachKindOfWorkIsGivenInItsOwnTerms() {
        TrayViewModel tray = trayOf(workloads(
                "{'id':'pool','kind':'batch','accelerator':'H100','minGpus':16,'gpus':128,'gpuHours':40000,"
                        + runs(run(ON_DEMAND, "01-10T00:00", "'gpus':16,'hours':100")) + "}",
                h100s("evals", 8, 4, "'repeats':{'rule':'FREQ=DAILY','at':'02:00'}"),
                serving(
                        "chat",
                        16,
                        "'ramp':[{'from':'2027-03-15','gpus':64}]",
                        runs(run(ON_DEMAND, "01-01T00:00", "'gpus':16")))));

        assertThat(tray.chips())
                .extracting(TrayViewModel.Chip::details)
                .containsExactly(
                        "38,400 GPU-hours left · 16 to 128 × H100 · 1 Jan to 31 Mar",
                        "8 × H100 · 4 h each night · 90 runs · 1 Jan to 31 Mar",
                        "48 × H100 still needed · 15 Mar to 31 Mar");
    }

    @Test
    void chipsPastTheFortiethAreOnlyCounted() {
        TrayViewModel tray = trayOf(workloads(IntStream.range(0, 43)
                .mapToObj(index -> h100s("w" + index, 8, 10))
                .toArray(String[]::new)));

        assertThat(tray.chips()).hasSize(40);
        assertThat(tray.remark()).isEqualTo("3 more under Workloads");
    }

    @Test
    void anEmptyTraySaysWhatToDoNext() {
        assertThat(trayOf().remark()).startsWith("Paste requests");
        assertThat(trayOf(workloads(h100s("w", 8, 10, runs(run(ON_DEMAND, "01-10T00:00")))))
                        .remark())
                .startsWith("All work is placed.");
        assertThat(trayOf(
                                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-15T11:30")),
                                workloads(h100s("w", 8, 400, runs(run("r", "02-01T11:30")))))
                        .remark())
                .as("400 h, less the 335.5 h that the block can be used")
                .startsWith("w has no GPUs for 64.5 h outside a reservation.");
    }
}
