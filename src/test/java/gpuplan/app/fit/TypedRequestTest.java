package gpuplan.app.fit;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.imports.RequestImport;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Assurance;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedRequestTest {

    private static final Plan PLAN = Fixtures.plan(
            Fixtures.workloads(Fixtures.h100s("big", 8, 10, "'name':'Atlas-2 pretrain','team':'Research'")));

    /** A Wednesday. */
    private static final PlanningInputs FEBRUARY =
            new PlanningInputs(PLAN, Fixtures.CATALOG, Fixtures.at("02-10T09:00"));

    private static Workload read(String line) {
        TypedRequest request = TypedRequest.read(line, FEBRUARY);
        assertThat(request.problem()).isEmpty();
        return request.workload().orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DPO sweep, Post-training, must, 32xH100 for 3 days, 15 to 19 Feb | DPO sweep · Post-training · must | 32 × H100 for 72 h, 15 Feb to 19 Feb
            need 64 H100s for a week by 5 Mar | New request · must | 64 × H100 for 168 h, 10 Feb to 5 Mar
            Llama 3 tune needs 4 nodes of H100 for 36h Feb 15-19, P1 | Llama 3 tune · should | 32 × H100 for 36 h, 15 Feb to 19 Feb
            Hi, can we get 16 H200s for two days next week for the reward model? | reward model · must | 16 × H200 for 48 h, 15 Feb to 21 Feb
            Research needs 8 × H100 or H200 for 12 hours by Friday, low priority | New request · Research · could | 8 × H100 for 12 h (or H200), 10 Feb to 12 Feb
            March ablation; 2 p5.48xlarge; 1 day; from 20 Feb to 3 Mar | March ablation · must | 16 × H100 for 24 h, 20 Feb to 3 Mar
            Probe: H100 x 8, 15 Feb to 16 Feb, could | Probe · could | 8 × H100 for 48 h, 15 Feb to 16 Feb
            Probe, 8 H100, 2 days, Feb 15, 2027 - Mar 1, 2027 | Probe · must | 8 × H100 for 48 h, 15 Feb to 1 Mar
            Hey, Research team needs 8×H100, 72 hours, 2027-02-15 to 2027-02-19, not on spot | New request · Research · must | 8 × H100 for 72 h, 15 Feb to 19 Feb
            Big, by Mar 15, 2048 H100s, 1 day, no checkpoints | Big · must | 2,048 × H100 for 24 h, 10 Feb to 15 Mar
            8 H100s for 5 h starting tomorrow, due end of Feb | New request · must | 8 × H100 for 5 h, 11 Feb to 28 Feb
            4x 8xH100 nodes for a week | New request · must | 32 × H100 for 168 h, 10 Feb to 31 Mar
            an 8xH100 node for 3 days, no deadline, P0!! | New request · must | 8 × H100 for 72 h, 10 Feb to 31 Mar
            ablation 8xH100 12h tomorrow | ablation · must | 8 × H100 for 12 h, 11 Feb to 31 Mar
            big run 64 H100 for a day asap after Atlas-2 pretrain | big run · must | 64 × H100 for 24 h, 10 Feb to 31 Mar, after Atlas-2 pretrain
            need to run 8 H100s for 3 days | New request · must | 8 × H100 for 72 h, 10 Feb to 31 Mar
            April needs 8 more H100s for 3 days before March | April · must | 8 × H100 for 72 h, 10 Feb to 28 Feb
            8 H100s for 3 days after February, before 20 Mar | New request · must | 8 × H100 for 72 h, 1 Mar to 19 Mar
            8 H100s for a day after tomorrow, before next week | New request · must | 8 × H100 for 24 h, 12 Feb to 14 Feb
            8 H100s Monday to Friday | New request · must | 8 × H100 for 120 h, 15 Feb to 19 Feb
            8 H100s from now until 11 Feb | New request · must | 8 × H100 for 39 h, 10 Feb to 11 Feb
            8 H100s for 3 days for the paper deadline on Mar 3 | paper · must | 8 × H100 for 72 h, 10 Feb to 3 Mar
            3 seeds on 8 H100s for 2 days each | New request · must | 1,152 GPU-hours on 8 to 24 × H100, 10 Feb to 31 Mar
            Atlas-2 pretrain, 8 GPUs, H100, 3 days in February | Atlas-2 pretrain 2 · must | 8 × H100 for 72 h, 10 Feb to 28 Feb
            """)
    void aSentenceBecomesAWorkload(String line, String who, String what) {
        Workload workload = read(line);

        assertThat(TypedRequest.who(workload)).isEqualTo(who);
        assertThat(TypedRequest.what(workload, PLAN)).isEqualTo(what);
        assertThat(workload.notes()).isEmpty();
        assertThat(PLAN.item(workload.id())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            20k H100 GPU-hours in March
            20,000 GPU-hours of H100 during March
            20k H100-hours, 1 to 31 Mar
            """)
    void gpuHoursAreAPoolWhoseWidthIsProposed(String line) {
        Workload pool = read(line);

        assertThat(pool.gpuHours()).isEqualByComparingTo("20000");
        assertThat(TypedRequest.what(pool, PLAN)).endsWith("1 Mar to 31 Mar");
        // Four times 20,000 / 744 h, in whole nodes.
        assertThat(TypedRequest.read(line, FEBRUARY).assumptions()).anyMatch(each -> each.contains("up to 112"));
    }

    @Test
    void termsAreReadToo() {
        Workload workload = read("Evals, 8 H100 for 4 h nightly on AWS in us-east-2 after Atlas-2 pretrain, spot ok");

        assertThat(workload.repeats()).isNotNull();
        assertThat(workload.clouds()).containsExactly(Fixtures.AWS);
        assertThat(workload.regions()).containsExactly("us-east-2");
        assertThat(workload.after()).containsExactly("big");
        assertThat(workload.assurance()).isEqualTo(Assurance.ANY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DPO sweep | Say how many GPUs, which GPU type and for how long
            64 GPUs for a week | Say which GPU type,
            64 H100s by 5 Mar | Say for how long,
            64 H900s for a week | Unknown accelerator
            8 H100 for 3 days, 5 Mar | could be its start or its deadline
            8 H100 for 3 days by 3/4 | either number could be the month
            8 H100 for 3 days by 31 Feb | 31 Feb
            8 H100 for 3 days by 5 Mxr | by 5 Mxr" is not understood
            8 H100 for 3 days in 2 weeks | 2 weeks" is not understood
            8 H100 for 3 days by next Friday | this week or the next
            8 H100 for 3 days, not on AWS | is not understood
            8 H100 for 3 days, can't run on AWS | "can't run on AWS" is not understood
            8 H100 for 3 days, can't start until 20 Feb | is not understood
            8 H100 for 3 days, must start by 20 Feb | is not understood
            not urgent: 8 H100 for 3 days | "not urgent" is not understood
            8 H100 for 3 days if possible | is not understood
            8 H100 for 3 days once the data is ready | is not understood
            8 H100 for a week and a half | "half" is not understood
            8 H100 for 4 hours tonight | "tonight" is not understood
            8 H100 for 4 hours by tomorrow 9am | "9am" is not understood
            two 8xH100 nodes for 3 days | "two" is not understood
            Phase 2 H100 run for 3 days | Say how many GPUs
            8 H100 for 3 days on 1 Mar | Write from 1 Mar, or by 1 Mar
            8 H100 for 3 days before Q2 | names no one day
            8 H100 for 3 days, 5 days | both "3 days" and "5 days"
            Probe, 8 H100, 48 | "48" has no unit
            8 H100 for 3 days by 5 Feb | Its deadline, 5 Feb, has passed.
            8 H100 for 3 days, 19 to 15 Feb | due before it may start
            """)
    void whatIsMissingOrAmbiguousIsNamed(String line, String problem) {
        TypedRequest request = TypedRequest.read(line, FEBRUARY);

        assertThat(request.workload()).isEmpty();
        assertThat(request.problem()).contains(problem);
    }

    @Test
    void aTermThatIsDeniedIsNotTaken() {
        Workload workload = read("8 H100 for 3 days, we don't have checkpoints, can't use spot");

        assertThat(workload.checkpoints()).isFalse();
        assertThat(workload.assurance()).isNotEqualTo(Assurance.ANY);
        assertThat(workload.name()).isEqualTo("New request");
    }

    @Test
    void aCorrectionSettlesItsQuestion() {
        TypedRequest request = TypedRequest.read(
                "8 H100 for 3 days, 5 Mar", Map.of(RequestField.DEADLINE, "5 Mar", RequestField.GPUS, "16"), FEBRUARY);

        assertThat(TypedRequest.what(request.workload().orElseThrow(), PLAN))
                .isEqualTo("16 × H100 for 72 h, 10 Feb to 5 Mar");
        assertThat(request.assumptions()).contains("It may start today.", "With no priority, it is a must.");
    }

    @Test
    void aRowWithNoHeadingsIsReadAsItIsUnderThem() throws IOException {
        List<String> lines = Files.readAllLines(Fixtures.RESOURCES.resolve("cases/inputs/real-quarter.tsv"));
        PlanningInputs empty = new PlanningInputs(Fixtures.plan(), Fixtures.CATALOG, Fixtures.NOW);
        Plan whole = new RequestImport(
                        RequestSheet.of("sheet", String.join("\n", lines)).orElseThrow(), empty)
                .preview("")
                .result();
        for (int row = 1; row < lines.size(); row++) {
            Workload expected = whole.workloads().get(row - 1);
            Plan others = whole.with(copy -> copy.workloads(whole.workloads().stream()
                    .filter(each -> !each.equals(expected))
                    .map(each -> each.with(other -> other.after(List.of())))
                    .toList()));

            TypedRequest request = TypedRequest.read(lines.get(row), empty.with(others));

            assertThat(request.workload()).as(request.problem()).contains(expected);
        }
    }
}
