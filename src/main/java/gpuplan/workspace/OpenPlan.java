package gpuplan.workspace;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.edit.Edit;
import gpuplan.model.plan.Plan;
import gpuplan.store.PlanStore;
import gpuplan.store.Revision;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The plan being worked on. Call it from one thread, the foreground; it evaluates and saves in the background, and tells its
 * listener in the foreground.
 */
public final class OpenPlan {
    private final Environment environment;
    private final PlanStore store;
    private final Threads threads;
    private final History history;
    private final Autosave autosave;
    private final LatestOnly evaluations;
    private Evaluation evaluation;
    private @Nullable Evaluation foreseen;
    private Runnable listener = () -> {};

    OpenPlan(Environment environment, PlanStore store, Threads threads, Revision revision) {
        this.environment = environment;
        this.store = store;
        this.threads = threads;
        this.evaluations = background();
        this.history = new History(revision.plan());
        this.autosave = new Autosave(
                store, revision, threads.saving(), () -> threads.foreground().execute(() -> listener.run()));
        this.evaluation = Evaluation.of(environment.situation(revision.plan()));
    }

    /** Called whenever the plan, its evaluation or its save state may have changed. */
    public void setListener(Runnable listener) {
        this.listener = listener;
    }

    public long id() {
        return autosave.stored().planId();
    }

    public Plan plan() {
        return history.present();
    }

    /** The latest finished evaluation. For a moment after an edit it is that of the plan before. */
    public Evaluation evaluation() {
        return evaluation;
    }

    /** The evaluation of the plan as it stands, worked out on the spot if the background has not caught up. */
    public Evaluation currentEvaluation() {
        return evaluation.plan().equals(plan()) ? evaluation : evaluation.after(environment.situation(plan()));
    }

    public SaveState saveState() {
        return autosave.state();
    }

    /**
     * Makes one undoable step, unless the edit changes nothing.
     *
     * @throws InvalidValueException if the edit is refused; the plan is then unchanged
     */
    public void apply(String label, Edit edit) {
        Plan edited = edit.applyTo(plan());
        if (!edited.equals(plan())) {
            history.advance(label, edited);
            changed();
        }
    }

    public Optional<String> undoLabel() {
        return history.undoLabel();
    }

    public Optional<String> redoLabel() {
        return history.redoLabel();
    }

    public void undo() {
        history.undo();
        changed();
    }

    public void redo() {
        history.redo();
        changed();
    }

    private void changed() {
        autosave.save(plan());
        evaluate();
        listener.run();
    }

    /** Offers an evaluation of what the next edit may give, to be used if that is what it gives. */
    public void foresee(Evaluation likely) {
        foreseen = likely;
    }

    private void evaluate() {
        Situation situation = environment.situation(plan());
        Optional<Evaluation> ready = Optional.ofNullable(foreseen)
                .filter(likely -> likely.plan().equals(situation.plan())
                        && likely.situation().now().equals(situation.now()));
        foreseen = null;
        Evaluation latest = evaluation;
        evaluations.run(() -> ready.orElseGet(() -> latest.after(situation)), fresh -> {
            evaluation = fresh;
            listener.run();
        });
    }

    /** A line of background work of its own, which no other cancels. */
    public LatestOnly background() {
        return new LatestOnly(threads.evaluating(), threads.foreground());
    }

    /** The same, for a search that takes minutes. */
    public LatestOnly solver() {
        return new LatestOnly(threads.solving(), threads.foreground());
    }

    /** The same, for work that takes long enough to hold up an evaluation. */
    public LatestOnly slowBackground() {
        return new LatestOnly(threads.simulating(), threads.foreground());
    }

    /** The same, on a thread of its own, for work that can be kept waiting by a disk or a network. */
    public LatestOnly reading() {
        return new LatestOnly(Threads.single("reading"), threads.foreground());
    }

    /** One of the plan's last saves. */
    public record Saved(long number, Instant at) {}

    /** Those before the latest, the newest first. */
    public List<Saved> earlierSaves() {
        return WorkspaceException.guarding(() -> store.saveTimes(id())).descendingMap().entrySet().stream()
                .skip(1)
                .map(save -> new Saved(save.getKey(), save.getValue()))
                .toList();
    }

    public Plan versionAt(Saved save) {
        return WorkspaceException.guarding(() -> store.load(id(), save.number()));
    }

    /** Saves now, and says whether everything is in the store. */
    public boolean saveNow() {
        return autosave.flush();
    }

    /**
     * Follows the clock, and takes up what another window has saved if nothing here is unsaved.
     *
     * @return whether the plan changed
     */
    public boolean catchUp() {
        boolean newer = saveState().kind() == SaveState.Kind.SAVED
                && WorkspaceException.guarding(store::entries).stream()
                        .anyMatch(entry -> entry.id() == id()
                                && entry.revision() > autosave.stored().number());
        if (newer) {
            adopt(latest());
        } else if (!environment
                .situation(plan())
                .now()
                .equals(evaluation.situation().now())) {
            evaluate();
        }
        return newer;
    }

    /** Ends a conflict by keeping this window's version, and the other as a new plan, whose name it gives. */
    public String keepMine() {
        Revision theirs = latest();
        String copy = saveCopy(theirs.plan(), "other window");
        autosave.rebase(theirs, plan());
        autosave.flush();
        return copy;
    }

    /** Ends a conflict by taking the other window's version, and keeping this one as a new plan, whose name it gives. */
    public String takeTheirs() {
        String copy = saveCopy(plan(), "my changes");
        adopt(latest());
        return copy;
    }

    private String saveCopy(Plan plan, String note) {
        return WorkspaceException.guarding(() -> store.create(PlanNames.copyOf(plan, note, store.entries())))
                .plan()
                .name();
    }

    private Revision latest() {
        return WorkspaceException.guarding(() -> store.load(id()));
    }

    private void adopt(Revision latest) {
        history.advance("Changes from another window", latest.plan());
        autosave.rebase(latest, latest.plan());
        changed();
    }
}
