package gpuplan.cli;

import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gpuplan.Fixtures;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Lever;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioOutputTest {
    private static final String JOB = h100s("w", 8, 48, "'deadline':'2027-02-04'", runs(run(VIRGINIA, "02-01T00:00")));
    private static final String REQUEST = "{'id':'ask','accelerator':'H100','gpus':8,'hours':5,'clouds':['aws']}";

    @TempDir
    Path folder;

    private static String planWith(String levers) {
        return Fixtures.json(
                "'asOf':'2026-12-25'", workloads(JOB), "'scenarios':[{'name':'S','levers':[" + levers + "]}]");
    }

    private Call call(String command, String levers, String... more) throws IOException {
        Path plan = Files.writeString(folder.resolve("plan.json"), planWith(levers));
        return Call.of(Stream.concat(Stream.of(command, plan, "--scenario", "S"), Stream.of(more))
                .toArray());
    }

    @Test
    void aSlipPrintsTheNewDates() throws IOException {
        String slip = "{'kind':'slip','workload':'w','days':3}";
        assertThat(call("diff", slip).out()).containsPattern("w +1 Feb to 2 Feb +4 Feb to 5 Feb +4 Feb +1 day late");
        JsonNode move = call("risk", slip, "--trials", "10", "--json")
                .json()
                .get("moves")
                .get(0);
        assertThat(Stream.of("effect", "wasStart", "finish", "deadline")
                        .map(name -> move.get(name).asText()))
                .containsExactly("late", "2027-02-01T00:00:00Z", "2027-02-06T00:00:00Z", "2027-02-05T00:00:00Z");
    }

    @Test
    void anyCommandSaysWhatAnAcceleratorAssumes() throws IOException {
        assertThat(call("cost", "{'kind':'accelerator','accelerator':'L4'}").err())
                .contains("No speed is known for L4 against H100");
        assertThat(call("cost", "{'kind':'accelerator','accelerator':'X9'}").err())
                .contains("has no accelerator");
    }

    @Test
    void theNewLeversAreStoredAndAnOldOneDoesNotPlanAgain() {
        Plan plan =
                Fixtures.read(planWith("{'kind':'budget','dollars':5},{'kind':'demand','percent':5,'planAgain':true},"
                        + "{'kind':'accelerator','accelerator':'B200'},{'kind':'add-request','request':" + REQUEST
                        + "}"));
        assertThat(plan.scenarios().get(0).levers())
                .extracting(Lever::planAgain)
                .containsExactly(false, true, false, false);
        assertThat(Fixtures.fileOf(plan)).containsOnlyOnce("planAgain");
        assertThat(Fixtures.read(Fixtures.fileOf(plan))).isEqualTo(plan);
    }

    @Test
    void aMisshapenLeverIsRefusedWithItsPlace() throws IOException {
        assertThat(call("cost", "{'kind':'add-request'}").err()).contains("levers[0]", "request");
        assertThat(call("cost", "{'kind':'add-request','request':" + JOB + "}").err())
                .contains("levers[0]", "has no runs");
        assertThat(call("cost", "{'kind':'demand','percent':5,'request':" + REQUEST + "}")
                        .status())
                .isEqualTo(2);
    }
}
