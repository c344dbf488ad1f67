package gpuplan.cli;

import gpuplan.app.fit.TypedRequest;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fit.Affected;
import gpuplan.engine.fit.Fit;
import gpuplan.engine.fit.Way;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.OutputFile;
import gpuplan.formats.planfile.PlanReader;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists the ways to say yes to one request, and can write the plan with one of them. */
@Command(name = "fit", description = "Show the ways to fit a request in: idle time, making room, buying, or later.")
final class FitCommand extends PlanCommand {
    private static final String WORKLOAD = "WORKLOAD";

    @Parameters(
            index = "1",
            paramLabel = WORKLOAD,
            description = "A workload's id or name, or a new request, as JSON or in one line such as \""
                    + TypedRequest.EXAMPLE + "\".")
    private String workload = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "NEW",
            description = "Write the plan with the best way to this file.")
    private @Nullable Path output;

    @Option(names = "--way", paramLabel = "N", description = "Write, and reply with, this way in place of the first.")
    private int way = 1;

    @Override
    int run(PlanningInputs inputs) {
        OutputFile file = output == null ? null : program().outputFile(output, OutputFile.Content.PLAN, planFiles());
        List<String> assumptions = new ArrayList<>();
        Fit fit = fitOf(inputs, assumptions);
        int last = Math.max(1, fit.ways().size());
        require(way >= 1 && way <= last, "--way", last == 1 ? "1" : "a number from 1 to " + last, way);
        Optional<Way> chosen = fit.ways().stream().skip(way - 1L).findFirst();
        if (file != null && chosen.isPresent()) {
            file.write(
                    PlanWriter.bytesOf(PriceKeeping.across(inputs, chosen.get().plan())));
        }
        String reply = chosen.map(fit::reply).orElseGet(fit::reply);
        print(
                () -> new Result(
                        fit.ways().stream().map(Row::of).toList(),
                        fit.request().id(),
                        fit.answer().sentence(),
                        reply,
                        assumptions),
                () -> heading(inputs) + TextTable.printable(text(fit, assumptions, reply)));
        if (file != null && chosen.isEmpty()) {
            program().warn("There is no way to take, so " + output + " was not written.");
            return GpuPlanCommand.FOUND_ERRORS;
        }
        return 0;
    }

    /** One word is always an id or a name, so that a misspelt one is not read as a request. */
    private Fit fitOf(PlanningInputs inputs, List<String> assumptions) {
        if (workload.stripLeading().startsWith("{")) {
            Workload given = new PlanReader(inputs.rules()).workload(WORKLOAD, workload, inputs.zone());
            if (!given.runs().isEmpty() || inputs.plan().item(given.id()).isPresent()) {
                throw new BadInputException(
                        WORKLOAD, "A new request has no runs, and an id that the plan does not use.");
            }
            return ofNew(inputs, given);
        }
        if (!WorkloadCommand.named(inputs.plan(), workload).isEmpty()
                || workload.strip().matches("\\S*")) {
            Item item = WorkloadCommand.theOneNamed(inputs.plan(), workload, planArgument());
            if (!(item instanceof Workload)) {
                throw new BadInputException(
                        WORKLOAD, item.title() + " is paid for in tokens, and takes no GPUs. Use advise.");
            }
            return Fit.of(Evaluation.of(inputs), item.id());
        }
        TypedRequest typed = TypedRequest.read(workload, inputs);
        Workload request = typed.workload()
                .orElseThrow(() -> new BadInputException(
                        WORKLOAD,
                        "No workload has that id or name, and it cannot be read as a new request. " + typed.problem()));
        assumptions.addAll(typed.assumptions());
        return ofNew(inputs, request);
    }

    private static Fit ofNew(PlanningInputs inputs, Workload request) {
        try {
            return Fit.of(inputs, request);
        } catch (InvalidValueException refused) {
            throw new BadInputException(WORKLOAD, refused.reason());
        }
    }

    private record Result(List<Row> ways, String workload, String answer, String reply, List<String> assumptions) {}

    private record Row(
            Way.Kind kind,
            @Nullable Money extraCost,
            Instant start,
            Instant finish,
            boolean onTime,
            List<Moved> affected,
            BigDecimal lateHours,
            Money credits,
            Money shortfall,
            Guarantee guarantee,
            BigDecimal chance,
            String chanceBasis,
            boolean canCancel,
            boolean overBudget,
            String title,
            String detail,
            String warning) {
        static Row of(Way way) {
            return new Row(
                    way.kind(),
                    way.extraCost().ifComplete(),
                    Instants.toTheSecond(way.window().start()),
                    Instants.toTheSecond(way.window().end()),
                    way.onTime(),
                    way.affected().stream().map(Moved::of).toList(),
                    WorkloadCommand.rounded(Hours.of(way.lateBy()), 2),
                    way.credits(),
                    way.shortfall(),
                    way.guarantee(),
                    WorkloadCommand.rounded(way.chance().value(), 4),
                    way.chance().basis(),
                    way.canCancel(),
                    way.overBudget(),
                    way.text().title(),
                    way.text().detail(),
                    way.text().warning());
        }
    }

    private record Moved(
            String id,
            Affected.Effect effect,
            boolean missesDeadline,
            BigDecimal gpuHours,
            BigDecimal lostGpuHours,
            BigDecimal delayHours,
            String message) {
        static Moved of(Affected affected) {
            return new Moved(
                    affected.id(),
                    affected.effect(),
                    affected.missesDeadline(),
                    WorkloadCommand.rounded(affected.gpuHours(), 2),
                    WorkloadCommand.rounded(affected.lostGpuHours(), 2),
                    WorkloadCommand.rounded(Hours.of(affected.delay()), 2),
                    affected.text());
        }
    }

    private static String text(Fit fit, List<String> assumptions, String reply) {
        StringBuilder text = new StringBuilder(fit.request().title() + ": " + fit.asked() + "\n");
        text.append(WorkloadCommand.bullets("", assumptions))
                .append('\n')
                .append(fit.answer().sentence())
                .append('\n');
        int number = 0;
        for (Way way : fit.ways()) {
            text.append("\n" + ++number + ". " + way.text().title() + ": "
                    + way.extraCost().exact() + "\n");
            Stream.of(way.text().when(), way.text().detail(), way.text().warning())
                    .filter(line -> !line.isEmpty())
                    .forEach(line -> text.append("   ").append(line).append('\n'));
        }
        return text + (fit.ways().isEmpty() ? "" : "\nTo send to whoever asked:\n\n" + reply);
    }
}
