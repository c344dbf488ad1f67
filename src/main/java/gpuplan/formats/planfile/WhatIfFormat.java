package gpuplan.formats.planfile;

import gpuplan.formats.Spelling;
import gpuplan.formats.json.JsonValue;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A plan's scenarios and baselines, as they are read and written. */
final class WhatIfFormat {
    private WhatIfFormat() {}

    static Scenario scenario(JsonValue json, Rulebook rules) {
        json.object(List.of("name", "levers"));
        return json.checked(() ->
                new Scenario(json.get("name").text(), json.list("levers", lever -> lever(lever, rules))));
    }

    private static Lever lever(JsonValue json, Rulebook rules) {
        Lever.Kind kind = json.object(
                        List.of("kind", "workload", "of", "region", "accelerator", "days", "percent", "dollars", "off"))
                .get("kind")
                .keyword(Lever.Kind.class);
        json.object(Lists.without(
                List.of(
                        "kind",
                        "off",
                        kind.targetField(),
                        kind.amountField(),
                        kind == Lever.Kind.NO_CAPACITY ? "accelerator" : ""),
                String::isEmpty));
        String target =
                kind.targetField().isEmpty() ? "" : json.get(kind.targetField()).text();
        List<String> priced = Stream.concat(
                        rules.clouds().stream().map(Provider::id),
                        rules.options().stream().map(BuyingOption::id))
                .toList();
        if (kind == Lever.Kind.PRICE && !priced.contains(target)) {
            throw json.get("of")
                    .problem("Unknown cloud or option " + Words.quoted(target) + "."
                            + Spelling.suggestion(target, priced));
        }
        return json.checked(() -> new Lever(
                kind,
                target,
                json.text("accelerator"),
                kind.amountField().isEmpty()
                        ? BigDecimal.ZERO
                        : json.get(kind.amountField()).decimal(),
                !json.flag("off")));
    }

    static Fields write(Scenario scenario) {
        return new Fields()
                .put("name", scenario.name())
                .each(
                        "levers",
                        scenario.levers(),
                        lever -> new Fields()
                                .put("kind", lever.kind())
                                .put(lever.kind().targetField(), lever.target())
                                .put("accelerator", lever.accelerator())
                                .put(
                                        lever.kind().amountField(),
                                        lever.kind().amountField().isEmpty() ? null : lever.amount())
                                .put("off", !lever.on()));
    }

    static Baseline baseline(JsonValue json, Function<JsonValue, Plan> plans) {
        json.object(List.of("name", "frozenAt", "expensed", "billed", "committed", "lines", "plan"));
        List<Baseline.Line> lines = json.list(
                "lines",
                line -> new Baseline.Line(
                        line.object(List.of("item", "title", "arithmetic", "cost"))
                                .get("item")
                                .text(),
                        line.text("title"),
                        line.text("arithmetic"),
                        total(line.get("cost"))));
        return json.checked(() -> new Baseline(
                json.get("name").text(),
                json.get("frozenAt").moment().start(ZoneOffset.UTC),
                plans.apply(json.get("plan")),
                new Baseline.Figures(
                        total(json.get("expensed")), total(json.get("billed")), total(json.get("committed"))),
                lines));
    }

    /** A number, or {"atLeast": number} for a sum that left something unpriced out. */
    private static Total total(JsonValue json) {
        JsonValue number = json.isObject() ? json.object(List.of("atLeast")).get("atLeast") : json;
        BigDecimal most = Limits.AMOUNT.multiply(Limits.AMOUNT);
        return new Total(
                new Money(number.checked(() -> Require.between("", number.decimal(), most.negate(), most))),
                !json.isObject());
    }

    private static Object write(Total total) {
        return total.complete()
                ? total.known().dollars()
                : new Fields().put("atLeast", total.known().dollars());
    }

    static Fields write(Baseline baseline) {
        return new Fields()
                .put("name", baseline.name())
                .put("frozenAt", baseline.frozenAt())
                .put("expensed", write(baseline.figures().expensed()))
                .put("billed", write(baseline.figures().billed()))
                .put("committed", write(baseline.figures().committed()))
                .eachInTurn(
                        "lines",
                        baseline.lines(),
                        line -> new Fields()
                                .putEvenIfEmpty("item", line.item())
                                .put("title", line.title())
                                .put("arithmetic", line.arithmetic())
                                .put("cost", write(line.cost())))
                .put("plan", PlanWriter.fields(baseline.plan()).withOneLineItems())
                .withOneLineItems();
    }
}
