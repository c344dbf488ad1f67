package gpuplan.ui.context;

import gpuplan.app.edits.ApplyFix;
import gpuplan.app.edits.EditResult;
import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.edits.PastCorrection;
import gpuplan.app.exports.Export;
import gpuplan.app.exports.ExportFormat;
import gpuplan.app.exports.ExportOptions;
import gpuplan.app.exports.ExportRoute;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.WorkspaceException;
import gpuplan.engine.checks.Fix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.OutputFile;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.edit.Edit;
import gpuplan.model.plan.Plan;
import gpuplan.model.progress.ProgressListener;
import gpuplan.model.scenario.Lever;
import gpuplan.model.supply.Credit;
import gpuplan.model.supply.SpendCommitment;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Toasts;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** The open plan as the screens see it: they draw its evaluation, and hand it edits. */
public final class PlanContext {
    private final OpenPlan open;
    private final WindowServices services;
    private final LatestOnly previews;
    private final LatestOnly solver;
    private final ObjectProperty<Evaluation> evaluation;
    private final ObjectProperty<Optional<Evaluation>> preview = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Selection>> selection = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<List<Lever>> leversOnCalendar = new SimpleObjectProperty<>(List.of());
    private final Navigator navigator;
    private Runnable dropStaleUndo = () -> {};
    private Consumer<String> askIfBought = id -> select(Selection.of(id));

    /** Whether the preview is of an edit that has been made, and stands in until that is evaluated. */
    private boolean previewDropped;

    public PlanContext(OpenPlan open, WindowServices services, Navigator navigator) {
        this.navigator = navigator;
        this.open = open;
        this.services = services;
        this.solver = open.solver();
        this.previews = open.background();
        this.evaluation = new SimpleObjectProperty<>(open.evaluation());
    }

    public Toasts toasts() {
        return services.toasts();
    }

    public DialogHost dialogs() {
        return services.dialogs();
    }

    /** Takes up the open plan's latest evaluation. */
    public void refresh() {
        dropStaleUndo.run();
        Evaluation latest = open.evaluation();
        if (latest.equals(evaluation.get())) {
            return;
        }
        if (selected().filter(chosen -> plan().item(chosen.id()).isEmpty()).isPresent()) {
            clearSelection();
        }
        evaluation.set(latest);
        if (previewDropped) {
            endPreview();
        }
    }

    public WindowServices services() {
        return services;
    }

    public Plan plan() {
        return open.plan();
    }

    /** The middle of the plan's period. A date that is typed with no year is the one nearest to it. */
    public Optional<LocalDate> middleDay() {
        return Optional.of(plan().period().middleDay(plan().timeZone()));
    }

    /** The evaluation on screen, which is behind the plan for a moment after an edit. */
    public Evaluation evaluation() {
        return evaluation.get();
    }

    /** The evaluation that an edit must build on, which is never behind the plan. */
    public Evaluation current() {
        return open.currentEvaluation();
    }

    public PlanningInputs inputs() {
        return evaluation().inputs().with(plan());
    }

    public Catalog catalog() {
        return evaluation().inputs().catalog();
    }

    /** Draws now, and after each evaluation while the node is in the window. A hidden node catches up on its return. */
    public void draw(Node node, Runnable drawing) {
        drawing.run();
        // A binding would be held only weakly, and be collected while the screen is hidden.
        AtomicBoolean behind = new AtomicBoolean();
        Runnable catchUp = () -> {
            if (node.getScene() != null && behind.getAndSet(false)) {
                drawing.run();
            }
        };
        evaluation.addListener((value, before, now) -> {
            behind.set(true);
            catchUp.run();
        });
        node.sceneProperty().addListener((scene, before, now) -> catchUp.run());
    }

    /**
     * Draws now, and whenever the selection changes. After an edit that also selects, as a drop does, it waits for that
     * edit's evaluation, so that the window is painted once and never shows the old plan with the new selection.
     */
    public void drawSelection(Node node, Runnable drawing) {
        AtomicBoolean behind = new AtomicBoolean(true);
        Runnable catchUp = () -> {
            if (evaluation().plan().equals(plan()) && behind.getAndSet(false)) {
                drawing.run();
            }
        };
        selection.addListener((value, before, now) -> {
            behind.set(true);
            catchUp.run();
        });
        draw(node, catchUp);
    }

    /** Throws {@link InvalidValueException} if the edit is refused, for a form to show beside its field. */
    public void applyOrThrow(String label, Edit edit) {
        PlanningInputs earlier = inputs();
        open.apply(label, before -> edit.applyTo(before).asVersionOf(before));
        services.toasts().dismissWarning();
        new PastCorrection(earlier, plan()).offer().ifPresent(this::offer);
    }

    /** Makes an edit, or tells the user why not. */
    public boolean apply(String label, Edit edit) {
        return run(Change.of(label, edit));
    }

    /** For an edit whose effect is easy to miss: says what happened, and offers to take it back. */
    public void applyAndTell(String label, Edit edit, String news) {
        run(Change.of(label, edit).telling(news));
    }

    public void fix(Fix fix) {
        run(ApplyFix.to(current(), fix));
    }

    /** Makes the edit, or tells or asks the user. False, after a warning, if the plan refuses the edit. */
    public boolean run(EditResult result) {
        try {
            runOrThrow(result);
            return true;
        } catch (InvalidValueException refused) {
            services.toasts().warn("Nothing was changed. " + refused.reason());
            return false;
        }
    }

