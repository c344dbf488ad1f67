package gpuplan.engine.offers.fitting;

import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The occurrences of a recurring job that are still to be placed, and the times at which they could run. */
public final class OpenOccurrences {
    private final Requirement.Recurring job;
    private final ZoneId zone;
    /** Every occurrence between the workload's dates. */
    private final List<Occurrence> all;
    /** The positions in {@code all} of those to be placed. */
    private final BitSet wanted;

    private final int missed;

    /** Occurrences in a row, from the one at position {@code first}, that one run takes at the same local time. */
    public record Batch(int first, List<Load.Step> asked) {
        public Window running() {
            return GpuSteps.spanOf(asked, Instant.EPOCH);
        }

        public int end() {
            return first + asked.size();
        }

        public Window runningAt(int position) {
            return asked.get(position - first).window();
        }
    }

    private OpenOccurrences(Requirement.Recurring job, ZoneId zone, List<Occurrence> all, BitSet wanted, int missed) {
        this.job = job;
        this.zone = zone;
        this.all = all;
        this.wanted = wanted;
        this.missed = missed;
    }

    /** Those between a workload's dates that have no run, for work that can start at {@code notBefore}. */
    public static OpenOccurrences of(
            Requirement.Recurring job, Window dates, ZoneId zone, Predicate<Occurrence> hasNoRun, Instant notBefore) {
        List<Occurrence> all = job.repeats().occurrencesIn(dates, zone);
        Duration length = job.length().length();
        BitSet wanted = new BitSet();
        int missed = 0;
        for (int index = 0; index < all.size(); index++) {
            if (hasNoRun.test(all.get(index))) {
                boolean open = canStartAt(all, index, notBefore, length);
                wanted.set(index, open);
                missed += open ? 0 : 1;
            }
        }
        return new OpenOccurrences(job, zone, all, wanted, missed);
    }

    /** A run takes the last occurrence to have opened, so an earlier one is out of reach once the next opens. */
    private static boolean canStartAt(List<Occurrence> all, int index, Instant moment, Duration length) {
        return all.get(index).isStillOpen(moment, length)
                && (index == all.size() - 1
                        || moment.isBefore(all.get(index + 1).window().start()));
    }

    public int count() {
        return wanted.cardinality();
    }

    /** How many others have no run, and close before the work can start. */
    public int missed() {
        return missed;
    }

    /** The window of the first; there must be one. */
    public Window first() {
        return windowAt(wanted.nextSetBit(0));
    }

    /** The window of the last; there must be one. */
    public Window last() {
        return windowAt(wanted.length() - 1);
    }

    public Window windowAt(int position) {
        return all.get(position).window();
    }

    /** From the first until the one after the last would open, so that each has its share of the time. */
    public Window span() {
        Duration apart = all.size() == 1
                ? last().length()
                : Duration.between(windowAt(0).start(), Lists.last(all).window().start())
                        .dividedBy(all.size() - 1);
        return new Window(first().start(), last().start().plus(apart));
    }

    /** Whether a batch takes the last occurrence before the workload's deadline. */
    public boolean endsWith(Batch batch) {
        return batch.end() == all.size();
    }

    /** Each occurrence as soon as it opens. One that is open already at {@code from} starts then, in a run of its own. */
    public List<Batch> batchesFrom(Instant from, Duration each) {
        List<Batch> batches = new ArrayList<>();
        boolean onTime = false;
        for (int index = wanted.nextSetBit(0); index >= 0; index = wanted.nextSetBit(index + 1)) {
            Instant opens = all.get(index).window().start();
            if (!opens.isBefore(from)
                    || canStartAt(all, index, from, job.length().length())) {
                if (!onTime || Lists.last(batches).end() != index) {
                    batches.add(new Batch(index, new ArrayList<>()));
                }
                Lists.last(batches)
                        .asked()
                        .add(new Load.Step(Window.of(Instants.later(from, opens), each), job.gpus()));
                onTime = !opens.isBefore(from);
            }
        }
        return batches;
    }

    /**
     * The occurrences that fit. Each keeps the local time of the one before it if it can, and else starts when it first
     * can. None is put off past the end of {@code dates}, where GPUs may be free only because the plan stops there.
     */
    public List<Batch> batchesIn(FreeGpus free, Window dates, Duration each) {
        List<Batch> batches = new ArrayList<>();
        Instant from = dates.start();
        for (int index = wanted.nextSetBit(0); index >= 0; index = wanted.nextSetBit(index + 1)) {
            if (!all.get(index).window().overlaps(free.span())) {
                continue;
            }
            Window open = all.get(index).window().from(from);
            boolean follows = !batches.isEmpty() && Lists.last(batches).end() == index;
            Window usual = follows ? Window.of(usualStart(Lists.last(batches), index), each) : null;
            Window running = usual != null && fits(usual, index, open) && free.leastIn(usual) >= job.gpus()
                    ? usual
                    : firstFit(free, index, open, each);
            if (running != null && (running.equals(usual) || running.start().isBefore(dates.end()))) {
                if (!running.equals(usual)) {
                    batches.add(new Batch(index, new ArrayList<>()));
                }
                Lists.last(batches).asked().add(new Load.Step(running, job.gpus()));
                from = running.end();
            }
        }
        return batches;
    }

    private Instant usualStart(Batch batch, int index) {
        Occurrence first = all.get(batch.first());
        Instant start = batch.asked().get(0).window().start();
        return start.equals(first.window().start())
                ? all.get(index).window().start()
                : job.repeats()
                        .startsOf(List.of(first, all.get(index)), start, zone)
                        .get(1);
    }

    /** Whether a run lies within {@code open}, and starts before the next occurrence opens. */
    public boolean fits(Window running, int index, Window open) {
        return open.intersect(running).equals(running)
                && (index == all.size() - 1
                        || running.start().isBefore(all.get(index + 1).window().start()));
    }

    private @Nullable Window firstFit(FreeGpus free, int index, Window open, Duration each) {
        for (Window stretch : free.stretchesWith(job.gpus(), open)) {
            Window running = Window.of(Instants.roundUp(stretch.start(), ChronoUnit.MINUTES), each);
            if (fits(running, index, stretch)) {
                return running;
            }
        }
        return null;
    }

    /** What some batches leave, each given by the GPUs that it takes. They are in order of time. */
    public OpenOccurrences without(List<List<Load.Step>> batches) {
        BitSet left = (BitSet) wanted.clone();
        int first = 0;
        for (List<Load.Step> batch : batches) {
            Instant start = batch.get(0).window().start();
            while (first + 1 < all.size() && !windowAt(first + 1).start().isAfter(start)) {
                first++;
            }
            left.clear(first, first + batch.size());
        }
        return new OpenOccurrences(job, zone, all, left, 0);
    }
}
