package gpuplan.cli;

import static gpuplan.cli.WorkloadCommand.orNull;
import static gpuplan.cli.WorkloadCommand.rounded;

import gpuplan.app.offers.HowMuchToCommit;
import gpuplan.app.offers.HowMuchToCommit.Answer;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.commitments.CommitCurve;
import gpuplan.engine.commitments.CommitCurve.Point;
import gpuplan.engine.commitments.Repetition;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.money.Money;
import gpuplan.model.supply.Commitment;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
        HowMuchToCommit question;
        try {
            question = new HowMuchToCommit(repetition, Optional.ofNullable(from));
        } catch (InvalidValueException refused) {
            throw new BadInputException("--" + refused.field(), refused.reason());
        }
        Answer answer = question.answer(inputs);
        print(
                () -> Result.of(answer.candidates(), repetition),
                () -> heading(inputs) + TextTable.printable(text(answer)));
        return 0;
    }

    private record Result(int months, String repeats, List<Row> options) {
        static Result of(List<CommitCurve> candidates, Repetition repetition) {
            return new Result(
                    candidates.stream().mapToInt(CommitCurve::months).max().orElse(repetition.months()),
                    repetition.allDemand() ? "all" : "lasting",
                    candidates.stream().map(Row::of).toList());
        }
    }

    private record Row(
            String option,
            int years,
            Instant start,
            @Nullable String family,
            @Nullable String machine,
            @Nullable String region,
            Optional<BigDecimal> hourly,
            Optional<BigDecimal> nodes,
            Instant sampleStart,
            Instant sampleEnd,
            String assumption,
            Optional<Long> terms,
            Optional<Money> expectedCost,
            Optional<Money> expectedSaving,
            Optional<BigDecimal> use,
            Optional<BigDecimal> coverage,
            Optional<BigDecimal> breakEvenMonths,
            Optional<Money> afterPeriod,
            List<MissingRate> missingRates,
            List<String> cautions,
            Optional<Money> savingAfterRelief) {
        static Row of(CommitCurve curve) {
            Optional<Point> best = curve.bestIfPriced();
            Commitment stated = curve.commitment().stated();
            boolean inNodes = curve.commitment().terms().countsNodes();
            return new Row(
                    stated.option(),
                    stated.years(),
                    stated.start(),
                    orNull(stated.family()),
                    orNull(stated.machine()),
                    orNull(stated.region()),
                    best.filter(any -> !inNodes).map(Point::size),
                    best.filter(any -> inNodes).map(Point::size),
                    curve.sample().start(),
                    curve.sample().end(),
                    curve.assumption(),
                    best.map(Point::terms),
                    best.map(Point::cost),
                    best.map(curve::saving),
                    best.map(point -> rounded(point.use(), 4)),
                    best.map(point -> rounded(point.coverage(), 4)),
                    best.map(Point::breakEvenMonths).map(months -> rounded(months, 4)),
                    best.map(Point::afterPeriod),
                    curve.unpriced().stream().map(MissingRate::of).toList(),
                    curve.cautions(),
                    best.map(point -> curve.saving(point).minus(curve.savingLost())));
        }
    }

    private record MissingRate(
            String rate, @Nullable String machine, @Nullable String region, Optional<String> usage) {
        static MissingRate of(Meter meter) {
            return new MissingRate(
                    meter.price() == null ? "on-demand" : "committed",
                    orNull(meter.offering().machine()),
                    orNull(meter.offering().region()),
                    Optional.ofNullable(meter.usage()).map(OtherUsage::id));
        }
    }

    private static String text(Answer answer) {
        if (answer.candidates().isEmpty()) {
            String nothing = "The plan has no on-demand use or held reservation left for a commitment to cover. ";
            return (nothing + answer.assumption()).strip() + "\n";
        }
        TextTable table = new TextTable(3, 4, 5, 7);
        table.row("Commitment", "For", "Commit", "Saves", "Use", "Coverage", "Breaks even", "Owed after the period");
        Set<String> cautions = new LinkedHashSet<>();
        for (CommitCurve curve : answer.candidates()) {
            ResolvedCommitment commitment = curve.commitment();
            Point best = curve.worthwhile().orElse(null);
            if (best == null) {
                table.row(curve.title(), commitment.scopeText(), curve.isPriced() ? "Nothing" : "No rate");
            } else {
                table.row(
                        curve.title(),
                        commitment.scopeText(),
                        commitment.terms().sizeText(best.size()),
                        curve.saving(best).whole(),
                        Words.percent(best.use()),
                        Words.percent(best.coverage()),
                        best.breakEvenText(),
                        best.afterPeriod().whole());
            }
            if (curve.isPriced()) {
                curve.cautions()
                        .forEach(caution -> cautions.add(commitment.option().title() + ": " + caution));
            }
        }
        return table + "\nEach line is an alternative, on top of the plan's own commitments. " + answer.assumption()
                + "\n" + WorkloadCommand.bullets("", List.copyOf(cautions));
    }
}
