package gpuplan.formats.planfile;

import static gpuplan.formats.planfile.Layout.values;

import gpuplan.engine.billing.Charge;
import gpuplan.formats.Spelling;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.BillRule;
import gpuplan.model.plan.Closing;
import gpuplan.model.plan.FrozenRow;
import gpuplan.model.plan.Handover;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.SharingRule;
import gpuplan.model.rules.AddedProvider;
import gpuplan.model.rules.Assumption;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.scenario.Chance;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The plan itself, its scenarios and its baselines, as they stand in a plan file. */
final class PlanLayouts {
    private PlanLayouts() {}

    static List<Layout<?>> all() {
        Moment anyDay = Moment.of(LocalDate.of(2000, 1, 1));
        return List.of(
                new Layout<>(Plan.class, "format", "name", "period")
                        .defaults(Plan.builder("", new PlanPeriod(anyDay, anyDay)))
                        .opening(PlanLayouts::open)
                        .spread(
                                "name",
                                "$schema format name",
                                (json, reading) -> json.get("name").text(),
                                plan -> values(null, PlanReader.FORMAT, plan.name()))
                        .spread(
                                "sharedCosts",
                                "sharedCosts",
                                (json, reading) -> json.find("sharedCosts")
                                        .map(rule -> rule.keyword(SharingRule.class))
                                        .orElse(SharingRule.OWNER),
                                plan -> values(plan.sharedCosts() == SharingRule.OWNER ? null : plan.sharedCosts()))
                        .numbers("discounts", reading -> reading.rules().clouds(), Plan::discounts)
                        .numbers("assumptions", reading -> List.of(Assumption.values()), Plan::assumptions),
                new Layout<>(PlanPeriod.class, "from", "to"),
                new Layout<>(Handover.class, "at").opening((json, reading) -> reading.in(ZoneOffset.UTC)),
                new Layout<>(Closing.class, "month", "closedAt", "expensed")
                        .orElse("sharedCosts", SharingRule.OWNER)
                        .opening((json, reading) -> reading.in(ZoneOffset.UTC)),
                new Layout<>(Closing.Covered.class, "provider", "from", "to"),
                new Layout<>(FrozenRow.class, "charge")
                        .check((json, reading) -> json.get("charge").keyword(Charge.class))
                        .offering(
                                (json, reading) ->
                                        new Offering(json.text("option"), json.text("machine"), json.text("region")),
                                FrozenRow::offering)
                        .spread(
                                "billed",
                                "billed",
                                (json, reading) -> json.find("billed")
                                        .map(PlanLayouts::total)
                                        .orElse(Total.ZERO),
                                row -> values(row.billed().equals(Total.ZERO) ? null : row.billed()))
                        .orElse("expensed", Total.ZERO),
                new Layout<>(Chance.class, "option", "chance")
                        .check((json, reading) -> reading.option(json, PurchaseModel::suppliesGpus, "given a chance")),
                new Layout<>(BillRule.class, "provider"),
                new Layout<>(Scenario.class, "name"),
                new Layout<>(Lever.class, "kind")
                        .check(PlanLayouts::checkLever)
                        .spread(
                                "target",
                                "workload of region",
                                (json, reading) -> json.text(kindOf(json).targetField()),
                                lever -> only(lever.kind().targetField(), lever.target(), "workload", "of", "region"))
                        .spread(
                                "amount",
                                "days percent dollars",
                                (json, reading) -> json.find(kindOf(json).amountField())
                                        .map(JsonValue::decimal)
                                        .orElse(BigDecimal.ZERO),
                                lever -> only(lever.kind().amountField(), lever.amount(), "days", "percent", "dollars"))
                        .spread("on", "off", (json, reading) -> !json.flag("off"), lever -> values(!lever.on())),
                new Layout<>(Baseline.class, "name", "frozenAt", "plan")
                        .opening((json, reading) -> reading.in(ZoneOffset.UTC))
                        .spread(
                                "figures",
                                "expensed billed committed credits",
                                (json, reading) -> new Baseline.Figures(
                                        total(json.get("expensed")),
                                        total(json.get("billed")),
                                        total(json.get("committed")),
                                        json.find("credits")
                                                .map(credits -> total(credits).known())
                                                .orElse(Money.ZERO)),
                                baseline -> values(
                                        baseline.figures().expensed(),
                                        baseline.figures().billed(),
                                        baseline.figures().committed(),
                                        baseline.figures().credits().signum() == 0
                                                ? null
                                                : baseline.figures().credits()))
                        .last("plan"),
                new Layout<>(Baseline.Line.class, "item", "cost")
                        .spread("months", "months", (json, reading) -> months(json), line -> values(line.months())));
    }

