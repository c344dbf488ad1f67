package gpuplan.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.commitments.CommitCurve;
import gpuplan.engine.commitments.CommitmentCandidates;
import gpuplan.engine.commitments.Repetition;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.json.JsonText;
import gpuplan.model.supply.Commitment;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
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
                    "Assume that all demand, one-off jobs too, repeats for N months. Without it, only work with lastsMonths, services that run to the period's end and other usage repeat.")
    private @Nullable Integer expectedMonths;

    @Option(
            names = "--from",
            paramLabel = "DATE",
            description = "The day on which the commitment would start. The default is as soon as the period allows.")
    private @Nullable LocalDate from;

    @Override
    int run(PlanningInputs inputs) {
        Repetition repetition = expectedMonths == null ? Repetition.USUAL : Repetition.ofAllDemand(expectedMonths);
        int months = repetition.months();
        if (from != null && (from.getYear() < Limits.FIRST_YEAR || from.getYear() > Limits.LAST_YEAR)) {
            throw new BadInputException(
                    "--from", "", "The year must be from " + Limits.FIRST_YEAR + " to " + Limits.LAST_YEAR + ".");
        }
        if (months < 1 || months > Limits.MONTHS) {
            throw new BadInputException(
                    "--months", "", "Expected a number from 1 to " + Limits.MONTHS + ", but found " + months + ".");
        }
        CommitmentCandidates prospects = new CommitmentCandidates(inputs, repetition);
        List<CommitCurve> curves = prospects.all(from);
        print(() -> json(curves, repetition), () -> heading(inputs) + text(curves, prospects));
        return 0;
    }

    private static ObjectNode json(List<CommitCurve> curves, Repetition repetition) {
        ObjectNode result = JsonText.object()
                .put(
                        "months",
                        curves.stream().mapToInt(CommitCurve::months).max().orElse(repetition.months()))
                .put("repeats", repetition.allDemand() ? "all" : "lasting");
        ArrayNode options = result.putArray("options");
        for (CommitCurve curve : curves) {
            Commitment commitment = curve.commitment().stated();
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
                    .put("assumption", curve.assumption())
                    .put("terms", best.map(CommitCurve.Point::terms).orElse(null))
                    .put(
                            curve.commitment().terms().countsNodes() ? "nodes" : "hourly",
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

    private static String text(List<CommitCurve> curves, CommitmentCandidates prospects) {
        if (curves.isEmpty()) {
            return TextTable.printable(
                            ("The plan has no on-demand use or held reservation left for a commitment to cover. "
                                            + prospects.leftOut())
                                    .strip())
                    + "\n";
        }
        TextTable table = new TextTable(3, 4, 5, 7);
        table.row("Commitment", "For", "Commit", "Saves", "Use", "Coverage", "Breaks even", "Owed after the period");
        for (CommitCurve curve : curves) {
            CommitCurve.Point best = curve.isPriced() ? curve.best() : null;
            if (best == null || best.size().signum() == 0) {
                table.row(
                        curve.title(),
                        curve.commitment().scopeText(),
                        best == null ? "No rate" : "Nothing",
                        "",
                        "",
                        "",
                        "",
                        "");
            } else {
                table.row(
                        curve.title(),
                        curve.commitment().scopeText(),
                        curve.commitment().terms().sizeText(best.size()),
                        curve.saving(best).whole(),
                        Words.percent(best.use()),
                        Words.percent(best.coverage()),
                        best.breakEvenText(),
                        best.afterPeriod().whole());
            }
        }
        return table
                + "\nEach line is an alternative, on top of the plan's own commitments. "
                + TextTable.printable(prospects.assumptionLike(curves.get(0))) + "\n"
                + TextTable.printable(curves.stream()
                        .filter(CommitCurve::isPriced)
                        .flatMap(curve -> curve.cautions().stream()
                                .map(caution ->
                                        "- " + curve.commitment().option().title() + ": " + caution + "\n"))
                        .distinct()
                        .collect(Collectors.joining()));
    }
}
