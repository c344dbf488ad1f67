package gpuplan.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.advice.Advice;
import gpuplan.engine.advice.BaseLoad;
import gpuplan.engine.advice.BreakEvens;
import gpuplan.engine.advice.Cautions;
import gpuplan.engine.advice.Criterion;
import gpuplan.engine.advice.Scored;
import gpuplan.engine.advice.TokenAdvice;
import gpuplan.engine.advice.WeightPreset;
import gpuplan.engine.advice.Weights;
import gpuplan.engine.advice.Wording;
import gpuplan.engine.advice.Workarounds;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.offers.Offer;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Ranks the options for one workload, and says why. */
@Command(name = "advise", description = "Recommend how to buy GPUs for a workload, with the decision matrix.")
final class AdviseCommand extends WorkloadCommand {
    @Option(
            names = "--weights",
            paramLabel = "A,B,C,D",
            converter = WeightsConverter.class,
            description = "For cost, certainty, finish date and freedom to cancel, such as 40,30,20,10.")
    private @Nullable Weights weights;

    @Option(names = "--dates-may-slip", description = "Do not steer a fixed-date training run to reserved capacity.")
    private boolean datesMaySlip;

    @Override
    void report(Comparison comparison) {
        WeightPreset preset = WeightPreset.of(comparison, datesMaySlip);
        Advice advice = Advice.of(comparison, requireNonNullElse(weights, preset.weights()));
        print(() -> Result.of(advice), () -> headingOf(comparison) + text(advice, preset));
    }

    /** A standing allocation has dates and a size, where a job has hours. */
    private static String headingOf(Comparison comparison) {
        Workload workload = comparison.workload();
        Plan plan = comparison.inputs().plan();
        if (!BaseLoad.is(plan, workload) || workload.standing()) {
            return demandOf(comparison);
        }
        Window dates = plan.datesOf(workload);
        return heading(comparison.inputs())
                + TextTable.printable(workload.title() + ": a base load of "
                        + workload.requirement().text(workload.accelerator()) + ", "
                        + Dates.day(dates.start(), plan.timeZone()) + " to "
                        + Dates.lastDay(dates.end(), plan.timeZone()))
                + "\n\n";
    }

    @Override
    void report(TokenAdvice advice) {
        print(
                () -> TokenReport.ranking(advice),
                () -> heading(advice.inputs()) + TextTable.printable(text(advice.recommendation())) + TokenAdvice.LEVERS
                        + "\n\n" + TokenReport.table(advice));
    }

    private record Result(
            List<Ranked> ranking,
            List<RuledOut> ruledOut,
            Map<String, BigDecimal> weights,
            List<String> wouldChange,
            List<String> waysAround,
            List<String> baseLoad) {
        static Result of(Advice advice) {
            return new Result(
                    advice.ranking().stream()
                            .map(scored -> Ranked.of(advice, scored))
                            .toList(),
                    advice.ruledOut().stream()
                            .map(offer -> new RuledOut(
                                    OfferFields.of(offer), Objections.of(offer.objections()), BeforeRelief.of(offer)))
                            .toList(),
                    byCriterion(advice.weights().shares(), 4),
                    changes(advice),
                    Workarounds.of(advice),
                    BaseLoad.adviceOn(advice));
        }
    }

    private record Ranked(
            @JsonUnwrapped OfferFields offer,
            int parts,
            BigDecimal score,
            String why,
            Map<String, BigDecimal> scores,
            List<String> cautions,
            @JsonUnwrapped Layout layout,
            @JsonUnwrapped BeforeRelief price) {
        static Ranked of(Advice advice, Scored scored) {
            Offer offer = scored.offer();
            return new Ranked(
                    OfferFields.of(offer),
                    offer.legs().size(),
                    rounded(scored.total(advice.weights()), 2),
                    new Wording(advice).why(scored),
                    byCriterion(scored.scores(), 2),
                    Cautions.about(advice.comparison(), offer),
                    Layout.of(offer),
                    BeforeRelief.of(offer));
        }
    }

    private static Map<String, BigDecimal> byCriterion(Map<Criterion, Double> figures, int decimals) {
        Map<String, BigDecimal> byId = new LinkedHashMap<>();
        new TreeMap<>(figures).forEach((criterion, figure) -> byId.put(criterion.id(), rounded(figure, decimals)));
        return byId;
    }

    private static List<String> changes(Advice advice) {
        return BreakEvens.of(advice).stream()
                .map(change -> change.subject(advice) + " " + change.condition() + ".")
                .toList();
    }

    private String text(Advice advice, WeightPreset preset) {
        List<String> paragraphs = new ArrayList<>(List.of(text(advice.recommendation())));
        paragraphs.add(bullets(BaseLoad.HEADING + ":\n", BaseLoad.adviceOn(advice)));
        if (advice.best().isPresent()) {
            paragraphs.add(
                    matrix(advice) + (weights == null ? preset.reason() + " " : "") + Wording.ABOUT_SCORES + "\n");
        }
        paragraphs.add(reliefsOf(
                advice.comparison(),
                advice.ranking().stream().skip(1).map(Scored::offer).toList()));
        paragraphs.add(bullets("", Workarounds.of(advice)));
        paragraphs.add(bullets("What would change it:\n", changes(advice)));
        paragraphs.add(bullets(
                "Ruled out:\n",
                advice.ruledOut().stream()
                        .map(offer -> offer.bought().title() + ": " + reasonsOf(offer.objections()))
                        .toList()));
        return TextTable.printable(String.join("\n", Lists.without(paragraphs, String::isEmpty)));
    }

    private static String matrix(Advice advice) {
        Wording wording = new Wording(advice);
        TextTable table = new TextTable(2);
        List<String> headings = new ArrayList<>(List.of("Option", "Where", "Total"));
        for (Criterion criterion : Criterion.values()) {
            headings.add(criterion.label() + " "
                    + Words.percent(BigDecimal.valueOf(advice.weights().of(criterion))));
        }
        table.row(headings.toArray(String[]::new));
        for (Scored scored : advice.ranking()) {
            Offer offer = scored.offer();
            List<String> cells = new ArrayList<>(List.of(
                    advice.comparison().titleOf(offer),
                    offer.machine().name() + ", " + offer.regionText(),
                    rounded(scored.total(advice.weights()), 1).toString()));
            for (Criterion criterion : Criterion.values()) {
                cells.add(String.format(
                        Locale.ROOT, "%3.0f %s", scored.score(criterion), wording.fact(offer, criterion)));
            }
            table.row(cells.toArray(String[]::new));
        }
        return table.toString();
    }

    static final class WeightsConverter implements ITypeConverter<Weights> {
        private static final Pattern FOUR_NUMBERS =
                Pattern.compile("(\\d{1,6}(\\.\\d{1,6})?,){3}\\d{1,6}(\\.\\d{1,6})?");

        @Override
        public Weights convert(String text) {
            double[] parts = FOUR_NUMBERS.matcher(text).matches()
                    ? Arrays.stream(text.split(",", -1))
                            .mapToDouble(Double::parseDouble)
                            .toArray()
                    : new double[0];
            if (Arrays.stream(parts).sum() == 0) {
                throw new TypeConversionException(
                        "expected four numbers, not all 0, such as 40,30,20,10, but found " + Words.quoted(text) + ".");
            }
            return Weights.of(parts[0], parts[1], parts[2], parts[3]);
        }
    }
}
