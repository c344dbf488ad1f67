package gpuplan.ui.context;

import gpuplan.app.exports.Export;
import gpuplan.app.exports.ExportFormat;
import gpuplan.app.exports.ExportOptions;
import gpuplan.app.exports.ExportRoute;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.engine.checks.Fix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.formats.OutputFile;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.edit.Edit;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Lever;
import gpuplan.model.supply.Reservation;
import gpuplan.model.validation.InvalidValueException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** The open plan as the screens see it: they draw its evaluation, and hand it edits. */
public final class PlanContext {

    private final OpenPlan open;
    private final WindowServices services;
    private final LatestOnly previews;
    private final LatestOnly asides;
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
        this.asides = open.background();
        this.evaluation = new SimpleObjectProperty<>(open.evaluation());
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

    /** What is on screen. */
    public Evaluation evaluation() {
        return evaluation.get();
    }

    /** What an edit must build on: never behind the plan. */
    public Evaluation current() {
        return open.currentEvaluation();
    }

    public PlanningInputs inputs() {
        return evaluation().inputs().with(plan());
    }

    public Catalog catalog() {
        return evaluation().inputs().catalog();
    }

    /** Draws now, and again after every evaluation while the node is in the window. A hidden screen catches up when it returns. */
    public void draw(Node node, Runnable drawing) {
        drawing.run();
        // Plain listeners: a binding between the two would be held only weakly, and collected while the screen is
        // hidden.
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

    /** Throws {@link InvalidValueException} if the edit is refused, for a form to show beside its field. */
    public void applyOrThrow(String label, Edit edit) {
        PlanningInputs earlier = inputs().with(plan());
        open.apply(label, before -> edit.applyTo(before).asVersionOf(before));
        services.toasts().dismissWarning();
        new PastNotice(this, earlier).show();
    }

    /** Makes an edit, or tells the user why not. */
    public boolean apply(String label, Edit edit) {
        try {
            applyOrThrow(label, edit);
            return true;
        } catch (InvalidValueException refused) {
            tellRefused(refused);
            return false;
        }
    }

    /** For edits whose effect is easy to miss: says what happened, and offers to take it back. */
    public void applyAndTell(String label, Edit edit, String message) {
        if (apply(label, edit)) {
            Plan result = plan();
            Runnable undo = () -> {
                if (plan().equals(result)) {
                    open.undo();
                }
            };
            services.toasts().offer(message, "Undo", undo);
            dropStaleUndo = () -> {
                if (!plan().equals(result)) {
                    services.toasts().withdraw(undo);
                }
            };
        }
    }

    /** Sets what asks the user whether the item with an id was bought. The dialog is built on this class, and so cannot be named in it. */
    public void askIfBoughtWith(Consumer<String> dialog) {
        askIfBought = dialog;
    }

    public void fix(Fix fix) {
        if (!fix.asksAbout().isEmpty()) {
            askIfBought.accept(fix.asksAbout());
            return;
        }
        try {
            Edit edit = fix.edit().get();
            Map<String, Reservation> before = plan().reservations().stream()
                    .collect(Collectors.toMap(Reservation::id, reservation -> reservation));
            if (edit.applyTo(plan()).reservations().stream()
                    .anyMatch(after -> ReservationEdits.dropsPrice(before.getOrDefault(after.id(), after), after))) {
                applyAndTell(fix.label(), edit, ReservationEdits.PRICE_DROPPED);
            } else {
                apply(fix.label(), edit);
            }
        } catch (InvalidValueException refused) {
            tellRefused(refused);
        }
    }

    private void tellRefused(InvalidValueException refused) {
        services.toasts().warn("Nothing was changed. " + refused.reason());
    }

    /** The plan as it would be after the drag in progress. */
    public ObservableValue<Optional<Evaluation>> preview() {
        return preview;
    }

    /** Evaluates an edit in the background, and shows its figures until {@link #endPreview}. If it is refused, {@code onRefusal} is told why. */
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

    /** Makes the edit that a drag ends in. Its preview stays until the plan is evaluated, so that the old figures do not flash by. */
    public boolean drop(String label, Edit edit) {
        previews.cancel();
        boolean applied = apply(label, edit);
        previewDropped = true;
        if (evaluation().plan().equals(plan())) {
            endPreview();
        }
        return applied;
    }

    /** Evaluates an edit in the background, for the receiver alone. */
    public void evaluateAside(Edit edit, Consumer<Evaluation> receiver) {
        PlanningInputs edited = inputs().with(edit.applyTo(plan()));
        asides.run(() -> Evaluation.of(edited), receiver);
    }

    public LatestOnly background() {
        return open.background();
    }

    /** There is one for the plan, so that leaving the plan can stop it. */
    public LatestOnly solver() {
        return solver;
    }

    public LatestOnly slowBackground() {
        return open.slowBackground();
    }

    public OpenPlan openPlan() {
        return open;
    }

    public List<OpenPlan.Saved> earlierSaves() {
        return open.earlierSaves();
    }

    public Plan versionAt(OpenPlan.Saved save) {
        return open.versionAt(save);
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

    public void select(Selection chosen) {
        selection.set(Optional.of(chosen));
    }

    public void clearSelection() {
        selection.set(Optional.empty());
    }

    public Navigator go() {
        return navigator;
    }

    /**
     * Asks where to, and writes the plan as it stands, a CSV in the style that the user chose.
     *
     * @return whether the file is being written or, for a plan file, has been: that one is how unsaved changes are rescued
     */
    public boolean export(ExportFormat format, ExportOptions options) {
        OutputFile file = services.exports()
                .askWhere(format.label(), format.fileName(plan()), format.content())
                .orElse(null);
        if (file == null) {
            return false;
        }
        if (format == ExportFormat.PLAN) {
            return services.exports().writeNow(file, () -> Export.ofPlan(plan()));
        }
        Evaluation exported = current();
        ExportOptions styled =
                options.in(services.csvStyle().get()).at(services.clock().instant());
        ExportRoute route = new ExportRoute(services.exports().dataFolder(), null, open.id(), file.path());
        services.exports().writeInBackground(file, progress -> Export.of(format, exported, styled, route, progress));
        return true;
    }
}
