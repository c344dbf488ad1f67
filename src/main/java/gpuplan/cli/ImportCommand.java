package gpuplan.cli;

import gpuplan.app.imports.Import;
import gpuplan.app.imports.ImportFile;
import gpuplan.app.listings.OfferImport;
import gpuplan.app.workspace.PlanSource;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.OutputFile;
import gpuplan.formats.Preview;
import gpuplan.formats.Spelling;
import gpuplan.formats.planfile.PlanWriter;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.model.typed.DateOrder;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.providers.listings.ListedReservation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads requests, offers, reservations, prices or another copy into a plan, and writes the result as a new file. */
@Command(
        name = "import",
        description = "Read requests, offers, held reservations or prices into a plan, and write the result to a file.")
final class ImportCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "What to read. Several are the pages of one answer.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--into",
            paramLabel = "PLAN",
            required = true,
            description = "A plan file, or the name of a stored plan.")
    private String plan = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "NEW",
            description = "The plan file to write. Without it, this is only a preview.")
    private @Nullable Path output;

    @Option(
            names = "--dates",
            paramLabel = "ORDER",
            description = "For dates such as 03/04/2027: day-first or month-first.")
    private @Nullable DateOrder dates;

    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            description = "The sheet of a workbook. The default is the one whose headings fit best.")
    private @Nullable String tab;

    @Option(
            names = "--column",
            paramLabel = "HEADING=FIELD",
            description = "Take a column for a field, such as Size=gpus, or for none.")
    private Map<String, String> columns = new LinkedHashMap<>();

    @Option(
            names = "--accelerator",
            paramLabel = "NAME",
            description = "The GPU type of the requests that name none, such as H100.")
    private String accelerator = "";

    @Option(names = "--offer", paramLabel = "ID", description = "The offer to take, by its id or its number.")
    private @Nullable String offer;

    @Option(
            names = "--draft",
            paramLabel = "ID",
            description = "The draft that it is for. The default is the likeliest; \"\" adds it as new.")
    private @Nullable String draft;

    @Option(names = "--machine", paramLabel = "NAME", description = "For GCP advice that matches no draft.")
    private String machine = "";

    @Option(names = "--nodes", paramLabel = "N", description = "The same.")
    private int nodes;

    @Option(
            names = "--changed-on",
            paramLabel = "DATE",
            converter = CommonOptions.MomentConverter.class,
            description =
                    "For reservations: when a new count, an end or a cancellation took effect. The default is now.")
    private @Nullable Moment changedOn;

    @Override
    public Integer call() {
        PlanningInputs inputs = inputsOf(plan);
        List<Path> read = Lists.concat(files, PlanSource.fileOf(plan).stream().toList());
        OutputFile file = output == null ? null : program().outputFile(output, OutputFile.Content.PLAN, read);
        program().progress().begin("Importing");
        Preview preview;
        try {
            preview = chosen(Import.ofFiles(files, inputs), inputs).preview(inputs);
        } catch (InvalidValueException invalid) {
            throw refusal(invalid.reason());
        }
        if (preview.read().isEmpty() && preview.kind().equals("requests")) {
            throw refusal("No request could be read."
                    + preview.skipped().stream()
                            .filter(Preview.Skipped::fault)
                            .findFirst()
                            .map(first -> " In " + first.place() + ": " + first.reason())
                            .orElse("")
                    + (preview.skipped().stream().anyMatch(each -> each.reason().startsWith(RequestSheet.NO_GPU_TYPE))
                            ? " Give one for all rows with --accelerator."
                            : ""));
        }
        if (file != null) {
            file.write(PlanWriter.bytesOf(PriceKeeping.across(inputs, preview.result())));
        }
        ImportFile.Figure expensed =
                ImportFile.of(preview, Evaluation.of(inputs)).expensed();
        print(() -> Result.of(preview, expensed), () -> text(preview, expensed));
        return 0;
    }

    private BadInputException refusal(String cause) {
        return new BadInputException(files.get(0).toString(), cause);
    }

    private Import chosen(Import found, PlanningInputs inputs) {
        if (!(found instanceof Import.Requests)
                && (dates != null || tab != null || !columns.isEmpty() || !accelerator.isEmpty())) {
            throw refusal("--dates, --sheet, --column and --accelerator are for requests, which this is not.");
        }
        if (!(found instanceof Import.Offers) && (offer != null || draft != null || !machine.isEmpty() || nodes != 0)) {
            throw refusal("--offer, --draft, --machine and --nodes are for offers, which this is not.");
        }
        if (found instanceof Import.Purchases listing) {
            return listing.changedOn(changedOn);
        }
        if (changedOn != null) {
            throw refusal("--changed-on is for a list of reservations, which this is not.");
        }
        return found instanceof Import.Requests requests
                ? corrected(requests, inputs.plan())
                : found instanceof Import.Offers offers ? new Import.Offers(picked(offers.offers(), inputs)) : found;
    }

    private Import corrected(Import.Requests guessed, Plan into) {
        if (tab != null && !guessed.tabs().containsKey(tab)) {
            throw refusal("It has no sheet " + Words.quoted(tab) + " with a table."
                    + Spelling.suggestion(tab, List.copyOf(guessed.tabs().keySet())));
        }
        Import.Requests requests = tab == null ? guessed : guessed.turnedTo(tab);
        return requests.with(mapped(requests.sheet().withDates(dates).withAccelerator(accelerator), into));
    }

    private RequestSheet mapped(RequestSheet guessed, Plan into) {
        RequestSheet sheet = guessed;
        for (Map.Entry<String, String> column : columns.entrySet()) {
            int position = IntStream.range(0, guessed.headings().size())
                    .filter(index -> guessed.headings().get(index).equalsIgnoreCase(column.getKey()))
                    .findFirst()
                    .orElseThrow(() -> refusal("It has no column " + Words.quoted(column.getKey()) + "."
                            + Spelling.suggestion(column.getKey(), guessed.headings())));
            Optional<RequestField> field = Keyword.find(RequestField.class, column.getValue());
            if (field.isEmpty() && !column.getValue().equals("none")) {
                String fields = "none, " + Keyword.spellings(RequestField.class);
                throw new BadInputException("--column", Spelling.expected(fields, column.getValue()));
            }
            sheet = sheet.taking(position, field.orElse(null));
        }
        sheet.ambiguousDate(into).ifPresent(date -> {
            throw refusal("In " + date
                    + ", either number could be the month. Give --dates day-first or --dates month-first.");
        });
        return sheet;
    }

    private OfferImport picked(OfferImport offers, PlanningInputs inputs) {
        OfferImport chosen = (offer == null
                        ? offers
                        : offers.picking(idOf(offer, offers.found().items())))
                .forDraft(draft)
                .sized(machine, nodes);
        if (draft != null && !draft.isEmpty() && chosen.target(inputs).isEmpty()) {
            throw new BadInputException(
                    "--draft",
                    "The plan has no draft " + Words.quoted(draft)
                            + " of a picked offer's option, machine and region.");
        }
        if (chosen.lacksSize(inputs) && output != null && (machine.isEmpty() || nodes < 1)) {
            throw refusal("GCP's advice names no machine or count. Give --machine and --nodes.");
        }
        if (chosen.lacksSize(inputs)
                && !machine.isEmpty()
                && !chosen.machines(inputs).contains(machine)) {
            throw new BadInputException(
                    "--machine", Spelling.expected(Words.list(chosen.machines(inputs), "or"), machine));
        }
        if (output != null && chosen.offer().isEmpty()) {
            throw refusal(
                    "No offer is taken, so there is nothing to write. Leave out -o to list them, and pick one with --offer.");
        }
        return chosen;
    }

    /** The user names an offer by its id, or by its number in the list. */
    private String idOf(String named, List<ListedReservation> offers) {
        for (int index = 0; index < offers.size(); index++) {
            if (offers.get(index).id().equals(named)
                    || Integer.toString(index + 1).equals(named)) {
                return offers.get(index).id();
            }
        }
        throw refusal("It has no offer " + Words.quoted(named) + ".");
    }

    private record Result(
            String kind,
            String note,
            Money expensedBefore,
            Money expensedAfter,
            boolean complete,
            List<Preview.Entry> read,
            List<Preview.Skipped> skipped) {
        static Result of(Preview preview, ImportFile.Figure expensed) {
            Total before = expensed.before();
            Total after = expensed.after();
            boolean complete = before.complete() && after.complete();
            return new Result(
                    preview.kind(),
                    preview.note(),
                    before.known(),
                    after.known(),
                    complete,
                    preview.read(),
                    preview.skipped());
        }
    }

    private static String text(Preview preview, ImportFile.Figure expensed) {
        TextTable table = new TextTable();
        preview.read().forEach(entry -> table.row(entry.effect().label(), entry.title(), entry.details()));
        preview.skipped().forEach(each -> table.row(each.label(), each.place(), each.reason()));
        return TextTable.printable(preview.title()) + ": " + preview.tally() + "\n\n" + table
                + (preview.note().isEmpty() ? "" : "\n" + TextTable.printable(preview.note()) + "\n")
                + (expensed.before().equals(expensed.after())
                        ? ""
                        : "\nThe period's expense goes from "
                                + expensed.before().exact() + " to "
                                + expensed.after().exact() + ".\n");
    }
}
