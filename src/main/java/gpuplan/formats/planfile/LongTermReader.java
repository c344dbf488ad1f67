package gpuplan.formats.planfile;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.OtherUsageBuilder;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.TokenWorkloadBuilder;
import gpuplan.model.demand.Traffic;
import gpuplan.model.rules.BilledService;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.CommitmentBuilder;
import gpuplan.model.supply.Payment;
import gpuplan.model.supply.SignedRate;
import gpuplan.model.supply.Status;
import gpuplan.model.supply.Term;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a plan's commitments, the other usage that competes for them, and its token workloads. */
final class LongTermReader {
    private static final List<String> COMMITMENT = List.of(
            "id",
            "name",
            "option",
            "years",
            "start",
            "hourly",
            "family",
            "machine",
            "region",
            "nodes",
            "rate",
            "rates",
            "costCenter",
            "status",
            "payment",
            "purchased",
            "cancelledAt",
            "refunded",
            "providerId",
            "draftedFor",
            "notes");
    private static final List<String> USAGE = List.of(
            "id",
            "name",
            "service",
            "machine",
            "region",
            "quantity",
            "unit",
            "rate",
            "committedRates",
            "costCenter",
            "notes");
    private static final List<String> TOKENS = List.of(
            "id",
            "name",
            "team",
            "costCenter",
            "model",
            "inputTokens",
            "outputTokens",
            "from",
            "to",
            "traffic",
            "peakRatio",
            "urgent",
            "option",
            "termMonths",
            "units",
            "unitTokensPerMinute",
            "rates",
            "status",
            "notes");

    private final ItemReader items;

    LongTermReader(ItemReader items) {
        this.items = items;
    }

    Commitment commitment(JsonValue json) {
        BuyingOption option = commitmentOption(json.object(COMMITMENT));
        CommitmentBuilder commitment = Commitment.builder(
                json.get("id").text(), option.id(), json.get("years").whole(), items.instant(json.get("start")));
        requireScope(json, option);
        commitment.name(json.text("name"));
        commitment.hourly(json.optional("hourly", JsonValue::decimal));
        commitment.family(json.text("family"));
        commitment.machine(json.text("machine"));
        commitment.region(json.text("region"));
        commitment.nodes(json.optional("nodes", JsonValue::whole));
        commitment.rate(json.optional("rate", JsonValue::decimal));
        commitment.costCenter(json.text("costCenter"));
        json.find("status").ifPresent(status -> commitment.status(status.keyword(Status.class)));
        json.find("payment").ifPresent(payment -> commitment.payment(payment.keyword(Payment.class)));
        commitment.purchased(json.optional("purchased", JsonValue::moment));
        commitment.cancelledAt(json.optional("cancelledAt", JsonValue::moment));
        commitment.refunded(json.flag("refunded"));
        commitment.rates(json.list("rates", LongTermReader::signedRate));
        commitment.providerId(json.text("providerId"));
        commitment.draftedFor(json.text("draftedFor"));
        commitment.notes(json.text("notes"));
        return json.checked(commitment::build);
    }

    private static SignedRate signedRate(JsonValue json) {
        json.object(List.of("machine", "region", "rate"));
        return json.checked(() -> new SignedRate(
                json.get("machine").text(),
                json.get("region").text(),
                json.get("rate").decimal()));
    }

    private BuyingOption commitmentOption(JsonValue json) {
        return items.option(json, PurchaseModel::isCommitment, "a commitment");
    }

    /** A region on a plan that applies everywhere would promise a limit that the bill does not have. */
    private static void requireScope(JsonValue json, BuyingOption option) {
        List<String> needed = switch (option.commitmentTerms().scope()) {
            case ANY -> List.of("hourly");
            case FAMILY -> List.of("hourly", "family", "region");
            case MACHINE -> List.of("machine", "region", "nodes");
        };
        String rule = option.id() + " takes " + Words.list(needed, "and");
        for (String field : List.of("hourly", "family", "machine", "region", "nodes")) {
            Optional<JsonValue> value = json.find(field);
            if (needed.contains(field) && value.isEmpty()) {
                throw json.problem(rule + ", but " + field + " is missing.");
            }
            if (!needed.contains(field) && value.isPresent()) {
                throw value.get().problem(rule + ", and no " + field + ".");
            }
        }
    }

    OtherUsage otherUsage(JsonValue json) {
        json.object(USAGE);
        OtherUsageBuilder usage = OtherUsage.builder(
                json.get("id").text(),
                json.get("service").keyword(BilledService.class),
                json.get("quantity").decimal());
        usage.name(json.text("name"));
        usage.machine(json.text("machine"));
        usage.region(json.text("region"));
        usage.unit(json.text("unit"));
        usage.rate(json.optional("rate", JsonValue::decimal));
        Map<Term, BigDecimal> rates = new LinkedHashMap<>();
        for (JsonValue rate : json.list("committedRates", entry -> entry.object(List.of("option", "years", "rate")))) {
            Term term = rate.checked(() ->
                    new Term(commitmentOption(rate).id(), rate.get("years").whole()));
            if (commitmentOption(rate).commitmentTerms().countsNodes()) {
                throw rate.get("option").problem("Give the rate of " + term.option() + " on the commitment itself.");
            }
            if (rates.put(term, rate.get("rate").decimal()) != null) {
                throw rate.problem("There is already a rate for this option and term.");
            }
        }
        usage.committedRates(rates);
        usage.costCenter(json.text("costCenter"));
        usage.notes(json.text("notes"));
        return json.checked(usage::build);
    }

    TokenWorkload tokenWorkload(JsonValue json) {
        json.object(TOKENS);
        TokenWorkloadBuilder work = TokenWorkload.builder(
                json.get("id").text(),
                json.get("model").text(),
                json.get("inputTokens").decimal(),
                json.get("outputTokens").decimal());
        work.name(json.text("name"));
        work.team(json.text("team"));
        work.costCenter(json.text("costCenter"));
        work.from(json.optional("from", JsonValue::moment));
        work.to(json.optional("to", JsonValue::moment));
        json.find("traffic").ifPresent(traffic -> work.traffic(traffic.keyword(Traffic.class)));
        work.peakRatio(json.optional("peakRatio", JsonValue::decimal));
        work.urgent(json.find("urgent").isEmpty() || json.flag("urgent"));
        String option = json.find("option").isEmpty()
                ? work.way().option()
                : items.option(json, PurchaseModel::sellsTokens, "a way to pay for tokens")
                        .id();
        work.way(TokenWay.of(
                        option, json.find("termMonths").map(JsonValue::whole).orElse(0))
                .orElseThrow(() ->
                        json.get("termMonths").problem("Only bedrock-provisioned has a term, of 0, 1 or 6 months.")));
        work.units(json.optional("units", JsonValue::whole));
        work.unitTokensPerMinute(json.optional("unitTokensPerMinute", JsonValue::decimal));
        work.rates(ItemReader.numbersByKeyword(json, "rates", TokenRate.class));
        json.find("status").ifPresent(status -> work.status(status.keyword(Status.class)));
        work.notes(json.text("notes"));
        return json.checked(work::build);
    }
}
