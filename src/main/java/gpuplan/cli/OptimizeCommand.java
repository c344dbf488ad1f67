package gpuplan.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.billing.PriceKeeping;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.Proposal;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.engine.optimize.explain.LeftOut;
import gpuplan.engine.optimize.problem.SizeLimit;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.OutputFile;
import gpuplan.formats.json.JsonText;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.text.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Auto-plans, and writes the result as a new plan file. */
@Command(name = "optimize", description = "Place the workloads at the least cost, and write that plan to a file.")
final class OptimizeCommand extends PlanCommand {
    private static final int MOST_SECONDS = 86_400;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "NEW",
            required = true,
            description = "The plan file to write.")
    private Path output = Path.of("");

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "About the longest that it searches. The default is 10.")
    private double seconds = 10;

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
        if (!(seconds >= 0 && seconds <= MOST_SECONDS)) {
            throw new BadInputException(
                    "--seconds",
                    "",
                    "Expected a number from 0 to " + Words.number(MOST_SECONDS) + ", but found " + seconds + ".");
        }
        if (!(onTime >= 0 && onTime <= 1)) {
            throw new BadInputException(
                    "--on-time", "", "Expected a chance from 0 to 1, such as 0.9, but found " + onTime + ".");
        }
        Goal named = Goal.USUAL.stream()
                .filter(usual -> usual.name().equalsIgnoreCase(goal))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "--goal", "", "Expected cheapest, balanced or safest, but found " + Words.quoted(goal) + "."));
        OutputFile file = program().outputFile(output, OutputFile.Content.PLAN, planFiles());
        Evaluation start = Evaluation.of(inputs);
        SizeLimit.exceededBy(start).ifPresent(why -> {
            throw new BadInputException(planArgument(), "", why);
        });
        program().progress().begin("Auto-planning");
        Proposal proposal = new AutoPlanner(start, seed)
                .plan(
                        named.atLeast(worstCase, onTime).keeping(keep),
                        Duration.ofMillis(Math.round(1000 * seconds)),
                        AutoPlanner.Watcher.NONE);
        file.write(PlanWriter.bytesOf(PriceKeeping.across(inputs, proposal.plan())));
        print(() -> json(proposal), () -> heading(inputs) + text(proposal));
        return 0;
    }

    private static ObjectNode json(Proposal proposal) {
        SolutionQuality quality = proposal.standing();
        ObjectNode result = JsonText.object()
                .put("cost", quality.cost().known().dollars())
                .put("complete", quality.cost().complete())
                .put("lowerBound", quality.lowerBound().dollars())
                .put("gap", quality.gap(6).orElse(null))
                .put("optimal", quality.optimal())
                .put("proof", quality.proof())
                .put("boundAssumes", SolutionQuality.BOUND_ASSUMES)
                .put("trials", proposal.risk().trials())
                .put("p90", proposal.risk().cost().p90().dollars())
                .put("allRan", proposal.risk().allRan())
                .put("leastOnTime", proposal.leastOnTime().orElse(null));
        ArrayNode unplaced = result.putArray("unplaced");
        ArrayNode leftOut = result.putArray("leftOut");
        for (LeftOut each : proposal.leftOut()) {
            unplaced.add(each.workload().id());
            ArrayNode remedies = leftOut.addObject()
                    .put("id", each.workload().id())
                    .put("reason", each.code().id())
                    .put("message", each.reason())
                    .putArray("remedies");
            each.remedies().forEach(remedies::add);
        }
        ArrayNode changes = result.putArray("changes");
        proposal.changes()
                .forEach(change -> changes.addObject()
                        .put("subject", change.subject())
                        .put("kind", change.kind().id())
                        .put("title", change.title())
                        .put("details", change.details()));
        ArrayNode cautions = result.putArray("cautions");
        proposal.cautions().forEach(cautions::add);
        ArrayNode notes = result.putArray("notes");
        proposal.notes().forEach(notes::add);
        return result;
    }

    private static String text(Proposal proposal) {
        TextTable table = new TextTable();
        proposal.changes().forEach(change -> table.row(change.kind().label(), change.title(), change.details()));
        proposal.leftOut().forEach(each -> table.row("Left out", each.workload().title(), each.text()));
        SolutionQuality quality = proposal.standing();
        return table + (proposal.changes().isEmpty() ? "Nothing is changed.\n" : "")
                + "\nIt costs " + quality.cost().exact() + ". " + quality.proof()
                + (quality.isProved()
                        ? ": the bound is " + quality.lowerBound().exact() + ".\n" + SolutionQuality.BOUND_ASSUMES
                        : ".")
                + "\n"
                + proposal.leastOnTime()
                        .filter(any -> proposal.mustsLeftOut().isEmpty())
                        .map(chance -> "On the plan's assumptions, the riskiest must workload is on time in "
                                + Proposal.percent(chance) + " of trials.\n")
                        .orElse("")
                + proposal.cautions().stream()
                        .map(caution -> TextTable.printable(caution) + "\n")
                        .collect(Collectors.joining());
    }
}
