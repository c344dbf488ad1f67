package gpuplan.formats.planfile;

import static gpuplan.formats.planfile.Layout.values;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.Accelerator;
import gpuplan.model.catalog.CatalogExtract;
import gpuplan.model.catalog.HostedModel;
import gpuplan.model.catalog.ListRate;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.PriceSubject;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.catalog.TieredPrice;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.catalog.TransferTier;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.supply.KeptPrice;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The user's own rates, the prices that a plan keeps of its past, and its catalog entries, as they stand in a plan file. */
final class PriceLayouts {
    private static final BigDecimal LEAST_LIST_PRICE = new BigDecimal("1e-12");
    private static final BigDecimal MOST_PER_NODE = BigDecimal.valueOf(10_000);

    private PriceLayouts() {}

    /** One of a hosted model's prices. */
    private record ModelPrice(TokenRate of, Price price) {}

    static List<Layout<?>> all() {
        return List.of(
                new Layout<>(OwnRate.class, "rate")
                        .check(PriceLayouts::checkYears)
                        .offering((json, reading) -> reading.pricedOffering(json), OwnRate::offering)
                        .last("rate", "asOf"),
                new Layout<>(KeptPrice.class)
                        .spread(
                                "subject",
                                "option machine region years model of from toOtherCloud",
                                PriceLayouts::subject,
                                kept -> subjectValues(kept.subject()))
                        .spread(
                                "price",
                                "rate discount asOf basis tiers",
                                (json, reading) -> json.hasAny("from")
                                        ? new TieredPrice(json.get("tiers")
                                                .list(tier -> PlanBinding.read(tier, TieredPrice.Tier.class, reading)))
                                        : TieredPrice.flat(keptPrice(json)),
                                kept -> kept.subject() instanceof PriceSubject.Transfer
                                        ? values(
                                                null,
                                                null,
                                                null,
                                                null,
                                                kept.price().tiers())
                                        : keptValues(kept.price().only()))
                        .last("subject", "price", "until"),
                new Layout<>(TieredPrice.Tier.class)
                        .check((json, reading) -> limit(json, "upToGb", BigDecimal.ZERO, Limits.GIGABYTES))
                        .spread(
                                "price",
                                "rate discount asOf basis",
                                (json, reading) -> json.optional("rate", any -> keptPrice(json)),
                                tier -> keptValues(tier.price())),
                new Layout<>(CatalogExtract.class),
                new Layout<>(ListRate.class)
                        .spread(
                                "key",
                                "option machine region years",
                                PriceLayouts::rateKey,
                                rate -> subjectValues(rate.key()))
                        .spread(
                                "price",
                                "rate asOf basis",
                                (json, reading) -> listPrice(json),
                                rate -> listValues(rate.price())),
                new Layout<>(TransferTier.class, "from")
                        .check((json, reading) -> limit(json, "upToGb", BigDecimal.ZERO, Limits.GIGABYTES))
                        .spread(
                                "price",
                                "rate asOf basis",
                                (json, reading) -> json.optional("rate", any -> listPrice(json)),
                                tier -> listValues(tier.price())),
                new Layout<>(HostedModel.class, "model")
                        .named("name", "model")
                        .spread(
                                "prices",
                                "prices",
                                PriceLayouts::modelPrices,
                                model -> values(model.prices().entrySet().stream()
                                        .map(price -> new ModelPrice(price.getKey(), price.getValue()))
                                        .toList())),
                new Layout<>(ModelPrice.class, "of")
                        .spread(
                                "price",
                                "rate asOf basis",
                                (json, reading) -> listPrice(json),
                                entry -> listValues(entry.price())),
                new Layout<>(Machine.class, "cloud", "machine", "accelerator", "gpus")
                        .named("provider", "cloud")
                        .named("name", "machine")
                        .check((json, reading) -> List.of("gpus", "vcpus")
                                .forEach(count -> limit(json, count, BigDecimal.ONE, MOST_PER_NODE))),
                new Layout<>(Accelerator.class, "accelerator")
                        .named("name", "accelerator")
                        .named("peakTeraflops", "teraflops")
                        .named("speedVsH100", "speed")
                        .check((json, reading) -> {
                            limit(json, "teraflops", BigDecimal.ONE, Limits.RATE);
                            limit(json, "speed", Limits.SLOWEST, Limits.FASTEST);
                        }));
    }

