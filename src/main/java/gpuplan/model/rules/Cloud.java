package gpuplan.model.rules;

import gpuplan.model.text.Keyword;
import java.time.ZoneId;
import java.util.List;

/** Who supplies the GPUs. */
public enum Cloud implements Keyword {
    AWS("AWS", "UTC"),
    GCP("GCP", "America/Los_Angeles"),
    AZURE("Azure", "UTC"),
    OWN("Own capacity", "UTC");

    /** The clouds that have a price list. */
    public static final List<Cloud> PUBLIC = List.of(AWS, GCP, AZURE);

    private final String label;
    private final ZoneId billingZone;

    Cloud(String label, String billingZone) {
        this.label = label;
        this.billingZone = ZoneId.of(billingZone);
    }

    @Override
    public String label() {
        return label;
    }

    /** The zone in which the provider cuts its invoices into months. */
    public ZoneId billingZone() {
        return billingZone;
    }
}
