package gpuplan.formats.planfile;

import gpuplan.formats.BadInputException;
import gpuplan.formats.TextFiles;
import gpuplan.formats.json.JsonDocument;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.validation.Limits;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** Reads a plan file, or refuses it whole. */
public final class PlanReader {
    /** The newest format that this program reads, and the one that it writes. */
    public static final int FORMAT = 1;

    static final String BASELINES = "baselines";

    private final Rulebook rules;

    public PlanReader(Rulebook rules) {
        this.rules = rules;
    }

    /** Throws {@link BadInputException}, naming the place and the cause, unless the whole file is sound. */
    public Plan read(Path file) {
        long bytes = file.toFile().length();
        if (bytes > Limits.PLAN_FILE_BYTES) {
            throw new BadInputException(
                    file.toString(), "The file is larger than the limit of " + PlanFileSize.LIMIT + ".");
        }
        // A file that is too large to hold as text was not typed, so its encoding need not be guessed.
        return bytes > TextFiles.LARGEST_BYTES
                ? read(JsonDocument.streaming(file))
                : read(file.toString(), TextFiles.read(file));
    }

    /** Reads a text; the name stands for it in messages. */
    public Plan read(String name, String text) {
        return read(JsonDocument.of(name, text));
    }

    /** Each baseline is as large as the plan, so they are read one at a time. */
    private Plan read(JsonDocument document) {
        Plan plan = plan(document.without(BASELINES));
        SharedItems items = new SharedItems(plan);
        List<Baseline> baselines = document.itemsOf(BASELINES, Limits.BASELINES, json -> items.share(baseline(json)));
        return baselines.isEmpty() ? plan : document.checked(() -> plan.with(copy -> copy.baselines(baselines)));
    }

    public Plan plan(JsonValue json) {
        return PlanBinding.read(json, Plan.class, new Reading(rules, ZoneOffset.UTC));
    }

    /** Passes over any baselines that the text holds, as those of the first version of the store do. */
    public Plan withoutBaselines(String name, String text) {
        return plan(JsonDocument.of(name, text).without(BASELINES));
    }

    public Baseline baseline(String name, String text) {
        return baseline(JsonDocument.parse(name, text));
    }

    private Baseline baseline(JsonValue json) {
        return PlanBinding.read(json, Baseline.class, new Reading(rules, ZoneOffset.UTC));
    }

    /** One workload, written as in a plan file whose time zone is {@code zone}. */
    public Workload workload(String name, String text, ZoneId zone) {
        return PlanBinding.read(JsonDocument.parse(name, text), Workload.class, new Reading(rules, zone));
    }
}
