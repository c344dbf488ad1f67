package gpuplan.app.workspace;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.planfile.PlanFileSize;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillId;
import gpuplan.model.bills.Bills;
import gpuplan.model.edit.Edit;
import gpuplan.model.plan.Plan;
import gpuplan.model.usage.UsageHistory;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.store.PlanStore;
import gpuplan.store.Recovery;
import gpuplan.store.Revision;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The plan being worked on. Call it from one thread, the foreground. It evaluates and saves in the background, and
 * tells its listener in the foreground.
 */
public final class OpenPlan {
    private final Supplier<Environment> environment;
    private final PlanStore store;
    private final Threads threads;
    private final Executor evaluating;
    private final Executor simulating;
    private final Executor solving;
    private final History history;
    private final Autosave autosave;
    private final LatestOnly evaluations;
    private final PlanFileSize fileSize = new PlanFileSize();
    private final LoadedBills loaded;
    private final AtomicReference<@Nullable WorkspaceException> unreadBills = new AtomicReference<>();
    private @Nullable Evaluation evaluation;
    private boolean awaitingEvaluation;
    private Runnable listener = () -> {};

    /** {@code priced} is the revision's plan with its prices kept, which a read-only store may not have saved. */
    OpenPlan(Supplier<Environment> environment, PlanStore store, Threads threads, Revision revision, Plan priced) {
        this.environment = environment;
        this.store = store;
        this.threads = threads;
        this.evaluating = threads.evaluating().get();
        this.simulating = threads.simulating().get();
        this.solving = threads.solving().get();
        this.evaluations = background();
        this.history = new History(priced);
        this.loaded = new LoadedBills(store.bills(), priced);
        this.autosave = new Autosave(
                store, revision, threads.saving(), () -> threads.foreground().execute(() -> listener.run()));
    }

    /** Does the slow part of opening, in the background, before the foreground has the plan. */
    void prepare() {
        evaluation();
        fileSize.of(plan());
    }

    /** Called whenever the plan, its evaluation or its save state may have changed. */
    public void setListener(Runnable listener) {
        this.listener = listener;
    }

    public Clock clock() {
        return environment.get().clock();
    }

    public long id() {
        return autosave.stored().planId();
    }

    public Plan plan() {
        return history.present();
    }

    /** The latest finished evaluation. For a moment after an edit it is that of the plan before. */
    public Evaluation evaluation() {
        if (evaluation == null) {
            evaluation = Evaluation.of(inputs());
        }
        return evaluation;
    }

    /** Whether a newer evaluation is being worked out. */
    public boolean isEvaluating() {
        return awaitingEvaluation;
    }

    /** The plan as it stands, with the catalog and the present moment. */
    public PlanningInputs inputs() {
        return environment.get().inputs(plan()).with(bills());
    }

    public Bills bills() {
        return loaded.bills();
    }

    /**
     * Stores a delivery, and then evaluates the plan against it. Bills are no part of the plan, so this cannot be undone.
     * This and the next method write the store: call them in the background.
     */
    public void keepBills(List<Bill> delivery) {
        WorkspaceException.guard(() -> store.bills().keep(plan(), delivery));
        takeUpBills();
    }

    public void removeBill(BillId id) {
        WorkspaceException.guard(() -> store.bills().remove(plan(), id));
        takeUpBills();
    }

    /** The plan's scheduler history, by accelerator. This and the next two methods use the store: call them in the background. */
    public Map<String, UsageHistory> usage() {
        return WorkspaceException.guarding(() -> store.usage().load(plan()));
    }

    /** Replaces the hours that the histories cover. History is no part of the plan, so this cannot be undone. */
    public void keepUsage(Map<String, UsageHistory> byAccelerator) {
        changeUsage(() -> store.usage().keep(plan(), byAccelerator));
    }

    public void removeUsage(String accelerator) {
        changeUsage(() -> store.usage().remove(plan(), accelerator));
    }

    private void changeUsage(Runnable write) {
        loaded.changeUsage(plan(), write);
        threads.foreground().execute(this::evaluate);
    }

    /** Grows whenever the plan's bills or history change. */
    public long lastImport() {
        return loaded.change();
    }

    private void takeUpBills() {
        loaded.reload(plan());
        threads.foreground().execute(this::evaluate);
    }

    /** The evaluation of the plan as it stands, worked out on the spot if the background has not caught up. */
    public Evaluation currentEvaluation() {
        return evaluation().plan().equals(plan())
                        && evaluation().inputs().bills().equals(bills())
                ? evaluation()
                : Evaluation.of(inputs());
    }

    public SaveState saveState() {
        return autosave.state();
    }

    /**
     * Makes one undoable step, unless the edit changes nothing. Elapsed hours and bookings keep their prices.
     *
     * @throws InvalidValueException if the edit is refused; the plan is then unchanged
     */
    public void apply(String label, Edit edit) {
        Plan changed = edit.applyTo(plan());
        if (!changed.equals(plan())) {
            Plan edited = PriceKeeping.across(inputs(), changed);
            requireWritable(edited);
            history.advance(label, edited);
            changed(label);
        }
    }

    /** A plan that an earlier release let grow past a limit may still be made smaller. */
    private void requireWritable(Plan edited) {
        PlanFileSize.Size size = fileSize.of(edited);
        Optional<String> excess = size.excess();
        if (excess.isPresent() && size.bytes() > fileSize.of(plan()).bytes()) {
            throw new InvalidValueException("", excess.get());
        }
    }

    public Optional<String> undoLabel() {
        return history.undoLabel();
    }

    public Optional<String> redoLabel() {
        return history.redoLabel();
    }

    public void undo() {
        String change = "Undo: " + undoLabel().orElse("");
        history.undo();
        changed(change);
    }

