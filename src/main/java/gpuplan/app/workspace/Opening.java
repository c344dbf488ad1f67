package gpuplan.app.workspace;

import gpuplan.model.plan.Plan;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** One plan being read and evaluated, on a thread of its own. Start and cancel it in the foreground, where the listener is told. */
public final class Opening {
    private final Executor foreground;
    private final Listener listener;
    private final FutureTask<OpenPlan> work;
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
        this.listener = listener;
        this.work = new FutureTask<>(() -> {
            OpenPlan open = source.get();
            Plan plan = open.plan();
            tell(() -> listener.read(plan));
            open.prepare();
            return open;
        });
    }

    void startOn(Executor background) {
        background.execute(() -> {
            work.run();
            tell(this::finish);
        });
    }

    private void finish() {
        try {
            listener.opened(work.get());
        } catch (ExecutionException failure) {
            listener.failed(failure.getCause() == null ? failure : failure.getCause());
        } catch (InterruptedException impossibleForFinishedWork) {
            Thread.currentThread().interrupt();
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
