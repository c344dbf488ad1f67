package gpuplan.app.workspace;

import gpuplan.model.plan.Plan;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** One plan being read and evaluated in the background. Start and cancel it in the foreground. */
public final class Opening {
    private final Executor foreground;

    private final FutureTask<?> work;
    private boolean cancelled;

    /** Hears nothing more once the opening has been cancelled. */
    public interface Listener {
        /** The plan has been read, and is now being evaluated. */
        void read(Plan plan);

        void opened(OpenPlan plan);

        /** A {@link WorkspaceException} is fit to show. Anything else is an unexpected fault. */
        void failed(Throwable failure);
    }

    Opening(Executor foreground, Supplier<OpenPlan> source, Listener listener) {
        this.foreground = foreground;
        this.work = new FutureTask<>(() -> open(source, listener), true);
    }

    void startOn(Executor background) {
        background.execute(work);
    }

    private void open(Supplier<OpenPlan> source, Listener listener) {
        try {
            OpenPlan open = source.get();
            Plan plan = open.plan();
            tell(() -> listener.read(plan));
            open.prepare();
            tell(() -> listener.opened(open));
        } catch (RuntimeException | Error failure) {
            tell(() -> listener.failed(failure));
        }
    }

    private void tell(Runnable news) {
        foreground.execute(() -> {
            if (!cancelled) {
                news.run();
            }
        });
    }

    /** Returns at once. The work is interrupted, and nothing waits for it to end. */
    public void cancel() {
        cancelled = true;
        work.cancel(true);
    }
}
