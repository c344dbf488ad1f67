package gpuplan.ui.imports;

import static java.util.Objects.requireNonNullElse;

import gpuplan.app.imports.Import;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.PriceRefresh;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.input.Clipboard;

/** The ways to bring something into the open plan. Each is read in the background, and ends in the same preview. */
public final class Importing {
    private final PlanContext context;
    private final Supplier<LatestOnly> background;
    private final Consumer<Plan> openApart;

    /** {@code background} gives each dialog its own queue, and {@code openApart} stores another plan and opens it. */
    public Importing(PlanContext context, Supplier<LatestOnly> background, Consumer<Plan> openApart) {
        this.context = context;
        this.background = background;
        this.openApart = openApart;
    }

    public void files(List<Path> files) {
        context.services().exports().protect(files);
        String source =
                files.size() == 1 ? String.valueOf(files.get(0).getFileName()) : Words.count(files.size(), "file");
        read(source, inputs -> Import.ofFiles(files, inputs));
    }

    /** Cells from a spreadsheet, what a provider's tool printed, or files that were copied. */
    public void paste() {
        Clipboard clipboard = Clipboard.getSystemClipboard();
        String text = requireNonNullElse(clipboard.getString(), "");
        if (clipboard.hasFiles() && !clipboard.getFiles().isEmpty()) {
            files(clipboard.getFiles().stream().map(File::toPath).toList());
        } else if (text.isBlank()) {
            context.services()
                    .toasts()
                    .warn("There is nothing to paste. Copy cells in a spreadsheet first, with their headings.");
        } else {
            read("the clipboard", inputs -> Import.ofText("The clipboard", text, inputs));
        }
    }

    public void refreshPrices() {
        RegionsSheet.open(context, regions -> {
            ProgressDialog progress = progressDialog("Refreshing prices");
            PlanningInputs inputs = context.inputs();
            progress.run(
                    wanted -> PriceRefresh.fetch(regions, inputs, progress::report, wanted),
                    "The prices were not refreshed, and stay as they were",
                    fetched -> fetched.ifPresent(prices -> preview("the providers' feeds", prices)));
        });
    }

    public void returnToBundledPrices() {
        context.services().toasts().dismiss();
        preview("the bundled catalog", new Import.BundledPrices());
    }

    public void startNextQuarter() {
        ProgressDialog progress = progressDialog("Working out the next quarter");
        PlanningInputs inputs = context.inputs();
        progress.run(
                wanted -> NextQuarterSheet.of(inputs),
                "The next quarter cannot be started",
                sheet -> sheet.open(context.services().dialogs(), openApart));
    }

    private void read(String source, Function<PlanningInputs, Import> reader) {
        ProgressDialog progress = progressDialog("Reading " + source);
        PlanningInputs inputs = context.inputs();
        progress.run(wanted -> reader.apply(inputs), "Nothing was imported", found -> preview(source, found));
    }

    /** The dialog takes the keyboard, which commits any half-typed field, so read the plan only after this call. */
    private ProgressDialog progressDialog(String title) {
        context.services().toasts().dismiss();
        return new ProgressDialog(context.services().dialogs(), background.get(), title);
    }

    private void preview(String source, Import found) {
        new PreviewSheet(context, background.get(), found).open(source, openApart);
    }
}
