package gpuplan.providers.listings;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.catalog.ListRate;

public final class PriceImport {
    private PriceImport() {}

    public static Preview preview(ParseResult<ListRate> found, String note, PlanningInputs inputs) {
        return gpuplan.app.listings.PriceImport.preview(found, note, inputs);
    }

    public static Preview undone(PlanningInputs inputs) {
        return gpuplan.app.listings.PriceImport.undone(inputs);
    }
}