    private static void limit(JsonValue json, String field, BigDecimal least, BigDecimal most) {
        json.find(field).ifPresent(number -> number.between(least, most));
    }

    private static void checkYears(JsonValue rate, Reading reading) {
        if (reading.option(rate, any -> true, "priced").purchaseModel().isCommitment()) {
            rate.get("years");
        } else if (rate.hasAny("years")) {
            throw rate.get("years").problem("Only a commitment's price has years.");
        }
    }

    private static RateKey rateKey(JsonValue json, Reading reading) {
        return new RateKey(reading.pricedOffering(json), json.optional("years", JsonValue::whole));
    }

    /** The fields that a kept price has say what it is the price of. */
    private static PriceSubject subject(JsonValue json, Reading reading) {
        if (json.hasAny("option")) {
            return rateKey(json.object(keptFields("option", "machine", "region", "years")), reading);
        }
        if (json.hasAny("model")) {
            json.object(keptFields("model", "of"));
            return new PriceSubject.Tokens(
                    json.get("model").text(), json.get("of").keyword(TokenRate.class));
        }
        if (json.hasAny("from")) {
            json.object(List.of("until", "from", "toOtherCloud", "tiers"));
            return new PriceSubject.Transfer(
                    json.get("from").keyword(reading.rules().providers()), json.flag("toOtherCloud"));
        }
        if (!json.hasAny("item")) {
            throw json.problem(
                    "A kept price names an option, a model, the cloud that data leaves from, or an item of other usage.");
        }
        json.object(keptFields());
        return new PriceSubject.UsageUnit();
    }

    private static List<String> keptFields(String... ofItsSubject) {
        return Lists.concat(List.of("item", "until", "rate", "discount", "asOf", "basis"), List.of(ofItsSubject));
    }

    private static List<?> subjectValues(PriceSubject subject) {
        if (subject instanceof RateKey key) {
            return values(
                    key.offering().option(),
                    key.offering().machine(),
                    key.offering().region(),
                    key.years());
        }
        if (subject instanceof PriceSubject.Tokens tokens) {
            return values(null, null, null, null, tokens.model(), tokens.rate());
        }
        return subject instanceof PriceSubject.Transfer route
                ? values(null, null, null, null, null, null, route.from(), route.toOtherCloud())
                : List.of();
    }

    private static Price listPrice(JsonValue json) {
        return Price.of(
                json.get("rate").between(LEAST_LIST_PRICE, Limits.RATE),
                json.optional("asOf", JsonValue::date),
                json.get("basis").keyword(Basis.class));
    }

    private static List<?> listValues(@Nullable Price price) {
        return price == null ? List.of() : values(price.dollars(), price.asOf(), price.basis());
    }

    private static Price keptPrice(JsonValue json) {
        BigDecimal discount = json.find("discount")
                .map(share -> share.between(BigDecimal.ZERO, BigDecimal.ONE))
                .orElse(BigDecimal.ZERO);
        if (discount.compareTo(BigDecimal.ONE) == 0) {
            throw json.get("discount").problem("A discount must be below 100%.");
        }
        return new Price(
                json.get("rate").between(BigDecimal.ZERO, Limits.RATE),
                discount,
                json.optional("asOf", JsonValue::date),
                json.get("basis").keyword(Basis.class));
    }

    private static List<?> keptValues(@Nullable Price price) {
        return price == null
                ? List.of()
                : values(
                        price.beforeDiscount(),
                        price.discount().signum() == 0 ? null : price.discount(),
                        price.asOf(),
                        price.basis());
    }

    private static Map<TokenRate, Price> modelPrices(JsonValue model, Reading reading) {
        Map<TokenRate, Price> prices = new EnumMap<>(TokenRate.class);
        model.list("prices", json -> PlanBinding.read(json, ModelPrice.class, reading))
                .forEach(entry -> prices.put(entry.of(), entry.price()));
        return Collections.unmodifiableMap(prices);
    }
}
