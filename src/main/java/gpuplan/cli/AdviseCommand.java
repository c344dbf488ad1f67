package gpuplan.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.advice.Advice;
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
import gpuplan.formats.json.JsonText;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
        print(() -> json(advice), () -> demandOf(comparison) + text(advice, preset));
    }

    @Override
    void report(TokenAdvice advice) {
        print(
                () -> TokenReport.ranking(advice),
                () -> heading(advice.inputs()) + TokenReport.recommendation(advice) + TokenReport.table(advice));
    }

    private static ObjectNode json(Advice advice) {
        Wording wording = new Wording(advice);
        ObjectNode result = JsonText.object();
        ArrayNode ranking = result.putArray("ranking");
        for (Scored scored : advice.ranking()) {
            ObjectNode line = identify(ranking.addObject(), scored.offer())
                    .put("parts", scored.offer().legs().size())
                    .put("score", rounded(scored.total(advice.weights()), 2))
                    .put("why", wording.why(scored));
            ObjectNode scores = line.putObject("scores");
            Arrays.stream(Criterion.values())
                    .forEach(criterion -> scores.put(criterion.id(), rounded(scored.score(criterion), 2)));
            Cautions.about(advice.comparison(), scored.offer()).forEach(line.putArray("cautions")::add);
        }
        ArrayNode ruledOut = result.putArray("ruledOut");
        advice.ruledOut().forEach(offer -> addReasons(identify(ruledOut.addObject(), offer), offer.objections()));
        ObjectNode shares = result.putObject("weights");
        Arrays.stream(Criterion.values())
                .forEach(criterion ->
                        shares.put(criterion.id(), rounded(advice.weights().of(criterion), 4)));
        changes(advice).forEach(result.putArray("wouldChange")::add);
        Workarounds.of(advice).forEach(result.putArray("waysAround")::add);
        return result;
    }

    private static List<String> changes(Advice advice) {
        return BreakEvens.of(advice).stream()
                .map(change -> change.subject(advice) + " " + change.condition() + ".")
                .toList();
    }

    private static BigDecimal rounded(double value, int decimals) {
        return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP);
    }

    private String text(Advice advice, WeightPreset preset) {
        Wording wording = new Wording(advice);
        List<String> paragraphs = new ArrayList<>();
        advice.best()
                .ifPresentOrElse(
                        best -> {
                            paragraphs.add(
                                    "Recommended: " + wording.headline(best.offer()) + "\n" + wording.why(best) + "\n"
                                            + Wording.arithmetic(best.offer()) + "\n"
                                            + lines("", Cautions.about(advice.comparison(), best.offer())));
                            paragraphs.add(matrix(advice, wording) + (weights == null ? preset.reason() + " " : "")
                                    + Wording.ABOUT_SCORES + "\n");
                        },
                        () -> paragraphs.add("Nothing can do this work as it stands.\n"));
        paragraphs.add(lines("", Workarounds.of(advice)));
        paragraphs.add(lines("What would change it:\n", changes(advice)));
        paragraphs.add(lines(
                "Ruled out:\n",
                advice.ruledOut().stream()
                        .map(offer -> offer.bought().title() + ": " + reasonsOf(offer.objections()))
                        .toList()));
        return TextTable.printable(String.join("\n", Lists.without(paragraphs, String::isEmpty)));
    }

    private static String lines(String heading, List<String> lines) {
        return lines.isEmpty()
                ? ""
                : heading + lines.stream().map(line -> "- " + line + "\n").collect(Collectors.joining());
    }

    private static String matrix(Advice advice, Wording wording) {
        TextTable table = new TextTable(2);
        table.row(Stream.concat(
                        Stream.of("Option", "Where", "Total"),
                        Arrays.stream(Criterion.values())
                                .map(criterion -> criterion.label() + " "
                                        + Words.percent(BigDecimal.valueOf(
                                                advice.weights().of(criterion)))))
                .toArray(String[]::new));
        for (Scored scored : advice.ranking()) {
            Offer offer = scored.offer();
            table.row(Stream.concat(
                            Stream.of(
                                    advice.comparison().titleOf(offer),
                                    offer.machine().name() + ", "
                                            + offer.offering().region(),
                                    rounded(scored.total(advice.weights()), 1).toString()),
                            Arrays.stream(Criterion.values())
                                    .map(criterion -> String.format(
                                            Locale.ROOT,
                                            "%3.0f %s",
                                            scored.score(criterion),
                                            wording.fact(offer, criterion))))
                    .toArray(String[]::new));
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
