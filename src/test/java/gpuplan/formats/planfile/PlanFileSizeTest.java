package gpuplan.formats.planfile;

import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import gpuplan.Fixtures;
import gpuplan.RandomPlans;
import gpuplan.app.imports.Import;
import gpuplan.engine.versions.PortablePlan;
import gpuplan.engine.versions.Versions;
import gpuplan.formats.BadInputException;
import gpuplan.formats.TextFiles;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever is written can be read, and what could not be is never written. */
class PlanFileSizeTest {
    private static final Baseline.Figures NOTHING = new Baseline.Figures(Total.ZERO, Total.ZERO, Total.ZERO);

    @TempDir
    Path folder;

    /** Each workload has 10,000 characters of notes, so the plan and each baseline take a little over 10 KB for each. */
    private static Plan withLongNotes(int workloads, int baselines) {
        Workload first =
                plan(Fixtures.workloads(Fixtures.h100s("w", 8, 10))).workloads().get(0);
        Plan plan = plan().with(copy -> copy.workloads(IntStream.range(0, workloads)
                .mapToObj(index -> first.with(workload -> {
                    workload.id("w" + index);
                    workload.notes("x".repeat(10_000));
                }))
                .toList()));
        return plan.with(copy -> copy.baselines(IntStream.range(0, baselines)
                .mapToObj(index -> new Baseline("Baseline " + index, NOW, plan, NOTHING, List.of()))
                .toList()));
    }

    @Test
    void theSizeIsThatOfTheFileAfterEveryEdit() throws IOException {
        PlanFileSize sizes = new PlanFileSize();
        for (long seed = 0; seed < 15; seed++) {
            Plan plan = PortablePlan.of(Fixtures.evaluate(new RandomPlans(seed).longTermPlan())
                            .inputs())
                    .with(copy -> copy.notes("\"8 × H100\" → \uD83D\uDE80\n\u0001"));
            Baseline frozen = Versions.freeze(Fixtures.evaluate(plan), "Approved");
            Plan withBaseline = plan.with(copy -> copy.baselines(List.of(frozen)));
            for (Plan each : List.of(plan, withBaseline, withBaseline.with(copy -> copy.name("Renamed")))) {
                String text = Fixtures.fileOf(each);
                assertThat(sizes.of(each).bytes()).isEqualTo(text.getBytes(StandardCharsets.UTF_8).length);
                assertThat(Fixtures.read(text)).isEqualTo(each);
            }
            PlanFileSize.Size size = sizes.of(withBaseline);
            assertThat(size.tokens() + size.baselineTokens()).isEqualTo(tokensIn(Fixtures.fileOf(withBaseline)));
        }
    }

    private static long tokensIn(String text) throws IOException {
        long tokens = 0;
        try (JsonParser parser = new ObjectMapper().createParser(text)) {
            while (parser.nextToken() != null) {
                tokens++;
            }
        }
        return tokens;
    }

    @Test
    void aPlanLargerThanOtherImportsIsReadAndImportedWithItsItemsShared() throws IOException {
        Plan plan = withLongNotes(170, 20);
        Path file = Files.writeString(folder.resolve("plan.json"), Fixtures.fileOf(plan));
        assertThat(Files.size(file)).isGreaterThan(TextFiles.LARGEST_BYTES);

        Plan read = ((Import.PlanCopy)
                        Import.ofFiles(List.of(file), Fixtures.evaluate(plan()).inputs()))
                .plan();
        assertThat(read.equals(plan)).isTrue();
        assertThat(read.baselines().get(19).plan().workloads().get(7))
                .isSameAs(read.workloads().get(7));
    }

    @Test
    void aPlanPastTheLimitIsNotWritten() {
        assertThatThrownBy(() -> Fixtures.fileOf(withLongNotes(330, 20)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("limit of 64 MB");
    }

    @Test
    void anErrorInABaselineGivesItsLineAndField() {
        String text = Fixtures.fileOf(withLongNotes(1, 2));
        int place = text.lastIndexOf("\"gpus\":8");
        long line = text.substring(0, place).lines().count();

        assertThatThrownBy(() -> Fixtures.read(
                        text.substring(0, place) + text.substring(place).replace(":8,", ":0,")))
                .hasMessageStartingWith("plan.json, line " + line + ", baselines[1].plan.workloads[0].gpus:");
        assertThatThrownBy(() -> Fixtures.read(text.replace("Baseline 1", "Baseline 0")))
                .hasMessageContainingAll("plan.json, line ", "already a baseline with this name");
        assertThatThrownBy(() -> Fixtures.read(text.substring(0, place)))
                .hasMessageContaining("ends before its JSON is complete");
    }
}
