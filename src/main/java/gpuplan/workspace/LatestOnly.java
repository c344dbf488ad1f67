package gpuplan.workspace;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Background work of which only the latest request matters: earlier ones are skipped, or their results dropped. */
public final class LatestOnly {
    private final Threads threads;
    private final AtomicLong requests = new AtomicLong();

    LatestOnly(Threads threads) {
        this.threads = threads;
    }

    /** The receiver is called in the foreground. */
    public <T> void run(Supplier<T> work, Consumer<T> receiver) {
        long request = requests.incrementAndGet();
        threads.evaluating().execute(() -> {
            if (requests.get() == request) {
                T result = work.get();
                threads.foreground().execute(() -> {
                    if (requests.get() == request) {
                        receiver.accept(result);
                    }
                });
            }
        });
    }

    public void cancel() {
        requests.incrementAndGet();
    }
}
