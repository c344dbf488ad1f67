package gpuplan.cli;

import static gpuplan.Fixtures.PINNED_PRICES;
import static gpuplan.Fixtures.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {

    @TempDir
    Path folder;

    private Call call(String command, String workload, String... more) throws IOException {
        Path plan = Files.writeString(folder.resolve("plan.json"), json("'clouds':['aws'],'regions':['us-east-2']"));
        Stream<Object> words = Stream.of(
                command,
                plan,
                workload.replace('\'', '"'),
                "--catalog",
                PINNED_PRICES,
                "--data-dir",
                folder.resolve("data"));
        return Call.of(Stream.concat(words, Stream.of(more)).toArray());
    }

    @Test
    void aWorkloadCanBeDescribedAsJson() throws IOException {
        String pool = "{'id':'sweeps','kind':'batch','accelerator':'H100','gpuHours':4000,'minGpus':16,'gpus':128}";
        assertThat(call("compare", pool).out())
                .contains("sweeps: 4,000 GPU-hours on 16 to 128 × H100")
                .containsPattern("AWS On demand, on 128 GPUs .*\\$27,520.00");
    }

    @Test
    void aRowWithOverflowNamesItsRest() throws IOException {
        String ramp =
                "{'id':'chat','kind':'serving','accelerator':'H100','gpus':16,'ramp':[{'from':'2027-03-01','gpus':64}]}";
        assertThat(call("advise", ramp, "--json").json().get("ranking")).anySatisfy(row -> {
            assertThat(row.get("form").asText()).isEqualTo("floor");
            assertThat(row.get("gpus").asInt()).isEqualTo(64);
            assertThat(row.get("rest").findValuesAsText("option")).containsExactly("aws-on-demand");
        });
    }

    @Test
    void aBadDescriptionNamesItsField() throws IOException {
        assertThat(call("compare", "{'id':'x','accelerator':'H100','gpus':8,'gpuHours':10,'minGpus':9}")
                        .err())
                .contains("WORKLOAD", "minGpus");
        assertThat(call("compare", "{'id':'x','accelerator':'H100','gpus':8,'hours':1,'after':['y']}")
                        .err())
                .contains("WORKLOAD", "y");
    }
}
