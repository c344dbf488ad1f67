package gpuplan.engine.compare;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.offers.Offer;
import gpuplan.model.money.Money;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Way;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Ways of buying by clouds, each cell its best row. */
public final class Matrix {
    public static final List<Way> WAYS =
            List.of(Way.DATED, Way.QUEUED, Way.ON_DEMAND, Way.HELD, Way.SPOT, Way.COMMITMENT);

    /** The row that comes nearest to working: one that lacks only a price, then one that is sold and allowed, with the least against it. */
    public static final Comparator<Offer> NEAREST_TO_WORKING = Comparator.comparing(
                    (Offer offer) -> !offer.isEligible())
            .thenComparing(offer -> !offer.needsOnlyAQuote())
            .thenComparing(offer -> !offer.option()
                    .platforms()
                    .contains(offer.demand().workload().platform()))
            .thenComparing(offer -> offer.has(Code.NOT_OFFERED))
            .thenComparing(offer -> offer.objections().size())
            .thenComparing(offer -> offer.has(Code.NO_FAST_NETWORK))
            .thenComparing(Offer.BEST_VALUE)
            .thenComparing(offer -> offer.pledge() == null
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
    public Optional<Offer> cell(Way way, Cloud cloud) {
        return purchases.stream()
                .filter(row -> row.bought().way() == way && row.option().cloud() == cloud)
                .min(NEAREST_TO_WORKING);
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
