package gpuplan.model.plan;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.formats.planfile.PlanReader;
import org.junit.jupiter.api.Test;

class PlanIdentityTest {
    private static Plan renamed(Plan plan, String name) {
        return plan.with(copy -> copy.name(name)).asVersionOf(plan);
    }

    @Test
    void itSurvivesRenamesAndThePlanFile() {
        Plan twice = renamed(renamed(Fixtures.plan(), "Second"), "Third");

        Plan read = new PlanReader(Fixtures.CATALOG.rules()).read("plan.json", Fixtures.fileOf(twice));

        assertThat(read.name()).isEqualTo("Third");
        assertThat(read.identity()).isEqualTo("Test");
    }

    @Test
    void aCopyUnderAnotherNameIsAnotherPlan() {
        Plan copy = renamed(Fixtures.plan(), "Second").with(plan -> plan.name("Second (copy)"));

        assertThat(copy.identity()).isEqualTo("Second (copy)");
    }
}
