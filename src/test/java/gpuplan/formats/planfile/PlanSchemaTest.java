package gpuplan.formats.planfile;

import static gpuplan.Fixtures.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import gpuplan.Fixtures;
import gpuplan.RandomPlans;
import gpuplan.engine.versions.PortablePlan;
import gpuplan.formats.BadInputException;
import gpuplan.formats.TextFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanSchemaTest {
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(TextFiles.read(Path.of("docs/plan.schema.json")));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sample-plans/foundation-model.json",
                "sample-plans/fine-tuning-startup.json",
                "sample-plans/inference-launch.json",
                "sample-plans/research-lab.json",
                "sample-plans/mid-quarter.json",
                "sample-plans/credits-and-contracts.json",
                "src/test/resources/format-1/every-field.json",
                "src/test/resources/format-1/long-term.json",
                "src/test/resources/format-1/own-catalog.json",
                "src/test/resources/format-1/what-if.json",
                "src/test/resources/format-1-past/past.json"
            })
    void aStoredPlanFitsAndSoDoesItsCopyWithPrices(Path file) {
        String text = TextFiles.read(file);

        assertThat(SCHEMA.validate(text, InputFormat.JSON)).isEmpty();
        assertThat(SCHEMA.validate(
                        Fixtures.fileOf(
                                PortablePlan.of(evaluate(Fixtures.read(text)).inputs())),
                        InputFormat.JSON))
                .isEmpty();
    }

    @Test
    void whateverIsWrittenFits() {
        for (long seed = 0; seed < 20; seed++) {
            RandomPlans random = new RandomPlans(seed);
            assertThat(SCHEMA.validate(
                            Fixtures.fileOf(seed % 2 == 0 ? random.withEveryKind() : random.withFallbacks()),
                            InputFormat.JSON))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'budgett':1",
                "'budget':-1",
                "'workloads':[{'id':'w','gpus':8,'hours':1}]",
                "'clouds':['Oracle Cloud']"
            })
    void whatTheReaderRefusesDoesNotFit(String field) {
        assertThatThrownBy(() -> Fixtures.plan(field)).isInstanceOf(BadInputException.class);
        assertThat(SCHEMA.validate(Fixtures.json(field), InputFormat.JSON)).isNotEmpty();
    }

    @Test
    void aFileMayNameItsSchema() {
        assertThat(Fixtures.plan("'$schema':'plan.schema.json'")).isEqualTo(Fixtures.plan());
    }
}
