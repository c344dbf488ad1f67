package gpuplan.formats.planfile;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.PriceSubject;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.catalog.TieredPrice;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.plan.Handover;
import gpuplan.model.supply.KeptPrice;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a plan remembers of its past, as it is read and written: the prices that it keeps, and where the plan before it stopped counting. */
final class PastFormat {
    private static final List<String> PRICE = List.of("rate", "discount", "asOf", "basis");

    private PastFormat() {}

    static KeptPrice keptPrice(JsonValue json, ItemReader items) {
        PriceSubject subject = subject(json, items);
        TieredPrice price = subject instanceof PriceSubject.Transfer
                ? new TieredPrice(json.get("tiers").list(PastFormat::tier))
                : TieredPrice.flat(price(json));
        return json.checked(
                () -> new KeptPrice(subject, json.text("item"), price, json.optional("until", items::instant)));
    }

    /** The fields that an entry has say what it is the price of. */
    private static PriceSubject subject(JsonValue json, ItemReader items) {
        if (json.find("option").isPresent()) {
            json.object(withPrice("item", "until", "option", "machine", "region", "years"));
            return new RateKey(
                    items.offering(json, purchaseModel -> true, "priced"), json.optional("years", JsonValue::whole));
        }
        if (json.find("model").isPresent()) {
            json.object(withPrice("item", "until", "model", "of"));
            return new PriceSubject.Tokens(
                    json.get("model").text(), json.get("of").keyword(TokenRate.class));
        }
        if (json.find("from").isPresent()) {
            json.object(List.of("until", "from", "toOtherCloud", "tiers"));
            return new PriceSubject.Transfer(json.get("from").provider(items.rules()), json.flag("toOtherCloud"));
        }
        if (json.find("item").isEmpty()) {
            throw json.problem(
                    "A kept price names an option, a model, the cloud that data leaves from, or an item of other usage.");
        }
        json.object(withPrice("item", "until"));
        return new PriceSubject.UsageUnit();
    }

    private static List<String> withPrice(String... fields) {
        return Stream.concat(Stream.of(fields), PRICE.stream()).toList();
    }

    private static TieredPrice.Tier tier(JsonValue json) {
        json.object(withPrice("upToGb"));
        return new TieredPrice.Tier(
                json.optional("upToGb", top -> CatalogFormat.number(top, BigDecimal.ZERO, Limits.GIGABYTES)),
                json.optional("rate", any -> price(json)));
    }

    private static Price price(JsonValue json) {
        BigDecimal discount = json.find("discount")
                .map(share -> CatalogFormat.number(share, BigDecimal.ZERO, BigDecimal.ONE))
                .orElse(BigDecimal.ZERO);
        if (discount.compareTo(BigDecimal.ONE) == 0) {
            throw json.get("discount").problem("A discount must be below 100%.");
        }
        return new Price(
                CatalogFormat.number(json.get("rate"), BigDecimal.ZERO, Limits.RATE),
                discount,
                json.optional("asOf", CatalogFormat::date),
                json.get("basis").keyword(Basis.class));
    }

    static Fields write(KeptPrice kept) {
        Fields fields = new Fields().put("item", kept.item());
        if (kept.subject() instanceof PriceSubject.Transfer route) {
            return fields.put("from", route.from())
                    .put("toOtherCloud", route.toOtherCloud())
                    .each(
                            "tiers",
                            kept.price().tiers(),
                            tier -> with(new Fields().put("upToGb", tier.upToGb()), tier.price()))
                    .put("until", kept.until());
        }
        if (kept.subject() instanceof RateKey key) {
            fields.put(key.offering()).put("years", key.years());
        } else if (kept.subject() instanceof PriceSubject.Tokens tokens) {
            fields.put("model", tokens.model()).put("of", tokens.rate());
        }
        return with(fields, kept.price().only()).put("until", kept.until());
    }

    private static Fields with(Fields fields, @Nullable Price price) {
        return price == null
                ? fields
                : fields.put("rate", price.beforeDiscount())
                        .put("discount", price.discount().signum() == 0 ? null : price.discount())
                        .put("asOf", price.asOf())
                        .put("basis", price.basis());
    }

    static Handover handover(JsonValue json) {
        json.object(List.of("at", "countedUntil"));
        Map<String, Instant> countedUntil = new HashMap<>();
        json.find("countedUntil")
                .ifPresent(items -> items.entries().forEach((item, until) -> countedUntil.put(item, until.instant())));
        return json.checked(() -> new Handover(json.get("at").instant(), countedUntil));
    }

    static Fields write(Handover handover) {
        return new Fields().put("at", handover.at()).put("countedUntil", handover.countedUntil());
    }
}
