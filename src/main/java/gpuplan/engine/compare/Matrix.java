package gpuplan.engine.compare;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.pricing.Formula;
import gpuplan.model.money.Money;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table with a line for each way of buying and a column for each provider. A cell holds its best offer. */
public final class Matrix {
    /**
     * A line of the table.
     *
     * @param purchaseModel null for the line of a reserved floor with overflow, which only some services have
     */
    public record Way(
            String id,
            String label,
            String meaning,
            @Nullable PurchaseModel purchaseModel) {

        public static final Way WITH_OVERFLOW =
                new Way("overflow", "Floor and overflow", "Reserve the floor; the rest on demand", null);

        public static Way of(PurchaseModel model) {
            return new Way(model.id(), model.label(), model.meaning(), model);
        }

        public boolean holds(Offer row) {
            boolean overflows = row.rest() != null && row.commitment() == null;
            return row.idleIn() == null
                    && (overflows
                            ? purchaseModel == null
                            : row.bought().purchaseModel().equals(purchaseModel));
        }
    }

    public static final List<Way> WAYS = List.of(
            Way.of(PurchaseModel.DATED),
            Way.WITH_OVERFLOW,
            Way.of(PurchaseModel.QUEUED),
            Way.of(PurchaseModel.ON_DEMAND),
            Way.of(PurchaseModel.HELD),
            Way.of(PurchaseModel.SPOT),
            Way.of(PurchaseModel.COMMITMENT));

    /**
     * Offers that work come first; then those that lack only a price; then those that are sold on the right platform,
     * with the fewest objections.
     */
    public static final Comparator<Offer> NEAREST_TO_WORKING = Comparator.comparing(
                    (Offer offer) -> !offer.isEligible())
            .thenComparing(offer -> !offer.needsOnlyAQuote())
            .thenComparing(offer ->
                    !offer.option().platforms().contains(offer.workload().platform()))
            .thenComparing(offer -> offer.has(FindingCode.NOT_OFFERED))
            .thenComparing(offer -> offer.objections().size())
            .thenComparing(offer -> offer.has(FindingCode.NO_FAST_NETWORK))
            .thenComparing(Offer.BEST_VALUE)
            .thenComparing(offer -> offer.commitment() == null
                    ? Money.ZERO
                    : Formula.sum(offer.legs().get(0).formulas(offer.rate())).known())
            .thenComparing(offer -> -offer.machine().gpus());

    private final List<Offer> purchases;
    private final Instant now;

    public Matrix(List<Offer> rows, Instant now) {
        this.purchases = rows.stream().filter(row -> row.idleIn() == null).toList();
        this.now = now;
    }

    /** Empty where the cloud has no such way of buying, or no machine that the workload runs on. */
    public Optional<Offer> cell(Way way, Provider provider) {
        return purchases.stream().filter(row -> isInCell(row, way, provider)).min(NEAREST_TO_WORKING);
    }

    public static boolean isInCell(Offer row, Way way, Provider provider) {
        return way.holds(row) && row.provider().equals(provider);
    }

    public Optional<Offer> cheapest() {
        return purchases.stream().filter(Offer::isEligible).min(NEAREST_TO_WORKING);
    }

    public Optional<Offer> cheapestGuaranteed() {
        return purchases.stream()
                .filter(row -> row.isEligible() && Guarantee.of(row, now).holdsCapacity())
                .min(NEAREST_TO_WORKING);
    }
}
