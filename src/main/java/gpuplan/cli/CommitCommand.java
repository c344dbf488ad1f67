package gpuplan.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.commit.CommitCurve;
import gpuplan.engine.commit.Prospects;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.BadInputException;
import gpuplan.exchange.json.JsonText;
import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.Limits;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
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
            description =
                    "How long the demand is expected to last. The default is the least lastsMonths of any workload, or else 12.")
    private @Nullable Integer expectedMonths;

    @Option(
            names = "--from",
            paramLabel = "DATE",
            description = "The day on which the commitment would start. The default is as soon as the period allows.")
    private @Nullable LocalDate from;

    @Override
    int run(Situation situation) {
        int months = requireNonNullElse(expectedMonths, Prospects.usualMonths(situation.plan()));
        if (from != null && (from.getYear() < Limits.FIRST_YEAR || from.getYear() > Limits.LAST_YEAR)) {
            throw new BadInputException(
                    "--from", "", "The year must be from " + Limits.FIRST_YEAR + " to " + Limits.LAST_YEAR + ".");
        }
        if (months < 1 || months > Limits.MONTHS) {
            throw new BadInputException(
                    "--months", "", "Expected a number from 1 to " + Limits.MONTHS + ", but found " + months + ".");
        }
        List<CommitCurve> curves = new Prospects(situation).all(from, months);
        print(() -> json(curves, months), () -> heading(situation) + text(curves, months));
        return 0;
    }

    private static ObjectNode json(List<CommitCurve> curves, int months) {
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
            line.putNull("hourly")
                    .putNull("nodes")
                    .put("sampleStart", curve.sample().start().toString())
                    .put("sampleEnd", curve.sample().end().toString())
                    .put("terms", best.map(CommitCurve.Point::terms).orElse(null))
                    .put(
                            curve.discount().terms().countsNodes() ? "nodes" : "hourly",
                            best.map(CommitCurve.Point::size).orElse(null))
                    .put(
                            "expectedCost",
                            best.map(point -> point.cost().dollars()).orElse(null))
                    .put(
                            "expectedSaving",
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
            ArrayNode missing = line.putArray("missingRates");
            Set<String> named = new HashSet<>();
            curve.unpriced().stream()
                    .filter(meter -> named.add(meter.title()))
                    .forEach(meter -> missing.addObject()
                            .put("rate", meter.price() == null ? "on-demand" : "committed")
                            .put("machine", orNull(meter.offering().machine()))
                            .put("region", orNull(meter.offering().region()))
                            .put(
                                    "usage",
                                    meter.usage() == null ? null : meter.usage().id()));
            curve.cautions().forEach(line.putArray("cautions")::add);
        }
        return result;
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }

    private static BigDecimal rounded(BigDecimal exact) {
        return exact.setScale(4, RoundingMode.HALF_UP);
    }

    private static String text(List<CommitCurve> curves, int months) {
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
        return table
                + "\nEach line is an alternative, on top of the plan's own commitments. They assume that its demand from "
                + Dates.day(curves.get(0).sample().start(), ZoneOffset.UTC) + " on repeats for "
                + Words.count(months, "month") + " at today's rates.\n"
                + TextTable.printable(curves.stream()
                        .filter(CommitCurve::isPriced)
                        .flatMap(curve -> curve.cautions().stream()
                                .map(caution -> "- " + curve.discount().option().title() + ": " + caution + "\n"))
                        .distinct()
                        .collect(Collectors.joining()));
    }
}
