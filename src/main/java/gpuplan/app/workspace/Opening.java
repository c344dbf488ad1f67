package gpuplan.app.workspace;

import gpuplan.model.plan.Plan;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One plan being read and evaluated in the background. Start and cancel it in the foreground, where the listener is
 * told.
 */
public final class Opening {
    private final Executor foreground;
    private final FutureTask<?> work;
    private boolean cancelled;

    /**
     * Hears nothing more once the opening has been cancelled.
     *
     * @param read the plan has been read, and is now being evaluated
     * @param failed a {@link WorkspaceException} is fit to show; anything else is an unexpected fault
     */
    public record Listener(Consumer<Plan> read, Consumer<OpenPlan> opened, Consumer<Throwable> failed) {}

    Opening(Threads threads, Supplier<OpenPlan> source, Listener listener) {
        foreground = threads.foreground();
        work = new FutureTask<>(() -> open(source, listener), true);
        threads.evaluating().get().execute(work);
    }

    private void open(Supplier<OpenPlan> source, Listener listener) {
        try {
            OpenPlan open = source.get();
            tell(listener.read(), open.plan());
            open.prepare();
            tell(listener.opened(), open);
        } catch (RuntimeException | Error failure) {
            tell(listener.failed(), failure);
        }
    }

    private <T> void tell(Consumer<T> receiver, T news) {
        foreground.execute(() -> {
            if (!cancelled) {
                receiver.accept(news);
            }
        });
    }

    /** Returns at once. The work is interrupted, and nothing waits for it to end. */
    public void cancel() {
        cancelled = true;
        work.cancel(true);
    }
}
