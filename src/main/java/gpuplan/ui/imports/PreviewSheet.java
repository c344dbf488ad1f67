package gpuplan.ui.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.app.imports.Import;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Preview;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows what an import read, what it skipped and what it does to the plan's figures, and applies it as one step. */
final class PreviewSheet {
    static final double WIDTH = 960;

    /** A sheet's cells take the window's width, up to this. */
    private static final double WIDEST = 1600;

    /** In pixels: the margins around the dialog, and with its title and buttons. */
    private static final double ROOM_BESIDE = 48;

    private static final double ROOM_ABOVE_AND_BELOW = 176;

    private final PlanContext context;
    private final LatestOnly line;
    private final String source;
    private final Label tally = Nodes.named("tally", Nodes.label("Reading…", "heading"));
    private final Label note = Nodes.named("import-note", Nodes.paragraph(""));
    private final HBox figures = Nodes.named("import-figures", new HBox(32));
    private final PreviewList lines = Nodes.named("import-lines", new PreviewList());
    private final Button confirm = Nodes.named("confirm", Nodes.button("", () -> {}, "accent"));
    private final Label overBudget = Nodes.named("import-over-budget", Nodes.paragraph("", "caution"));
    private final VBox effect = new VBox(4, figures, overBudget);
    private @Nullable Button cancelAtFirst;
    private @Nullable RequestsPane requestsPane;
    private @Nullable OfferChoices offerChoices;
    private @Nullable ChangeDate changeDate;

    PreviewSheet(PlanContext context, LatestOnly line, String source) {
        this.context = context;
        this.line = line;
        this.source = source;
    }

    void open(Import found, Consumer<Plan> openApart) {
        DialogHost dialogs = context.services().dialogs();
        Button cancel = dialogs.closeButton("Cancel");
        List<Button> buttons = new ArrayList<>(List.of(cancel, confirm));
        // What a long list comes to is read first.
        VBox body = new VBox(12, effect, note, tally, lines);
        Nodes.show(overBudget, false);
        cancelAtFirst = found instanceof Import.PlanCopy ? null : cancel;
        String title = "List prices";
        double width = WIDTH;
        confirm.setText("Keep these prices");
        if (found instanceof Import.Requests requests) {
            title = "Workload requests";
            confirm.setText("Import");
            requestsPane = new RequestsPane(requests, context, this::workOut);
            width = Math.min(WIDEST, dialogs.getWidth() - ROOM_BESIDE);
            body.getChildren()
                    .setAll(
                            new HBox(32, Nodes.grow(new VBox(4, tally, note)), Nodes.rigid(effect)),
                            Nodes.grow(requestsPane));
            body.maxHeightProperty().bind(dialogs.heightProperty().subtract(ROOM_ABOVE_AND_BELOW));
        } else if (found instanceof Import.Offers offers) {
            title = "Offers";
            confirm.setText("Take this offer");
            offerChoices = new OfferChoices(offers.offers(), context.inputs(), this::workOut);
            body.getChildren().setAll(tally, lines, offerChoices, note, effect);
        } else if (found instanceof Import.Holdings holdings) {
            title = "Purchases";
            confirm.setText("Import");
            changeDate = new ChangeDate(holdings, context.plan().timeZone(), context.middleDay(), this::workOut);
            body.getChildren().add(changeDate);
        } else if (found instanceof Import.PlanCopy copy) {
            title = "The plan " + Words.quoted(copy.plan().name());
            confirm.setText("Replace this plan");
            buttons.add(1, Nodes.named("open-apart", Nodes.button("Open as a separate plan", () -> {
                dialogs.close();
                openApart.accept(copy.plan());
            })));
        }
        dialogs.open(title + " from " + source, width, body, buttons.toArray(Button[]::new));
        if (requestsPane != null) {
            // Until the sheet is read, it is not known where the keyboard is needed.
            cancel.requestFocus();
        }
        body.sceneProperty().addListener((scene, before, now) -> line.cancel());
        workOut(found);
    }

    private void workOut(Import chosen) {
        confirm.setDisable(true);
        // Greyed until they are worked out again, which takes seconds for a long sheet.
        effect.setDisable(true);
        PlanningInputs inputs = context.inputs();
        Evaluation shown = context.evaluation();
        inBackground(() -> {
            Preview preview = chosen.preview(inputs);
            if (!(chosen instanceof Import.Requests requests)) {
                return effectOf(chosen, inputs, shown, preview, false);
            }
            // The cells are shown before the totals, which take longer.
            RequestsPane.Reading reading = RequestsPane.Reading.of(requests.sheet(), inputs, preview.result());
            return () -> {
                requireNonNull(requestsPane).show(reading);
                if (cancelAtFirst == null) {
                    // After a correction the tally follows the rows. At first it says "Reading" until everything is
                    // ready.
                    show(preview);
                }
                inBackground(() ->
                        effectOf(chosen, inputs, shown, preview, reading.asked().unanswered()));
            };
        });
    }

    /** Runs work in the background, and then what it returns on the JavaFX thread. */
    private void inBackground(Supplier<Runnable> work) {
        line.<Runnable>run(
                () -> {
                    try {
                        return work.get();
                    } catch (BadInputException | InvalidValueException refused) {
                        return () -> refuse(requireNonNull(refused.getMessage()));
                    }
                },
                Runnable::run);
    }

