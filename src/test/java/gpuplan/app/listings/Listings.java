package gpuplan.app.listings;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluateAt;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.app.imports.Import;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.plan.Plan;
import java.math.BigDecimal;

/** Imports providers' JSON that is written with single quotes. Times are as {@code 02-01T11:30}. */
final class Listings {
    private Listings() {}

    static Preview preview(String now, Plan plan, String json) {
        PlanningInputs inputs = new PlanningInputs(plan, CATALOG, at(now));
        return Import.ofText("list", json.replace('\'', '"'), inputs).preview(inputs);
    }

    /** The plan after each import in turn. Each result must survive being saved, and importing the same again must change nothing. */
    static Plan after(String now, Plan plan, String... lists) {
        Plan result = plan;
        for (String list : lists) {
            Plan changed = preview(now, result, list).result();
            result = Fixtures.read(Fixtures.fileOf(changed));
            assertThat(result).isEqualTo(changed);
            assertThat(preview(now, result, list).result()).as("imported again").isEqualTo(result);
        }
        return result;
    }

    static BigDecimal expensed(String now, Plan plan) {
        return evaluateAt(at(now), plan).totals().expensed().known().dollars();
    }

    static BigDecimal committed(String now, Plan plan) {
        return evaluateAt(at(now), plan).totals().committed().known().dollars();
    }
}