    /** The format comes first: a newer file has fields that would otherwise be reported as misspelt. Then come
     * the plan's own providers, which any other field may name. */
    private static Reading open(JsonValue plan, Reading reading) {
        plan.find("format")
                .filter(format -> format.whole() != PlanReader.FORMAT)
                .ifPresent(format -> {
                    throw format.problem("This plan is in format " + format.whole()
                            + ", and this version of GPU Planner reads format " + PlanReader.FORMAT + ".");
                });
        List<AddedProvider> added = plan.list("providers", json -> provider(json, reading));
        return reading.with(added)
                .in(plan.find("timeZone").map(PlanLayouts::zone).orElse(ZoneOffset.UTC));
    }

    private static AddedProvider provider(JsonValue json, Reading reading) {
        AddedProvider added = PlanBinding.read(json, AddedProvider.class, reading);
        return json.checked(() -> {
            reading.rules().requireNoClash(added);
            return added;
        });
    }

    private static ZoneId zone(JsonValue json) {
        try {
            return ZoneId.of(json.text());
        } catch (DateTimeException unknown) {
            throw json.problem("Unknown time zone " + Words.quoted(json.text()) + "."
                    + Spelling.suggestion(json.text(), new TreeSet<>(ZoneId.getAvailableZoneIds())));
        }
    }

    static YearMonth month(String text, JsonValue place) {
        try {
            return YearMonth.parse(text);
        } catch (DateTimeException other) {
            throw place.problem(Spelling.expected("a month such as 2027-01", text));
        }
    }

    private static Map<YearMonth, Total> months(JsonValue line) {
        Map<YearMonth, Total> months = new TreeMap<>();
        line.find("months")
                .ifPresent(json ->
                        json.entries().forEach((name, amount) -> months.put(month(name, amount), total(amount))));
        return months;
    }

    private static Lever.Kind kindOf(JsonValue lever) {
        return lever.get("kind").keyword(Lever.Kind.class);
    }

    /** Each kind of lever has its own name for its target and for its amount, and takes no other kind's. */
    private static void checkLever(JsonValue json, Reading reading) {
        Lever.Kind kind = kindOf(json);
        List<String> own = Lists.without(
                List.of(
                        kind.targetField(),
                        kind.amountField(),
                        kind.namesAccelerator() ? "accelerator" : "",
                        kind == Lever.Kind.ADD_REQUEST ? "request" : ""),
                String::isEmpty);
        json.object(Lists.concat(List.of("kind", "off", "planAgain"), own));
        own.forEach(json::get);
        List<String> priced = Stream.concat(
                        reading.rules().clouds().stream().map(Provider::id),
                        reading.rules().options().stream().map(BuyingOption::id))
                .toList();
        String target = json.text("of");
        if (kind == Lever.Kind.PRICE && !priced.contains(target)) {
            throw json.get("of")
                    .problem("Unknown cloud or option " + Words.quoted(target) + "."
                            + Spelling.suggestion(target, priced));
        }
    }

    /** The value under the one name that is wanted, and null under the others. */
    private static List<?> only(String wanted, Object value, String... names) {
        return Stream.of(names).map(name -> name.equals(wanted) ? value : null).toList();
    }

    /** A number, or {"atLeast": number} for a sum that left something unpriced out. */
    static Total total(JsonValue json) {
        JsonValue number = json.isObject() ? json.object(List.of("atLeast")).get("atLeast") : json;
        BigDecimal most = Limits.AMOUNT.multiply(Limits.AMOUNT);
        return new Total(new Money(number.between(most.negate(), most)), !json.isObject());
    }
}