    public void redo() {
        String change = redoLabel().orElse("");
        history.redo();
        changed(change);
    }

    private void changed(String change) {
        autosave.save(plan(), change);
        evaluate();
        listener.run();
    }

    private void evaluate() {
        PlanningInputs inputs = inputs();
        awaitingEvaluation = true;
        evaluations.run(
                () -> {
                    try {
                        return Evaluation.of(inputs);
                    } catch (RuntimeException fault) {
                        // Otherwise the plan would never follow the clock again.
                        threads.foreground().execute(() -> awaitingEvaluation = false);
                        throw fault;
                    }
                },
                fresh -> {
                    evaluation = fresh;
                    awaitingEvaluation = false;
                    listener.run();
                });
    }

    /** A line of background work of its own, which no other cancels. */
    public LatestOnly background() {
        return new LatestOnly(evaluating, threads.foreground());
    }

    /** A line of work on the solver's thread, for a search that takes minutes. */
    public LatestOnly solver() {
        return new LatestOnly(solving, threads.foreground());
    }

    /** A line of work on the simulation's thread, for anything long enough to hold up an evaluation. */
    public LatestOnly slowBackground() {
        return new LatestOnly(simulating, threads.foreground());
    }

    /** A line of work on a thread of its own, for anything that a disk or a network can keep waiting. */
    public LatestOnly reading() {
        return new LatestOnly(threads.reading().get(), threads.foreground());
    }

    /**
     * One of the plan's saves that is still kept.
     *
     * @param change the last edit in it, or "" if that is not known
     */
    public record Saved(long number, Instant at, String change) {}

    /** The newest first. */
    public List<Saved> saves() {
        return WorkspaceException.guarding(() -> store.saves(id())).stream()
                .map(save -> new Saved(save.number(), save.at(), save.change()))
                .toList();
    }

    /** Whether this save is the plan as it stands. */
    public boolean isCurrent(Saved save) {
        Revision stored = autosave.stored();
        Recovery recovery = stored.recovery();
        long opened = recovery == null ? stored.number() : recovery.opened().number();
        return saveState().equals(SaveState.SAVED) && save.number() == opened;
    }

    /** A version without its baselines. This and the next two methods read the store: call them in the background. */
    public Plan versionAt(Saved save) {
        return WorkspaceException.guarding(() -> store.loadWithoutBaselines(id(), save.number()));
    }

    public Plan wholeVersionAt(Saved save) {
        return WorkspaceException.guarding(() -> store.load(id(), save.number()));
    }

    /** The totals of a version as of the moment at which it was saved, which are those that its author saw. */
    public Totals totalsAt(Saved save) {
        return Evaluation.of(environment.get().at(save.at()).inputs(versionAt(save)))
                .totals();
    }

    /** What was damaged and what has been opened in its place, until the plan is next saved. */
    public Optional<String> damage() {
        Revision stored = autosave.stored();
        return Optional.ofNullable(stored.recovery())
                .map(recovery -> recovery.explain(stored.plan().name(), clock().getZone()));
    }

    /** Makes what was opened in place of a damaged revision the latest. */
    public void carryOnAfterDamage() {
        WorkspaceException.guard(autosave::saveRecovered);
    }

    /** Saves now, and says whether everything is in the store. */
    public boolean saveNow() {
        return autosave.flush();
    }

    /**
     * Follows the clock, and takes up what another window has saved if nothing here is unsaved. Its bills follow
     * from the background.
     *
     * @return whether the plan changed
     */
    public boolean catchUp() {
        boolean billsChanged = loaded.areBehind(plan());
        boolean newer = saveState().kind() == SaveState.Kind.SAVED
                && WorkspaceException.guarding(store::entries).stream()
                        .anyMatch(entry -> entry.id() == id()
                                && entry.revision() > autosave.stored().number());
        if (newer) {
            adopt(latest());
        } else if (!awaitingEvaluation) {
            // An evaluation that takes over a minute would otherwise be started again and again, and never shown.
            followNow();
        }
        if (billsChanged) {
            takeUpBillsInBackground();
        }
        return newer;
    }

    /** A failure is thrown by the next {@link #catchUp}, whose caller can tell the user. */
    private void takeUpBillsInBackground() {
        WorkspaceException earlier = unreadBills.getAndSet(null);
        evaluating.execute(() -> {
            try {
                takeUpBills();
            } catch (WorkspaceException unreadable) {
                unreadBills.set(unreadable);
            }
        });
        if (earlier != null) {
            throw earlier;
        }
    }

    /** Evaluates again if now has moved. */
    public void followNow() {
        if (!inputs().now().equals(evaluation().now())) {
            evaluate();
        }
    }

    /** Drops the work that is waiting, and tells the listener nothing more. Saving carries on. */
    public void close() {
        listener = () -> {};
        evaluations.cancel();
    }

    /** Ends a conflict by keeping this window's version. Returns the name of the new plan that keeps the other. */
    public String keepMine() {
        Revision theirs = latest();
        String copy = saveCopy(theirs.plan(), "other window");
        autosave.rebase(theirs, plan());
        autosave.flush();
        return copy;
    }

    /** Ends a conflict by taking the other window's version. Returns the name of the new plan that keeps this one. */
    public String takeTheirs() {
        String copy = saveCopy(plan(), "my changes");
        adopt(latest());
        return copy;
    }

    private String saveCopy(Plan plan, String note) {
        return WorkspaceException.guarding(() -> new NewPlans(store).addCopy(plan, note))
                .plan()
                .name();
    }

    private Revision latest() {
        return WorkspaceException.guarding(() -> store.load(id()));
    }

    private void adopt(Revision latest) {
        history.advance("Changes from another window", latest.plan());
        autosave.rebase(latest, latest.plan());
        changed("");
    }
}
