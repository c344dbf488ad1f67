package gpuplan.formats.planfile;

import gpuplan.formats.json.JsonDocument;
import gpuplan.formats.json.JsonText;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Rulebook;
import java.util.List;

/** A plan file taken apart for the store: one text for the plan, and one for each baseline. Names stand for the texts in messages. */
public final class PlanParts {
    private final PlanReader reader;

    public PlanParts(Rulebook rules) {
        this.reader = new PlanReader(rules);
    }

    public static String withoutBaselines(Plan plan) {
        return JsonText.of(PlanBinding.ONE_LINE, plan.with(copy -> copy.baselines(List.of())));
    }

    public static String of(Baseline baseline) {
        return JsonText.of(PlanBinding.ONE_LINE, baseline);
    }

    /** With any baselines that the text itself holds, as those of the first version of the store do. */
    public Plan plan(String name, String text) {
        return reader.read(name, text);
    }

    public Plan planWithoutBaselines(String name, String text) {
        return reader.plan(JsonDocument.of(name, text).without(PlanReader.BASELINES));
    }

    public Baseline baseline(String name, String text) {
        return reader.baseline(JsonDocument.parse(name, text));
    }
}
