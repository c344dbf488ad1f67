package gpuplan.app.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.model.plan.Plan;
import gpuplan.store.PlanStore;
import gpuplan.store.Revision;
import gpuplan.store.StoreException;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Writes the open plan to the store in the background. Quick edits share one save. */
final class Autosave {
    private final PlanStore store;
    private final Executor background;
    private final Runnable onChange;
    private final Object writing = new Object();
    private volatile Revision stored;
    private volatile Plan wanted;
    private volatile String change = "";
    private volatile @Nullable Plan beingWritten;
    private volatile @Nullable SaveState trouble;

    /** {@code onChange} is called from any thread. */
    Autosave(PlanStore store, Revision stored, Executor background, Runnable onChange) {
        this.store = store;
        this.stored = stored;
        this.wanted = stored.plan();
        this.background = background;
        this.onChange = onChange;
    }

    Revision stored() {
        return stored;
    }

    SaveState state() {
        // After an undo the plan equals the stored one, which a save under way is about to replace.
        Plan underWay = beingWritten;
        return wanted.equals(requireNonNullElse(underWay, stored.plan())) && wanted.equals(stored.plan())
                ? SaveState.SAVED
                : requireNonNullElse(trouble, SaveState.SAVING);
    }

    /** {@code change} is what the list of earlier versions will call it. */
    void save(Plan plan, String change) {
        this.change = change;
        wanted = plan;
        background.execute(this::flush);
    }

    /** Saves on the caller's thread, and says whether the plan is now in the store. */
    boolean flush() {
        synchronized (writing) {
            Plan plan = wanted;
            beingWritten = plan;
            try {
                Optional<Revision> saved =
                        plan.equals(stored.plan()) ? Optional.of(stored) : store.save(stored, plan, change);
                stored = saved.orElse(stored);
                trouble = saved.isPresent() ? null : SaveState.CONFLICT;
            } catch (StoreException failure) {
                trouble = new SaveState(SaveState.Kind.FAILED, requireNonNull(failure.getMessage()));
            } catch (RuntimeException fault) {
                // Uncaught, the fault would leave "Saving" on show for good, and stop the window from closing.
                trouble = new SaveState(SaveState.Kind.FAILED, "An unexpected fault stopped the save (" + fault + ").");
            } finally {
                beingWritten = null;
            }
        }
        onChange.run();
        return state().kind() == SaveState.Kind.SAVED;
    }

    /** Saves what was opened in place of a damaged revision. Throws {@link StoreException} if it cannot. */
    void saveRecovered() {
        synchronized (writing) {
            if (stored.recovery() != null) {
                // If another window has saved meanwhile, its version is taken up at the next look at the store.
                stored = store.save(stored, stored.plan(), "Carried on after damage")
                        .orElse(stored);
            }
        }
        onChange.run();
    }

    /** Builds on a revision that somebody else saved. */
    void rebase(Revision latest, Plan plan) {
        synchronized (writing) {
            stored = latest;
            wanted = plan;
            trouble = null;
        }
    }
}
