package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Need;
import gpuplan.engine.optimize.problem.Stretch;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.validation.Limits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The occurrences of a recurring job that no run takes yet. A run takes several in a row, each at the same time. */
final class SeriesRemainder extends Remainder {
    /** A series is not moved to paid time for less than a week of nights. */
    private static final long SHORTEST_STAY = 6 * EpochSpan.DAY;

    /** With more occurrences left than this, none is given a draft of its own. */
    private static final int MOST_DRAFTS = 27;

    private final List<Need.Slot> slots;
    private final BitSet taken = new BitSet();

    SeriesRemainder(MovableWorkload workload, EpochSpan window, Need.Series need) {
        super(workload, window);
        this.slots = need.slots();
    }

    private int left() {
        return slots.size() - taken.cardinality();
    }

    @Override
    boolean isEmpty() {
        return left() == 0;
    }

    @Override
    void subtract(PlannedRun run) {
        int slot = 0;
        for (Stretch occurrence : run.load()) {
            while (slot + 1 < slots.size() && slots.get(slot + 1).starts().get(0) <= occurrence.start()) {
                slot++;
            }
            taken.set(slot);
        }
    }

    @Override
    @Nullable
    PlannedRun inPaidTime(Candidate candidate, CapacityProfile spare) {
        PlannedRun run = longest(candidate, spare, window, slots.size());
        boolean isThereAlready = workload.currentRuns.stream().anyMatch(candidate.source()::carriesOn);
        boolean worthIt = run != null
                && (takesSmallRuns
                        || isThereAlready
                        || run.load().size() == left()
                        || run.end() - run.start() >= SHORTEST_STAY);
        return worthIt ? run : null;
    }

    @Override
    @Nullable
    PlannedRun payingAsItGoes(Candidate candidate, CapacityProfile allowed) {
        return longest(candidate, allowed, window, slots.size());
    }

    /** A draft is idle between occurrences, so one is offered only once nothing else will do. */
    @Override
    List<PlannedRun> forNewDraft(Candidate candidate, CapacityProfile allowed) {
        if (!takesSmallRuns) {
            return List.of();
        }
        CapacitySource source = candidate.source();
        long from = Math.max(window.start(), source.firstStart());
        long first = Math.max(from, slots.get(taken.nextClearBit(0)).starts().get(0));
        long lastSold = source.startBy(first) + longestSold(source, Limits.LONGEST_WINDOW.toSeconds());
        EpochSpan bookable = new EpochSpan(from, Math.min(window.end(), lastSold));
        return Stream.of(
                        longest(candidate, allowed, bookable, slots.size()),
                        left() <= MOST_DRAFTS ? longest(candidate, allowed, bookable, 1) : null)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The run that takes the most occurrences in a row, up to {@code most}, at the earliest time that gives so many. */
    private @Nullable PlannedRun longest(Candidate candidate, CapacityProfile available, EpochSpan within, int most) {
        long held = candidate.seconds() + candidate.slack().worstCase();
        long delay = candidate.delay(candidate.seconds());
        int enough = held > candidate.source().longestRun() ? 0 : Math.min(most, left());
        int bestTime = 0;
        int bestLast = 0;
        int bestCount = 0;
        for (int time = 0; time < slots.get(0).starts().size() && bestCount < enough; time++) {
            int count = 0;
            for (int index = 0; index < slots.size() && bestCount < enough; index++) {
                Need.Slot slot = slots.get(index);
                long start = slot.starts().get(time);
                boolean fits = !taken.get(index)
                        && start >= within.start()
                        && start + held + delay <= Math.min(slot.due(), within.end())
                        && available.leastIn(start, start + held) >= workload.gpus;
                count = !fits ? 0 : slot.followsLast() ? count + 1 : 1;
                if (count > bestCount) {
                    bestTime = time;
                    bestLast = index;
                    bestCount = count;
                }
            }
        }
        List<Stretch> load = new ArrayList<>(bestCount);
        for (Need.Slot slot : slots.subList(bestLast + 1 - bestCount, bestLast + 1)) {
            long start = slot.starts().get(bestTime);
            load.add(new Stretch(start, start + candidate.seconds(), workload.gpus));
        }
        return load.isEmpty() ? null : run(candidate, load, candidate.slack().worstCase(), delay, bestCount == left());
    }
}