    /** Works out the plan's totals with the import, and returns the step that shows them. */
    private Runnable effectOf(
            Import chosen, PlanningInputs inputs, Evaluation shown, Preview preview, boolean unanswered) {
        Totals before = (shown.plan().equals(inputs.plan()) ? shown : Evaluation.of(inputs)).totals();
        Totals after = Evaluation.of(inputs.with(preview.result())).totals();
        boolean changes = !preview.result().equals(inputs.plan());
        boolean dated = chosen instanceof Import.Holdings holdings && holdings.needsADate(inputs);
        return () -> {
            Optional.ofNullable(changeDate).ifPresent(field -> Nodes.show(field, dated));
            show(preview);
            showFigures(before, after, changes);
            effect.setDisable(false);
            confirm.setDisable(unanswered || !changes);
            confirm.setOnAction(event -> apply(chosen, inputs.plan(), preview));
            moveKeyboardOn();
        };
    }

    /** While the file was being read, only Cancel could have the keyboard, and Enter there would drop the import. */
    private void moveKeyboardOn() {
        if (cancelAtFirst != null && Nodes.hasFocus(cancelAtFirst)) {
            Optional.ofNullable(requestsPane)
                    .flatMap(RequestsPane::firstToMend)
                    .orElse(requireNonNullElse(lines.lookup("#offer-1"), confirm))
                    .requestFocus();
        }
        cancelAtFirst = null;
    }

    private void refuse(String reason) {
        Nodes.show(overBudget, false);
        tally.setText("This cannot be imported");
        note.setText(reason);
        Nodes.show(note, true);
        Nodes.toggleStyle(note, "field-error", true);
        figures.getChildren().clear();
        if (offerChoices == null) {
            lines.show(List.of());
        }
    }

    private void show(Preview preview) {
        tally.setText(preview.tally());
        note.setText(preview.note());
        Nodes.show(note, !preview.note().isEmpty());
        Nodes.toggleStyle(note, "field-error", false);
        OfferChoices choices = offerChoices;
        // Requests have a table of their own. The offers stay as they are drawn, so that the one picked keeps the
        // keyboard.
        if (requestsPane != null || (choices != null && !lines.getChildren().isEmpty())) {
            return;
        }
        ToggleGroup group = new ToggleGroup();
        Stream<PreviewList.Line> read = preview.read().stream()
                .map(entry -> new PreviewList.Line(
                        choices == null
                                ? PreviewList.tag(
                                        entry.effect().label(), entry.effect().id())
                                : () -> radio(entry, group, choices),
                        entry.title(),
                        entry.details()));
        lines.show(Stream.of(skipped(preview, true), read, skipped(preview, false))
                .flatMap(part -> part)
                .toList());
    }

    private static Stream<PreviewList.Line> skipped(Preview preview, boolean fault) {
        return preview.skipped().stream()
                .filter(each -> each.fault() == fault)
                .map(each -> new PreviewList.Line(
                        PreviewList.tag("Skipped", fault ? "fault" : "unchanged"), each.place(), each.reason()));
    }

    private static RadioButton radio(Preview.Entry offer, ToggleGroup group, OfferChoices choices) {
        RadioButton radio = Nodes.named("offer-" + (group.getToggles().size() + 1), new RadioButton("Pick"));
        radio.setAccessibleText(offer.title() + ". " + offer.details());
        radio.setToggleGroup(group);
        radio.setSelected(offer.id().equals(choices.picked()));
        radio.selectedProperty().addListener((selected, before, now) -> {
            if (now) {
                choices.pick(offer.id());
            }
        });
        return radio;
    }

    private void showFigures(Totals before, Totals after, boolean changes) {
        figures.getChildren().clear();
        figure("Expensed in the period", before.expensed(), after.expensed());
        figure("Committed", before.committed(), after.committed());
        figure("Unplaced work, estimated", before.unplaced(), after.unplaced());
        Optional<Money> excess = Optional.ofNullable(after.budget())
                .filter(budget -> after.expensed().known().exceeds(budget)
                        && !before.expensed().equals(after.expensed()))
                .map(budget -> after.expensed().known().minus(budget));
        overBudget.setText(excess.map(amount ->
                        "The plan would then be " + after.hedgeOfExcess() + amount.exact() + " over its budget.")
                .orElse(""));
        Nodes.show(overBudget, excess.isPresent());
        if (figures.getChildren().isEmpty()) {
            figures.getChildren()
                    .add(Nodes.label(
                            changes ? "The plan's totals stay the same." : "Nothing in the plan changes.", "muted"));
        }
    }

    private void figure(String name, Total before, Total after) {
        if (!before.equals(after)) {
            figures.getChildren()
                    .add(new VBox(
                            2,
                            Nodes.label(name, "small", "muted"),
                            Nodes.label(
                                    before.known().equals(after.known())
                                            ? (after.complete() ? "Now complete" : "Now incomplete")
                                            : after.minus(before).signed(),
                                    "figure"),
                            Nodes.label(before.exact() + " → " + after.exact(), "small", "muted")));
        }
    }

    private void apply(Import chosen, Plan base, Preview preview) {
        if (!context.plan().equals(base)) {
            // The preview was of a plan that has changed since.
            workOut(chosen);
            return;
        }
        context.services().dialogs().close();
        context.applyAndTell(
                "Import from " + source, plan -> preview.result(), preview.title() + ": " + preview.tally() + ".");
    }
}
