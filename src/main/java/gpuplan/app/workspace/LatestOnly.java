package gpuplan.app.workspace;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Background work of which only the latest request matters: earlier ones are skipped, or their results dropped. */
public final class LatestOnly {
    private final Executor background;
    private final Executor foreground;
    private final AtomicLong requests = new AtomicLong();

    LatestOnly(Executor background, Executor foreground) {
        this.background = background;
        this.foreground = foreground;
    }

    /** The receiver is called in the foreground. */
    public <T> void run(Supplier<T> work, Consumer<T> receiver) {
        runWhile(stillWanted -> work.get(), receiver);
    }

    /** For long work, which can ask as it goes whether it is still wanted. */
    public <T> void runWhile(Function<BooleanSupplier, T> work, Consumer<T> receiver) {
        long request = requests.incrementAndGet();
        BooleanSupplier wanted = () -> requests.get() == request;
        background.execute(() -> {
            if (wanted.getAsBoolean()) {
                T result = work.apply(wanted);
                foreground.execute(() -> {
                    if (wanted.getAsBoolean()) {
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