    /** Throws {@link InvalidValueException} if the plan refuses the edit, for a form to show beside its field. */
    public void runOrThrow(EditResult result) {
        if (result instanceof Change change) {
            applyOrThrow(change.label(), change.edit());
            if (!change.news().isEmpty()) {
                tellWithUndo(change.news());
            }
            if (!change.addedId().isEmpty()) {
                select(Selection.of(change.addedId()));
            }
        } else if (result instanceof EditResult.Refusal refusal) {
            services.toasts().warn(refusal.reason());
        } else if (result instanceof EditResult.AskIfBought question) {
            askIfBought.accept(question.itemId());
        } else if (result instanceof EditResult.FollowUp followUp) {
            Optional.ofNullable(followUp.first()).ifPresent(this::runOrThrow);
            offer(followUp);
        }
    }

    /** The offer to undo is withdrawn by the next edit, which it would otherwise undo in place of this one. */
    private void tellWithUndo(String news) {
        Plan result = plan();
        Runnable undo = () -> {
            if (plan().equals(result)) {
                open.undo();
            }
        };
        services.toasts().offer(news, "Undo", undo);
        dropStaleUndo = () -> {
            if (!plan().equals(result)) {
                services.toasts().withdraw(undo);
            }
        };
    }

    /** The second change was worked out for the plan as it is now, so the offer lapses with the next edit. */
    private void offer(EditResult.FollowUp followUp) {
        Plan offeredFor = plan();
        EditResult lapsed = new EditResult.Refusal("Nothing was corrected, because the plan has changed since.");
        Runnable accept = () -> run(plan().equals(offeredFor) ? followUp.second() : lapsed);
        services.toasts().offer(followUp.message(), followUp.prompt(), accept);
    }

    /** Sets the dialog that asks whether an item was bought. The dialog imports this class, so it is handed in. */
    public void askIfBoughtWith(Consumer<String> dialog) {
        askIfBought = dialog;
    }

    /** The plan as it would be after the drag in progress. */
    public ObservableValue<Optional<Evaluation>> preview() {
        return preview;
    }

    /** Evaluates an edit in the background, and shows its figures until {@link #endPreview}. */
    public void preview(Edit edit, Consumer<Evaluation> receiver, Consumer<String> onRefusal) {
        previewDropped = false;
        PlanningInputs before = inputs();
        previews.<Runnable>run(
                () -> {
                    try {
                        Evaluation after = Evaluation.of(before.with(edit.applyTo(before.plan())));
                        return () -> {
                            preview.set(Optional.of(after));
                            receiver.accept(after);
                        };
                    } catch (InvalidValueException refused) {
                        return () -> {
                            endPreview();
                            onRefusal.accept(refused.reason());
                        };
                    }
                },
                Runnable::run);
    }

    /** Makes a drag's edit. Its preview stays until the plan is evaluated, so that old figures do not flash by. */
    public boolean drop(String label, Edit edit) {
        previews.cancel();
        boolean applied = apply(label, edit);
        previewDropped = true;
        if (evaluation().plan().equals(plan())) {
            endPreview();
        }
        return applied;
    }

    /** Keeps or removes bills in the background, and then tells the {@code news}, or why the store refused. */
    public void changeBills(Consumer<OpenPlan> change, String news) {
        open.reading()
                .<Runnable>run(
                        () -> {
                            try {
                                change.accept(open);
                                return () -> toasts().say(news);
                            } catch (WorkspaceException refused) {
                                return () -> toasts().warn("The bills stay as they were. " + refused.getMessage());
                            }
                        },
                        Runnable::run);
    }

    public LatestOnly background() {
        return open.background();
    }

    /** The plan's one line of auto-plan work, shared so that leaving the plan can stop the search. */
    public LatestOnly solver() {
        return solver;
    }

    public LatestOnly slowBackground() {
        return open.slowBackground();
    }

    public OpenPlan openPlan() {
        return open;
    }

    /** The levers that the calendar draws over the plan; none while there are none to show. */
    public ObjectProperty<List<Lever>> leversOnCalendar() {
        return leversOnCalendar;
    }

    public void endPreview() {
        previewDropped = false;
        previews.cancel();
        preview.set(Optional.empty());
    }

    public ObservableValue<Optional<Selection>> selection() {
        return selection;
    }

    public Optional<Selection> selected() {
        return selection.get();
    }

    /** A credit or a spend commitment has a card in place of an inspector, so it is shown and not selected. */
    public void select(Selection chosen) {
        if (plan().item(chosen.id())
                .filter(item -> item instanceof Credit || item instanceof SpendCommitment)
                .isPresent()) {
            navigator.toDeals(chosen.id());
        } else {
            selection.set(Optional.of(chosen));
        }
    }

    public void clearSelection() {
        selection.set(Optional.empty());
    }

    public Navigator go() {
        return navigator;
    }

    /**
     * Asks where to, and exports the plan as it stands. A plan file is written at once, because exporting one is how
     * unsaved changes are rescued. Other formats are written in the background.
     *
     * @return whether the file has been written, or is being written
     */
    public boolean export(ExportFormat format, ExportOptions options) {
        OutputFile file = services.exports()
                .askWhere(format.label(), format.fileName(plan(), options), format.content())
                .orElse(null);
        if (file == null) {
            return false;
        }
        PlanningInputs inputs = inputs();
        ExportOptions styled =
                options.in(services.csvStyle().get()).at(services.clock().instant());
        ExportRoute route = services.exports().targets.routeTo(open.id(), file);
        Function<ProgressListener, Export> work = progress -> Export.of(format, inputs, styled, route, progress);
        if (format == ExportFormat.PLAN) {
            return services.exports().writeNow(file, () -> work.apply(ProgressListener.NONE));
        }
        services.exports().writeInBackground(file, work);
        return true;
    }
}
