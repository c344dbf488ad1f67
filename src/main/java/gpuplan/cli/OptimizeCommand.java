package gpuplan.cli;

import gpuplan.app.autoplan.AutoPlan;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.Proposal;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.engine.optimize.bound.Spend;
import gpuplan.engine.optimize.explain.Change;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.risk.FullCost;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.OutputFile;
import gpuplan.formats.Spelling;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Auto-plans, and writes the result as a new plan file. */
@Command(name = "optimize", description = "Place the workloads at the least cost, and write that plan to a file.")
final class OptimizeCommand extends PlanCommand {
    private static final int MOST_SECONDS = 86_400;
    private static final int MOST_EFFORT = 1000;

    /** In characters. */
    private static final int LONGEST_DETAILS = 100;

    private static final Pattern BETWEEN_RUNS = Pattern.compile("(?<=;) |(?<=\\.) (?=Was )");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "NEW",
            required = true,
            description = "The plan file to write.")
    private Path output = Path.of("");

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "A time limit. If it cuts the search short, the result says so. The default is an hour.")
    private double seconds = (double) AutoPlan.USUAL_LIMIT.toSeconds();

    @Option(
            names = "--effort",
            paramLabel = "TIMES",
            description = "How much it searches, as a multiple of the usual. The default is 1.")
    private double effort = 1;

    @Option(names = "--goal", paramLabel = "GOAL", description = "cheapest (the default), balanced or safest.")
    private String goal = "cheapest";

    @Option(names = "--worst-case", description = "Keep room for each workload's worstCaseHours.")
    private boolean worstCase;

    @Option(
            names = "--on-time",
            paramLabel = "CHANCE",
            description = "The least chance of being on time for must work, from 0 to 1.")
    private double onTime;

    @Option(
            names = "--keep",
            description = "Move as little placed work as possible, even where moving would save money.")
    private boolean keep;

    @Option(names = "--seed", paramLabel = "N", description = "For the search's random choices. The default is 1.")
    private long seed = 1;

    @Override
    int run(PlanningInputs inputs) {
        String range = "a number from 0 to " + Words.number(MOST_SECONDS);
        require(seconds >= 0 && seconds <= MOST_SECONDS, "--seconds", range, seconds);
        require(
                effort >= 0 && effort <= MOST_EFFORT,
                "--effort",
                "a number from 0 to " + Words.number(MOST_EFFORT),
                effort);
        require(onTime >= 0 && onTime <= 1, "--on-time", "a chance from 0 to 1, such as 0.9", onTime);
        Goal named = Goal.USUAL.stream()
                .filter(usual -> usual.name().equalsIgnoreCase(goal))
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException("--goal", Spelling.expected("cheapest, balanced or safest", goal)));
        OutputFile file = program().outputFile(output, OutputFile.Content.PLAN, planFiles());
        Goal wanted = named.atLeast(worstCase, onTime).keeping(keep);
        AutoPlan search;
        try {
            search = new AutoPlan(
                    Evaluation.of(inputs),
                    List.of(wanted),
                    effort,
                    Duration.ofMillis(Math.round(1000 * seconds)),
                    seed);
        } catch (InvalidValueException tooLarge) {
            throw new BadInputException(planArgument(), tooLarge.reason());
        }
        program().progress().begin("Auto-planning");
        search.run(() -> true, () -> {});
        Proposal proposal = search.proposal(wanted).orElseThrow();
        file.write(PlanWriter.bytesOf(PriceKeeping.across(inputs, proposal.plan())));
        print(() -> Result.of(proposal), () -> heading(inputs) + text(proposal));
        return 0;
    }

    private record Result(
            Money cost,
            boolean complete,
            Money lowerBound,
            Optional<BigDecimal> gap,
            boolean optimal,
            String proof,
            String boundAssumes,
            int trials,
            Money p90,
            double allRan,
            Optional<Double> leastOnTime,
            List<String> unplaced,
            List<Unplaced> leftOut,
            List<Change> changes,
            List<String> cautions,
            List<String> notes,
            boolean cutShort,
            Money expensed,
            Money newSpend,
            Optional<BigDecimal> newSpendGap,
            List<TrimmedPool> trimmed,
            List<ShorterJob> jobTrims,
            int regions,
            Money beforeCredits,
            Money credits,
            Money shortfall,
            Money keptCredit,
            Money newSpendAtItsPrice,
            Optional<Money> mostToSave,
            List<Obstacle> inTheWay,
            Money fullCostP50,
            Money fullCostP90) {
        static Result of(Proposal proposal) {
            SolutionQuality quality = proposal.quality();
            List<Unplaced> leftOut = proposal.leftOut().stream()
                    .map(each -> new Unplaced(each.workload().id(), each.code(), each.reason(), each.remedies()))
                    .toList();
            return new Result(
                    quality.costAfterAllCredits(),
                    quality.cost().complete(),
                    quality.lowerBoundAfterAllCredits(),
                    quality.gapOfCost(6),
                    quality.optimal(),
                    quality.proof(),
                    SolutionQuality.BOUND_ASSUMES,
                    proposal.risk().trials(),
                    proposal.risk().cost().p90(),
                    proposal.risk().allRan(),
                    proposal.leastOnTime(),
                    leftOut.stream().map(Unplaced::id).toList(),
                    leftOut,
                    proposal.changes(),
                    proposal.cautions(),
                    proposal.notes(),
                    proposal.cutShort(),
                    quality.spend().expensed().known(),
                    quality.spend().newSpend().known(),
                    quality.gap(6),
                    proposal.trimmed().stream()
                            .map(pool -> new TrimmedPool(
                                    pool.workload().id(), pool.gpuHours(), pool.reason(), pool.remedies()))
                            .toList(),
                    proposal.jobTrims().stream()
                            .map(trim -> new ShorterJob(trim.job().id(), trim.hours(), trim.text()))
                            .toList(),
                    proposal.regions().size(),
                    quality.spend().beforeCredits().known(),
                    quality.spend().credits(),
                    quality.spend().shortfall(),
                    quality.spend().keptCredit(),
                    quality.spend().newAtItsPrice().known(),
                    Optional.of(quality.mostToSave()).filter(any -> quality.isProved()),
                    proposal.exposed().stream()
                            .map(each -> new Obstacle(
                                    each.workload().id(), each.ran(), each.request(), each.reason(), each.remedies()))
                            .toList(),
                    proposal.fullCost().spread().p50(),
                    proposal.fullCost().spread().p90());
        }
    }

    private record Unplaced(String id, FindingCode reason, String message, List<String> remedies) {}

    private record TrimmedPool(String id, BigDecimal gpuHours, String message, List<String> remedies) {}

    private record Obstacle(String id, double ran, String request, String message, List<String> remedies) {}

    private record ShorterJob(String id, BigDecimal hours, String message) {}

    /** The period's expense beside its budget, then the new spend and how far that can be from the least. */
    private static String money(Proposal proposal) {
        Plan plan = proposal.plan();
        SolutionQuality quality = proposal.quality();
        Spend spend = quality.spend();
        return "It expenses " + spend.expensed().exact() + " this "
                + plan.period().noun(plan.timeZone())
                + (plan.budget() == null ? "" : ", of a budget of " + new Money(plan.budget()).exact())
                + ", in " + Words.count(proposal.regions().size(), "region") + ".\n" + deals(spend)
                + "The new spend is " + spend.newSpend().exact()
                + ", of " + spend.cost().exact() + " over every item's whole life.\n" + quality.proof()
                + (quality.isProved()
                        ? ": the bound is " + quality.leastNewSpend().exact() + " of new spend.\n"
                                + SolutionQuality.BOUND_ASSUMES
                        : ".")
                + "\n";
    }

    private static String chances(Proposal proposal) {
        if (proposal.risk().workloads().isEmpty()) {
            return "";
        }
        FullCost full = proposal.fullCost();
        return "With refusals and overruns, getting all of this work done costs "
                + full.p50().whole() + " at P50 and " + full.p90().whole() + " at P90. Everything gets GPUs in "
                + Proposal.percent(proposal.risk().allRan()) + " of trials.\n";
    }

    private static String deals(Spend spend) {
        return (spend.credits().signum() == 0
                        ? ""
                        : "That is " + spend.beforeCredits().exact() + " before credits, less "
                                + spend.credits().exact() + " that they pay.\n")
                + (spend.shortfall().signum() == 0
                        ? ""
                        : "It includes a shortfall of " + spend.shortfall().exact() + ".\n")
                + (spend.relief().signum() <= 0
                        ? ""
                        : "What it buys is priced at " + spend.newAtItsPrice().exact() + ", of which "
                                + spend.relief().exact() + " would be lost anyway, as expired credit or a shortfall.\n")
                + (spend.keptCredit().signum() == 0
                        ? ""
                        : "The figures below are before " + spend.keptCredit().exact()
                                + " of credit that could be spent later.\n");
    }

    /** A long change gets a line for each of its runs. */
    private static void addRows(TextTable table, Change change) {
        String details = change.details();
        List<String> lines =
                details.length() > LONGEST_DETAILS ? List.of(BETWEEN_RUNS.split(details, -1)) : List.of(details);
        table.row(change.kind().label(), change.title(), lines.get(0));
        lines.stream().skip(1).forEach(line -> table.row("", "", line));
        if (!change.why().isEmpty()) {
            table.row("", "", change.why());
        }
    }

    private static String text(Proposal proposal) {
        TextTable table = new TextTable();
        proposal.changes().forEach(change -> addRows(table, change));
        proposal.leftOut().forEach(each -> table.row("Left out", each.workload().title(), each.text()));
        proposal.trimmed().forEach(pool -> table.row("Trimmed", pool.workload().title(), pool.text()));
        proposal.exposed()
                .forEach(each -> table.row("In the way", each.workload().title(), each.text()));
        proposal.jobTrims().forEach(trim -> table.row("Your choice", trim.job().title(), trim.text()));
        return table + (proposal.changes().isEmpty() ? "Nothing is changed.\n" : "")
                + "\n" + money(proposal) + chances(proposal)
                + proposal.leastOnTimeText()
                        .filter(any -> proposal.mustsLeftOut().isEmpty())
                        .map(chance ->
                                "On the plan's assumptions, the riskiest must workload's chance of being on time is "
                                        + chance + ".\n")
                        .orElse("")
                + proposal.cautions().stream()
                        .map(caution -> TextTable.printable(caution) + "\n")
                        .collect(Collectors.joining());
    }
}
