package gpuplan.engine.offers;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The GPUs that one reservation, with its extensions, has free over time. It can tell in a few comparisons that some work will not fit. */
final class FreeGpus {
    private static final long UNKNOWN = -1;

    private final ResolvedReservation reservation;
    private final Load load;
    private final long firstSecond;
    private final long lastSecond;

    /** At index n, the seconds of the longest stretch with at least 2^n GPUs free, rounded up. Each is worked out when it is first asked for. */
    private final long[] longest = new long[Integer.SIZE];

    /** All of the free time lies within {@code span}. */
    FreeGpus(ResolvedReservation reservation, Load load, Window span) {
        this.reservation = reservation;
        this.load = load;
        this.firstSecond = span.start().getEpochSecond();
        this.lastSecond = span.end().getEpochSecond() + 1;
        Arrays.fill(longest, UNKNOWN);
    }

    ResolvedReservation reservation() {
        return reservation;
    }

    void take(Window window, int gpus) {
        load.add(window, -gpus);
        Arrays.fill(longest, UNKNOWN);
    }

    /** False only if no stretch of so many seconds between the dates has the GPUs free. */
    boolean mayHold(int gpus, long seconds, Window dates) {
        long shared = Math.min(lastSecond, dates.end().getEpochSecond() + 1)
                - Math.max(firstSecond, dates.start().getEpochSecond());
        if (shared < seconds) {
            return false;
        }
        int power = Integer.numberOfTrailingZeros(Integer.highestOneBit(gpus));
        if (longest[power] == UNKNOWN) {
            Window span = new Window(Instant.ofEpochSecond(firstSecond), Instant.ofEpochSecond(lastSecond));
            longest[power] = stretchesWith(1 << power, span).stream()
                    .mapToLong(stretch -> stretch.length().toSeconds() + 1)
                    .max()
                    .orElse(0);
        }
        return longest[power] > 0 && longest[power] >= seconds;
    }

    List<Window> stretchesWith(int gpus, Window dates) {
        List<Window> stretches = new ArrayList<>();
        for (Load.Step step : load.stepsIn(dates)) {
            if (step.count() >= gpus) {
                Window part = step.window().intersect(dates);
                int last = stretches.size() - 1;
                if (last >= 0 && stretches.get(last).end().equals(part.start())) {
                    stretches.set(last, stretches.get(last).span(part));
                } else {
                    stretches.add(part);
                }
            }
        }
        return stretches;
    }
}
