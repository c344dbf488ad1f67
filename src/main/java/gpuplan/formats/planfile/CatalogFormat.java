package gpuplan.formats.planfile;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.Accelerator;
import gpuplan.model.catalog.CatalogExtract;
import gpuplan.model.catalog.HostedModel;
import gpuplan.model.catalog.ListRate;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.catalog.TransferTier;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The catalog entries that a plan holds, as they are read and written. */
final class CatalogFormat {
    private static final BigDecimal LEAST_PRICE = new BigDecimal("1e-12");
    private static final int MOST_PER_NODE = 10_000;

    private CatalogFormat() {}

    static CatalogExtract read(JsonValue json, Rulebook rules) {
        json.object(List.of("rates", "transfers", "models", "machines", "accelerators"));
        return new CatalogExtract(
                json.list("rates", rate -> rate(rate, rules)),
                json.list("transfers", tier -> tier(tier, rules)),
                json.list("models", CatalogFormat::model),
                json.list("machines", machine -> machine(machine, rules)),
                json.list("accelerators", CatalogFormat::accelerator));
    }

    static BigDecimal number(JsonValue json, BigDecimal least, BigDecimal most) {
        return json.checked(() -> Require.between("", json.decimal(), least, most));
    }

    private static int count(JsonValue json) {
        json.checked(() -> Require.between("", json.decimal(), BigDecimal.ONE, BigDecimal.valueOf(MOST_PER_NODE)));
        return json.whole();
    }

    static LocalDate date(JsonValue json) {
        return json.moment().date(ZoneOffset.UTC);
    }

    private static Price price(JsonValue json) {
        return Price.of(
                number(json.get("rate"), LEAST_PRICE, Limits.RATE),
                json.optional("asOf", CatalogFormat::date),
                json.get("basis").keyword(Basis.class));
    }

    private static ListRate rate(JsonValue json, Rulebook rules) {
        String option = json.object(
                        List.of("option", "machine", "region", "years", "rate", "asOf", "basis", "effective"))
                .get("option")
                .text();
        if (rules.find(option).isEmpty()) {
            throw json.get("option").problem("Unknown option " + Words.quoted(option) + ".");
        }
        return new ListRate(
                new RateKey(
                        new Offering(
                                option,
                                json.get("machine").text(),
                                json.get("region").text()),
                        json.optional("years", JsonValue::whole)),
                price(json),
                json.optional("effective", CatalogFormat::date));
    }

    private static TransferTier tier(JsonValue json, Rulebook rules) {
        json.object(List.of("from", "toOtherCloud", "upToGb", "rate", "asOf", "basis"));
        return new TransferTier(
                json.get("from").provider(rules),
                json.flag("toOtherCloud"),
                json.optional("upToGb", top -> number(top, BigDecimal.ZERO, Limits.GIGABYTES)),
                json.optional("rate", any -> price(json)));
    }

    private static HostedModel model(JsonValue json) {
        Map<TokenRate, Price> prices = new EnumMap<>(TokenRate.class);
        json.object(List.of("model", "prices"))
                .list(
                        "prices",
                        price -> Map.entry(
                                price.object(List.of("of", "rate", "asOf", "basis"))
                                        .get("of")
                                        .keyword(TokenRate.class),
                                price(price)))
                .forEach(entry -> prices.put(entry.getKey(), entry.getValue()));
        return new HostedModel(json.get("model").text(), Collections.unmodifiableMap(prices));
    }

    private static Machine machine(JsonValue json, Rulebook rules) {
        json.object(List.of("cloud", "machine", "family", "accelerator", "gpus", "vcpus"));
        return new Machine(
                json.get("cloud").provider(rules),
                json.get("machine").text(),
                json.text("family"),
                json.get("accelerator").text(),
                count(json.get("gpus")),
                json.optional("vcpus", CatalogFormat::count));
    }

    private static Accelerator accelerator(JsonValue json) {
        json.object(List.of("accelerator", "teraflops", "speed", "speedBasis"));
        return new Accelerator(
                json.get("accelerator").text(),
                json.optional("teraflops", peak -> number(peak, BigDecimal.ONE, Limits.RATE)),
                json.optional("speed", speed -> number(speed, Limits.SLOWEST, Limits.FASTEST)),
                json.text("speedBasis"));
    }

    private static Fields with(Fields fields, @Nullable Price price) {
        return price == null
                ? fields
                : fields.put("rate", price.dollars()).put("asOf", price.asOf()).put("basis", price.basis());
    }

    static Fields write(CatalogExtract extract) {
        return new Fields()
                .eachInTurn(
                        "rates",
                        extract.rates(),
                        rate -> with(
                                        new Fields()
                                                .put(rate.key().offering())
                                                .put("years", rate.key().years()),
                                        rate.price())
                                .put("effective", rate.effective()))
                .each(
                        "transfers",
                        extract.transfers(),
                        tier -> with(
                                new Fields()
                                        .put("from", tier.from())
                                        .put("toOtherCloud", tier.toOtherCloud())
                                        .put("upToGb", tier.upToGb()),
                                tier.price()))
                .each(
                        "models",
                        extract.models(),
                        model -> new Fields()
                                .put("model", model.name())
                                .each(
                                        "prices",
                                        List.copyOf(model.prices().entrySet()),
                                        price -> with(new Fields().put("of", price.getKey()), price.getValue())))
                .each(
                        "machines",
                        extract.machines(),
                        machine -> new Fields()
                                .put("cloud", machine.provider())
                                .put("machine", machine.name())
                                .put("family", machine.family())
                                .put("accelerator", machine.accelerator())
                                .put("gpus", machine.gpus())
                                .put("vcpus", machine.vcpus()))
                .each(
                        "accelerators",
                        extract.accelerators(),
                        chip -> new Fields()
                                .put("accelerator", chip.name())
                                .put("teraflops", chip.peakTeraflops())
                                .put("speed", chip.speedVsH100())
                                .put("speedBasis", chip.speedBasis()));
    }
}
