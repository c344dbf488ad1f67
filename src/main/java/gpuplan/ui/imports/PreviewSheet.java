package gpuplan.ui.imports;

import static java.util.Objects.requireNonNullElse;

import gpuplan.app.imports.Import;
import gpuplan.app.imports.ImportFile;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.formats.Preview;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows what an import read, what it skipped and what it does to the plan's figures, and applies it as one step. */
final class PreviewSheet {
    private static final double WIDTH = 960;

    /** A sheet's cells take the window's width, up to this many pixels. */
    private static final double WIDEST = 1600;

    /** In pixels: the margins beside the dialog, and those above and below it with its title and buttons. */
    private static final double MARGINS_BESIDE = 48;

    private static final double MARGINS_ABOVE_AND_BELOW = 176;

    private final PlanContext context;
    private final LatestOnly background;
    private final Import found;
    private final PreviewViewModel model;
    private final Label tally = Nodes.named("tally", Nodes.label("", "heading"));
    private final Label note = Nodes.named("import-note", Nodes.hiddenIfEmpty(Nodes.paragraph("")));
    private final HBox figures = Nodes.named("import-figures", new HBox(32));
    private final PreviewList lines = Nodes.named("import-lines", new PreviewList());
    private final Button confirm = Nodes.named("confirm", Nodes.button("Import", () -> {}, "accent"));
    private final Label overBudget =
            Nodes.named("import-over-budget", Nodes.hiddenIfEmpty(Nodes.paragraph("", "caution")));
    private final VBox effect = new VBox(4, figures, overBudget);
    private @Nullable RequestsPane requestsPane;
    private @Nullable OfferChoices offerChoices;

    PreviewSheet(PlanContext context, LatestOnly background, Import found) {
        this.context = context;
        this.background = background;
        this.found = found;
        this.model = new PreviewViewModel(found, context::current, work -> background.run(work, Runnable::run));
        tally.textProperty().bind(model.tally);
        note.textProperty().bind(model.note);
        effect.disableProperty().bind(model.outOfDate);
        confirm.disableProperty().bind(model.canConfirm.not());
        model.refused.addListener((refused, before, now) -> Nodes.toggleStyle(note, "field-error", now));
        model.result.addListener((result, before, now) -> show(now));
    }

    /** {@code source} names the file in titles. {@code openApart} stores another plan and opens it. */
    void open(String source, Consumer<Plan> openApart) {
        DialogHost dialogs = context.dialogs();
        Button cancel = dialogs.closeButton("Cancel");
        List<Button> buttons = new ArrayList<>(List.of(cancel, confirm));
        // The figures come first, so that a long list does not push them out of view.
        VBox body = new VBox(12, effect, note, tally, lines);
        String title;
        double width = WIDTH;
        if (model.sheet != null) {
            title = "Workload requests";
            requestsPane = new RequestsPane(model.sheet, context);
            width = Math.min(WIDEST, dialogs.getWidth() - MARGINS_BESIDE);
            HBox heading = new HBox(32, Nodes.grow(new VBox(4, tally, note)), Nodes.rigid(effect));
            body.getChildren().setAll(heading, Nodes.grow(requestsPane));
            body.maxHeightProperty().bind(dialogs.heightProperty().subtract(MARGINS_ABOVE_AND_BELOW));
        } else if (found instanceof Import.Offers offers) {
            title = "Offers";
            confirm.setText("Take this offer");
            offerChoices = new OfferChoices(offers.offers(), context.inputs(), model::choose);
            body.getChildren().setAll(tally, lines, offerChoices, note, effect);
        } else if (found instanceof Import.Purchases) {
            title = "Purchases";
            body.getChildren().add(changeDate());
        } else if (found instanceof Import.PlanCopy copy) {
            title = "The plan " + Words.quoted(copy.plan().name());
            confirm.setText("Replace this plan");
            Button apart = dialogs.closeButton("Open as a separate plan", () -> openApart.accept(copy.plan()));
            buttons.add(1, Nodes.named("open-apart", apart));
        } else {
            title = "List prices";
            confirm.setText("Keep these prices");
        }
        confirm.setOnAction(event -> model.confirm().ifPresent(preview -> {
            dialogs.close();
            String done = preview.title() + ": " + preview.tally() + ".";
            context.applyAndTell("Import from " + source, plan -> preview.result(), done);
        }));
        dialogs.open(title + " from " + source, width, body, buttons.toArray(Button[]::new));
        if (requestsPane != null) {
            // Until the sheet is read, it is not known where the keyboard is needed.
            cancel.requestFocus();
        }
        if (!(found instanceof Import.PlanCopy)) {
            moveKeyboardOnWhenReady(cancel);
        }
        body.sceneProperty().addListener((scene, before, now) -> background.cancel());
        model.choose(found);
    }

