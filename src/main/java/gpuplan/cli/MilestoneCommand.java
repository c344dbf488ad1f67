package gpuplan.cli;

import static java.util.Objects.requireNonNull;

import gpuplan.app.closing.CloseMonth;
import gpuplan.app.closing.ReopenMonth;
import gpuplan.app.scenarios.FreezeBaseline;
import gpuplan.app.workspace.KeptBills;
import gpuplan.app.workspace.PlanSource;
import gpuplan.app.workspace.StoredPlans;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.rollover.Rollover;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.variance.MonthEnd;
import gpuplan.formats.BadInputException;
import gpuplan.formats.OutputFile;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.model.edit.Edit;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that takes a plan one step through its life: approval, a month's close, or the next quarter. It previews unless told where the result goes. */
abstract class MilestoneCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "PLAN", description = "A plan file, or the name of a stored plan.")
    private String source = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "NEW",
            description = "The plan file to write. Without it or --save, this is only a preview.")
    private @Nullable Path output;

    @Option(names = "--save", description = "For a stored plan: keep the result in the store.")
    private boolean save;

    /**
     * What a command would do.
     *
     * @param expensed the figure that the step is about
     */
    record Step(
            String title,
            String summary,
            Total expensed,
            List<String> cautions,
            List<Rollover.Line> items,
            Plan result) {}

    /** Throws {@link InvalidValueException} if the step is refused. */
    abstract Step stepFrom(PlanningInputs inputs);

    /** Keeps the result in the store, and gives the name that it has there. */
    String store(Plan read, Step step) {
        if (!StoredPlans.save(program().environment(), read, step.result(), step.title())) {
            throw new BadInputException(source, "The plan was changed meanwhile, so nothing was saved. Try again.");
        }
        return read.name();
    }

    @Override
    public final Integer call() {
        List<Path> files = PlanSource.fileOf(source).stream().toList();
        PlanningInputs read = inputsOf(source);
        if (save && (output != null || !files.isEmpty())) {
            return program()
                    .refuse(
                            output != null
                                    ? "Give either -o or --save, not both."
                                    : "--save is for a stored plan. A plan file is never replaced: write a new one with -o.");
        }
        OutputFile file = output == null ? null : program().outputFile(output, OutputFile.Content.PLAN, files);
        program().progress().begin("Working out the figures");
        Step step;
        try {
            step = stepFrom(
                    files.isEmpty() ? read : read.with(KeptBills.of(program().environment(), read.plan())));
        } catch (InvalidValueException refused) {
            throw new BadInputException(source, refused.reason());
        }
        if (file != null) {
            file.write(PlanWriter.bytesOf(step.result()));
        }
        String outcome = save
                ? "Saved in the stored plan " + Words.quoted(store(read.plan(), step)) + "."
                : file != null
                        ? "Written to " + output + "."
                        : "This is a preview. Write the result with -o"
                                + (files.isEmpty() ? ", or keep it with --save." : ".");
        print(() -> Result.of(step, save || file != null), () -> text(step, outcome));
        return 0;
    }

    private record Result(
            String title,
            String summary,
            Money expensed,
            boolean complete,
            List<String> cautions,
            List<Rollover.Line> items,
            boolean written) {
        static Result of(Step step, boolean written) {
            Total expensed = step.expensed();
            return new Result(
                    step.title(),
                    step.summary(),
                    expensed.known(),
                    expensed.complete(),
                    step.cautions(),
                    step.items(),
                    written);
        }
    }

    private static String text(Step step, String outcome) {
        TextTable table = new TextTable();
        step.items().forEach(item -> table.row(item.fate().label(), item.title(), item.details()));
        String cautions =
                step.cautions().stream().map(caution -> "- " + caution + "\n").collect(Collectors.joining());
        return TextTable.printable(step.title() + "\n\n"
                + (cautions.isEmpty() ? "" : "Check first:\n" + cautions + "\n")
                + (step.items().isEmpty() ? "" : table + "\n")
                + step.summary() + "\n" + outcome + "\n");
    }

    private static Plan edited(PlanningInputs inputs, Edit edit) {
        return PriceKeeping.across(inputs, edit.applyTo(inputs.plan()));
    }

    @Command(name = "freeze", description = "Freeze the plan as an approved baseline.")
    static final class Freeze extends MilestoneCommand {
        @Option(names = "--name", paramLabel = "NAME", description = "What to call the baseline. Default: Approved.")
        private String name = "Approved";

        @Override
        Step stepFrom(PlanningInputs inputs) {
            FreezeBaseline freeze = new FreezeBaseline(Evaluation.of(inputs));
            Plan result = edited(inputs, freeze.edit(name));
            Total expensed = Lists.last(result.baselines()).figures().expensed();
            return new Step(
                    "Freeze " + Words.quoted(name), freeze.summary(), expensed, freeze.cautions(), List.of(), result);
        }
    }

    @Command(name = "close", description = "Close a month, so that later changes to it show as adjustments.")
    static final class Close extends MilestoneCommand {
        @Parameters(index = "1", paramLabel = "MONTH", description = "Such as 2027-01.")
        private @Nullable YearMonth month;

        @Override
        Step stepFrom(PlanningInputs inputs) {
            CloseMonth close = new CloseMonth(Evaluation.of(inputs), requireNonNull(month));
            Plan result = edited(inputs, close.edit());
            Total expensed = Lists.last(result.closings()).expensed();
            return new Step(
                    "Close " + Dates.month(close.month()),
                    close.summary(),
                    expensed,
                    close.cautions(),
                    List.of(),
                    result);
        }
    }

    @Command(name = "reopen", description = "Reopen the last closed month, and record why.")
    static final class Reopen extends MilestoneCommand {
        @Parameters(index = "1", paramLabel = "MONTH", description = "Such as 2027-01.")
        private @Nullable YearMonth month;

        @Option(names = "--reason", paramLabel = "TEXT", required = true, description = "Why, for the record.")
        private String reason = "";

        @Override
        Step stepFrom(PlanningInputs inputs) {
            ReopenMonth reopen = new ReopenMonth(inputs, requireNonNull(month));
            Plan result = edited(inputs, reopen.edit(reason));
            Total expensed = new MonthEnd(Evaluation.of(inputs.with(result)), reopen.month()).expensed();
            String summary = reopen.summary() + " It comes to " + expensed.exact() + ".";
            return new Step("Reopen " + Dates.month(reopen.month()), summary, expensed, List.of(), List.of(), result);
        }
    }

    @Command(name = "next-quarter", description = "Start the plan for the three months after this one.")
    static final class StartNextQuarter extends MilestoneCommand {
        @Override
        Step stepFrom(PlanningInputs inputs) {
            Rollover rollover = Rollover.of(inputs);
            Total expensed = rollover.next().totals().expensed();
            return new Step(
                    "Start " + rollover.period(),
                    rollover.caption() + ": " + expensed.exact() + ".",
                    expensed,
                    rollover.cautions(),
                    rollover.lines(),
                    rollover.next().plan());
        }

        @Override
        String store(Plan read, Step step) {
            return StoredPlans.createAfter(program().environment(), read, step.result());
        }
    }
}
