package gpuplan.formats.catalog;

import gpuplan.formats.TextFiles;
import gpuplan.formats.json.JsonDocument;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.rules.AllowedValues;
import gpuplan.model.rules.BilledService;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Cancellation;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.rules.ExtensionTerms;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.rules.Terms;
import gpuplan.model.text.Keyword;
import gpuplan.model.validation.Limits;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the booking rules in assets/rules, one file for each provider. */
public final class RulesReader {
    private static final List<String> OPTION = List.of(
            "id",
            "label",
            "noun",
            "way",
            "prepaid",
            "segmented",
            "pricedAs",
            "quotaPool",
            "platforms",
            "families",
            "excludedMachines",
            "terms",
            "familyTerms",
            "extension",
            "cancellation",
            "mostNodesAtOnce",
            "longestRun",
            "longestJob",
            "leastBilled",
            "noQuota",
            "unconfirmed",
            "platformNeeds",
            "caveat",
            "commitment");
    private static final List<String> TERMS = List.of(
            "days",
            "hours",
            "startTime",
            "endTime",
            "nodes",
            "leastVcpus",
            "shortestLead",
            "longestLead",
            "closing",
            "shareable");
    private static final Terms ANY_SHAPE =
            new Terms(null, null, null, AllowedValues.upTo(Limits.NODES), 0, Duration.ZERO, null, Duration.ZERO, false);
    private static final Cancellation STOP_AT_WILL = new Cancellation(
            true, null, Duration.ZERO, Duration.ZERO, List.of(), "Billed for the hours run. Stop at any time.");

    private RulesReader() {}

    public static Rulebook bundled() {
        List<String> ids =
                TextFiles.bundled("assets/rules/providers.txt").lines().toList();
        return new Rulebook(
                ids.stream().flatMap(id -> read(id, ids.indexOf(id)).stream()).toList());
    }

    private static List<BuyingOption> read(String id, int rank) {
        String path = "assets/rules/" + id + ".json";
        JsonValue json = JsonDocument.parse(path, TextFiles.bundled(path))
                .object(List.of("provider", "asOf", "sources", "options"));
        Provider provider = provider(json.get("provider"), id, rank);
        LocalDate asOf = json.get("asOf").moment().date(ZoneOffset.UTC);
        return json.list("options", option -> option(option.object(OPTION), provider, asOf));
    }

    private static Provider provider(JsonValue json, String id, int rank) {
        return new Provider(
                id,
                json.get("label").text(),
                rank,
                json.flag("own"),
                ZoneId.of(json.get("billingZone").text()),
                colours(json.get("light")),
                colours(json.get("dark")),
                json.get("company").text(),
                json.get("computeService").text(),
                json.get("calledInSheets").text());
    }

    private static Provider.Colours colours(JsonValue json) {
        return new Provider.Colours(json.get("solid").text(), json.get("tint").text());
    }

    private static BuyingOption option(JsonValue json, Provider provider, LocalDate asOf) {
        String id = json.get("id").text();
        String label = json.get("label").text();
        Terms terms = json.find("terms").map(stated -> terms(stated, ANY_SHAPE)).orElse(ANY_SHAPE);
        Map<String, Terms> familyTerms = new HashMap<>();
        json.find("familyTerms")
                .ifPresent(families ->
                        families.entries().forEach((family, stated) -> familyTerms.put(family, terms(stated, terms))));
        return new BuyingOption(
                id,
                label,
                json.find("noun").map(JsonValue::text).orElse(label),
                provider,
                PurchaseModel.find(json.get("way").text())
                        .orElseThrow(() -> json.get("way").problem("No way of buying has this name.")),
                asOf,
                json.flag("prepaid"),
                json.flag("segmented"),
                json.find("pricedAs").map(JsonValue::text).orElse(id),
                json.find("quotaPool").map(JsonValue::text).orElse(id),
                Set.copyOf(json.list("platforms", platform -> platform.keyword(Platform.class))),
                Set.copyOf(json.list("families", JsonValue::text)),
                Set.copyOf(json.list("excludedMachines", JsonValue::text)),
                terms,
                Map.copyOf(familyTerms),
                json.optional("extension", RulesReader::extension),
                json.find("cancellation").map(RulesReader::cancellation).orElse(STOP_AT_WILL),
                json.optional("mostNodesAtOnce", JsonValue::whole),
                json.optional("longestRun", RulesReader::duration),
                json.optional("longestJob", RulesReader::duration),
                durationOrZero(json, "leastBilled"),
                !json.flag("noQuota"),
                !json.flag("unconfirmed"),
                json.find("platformNeeds").map(RulesReader::platformNeeds).orElse(Map.of()),
                json.text("caveat"),
                json.optional("commitment", RulesReader::commitment));
    }

