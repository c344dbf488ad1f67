package gpuplan.model.plan;

import gpuplan.model.time.Moment;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A one- or three-year discount. It holds no capacity.
 *
 * @param hourly dollars an hour, for a spend commitment
 * @param nodes for a resource commitment
 */
public record Commitment(
        String id,
        String name,
        String option,
        int years,
        Instant start,
        @Nullable BigDecimal hourly,
        String family,
        String machine,
        String region,
        @Nullable Integer nodes,
        String costCenter,
        Status status,
        Payment payment,
        @Nullable Moment purchased,
        @Nullable Moment cancelledAt,
        String notes) {

    public Commitment {
        Require.name("id", id);
        Require.text("name", name);
        requireTerm(years);
        Require.time("start", start);
        hourly = Require.upTo("hourly", hourly, Limits.RATE);
        Require.text("family", family);
        Require.text("machine", machine);
        Require.text("region", region);
        Require.count("nodes", nodes, 1, Limits.NODES);
        Require.that(
                hourly != null || (nodes != null && !machine.isEmpty() && !region.isEmpty()),
                "",
                "A commitment has either hourly, or a machine, a region and nodes.");
        Require.text("costCenter", costCenter);
        Require.time("purchased", purchased);
        Require.time("cancelledAt", cancelledAt);
        Require.length("notes", notes, Limits.NOTES_LENGTH);
    }

    static void requireTerm(@Nullable Integer years) {
        Require.that(years == null || years == 1 || years == 3, "years", "A commitment lasts 1 or 3 years.");
    }

    public String title() {
        return name.isBlank() ? id : name;
    }
}
