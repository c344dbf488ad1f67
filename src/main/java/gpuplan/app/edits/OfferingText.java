package gpuplan.app.edits;

import gpuplan.model.catalog.Offering;
import gpuplan.model.rules.BuyingOption;

/** Names an offering for the user. */
public final class OfferingText {
    private OfferingText() {}

    /** Such as {@code AWS Spot, p5.48xlarge, us-west-2}. */
    public static String of(BuyingOption option, Offering offering) {
        return option.title() + ", " + offering.machine() + ", " + offering.region();
    }
}