    /** Asks since when a listing's new counts, ends and cancellations hold. */
    private Node changeDate() {
        ZoneId zone = context.plan().timeZone();
        Field<Import.Purchases> date = Field.date(
                "Changed on",
                listing -> Optional.ofNullable(listing.changedOn()).map(day -> day.date(zone)),
                any -> context.middleDay(),
                (listing, day) -> listing.changedOn(day.map(Moment::of).orElse(null)));
        Form<Import.Purchases> form = new Form<>(
                List.of(date.prompt("Now")),
                84,
                () -> Optional.of((Import.Purchases) model.chosen()),
                (field, changed) -> model.choose(changed));
        form.setMaxWidth(280);
        String help =
                "The list does not say when these changes took effect, so they apply from now, and the hours before cost what they did."
                        + " Give the real date to correct those too.";
        VBox question = new VBox(4, form, Nodes.note(help));
        question.visibleProperty().bind(model.needsADate);
        question.managedProperty().bind(model.needsADate);
        return question;
    }

    /** While the file is being read, only Cancel can have the keyboard, and Enter there would drop the import. */
    private void moveKeyboardOnWhenReady(Button cancel) {
        AtomicBoolean first = new AtomicBoolean(true);
        model.outOfDate.addListener((outOfDate, before, now) -> {
            if (!now && first.getAndSet(false) && Nodes.hasFocus(cancel)) {
                Optional.ofNullable(requestsPane)
                        .flatMap(RequestsPane::firstToMend)
                        .orElse(requireNonNullElse(lines.lookup("#offer-1"), confirm))
                        .requestFocus();
            }
        });
    }

    private void show(Optional<ImportFile> result) {
        overBudget.setText(result.map(ImportFile::budgetWarning).orElse(""));
        figures.getChildren().setAll(result.map(PreviewSheet::figuresOf).orElse(List.of()));
        // Requests have a table of their own. Offers are listed only once, so that the picked offer keeps the keyboard.
        if (requestsPane == null && (offerChoices == null || lines.getChildren().isEmpty())) {
            lines.show(result.map(imported -> linesOf(imported.preview())).orElse(List.of()));
        }
    }

    private static List<Node> figuresOf(ImportFile imported) {
        List<Node> changed = imported.changedFigures().stream()
                .<Node>map(figure -> new VBox(
                        2,
                        Nodes.caption(figure.name()),
                        Nodes.label(figure.change(), "figure"),
                        Nodes.caption(
                                figure.before().exact() + " → " + figure.after().exact())))
                .toList();
        String same = imported.changesThePlan() ? "The plan's totals stay the same." : "Nothing in the plan changes.";
        return changed.isEmpty() ? List.of(Nodes.label(same, "muted")) : changed;
    }

    /** Faults come first, then what was read, and then what was rightly left out. */
    private List<PreviewList.Line> linesOf(Preview preview) {
        OfferChoices choices = offerChoices;
        Stream<PreviewList.Line> read = preview.read().stream()
                .map(entry -> new PreviewList.Line(
                        choices == null
                                ? PreviewList.tag(
                                        entry.effect().label(), entry.effect().id())
                                : () -> choices.radio(entry),
                        entry.title(),
                        entry.details()));
        return Stream.of(skipped(preview, true), read, skipped(preview, false))
                .flatMap(part -> part)
                .toList();
    }

    private static Stream<PreviewList.Line> skipped(Preview preview, boolean fault) {
        return preview.skipped().stream()
                .filter(each -> each.fault() == fault)
                .map(each -> new PreviewList.Line(
                        PreviewList.tag("Skipped", fault ? "fault" : "unchanged"), each.place(), each.reason()));
    }
}
