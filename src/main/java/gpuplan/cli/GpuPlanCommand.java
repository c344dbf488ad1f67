package gpuplan.cli;

import static java.util.Objects.requireNonNull;

import gpuplan.app.exports.ExportFormat;
import gpuplan.app.workspace.Environment;
import gpuplan.app.workspace.FaultLog;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.cli.text.ProgressLine;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.evaluation.Dimension;
import gpuplan.formats.BadInputException;
import gpuplan.formats.OutputFile;
import gpuplan.formats.Spelling;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.progress.ProgressListener;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.typed.DateOrder;
import gpuplan.model.util.Lists;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.YearMonth;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The program's entry: runs a command, or with none opens the workbench. */
@Command(
        name = "gpuplan",
        mixinStandardHelpOptions = true,
        versionProvider = GpuPlanCommand.Version.class,
        description =
                "Plans a quarter of GPU capacity across AWS, GCP and Azure. With no command, it opens the workbench.",
        subcommands = {
            CheckCommand.class,
            CostCommand.class,
            ExportCommand.class,
            CompareCommand.class,
            AdviseCommand.class,
            FitCommand.class,
            CommitCommand.class,
            QuoteCommand.class,
            UsageCommand.class,
            RiskCommand.class,
            StatusCommand.class,
            OptimizeCommand.class,
            FrontierCommand.class,
            ImportCommand.class,
            ActualsCommand.class,
            MilestoneCommand.Freeze.class,
            MilestoneCommand.Close.class,
            MilestoneCommand.Reopen.class,
            MilestoneCommand.StartNextQuarter.class,
            DiffCommand.class
        },
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {
            "0:Done.",
            "1:check found an error, or fit found no way to write.",
            "2:Unreadable input, or a wrong call."
        })
public final class GpuPlanCommand implements Callable<Integer> {
    static final int FOUND_ERRORS = 1;
    static final int BAD_CALL = 2;

    private final Launcher launcher;
    private final Function<@Nullable Path, Catalog> catalogs;
    private final Clock clock;
    private final PrintWriter out;
    private final PrintWriter err;
    private final ProgressLine progress;
    private @Nullable Environment environment;

    @Mixin
    private final CommonOptions options = new CommonOptions();

    @Parameters(arity = "0..1", paramLabel = "PLAN", description = "A plan file to open in the workbench.")
    private @Nullable Path planFile;

    /** {@code catalogs} reads the catalog, given the folder of {@code --catalog} or null. */
    public GpuPlanCommand(
            Launcher launcher,
            Function<@Nullable Path, Catalog> catalogs,
            Clock clock,
            PrintWriter out,
            PrintWriter err,
            BooleanSupplier errIsTerminal) {
        this.launcher = launcher;
        this.catalogs = catalogs;
        this.clock = clock;
        this.out = out;
        this.progress = new ProgressLine(err, errIsTerminal);
        this.err = progress.interruptedBy(err);
    }

    /** Runs a command line, and gives its exit status. */
    public int execute(String... arguments) {
        int status;
        try (progress) {
            status = run(arguments);
        } catch (VirtualMachineError | LinkageError fault) {
            status = refuse(apology(fault));
        }
        if (out.checkError()) {
            status = refuse("The output could not be written in full.");
        }
        err.flush();
        return status;
    }

    private int run(String... arguments) {
        return new CommandLine(this)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setExecutionStrategy(parsed -> {
                    if (parsed.hasSubcommand()) {
                        progress.start();
                    }
                    return new CommandLine.RunLast().execute(parsed);
                })
                .registerConverter(ExportFormat.class, keyword(ExportFormat.class))
                .registerConverter(YearMonth.class, GpuPlanCommand::month)
                .registerConverter(DateOrder.class, keyword(DateOrder.class))
                .registerConverter(Dimension.class, keyword(Dimension.class))
                .setParameterExceptionHandler((problem, words) -> refuse(explain(problem)))
                .setExecutionExceptionHandler((problem, command, parsed) -> refuse(
                        problem instanceof BadInputException || problem instanceof WorkspaceException
                                ? requireNonNull(problem.getMessage())
                                : apology(problem)))
                .execute(arguments);
    }

    private String apology(Throwable fault) {
        return (fault instanceof OutOfMemoryError
                        ? "The command ran out of memory. "
                        : "An unexpected fault stopped the command. ")
                + FaultLog.record(options.dataFolder(), clock, fault);
    }

    private String explain(ParameterException problem) {
        CommandSpec command = problem.getCommandLine().getCommandSpec();
        boolean misspeltCommand = planFile != null && command.parent() == null && !Files.exists(planFile);
        return (misspeltCommand
                        ? "Unknown command " + Words.quoted(String.valueOf(planFile)) + "."
                                + Spelling.suggestion(
                                        String.valueOf(planFile),
                                        command.subcommands().keySet())
                        : problem.getMessage())
                + "\nSee: " + command.qualifiedName() + " --help";
    }

    private static <K extends Enum<K> & Keyword> CommandLine.ITypeConverter<K> keyword(Class<K> type) {
        return text -> Keyword.find(type, text)
                .orElseThrow(() -> new CommandLine.TypeConversionException(
                        "expected " + Keyword.spellings(type) + ", but found " + Words.quoted(text) + "."));
    }

    private static YearMonth month(String text) {
        try {
            return YearMonth.parse(text);
        } catch (DateTimeParseException other) {
            throw new CommandLine.TypeConversionException(
                    "expected a month such as 2027-01, but found " + Words.quoted(text) + ".");
        }
    }

    /** Prints a sentence on standard error, and lets the command go on. */
    void warn(String message) {
        err.println("gpuplan: " + TextTable.printable(message));
    }

    int refuse(String message) {
        warn(message);
        return BAD_CALL;
    }

    @Override
    public Integer call() {
        // A mistyped command arrives here as a file that does not exist.
        if (planFile == null || Files.exists(planFile)) {
            launcher.prepare();
        }
        if (planFile != null) {
            // Read here as well, so that a bad file is refused on the terminal that named it.
            environment().planReader().read(planFile);
        }
        if (launcher.openWorkbench(environment(), planFile)) {
            return 0;
        }
        refuse("There is no display to open the workbench on, or on Linux no GTK 3. These commands need none:\n");
        new CommandLine(this).usage(err);
        return BAD_CALL;
    }

    Environment environment() {
        if (environment == null) {
            environment = options.environment(catalogs, clock);
        }
        return environment;
    }

    /** The file that {@code -o} names. It is refused if it is one of the {@code inputs}, or a price list of {@code --catalog}. */
    OutputFile outputFile(Path path, OutputFile.Content content, List<Path> inputs) {
        return new OutputFile(path, content, options.dataFolder(), Lists.concat(inputs, options.priceLists()));
    }

    ProgressListener progress() {
        return progress;
    }

    PrintWriter out() {
        return progress.endedBy(out);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"GPU Planner " + Environment.version()};
        }
    }
}
