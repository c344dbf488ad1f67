package gpuplan.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.commit.CommitCurve;
import gpuplan.engine.commit.Prospects;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.BadInputException;
import gpuplan.exchange.json.JsonText;
import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.Limits;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Recommends a size for each commitment that could cover the plan's use. */
@Command(
        name = "commit",
        description = "Show how much to commit, for each commitment that could cover the plan's on-demand use.")
final class CommitCommand extends PlanCommand {
    @Option(
            names = "--months",
            paramLabel = "N",
            description = "How long the demand is expected to last. The default is 12.")
    private int months = 12;

    @Option(
            names = "--from",
            paramLabel = "DATE",
            description = "The day on which the commitment would start. The default is as soon as the period allows.")
    private @Nullable LocalDate from;

    @Override
    int run(Situation situation) {
        if (months < 1 || months > Limits.MONTHS) {
            throw new BadInputException(
                    "--months", "", "Expected a number from 1 to " + Limits.MONTHS + ", but found " + months + ".");
        }
        List<CommitCurve> curves = new Prospects(situation).all(from, months);
        print(() -> json(curves), () -> heading(situation) + text(curves));
        return 0;
    }

    private ObjectNode json(List<CommitCurve> curves) {
        ObjectNode result = JsonText.object().put("months", months);
        ArrayNode options = result.putArray("options");
        for (CommitCurve curve : curves) {
            Commitment commitment = curve.discount().commitment();
            ObjectNode line = options.addObject()
                    .put("option", commitment.option())
                    .put("years", commitment.years())
                    .put("start", commitment.start().toString())
                    .put("family", orNull(commitment.family()))
                    .put("machine", orNull(commitment.machine()))
                    .put("region", orNull(commitment.region()));
            Optional<CommitCurve.Point> best = curve.isPriced() ? Optional.of(curve.best()) : Optional.empty();
            line.put(
                            curve.discount().terms().countsNodes() ? "nodes" : "hourly",
                            best.map(CommitCurve.Point::size).orElse(null))
                    .put("cost", best.map(point -> point.cost().dollars()).orElse(null))
                    .put(
                            "saving",
                            best.map(point -> curve.saving(point).dollars()).orElse(null))
                    .put(
                            "use",
                            best.map(CommitCurve.Point::use)
                                    .map(CommitCommand::rounded)
                                    .orElse(null))
                    .put(
                            "coverage",
                            best.map(CommitCurve.Point::coverage)
                                    .map(CommitCommand::rounded)
                                    .orElse(null))
                    .put(
                            "breakEvenMonths",
                            best.map(CommitCurve.Point::breakEvenMonths)
                                    .map(CommitCommand::rounded)
                                    .orElse(null))
                    .put(
                            "afterPeriod",
                            best.map(point -> point.afterPeriod().dollars()).orElse(null));
            curve.unpriced().stream().map(Meter::title).distinct().forEach(line.putArray("missingRates")::add);
        }
        return result;
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }

    private static BigDecimal rounded(BigDecimal exact) {
        return exact.setScale(4, RoundingMode.HALF_UP);
    }

    private String text(List<CommitCurve> curves) {
        if (curves.isEmpty()) {
            return "The plan has no on-demand use or held reservation left for a commitment to cover.\n";
        }
        TextTable table = new TextTable(3, 4, 5, 7);
        table.row("Commitment", "For", "Commit", "Saves", "Use", "Coverage", "Breaks even", "Owed after the period");
        for (CommitCurve curve : curves) {
            CommitCurve.Point best = curve.isPriced() ? curve.best() : null;
            if (best == null || best.size().signum() == 0) {
                table.row(
                        curve.title(),
                        curve.discount().scopeText(),
                        best == null ? "No rate" : "Nothing",
                        "",
                        "",
                        "",
                        "",
                        "");
            } else {
                table.row(
                        curve.title(),
                        curve.discount().scopeText(),
                        curve.discount().terms().sizeText(best.size()),
                        curve.saving(best).whole(),
                        Words.percent(best.use()),
                        Words.percent(best.coverage()),
                        best.breakEvenText(),
                        best.afterPeriod().whole());
            }
        }
        return table + "\nEach line is an alternative. They assume that the plan's demand repeats for "
                + Words.count(months, "month") + " at today's rates.\n";
    }
}
