package gpuplan.engine.billing;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.catalog.Listing;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.catalog.TransferTier;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.plan.DataLocation;
import gpuplan.model.plan.OwnRate;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.TokenWorkload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Cloud;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the price in force: the reservation's own, then the plan's, then the catalog's less the plan's discount. */
public final class Prices {
    private final Situation situation;
    private final Map<Offering, OwnRate> ownRates = new HashMap<>();
    private final Map<RateKey, OwnRate> ownCommittedRates = new HashMap<>();

    public Prices(Situation situation) {
        this.situation = situation;
        for (OwnRate rate : situation.plan().prices()) {
            if (rate.years() == null) {
                ownRates.put(rate.offering(), rate);
            } else {
                ownCommittedRates.put(rate.key(), rate);
            }
        }
    }

    /** Per node-hour. */
    public Optional<Price> rate(Offering offering) {
        BuyingOption option = situation.option(offering);
        Offering listed = offering.withOption(option.pricedAs());
        OwnRate own = ownRates.getOrDefault(offering, ownRates.get(listed));
        if (own != null) {
            return Optional.of(Price.of(own.rate(), own.asOf(), Basis.YOURS));
        }
        return situation.catalog().listing(listed).map(Listing::price).map(price -> discounted(price, option.cloud()));
    }

    /** Per node-hour, for a pay-as-you-go run. */
    public Optional<Price> rate(Stay stay) {
        return Optional.ofNullable(stay.run().rate())
                .map(dollars -> Price.of(dollars, null, Basis.YOURS))
                .or(() -> rate(stay.offering()));
    }

    public Optional<Price> rate(RateKey key) {
        return key.years() == null ? rate(key.offering()) : committed(key);
    }

    /** Per node-hour under a commitment. */
    public Optional<Price> committed(RateKey key) {
        return Optional.ofNullable(ownCommittedRates.get(key))
                .map(own -> Price.of(own.rate(), own.asOf(), Basis.YOURS))
                .or(() -> Optional.ofNullable(
                                situation.catalog().longTerm().committed().get(key))
                        .map(price -> discounted(
                                price, situation.option(key.offering()).cloud())));
    }

    public Optional<Price> tokenRate(TokenWorkload work, TokenRate rate) {
        return Optional.ofNullable(work.rates().get(rate))
                .map(dollars -> Price.of(
                        dollars,
                        null,
                        work.status() == Status.BOOKED && work.way().rates().contains(rate)
                                ? Basis.BOOKED
                                : Basis.YOURS))
                .or(() -> situation
                        .catalog()
                        .longTerm()
                        .model(work.model())
                        .map(model -> model.prices().get(rate))
                        .map(price -> discounted(
                                work.status() == Status.BOOKED ? price.withBasis(Basis.ESTIMATED) : price, Cloud.AWS)));
    }

    /** Whether the catalog or the user knows the offering to be sold, with a price or without. */
    public boolean isListed(Offering offering) {
        Offering listed = offering.withOption(situation.option(offering).pricedAs());
        return ownRates.containsKey(offering)
                || ownRates.containsKey(listed)
                || situation.catalog().listing(listed).isPresent();
    }

    /** What it costs to hold a reservation for {@code paid} of its time. */
    public Formula formula(Holding holding, Duration paid) {
        Reservation reservation = holding.reservation();
        if (reservation.fee() != null) {
            return new Formula.Fee(stated(holding, reservation.fee()), paid, Window.totalLength(holding.held()));
        }
        Price rate = reservation.rate() != null
                ? stated(holding, reservation.rate())
                : rate(reservation.offering())
                        // Nobody has confirmed that a list price is what was charged.
                        .map(price -> reservation.isLocked() ? price.withBasis(Basis.ESTIMATED) : price)
                        .orElse(null);
        return new Formula.NodeHours(reservation.nodes(), paid, rate);
    }

    /** A reservation's rate; for a fee, what that works out at. */
    public Optional<Price> perNodeHour(Holding holding) {
        Duration held = Window.totalLength(holding.held());
        Formula formula = formula(holding, held);
        if (formula instanceof Formula.Fee fee) {
            BigDecimal nodeSeconds = Hours.seconds(held)
                    .multiply(BigDecimal.valueOf(holding.reservation().nodes()));
            return Optional.of(Price.of(
                    fee.scaledDollars()
                            .divide(nodeSeconds, Apportionment.DECIMALS_OF_A_WORKED_OUT_RATE, RoundingMode.HALF_UP),
                    fee.price().asOf(),
                    fee.price().basis()));
        }
        return Optional.ofNullable(formula.price());
    }

    private static Price stated(Holding holding, BigDecimal dollars) {
        Reservation reservation = holding.reservation();
        Basis basis = switch (reservation.status()) {
            case DRAFT -> Basis.YOURS;
            case QUOTED -> Basis.QUOTED;
            case BOOKED, CANCELLED -> Basis.BOOKED;
        };
        Moment purchased = reservation.isLocked() ? reservation.purchased() : null;
        LocalDate date = purchased == null
                ? null
                : purchased.date(holding.option().cloud().billingZone());
        return Price.of(dollars, date, reservation.priceEstimated() ? Basis.ESTIMATED : basis);
    }

    /** What a pay-as-you-go run costs at a given rate. */
    public static Formula usage(BuyingOption option, int nodes, Duration length, @Nullable Price rate) {
        return new Formula.NodeHours(nodes, option.billedFor(length), rate);
    }

    /** What it costs to bring a workload's data to a region; empty if it is there already, or leaves no cloud. */
    public Optional<Formula> transfer(@Nullable DataLocation data, Cloud cloud, String region) {
        if (data == null
                || data.cloud() == Cloud.OWN
                || data.gb().signum() == 0
                || (data.cloud() == cloud && data.region().equals(region))) {
            return Optional.empty();
        }
        List<Formula.Band> bands = new ArrayList<>();
        BigDecimal priced = BigDecimal.ZERO;
        for (TransferTier tier : situation.catalog().transferTiers(data.cloud(), data.cloud() != cloud)) {
            BigDecimal top = tier.upToGb() == null ? data.gb() : tier.upToGb().min(data.gb());
            if (top.compareTo(priced) > 0) {
                bands.add(new Formula.Band(
                        top.subtract(priced), tier.price() == null ? null : discounted(tier.price(), data.cloud())));
                priced = top;
            }
        }
        if (priced.compareTo(data.gb()) < 0) {
            bands.add(new Formula.Band(data.gb().subtract(priced), null));
        }
        return Optional.of(new Formula.Transfer(bands));
    }

    private Price discounted(Price listed, Cloud cloud) {
        BigDecimal discount = situation.plan().discounts().get(cloud);
        return discount == null ? listed : listed.less(discount);
    }
}
