package gpuplan.formats.planfile;

import gpuplan.formats.BadInputException;
import gpuplan.formats.Spelling;
import gpuplan.formats.TextFiles;
import gpuplan.formats.json.JsonDocument;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.catalog.Offering;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanBuilder;
import gpuplan.model.rules.Assumption;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.scenario.Chance;
import gpuplan.model.supply.OtherCost;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.supply.Quota;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Reads a plan file, or refuses it whole. */
public final class PlanReader {
    /** The newest format that this program reads, and the one that it writes. */
    public static final int FORMAT = 1;

    static final String BASELINES = "baselines";

    private static final List<String> FIELDS = List.of(
            "$schema",
            "format",
            "name",
            "id",
            "notes",
            "period",
            "timeZone",
            "fiscalYearStartMonth",
            "asOf",
            "budget",
            "budgets",
            "clouds",
            "regions",
            "reservations",
            "workloads",
            "commitments",
            "tokenWorkloads",
            "otherUsage",
            "otherCosts",
            "prices",
            "discounts",
            "quotas",
            "chances",
            "sameMarketCorrelation",
            "assumptions",
            "spotKeepsPace",
            "scenarios",
            "baselines",
            "catalog",
            "keptPrices",
            "handover",
            "actionsDone");

    private final Rulebook rules;

    public PlanReader(Rulebook rules) {
        this.rules = rules;
    }

    /** Throws {@link BadInputException}, naming the place and the cause, unless the whole file is sound. */
    public Plan read(Path file) {
        long bytes = file.toFile().length();
        if (bytes > Limits.PLAN_FILE_BYTES) {
            throw new BadInputException(
                    file.toString(), "", "The file is larger than the limit of " + PlanFileSize.LIMIT + ".");
        }
        // A file that is too large to hold as text was not typed, so its encoding need not be guessed.
        return bytes > TextFiles.LARGEST_BYTES
                ? read(JsonDocument.streaming(file))
                : read(file.toString(), TextFiles.read(file));
    }

    /** Reads a text; the name stands for it in messages. */
    public Plan read(String name, String text) {
        return read(JsonDocument.of(name, text));
    }

    /** Each baseline is as large as the plan, so they are read one at a time. */
    private Plan read(JsonDocument document) {
        Plan plan = plan(document.without(BASELINES));
        SharedItems items = new SharedItems(plan);
        List<Baseline> baselines = document.itemsOf(
                BASELINES, Limits.BASELINES, json -> items.share(WhatIfFormat.baseline(json, this::plan)));
        return baselines.isEmpty() ? plan : document.checked(() -> plan.with(copy -> copy.baselines(baselines)));
    }

    public Plan plan(JsonValue json) {
        // The format comes first: a newer file has fields that would otherwise be reported as misspelt.
        json.find("format").filter(format -> format.whole() != FORMAT).ifPresent(format -> {
            throw format.problem("This plan is in format " + format.whole()
                    + ", and this version of GPU Planner reads format " + FORMAT + ".");
        });
        json.object(FIELDS).get("format");
        PlanBuilder plan = Plan.builder(json.get("name").text(), period(json.get("period")));
        json.find("timeZone").ifPresent(zone -> plan.timeZone(zone(zone)));
        json.find("fiscalYearStartMonth").ifPresent(month -> plan.fiscalYearStartMonth(month.whole()));
        ItemReader items = new ItemReader(rules, plan.timeZone());
        plan.id(json.text("id"));
        plan.notes(json.text("notes"));
        plan.asOf(json.optional("asOf", JsonValue::moment));
        plan.budget(json.optional("budget", JsonValue::decimal));
        plan.budgets(ItemReader.numbersByName(json, "budgets"));
        plan.clouds(json.list("clouds", cloud -> cloud.provider(rules)));
        plan.regions(json.list("regions", JsonValue::text));
        plan.reservations(json.list("reservations", items::reservation));
        plan.workloads(json.list("workloads", items::workload));
        LongTermReader longTerm = new LongTermReader(items);
        plan.commitments(json.list("commitments", longTerm::commitment));
        plan.tokenWorkloads(json.list("tokenWorkloads", longTerm::tokenWorkload));
        plan.otherUsage(json.list("otherUsage", longTerm::otherUsage));
        plan.otherCosts(json.list("otherCosts", PlanReader::otherCost));
        plan.prices(json.list("prices", price -> ownRate(price, items)));
        json.find("discounts").ifPresent(discounts -> plan.discounts(discounts(discounts)));
        plan.quotas(json.list("quotas", quota -> quota(quota, items)));
        plan.chances(json.list("chances", chance -> chance(chance, items)));
        plan.sameMarketCorrelation(json.optional("sameMarketCorrelation", JsonValue::decimal));
        plan.assumptions(ItemReader.numbersByKeyword(json, "assumptions", Assumption.class));
        plan.spotKeepsPace(json.flag("spotKeepsPace"));
        plan.scenarios(json.list("scenarios", scenario -> WhatIfFormat.scenario(scenario, rules)));
        plan.baselines(json.list("baselines", baseline -> WhatIfFormat.baseline(baseline, this::plan)));
        json.find("catalog").ifPresent(extract -> plan.catalog(CatalogFormat.read(extract, rules)));
        plan.keptPrices(json.list("keptPrices", kept -> PastFormat.keptPrice(kept, items)));
        plan.handover(json.optional("handover", PastFormat::handover));
        plan.actionsDone(json.list("actionsDone", JsonValue::text));
        return json.checked(plan::build);
    }

