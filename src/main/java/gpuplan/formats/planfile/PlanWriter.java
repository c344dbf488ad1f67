package gpuplan.formats.planfile;

import gpuplan.formats.BadInputException;
import gpuplan.formats.json.JsonText;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import java.util.List;

/** Writes a plan file that {@link PlanReader} reads back as the same plan. Empty fields are left out. */
public final class PlanWriter {
    private PlanWriter() {}

    /** On one line, for the store, which keeps each baseline as a text of its own. */
    public static String withoutBaselines(Plan plan) {
        return JsonText.of(PlanBinding.ONE_LINE, plan.with(copy -> copy.baselines(List.of())));
    }

    public static String baseline(Baseline baseline) {
        return JsonText.of(PlanBinding.ONE_LINE, baseline);
    }

    /** The file in UTF-8. Throws {@link BadInputException}, naming the limit, in place of writing a file that could not be read. */
    public static byte[] bytesOf(Plan plan) {
        PlanFileSize.Size size = new PlanFileSize().of(plan);
        size.excess().ifPresent(excess -> {
            throw new BadInputException(plan.name(), "Nothing was written. " + excess);
        });
        return JsonText.bytesOf(PlanBinding.INDENTED, plan, (int) size.bytes());
    }
}
