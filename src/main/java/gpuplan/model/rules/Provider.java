package gpuplan.model.rules;

import gpuplan.model.text.Keyword;
import java.time.ZoneId;
import java.util.List;

/** Who supplies the GPUs. */
public enum Provider implements Keyword {
    AWS("AWS", "UTC"),
    GCP("GCP", "America/Los_Angeles"),
    AZURE("Azure", "UTC"),
    OWN("Own capacity", "UTC");

    /** The clouds that have a price list. */
    public static final List<Provider> PUBLIC = List.of(AWS, GCP, AZURE);

    private final String label;
    private final ZoneId billingZone;

    Provider(String label, String billingZone) {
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
