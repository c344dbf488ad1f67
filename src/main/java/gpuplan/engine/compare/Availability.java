package gpuplan.engine.compare;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.SpotObservations;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How sure an offer's capacity is, in separate parts that each say what they rest on. They are never blended into one figure. */
public final class Availability {
    private final Comparison comparison;
    private final PlanningInputs inputs;
    private final Offer offer;

    /** What a statement rests on. */
    public enum Evidence implements Keyword {
        PROVIDER_RULE,
        CATALOG,
        YOURS,
        OBSERVED,
        ASSUMED,
        UNKNOWN;

        @Override
        public String label() {
            return id().replace('-', ' ');
        }
    }

    /**
     * One thing that is known, or not known.
     *
     * @param asOf the date of an observation; otherwise null
     */
    public record Part(
            String aspect,
            String statement,
            Evidence evidence,
            @Nullable LocalDate asOf) {
        /** Such as "observed Jun 2025". */
        public String source() {
            return evidence.label() + (asOf == null ? "" : " " + Dates.month(YearMonth.from(asOf)));
        }
    }

    public Availability(Comparison comparison, Offer offer) {
        this.comparison = comparison;
        this.inputs = comparison.inputs();
        this.offer = offer;
    }

    public List<Part> parts() {
        List<Part> parts = new ArrayList<>(List.of(guarantee()));
        if (offer.idleIn() == null) {
            parts.addAll(List.of(booking(), regions(), quota()));
        }
        if (offer.purchaseModel().canBeReclaimed()) {
            parts.addAll(List.of(interruptions(), obtainability()));
        }
        return parts;
    }

    /** For spot, an observation if there is one; otherwise the guarantee. */
    public Part mostTelling() {
        return parts().stream()
                .filter(part -> part.evidence() == Evidence.OBSERVED)
                .findFirst()
                .orElse(guarantee());
    }

    private Part guarantee() {
        Evidence evidence = offer.idleIn() != null ? Evidence.YOURS : rules();
        return new Part("Guarantee", Guarantee.of(offer, inputs.now()).label(), evidence, null);
    }

    private Evidence rules() {
        return offer.option().confirmed() ? Evidence.PROVIDER_RULE : Evidence.ASSUMED;
    }

    private Part booking() {
        PurchaseModel model = offer.purchaseModel();
        String statement = "None: ask on the day";
        if (model.hasFixedDates()) {
            statement = offer.paid().map(this::bookingWindow).orElse("Depends on the dates");
        } else if (model.isHeldUntilReleased()) {
            statement = "Create it now, or there is no guarantee";
        } else if (model.waitsInQueue()) {
            statement = "Joins a queue on the day; no wait is published";
        }
        return new Part("Booking", statement, rules(), null);
    }

    private String bookingWindow(Window paid) {
        ZoneId zone = inputs.zone();
        String opens = offer.bookingOpensAfter(inputs.now())
                .map(when -> "Opens " + Dates.day(when, zone))
                .orElse("Open now");
        Instant lastStart = offer.legs().get(offer.legs().size() - 1).paid().start();
        String later = Optional.ofNullable(offer.terms().longestLead())
                .map(lastStart::minus)
                .filter(when -> lastStart.isAfter(paid.start()) && inputs.now().isBefore(when))
                .map(when -> "; the last part opens " + Dates.day(when, zone))
                .orElse("");
        return opens + ", closes "
                + Dates.dayAndTime(paid.start().minus(offer.terms().shortestLead()), zone) + later;
    }

    private Part regions() {
        List<Offer> others = comparison.otherRegions(offer);
        long allowed = Stream.concat(Stream.of(offer), others.stream())
                .filter(row -> Eligibility.allowsRegion(
                        inputs.plan(),
                        comparison.workload(),
                        row.option(),
                        row.offering().region()))
                .count();
        return new Part(
                "Sold in",
                Words.count(others.size() + 1L, "region")
                        + (allowed <= others.size() ? ", " + allowed + " of them allowed" : ""),
                Evidence.CATALOG,
                null);
    }

    private Part quota() {
        QuotaUsage quotaUsage = comparison.market().quotaUsage();
        Window paid = offer.paid().orElse(Window.of(inputs.now(), Duration.ZERO));
        long needed = (long) offer.nodes() * offer.machine().gpus();
        return quotaUsage
                .quotasOn(offer.option(), offer.machine(), offer.offering().region())
                .stream()
                .map(quota -> quota.gpus() - quotaUsage.use(quota).load().peakIn(paid) - needed)
                .min(Comparator.naturalOrder())
                .map(spare -> new Part(
                        "Quota",
                        Words.count(Math.abs(spare), "GPU") + (spare < 0 ? " short" : " to spare"),
                        Evidence.YOURS,
                        null))
                .orElse(
                        offer.option().needsQuota()
                                ? new Part("Quota", "Unknown: enter it under Prices", Evidence.UNKNOWN, null)
                                : new Part("Quota", "None needed", rules(), null));
    }

    private Part interruptions() {
        return inputs.catalog()
                .spot()
                .interruptionsOf(offer.offering())
                // SageMaker's spot runs on the same machines, but only EC2's was measured.
                .filter(seen -> !offer.option().platforms().contains(Platform.SAGEMAKER))
                .map(seen -> new Part(
                        "Reclaimed", seen.monthlyBand() + " of instances a month", Evidence.OBSERVED, seen.asOf()))
                .orElse(new Part("Reclaimed", "No observations", Evidence.UNKNOWN, null));
    }

    private Part obtainability() {
        int gpus = comparison.workload().gpus();
        List<SpotObservations.Obtainability> zones = inputs.catalog()
                .spot()
                .obtainabilityOf(offer.offering(), offer.machine().accelerator(), gpus);
        if (zones.isEmpty()) {
            return new Part("Obtainable", "No observations", Evidence.UNKNOWN, null);
        }
        List<String> shares = zones.stream()
                .map(SpotObservations.Obtainability::shareOfTime)
                .sorted()
                .map(Words::percent)
                .toList();
        int tried = zones.get(0).vms();
        String range = shares.size() == 1
                ? shares.get(0) + " of the time in one zone"
                : shares.get(0) + " to " + shares.get(shares.size() - 1) + " of the time, by zone";
        return new Part(
                "Obtainable",
                Words.count(tried, "one-GPU VM") + ": " + range + (tried < gpus ? ". More were not tried" : ""),
                Evidence.OBSERVED,
                zones.get(0).to());
    }
}