    private static PlanPeriod period(JsonValue json) {
        json.object(List.of("from", "to"));
        return json.checked(
                () -> new PlanPeriod(json.get("from").moment(), json.get("to").moment()));
    }

    private static ZoneId zone(JsonValue json) {
        try {
            return ZoneId.of(json.text());
        } catch (DateTimeException unknown) {
            throw json.problem("Unknown time zone " + Words.quoted(json.text()) + "."
                    + Spelling.suggestion(json.text(), new TreeSet<>(ZoneId.getAvailableZoneIds())));
        }
    }

    private Map<Provider, BigDecimal> discounts(JsonValue json) {
        Map<Provider, BigDecimal> discounts = new LinkedHashMap<>();
        json.object(rules.clouds().stream().map(Provider::id).toList())
                .entries()
                .forEach((cloud, share) ->
                        discounts.put(rules.findProvider(cloud).orElseThrow(), share.decimal()));
        return discounts;
    }

    private static OtherCost otherCost(JsonValue json) {
        json.object(List.of("id", "name", "monthly", "costCenter", "notes", "from", "to"));
        return json.checked(() -> new OtherCost(
                json.get("id").text(),
                json.text("name"),
                json.get("monthly").decimal(),
                json.text("costCenter"),
                json.text("notes"),
                json.optional("from", day -> day.moment().date(ZoneOffset.UTC)),
                json.optional("to", day -> day.moment().date(ZoneOffset.UTC))));
    }

    private static OwnRate ownRate(JsonValue json, ItemReader items) {
        json.object(List.of("option", "machine", "region", "rate", "years", "asOf"));
        Offering offering = items.offering(json, purchaseModel -> true, "priced");
        boolean commitment = items.option(json, purchaseModel -> true, "priced")
                .purchaseModel()
                .isCommitment();
        if (!commitment && json.find("years").isPresent()) {
            throw json.get("years").problem("Only a commitment's price has years.");
        }
        return json.checked(() -> new OwnRate(
                offering,
                json.get("rate").decimal(),
                commitment ? json.get("years").whole() : null,
                json.optional("asOf", date -> date.moment().date(ZoneOffset.UTC))));
    }

    private static Quota quota(JsonValue json, ItemReader items) {
        json.object(List.of("option", "region", "accelerator", "gpus"));
        String option = items.option(json, PurchaseModel::suppliesGpus, "given a GPU quota")
                .id();
        return json.checked(() -> new Quota(
                option,
                json.get("region").text(),
                json.get("accelerator").text(),
                json.get("gpus").whole()));
    }

    private static Chance chance(JsonValue json, ItemReader items) {
        json.object(List.of("option", "machine", "region", "chance"));
        String option = items.option(json, PurchaseModel::suppliesGpus, "given a chance")
                .id();
        return json.checked(() -> new Chance(
                option,
                json.text("machine"),
                json.text("region"),
                json.get("chance").decimal()));
    }
}
