package gpuplan.formats.planfile;

import gpuplan.formats.BadInputException;
import gpuplan.formats.json.JsonText;
import gpuplan.model.plan.Plan;
import java.nio.charset.StandardCharsets;

/** Writes a plan file that {@link PlanReader} reads back as the same plan. Empty fields are left out. */
public final class PlanWriter {
    private PlanWriter() {}

    public static String write(Plan plan) {
        return new String(bytesOf(plan), StandardCharsets.UTF_8);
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