    private static CommitmentTerms commitment(JsonValue json) {
        json.object(List.of(
                "scope", "order", "covers", "services", "upToPercent", "flexible", "attachedTo", "startsAtMidnight"));
        return new CommitmentTerms(
                json.get("scope").keyword(CommitmentTerms.Scope.class),
                json.get("order").whole(),
                Set.copyOf(json.list("covers", JsonValue::text)),
                Set.copyOf(json.list("services", service -> service.keyword(BilledService.class))),
                json.optional("upToPercent", JsonValue::whole),
                json.flag("flexible"),
                json.text("attachedTo"),
                json.flag("startsAtMidnight"));
    }

    private static Map<Platform, String> platformNeeds(JsonValue json) {
        return json.object(Arrays.stream(Platform.values()).map(Platform::id).toList()).entries().entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(
                        need -> Keyword.find(Platform.class, need.getKey()).orElseThrow(),
                        need -> need.getValue().text()));
    }

    private static Terms terms(JsonValue json, Terms base) {
        json.object(TERMS);
        return new Terms(
                lengths(json).orElse(base.hours()),
                json.find("startTime").map(time -> LocalTime.parse(time.text())).orElse(base.startTime()),
                json.find("endTime").map(time -> LocalTime.parse(time.text())).orElse(base.endTime()),
                json.find("nodes").map(nodes -> allowed(nodes, 1)).orElse(base.nodes()),
                json.find("leastVcpus").map(JsonValue::whole).orElse(base.leastVcpus()),
                json.find("shortestLead").map(RulesReader::duration).orElse(base.shortestLead()),
                json.find("longestLead").map(RulesReader::duration).orElse(base.longestLead()),
                json.find("closing").map(RulesReader::duration).orElse(base.closing()),
                json.find("shareable").isPresent() ? json.flag("shareable") : base.shareable());
    }

    private static ExtensionTerms extension(JsonValue json) {
        json.object(List.of("days", "hours", "shortestLead", "longestLead", "likelyCap"));
        return new ExtensionTerms(
                lengths(json).orElseThrow(() -> json.problem("An extension needs days or hours.")),
                duration(json.get("shortestLead")),
                duration(json.get("longestLead")),
                json.optional("likelyCap", RulesReader::duration));
    }

    private static Cancellation cancellation(JsonValue json) {
        json.object(List.of("anyTime", "freeNotice", "grace", "graceNotice", "leastCharges", "summary"));
        return new Cancellation(
                json.flag("anyTime"),
                json.optional("freeNotice", RulesReader::duration),
                durationOrZero(json, "grace"),
                durationOrZero(json, "graceNotice"),
                json.list(
                        "leastCharges",
                        least -> new Cancellation.LeastCharge(
                                durationOrZero(least.object(List.of("notice", "share")), "notice"),
                                least.get("share").decimal())),
                json.get("summary").text());
    }

    private static Optional<AllowedValues> lengths(JsonValue json) {
        return json.find("days")
                .map(days -> allowed(days, 24))
                .or(() -> json.find("hours").map(hours -> allowed(hours, 1)));
    }

    /** Each entry is one number, or a run of them. A run with no {@code to} has no stated top. */
    private static AllowedValues allowed(JsonValue json, long unit) {
        return new AllowedValues(json.list(entry -> {
            if (!entry.isObject()) {
                return new AllowedValues.Rungs(entry.whole() * unit, entry.whole() * unit, unit);
            }
            entry.object(List.of("from", "to", "step"));
            long to = entry.find("to").map(top -> top.whole() * unit).orElse(Limits.LONGEST_WINDOW.toHours());
            return new AllowedValues.Rungs(
                    entry.get("from").whole() * unit,
                    to,
                    entry.find("step").map(JsonValue::whole).orElse(1) * unit);
        }));
    }

    private static Duration durationOrZero(JsonValue json, String field) {
        return json.find(field).map(RulesReader::duration).orElse(Duration.ZERO);
    }

    private static Duration duration(JsonValue json) {
        return Duration.parse(json.text());
    }
}
