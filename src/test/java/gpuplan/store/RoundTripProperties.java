package gpuplan.store;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.RandomPlans;
import gpuplan.model.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

class RoundTripProperties {
    private static Path folder;

    @BeforeContainer
    static void makeFolder() throws IOException {
        folder = Files.createTempDirectory("gpuplan");
    }

    @AfterContainer
    static void removeFolder() throws IOException {
        Files.deleteIfExists(folder.resolve(PlanStore.FILE_NAME));
        Files.delete(folder);
    }

    @Property(tries = 300, seed = "9")
    void aPlanSurvivesJsonUnchanged(@ForAll long seed) {
        Plan plan = new RandomPlans(seed).withEveryKind();
        assertThat(Fixtures.read(Fixtures.fileOf(plan))).isEqualTo(plan);
    }

    @Property(tries = 60, seed = "10")
    void aPlanSurvivesSqliteUnchanged(@ForAll long seed) {
        RandomPlans plans = new RandomPlans(seed);
        Revision saved;
        try (PlanStore store = open()) {
            saved = store.save(store.create(plans.plan()), plans.withEveryKind(), "Edit")
                    .orElseThrow();
        }
        try (PlanStore store = open()) {
            assertThat(store.load(saved.planId())).isEqualTo(saved);
        }
    }

    private static PlanStore open() {
        return new PlanStore(folder, Fixtures.CATALOG.rules(), Fixtures.CLOCK);
    }
}
