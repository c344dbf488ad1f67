package gpuplan.formats.planfile;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.formats.json.JsonDocument;
import gpuplan.formats.json.JsonText;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Rulebook;

/** A plan file taken apart for the store: one text for the plan, and one for each baseline. Names stand for the texts in messages. */
public final class PlanParts {
    private final PlanReader reader;

    public PlanParts(Rulebook rules) {
        this.reader = new PlanReader(rules);
    }

    public static String withoutBaselines(Plan plan) {
        ObjectNode fields = PlanWriter.fields(plan).node;
        fields.remove(PlanReader.BASELINES);
        return JsonText.onOneLine(fields);
    }

    public static String of(Baseline baseline) {
        return JsonText.onOneLine(WhatIfFormat.write(baseline).node);
    }

    /** With any baselines that the text itself holds, as those of the first version of the store do. */
    public Plan plan(String name, String text) {
        return reader.read(name, text);
    }

    public Plan planWithoutBaselines(String name, String text) {
        return reader.plan(JsonDocument.of(name, text).without(PlanReader.BASELINES));
    }

    public Baseline baseline(String name, String text) {
        return WhatIfFormat.baseline(JsonDocument.parse(name, text), reader::plan);
    }
}
