package gpuplan.app.workspace;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Where the workspace's work runs. Saving, simulating and solving have their own threads, so that neither a locked
 * store nor a long search holds up the figures. Each plan that is opened takes new threads from the suppliers, so that
 * it never waits behind the work of a plan that was left.
 */
public record Threads(
        Executor foreground,
        Supplier<Executor> evaluating,
        Supplier<Executor> simulating,
        Supplier<Executor> solving,
        Supplier<Executor> reading,
        Executor saving) {

    /** Background threads, which end by themselves when they have been idle for a while. */
    public static Threads behind(Executor foreground) {

        return new Threads(
                foreground,
                () -> single("evaluating"),
                () -> single("simulating"),
                () -> single("solving"),
                () -> single("reading"),
                single("saving"));
    }

    private static Executor single(String name) {
        return new ThreadPoolExecutor(0, 1, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);

            return thread;
        });
    }
}
