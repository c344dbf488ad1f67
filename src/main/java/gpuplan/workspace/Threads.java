package gpuplan.workspace;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Where the workspace's work runs. Saving, simulating and solving have their own threads, so that neither a locked store nor a long run holds up the figures. */
public record Threads(
        Executor foreground, Executor evaluating, Executor simulating, Executor solving, Executor saving) {

    /** Background threads, which end by themselves when they have been idle for a while. */
    public static Threads behind(Executor foreground) {
        return new Threads(foreground, single("evaluating"), single("simulating"), single("solving"), single("saving"));
    }

    static Executor single(String name) {
        return new ThreadPoolExecutor(0, 1, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        });
    }
}
