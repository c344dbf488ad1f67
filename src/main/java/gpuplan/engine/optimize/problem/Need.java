package gpuplan.engine.optimize.problem;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** What is to be placed of a workload: all of it, or what its started part leaves. Times are epoch seconds. */
public sealed interface Need {
    /** Time on all of its GPUs of its own accelerator. For a recurring job, that of each occurrence. */
    Duration work();

    /** All of it, in GPU-seconds on its own accelerator. */
    double gpuSeconds();

    /** Whether it can be placed as a job is: all of its GPUs, for one length of time. */
    default boolean isOneStretch() {
        return false;
    }

    /** Whether it can be shared out among runs that each do a part, at the same time or at different times. */
    default boolean isDivisible() {
        return true;
    }

    /** When it must begin whatever its place; empty if it may begin whenever that leaves enough time. */
    default OptionalLong fixedStart() {
        return OptionalLong.empty();
    }

    /** The share of its cost that each further run must save, so that a plan has few runs. A job pays only a restart. */
    default double worthARun() {
        return 0;
    }

    /** How many times {@link #work} is done. */
    default int occurrences() {
        return 1;
    }

    /** {@code kept} is the workload with only the runs that stay. */
    static Need leftBy(ResolvedWorkload kept, PlanningInputs inputs) {
        Requirement requirement = kept.stated().requirement();
        if (requirement instanceof Requirement.Pool pool) {
            return Pool.leftBy(kept, pool, inputs.now());
        }
        if (requirement instanceof Requirement.Recurring job) {
            return Series.leftBy(kept, job, inputs);
        }
        if (requirement.spansItsDates()) {
            List<Stretch> lacking = Stretch.from(EpochSpan.secondUp(inputs.now()), Stretch.of(kept.unmet()));
            boolean serving = kept.stated().kind() == WorkKind.SERVING;
            return new Service(kept.workLeft(), lacking, requirement.isFlat() && !kept.isPlaced(), serving);
        }
        return new Job(kept.workLeft(), requirement.gpus());
    }

    /** A job, or a service that has hours of its own. */
    record Job(Duration work, int gpus) implements Need {
        @Override
        public double gpuSeconds() {
            return Hours.seconds(work).doubleValue() * gpus;
        }

        @Override
        public boolean isOneStretch() {
            return true;
        }

        @Override
        public boolean isDivisible() {
            return false;
        }
    }

    /** A service that spans its dates, with the GPUs that it lacks in order of time. */
    record Service(Duration work, List<Stretch> stretches, boolean isOneStretch, boolean servesTraffic)
            implements Need {
        @Override
        public double gpuSeconds() {
            return Stretch.gpuSeconds(stretches);
        }

        /** Live traffic is more trouble to move than development is. */
        @Override
        public double worthARun() {
            return servesTraffic ? 0.006 : 0.002;
        }

        @Override
        public OptionalLong fixedStart() {
            return stretches.stream().mapToLong(Stretch::start).findFirst();
        }
    }

    /**
     * A pool.
     *
     * @param least the fewest GPUs of one run
     * @param room the GPUs that further runs may have together
     * @param floor the times at which a standing pool lacks a run, each with {@code least} GPUs
     */
    record Pool(Duration work, double gpuSecondsLeft, int least, CapacityProfile room, List<Stretch> floor)
            implements Need {
        private static Pool leftBy(ResolvedWorkload kept, Requirement.Pool pool, Instant now) {
            CapacityProfile room = new CapacityProfile(pool.gpus());
            kept.runs().forEach(run -> room.subtract(run.asked()));
            List<Stretch> floor = Stretch.from(EpochSpan.secondUp(now), Stretch.of(kept.unmet())).stream()
                    .map(gap -> new Stretch(gap.start(), gap.end(), pool.minGpus()))
                    .toList();
            double left = kept.gpuHoursLeft().doubleValue() * EpochSpan.HOUR;
            long atItsWidest = (long) Math.ceil(Math.max(left, Stretch.gpuSeconds(floor)) / pool.gpus());
            return new Pool(Duration.ofSeconds(atItsWidest), left, pool.minGpus(), room, floor);
        }

        /** A floor may come to more than the pool's own GPU-hours. */
        @Override
        public double gpuSeconds() {
            return Math.max(gpuSecondsLeft, Stretch.gpuSeconds(floor));
        }

        @Override
        public double worthARun() {
            return 0.002;
        }

        @Override
        public OptionalLong fixedStart() {
            return floor.stream().mapToLong(Stretch::start).findFirst();
        }
    }

    /**
     * One occurrence that no run takes.
     *
     * @param starts the times at which it is tried, the opening of its window first. A run keeps to one position here.
     * @param followsLast whether it comes straight after the slot before it, so that one run can take both
     */
    record Slot(List<Long> starts, long due, boolean followsLast) {}

    /** A recurring job, with the occurrences that it lacks in order of time. */
    record Series(Duration work, int gpus, List<Slot> slots) implements Need {
        /** The most times of day at which a series is tried, spread over its window. */
        private static final int MOST_TIMES = 6;

        private static Series leftBy(ResolvedWorkload kept, Requirement.Recurring job, PlanningInputs inputs) {
            Set<Occurrence> taken = kept.runs().stream()
                    .flatMap(run -> run.occurrences().stream())
                    .collect(Collectors.toSet());
            Window dates = inputs.plan().datesOf(kept.stated());
            List<Occurrence> open = job.occurrencesFrom(dates, inputs.now(), inputs.zone());
            Duration each = job.length().length();
            List<List<Instant>> times = open.isEmpty()
                    ? List.of()
                    : firstStarts(open, each, inputs.now()).stream()
                            .map(first -> job.repeats().startsOf(open, first, inputs.zone()))
                            .toList();
            List<Slot> slots = new ArrayList<>();
            for (int index = 0; index < open.size(); index++) {
                int position = index;
                if (!taken.contains(open.get(index))) {
                    slots.add(new Slot(
                            times.stream()
                                    .map(starts -> starts.get(position).getEpochSecond())
                                    .toList(),
                            open.get(index).window().end().getEpochSecond(),
                            index > 0 && !taken.contains(open.get(index - 1))));
                }
            }
            return new Series(each, job.gpus(), slots);
        }

        /**
         * The starts to try for the first occurrence: its opening, later whole hours that leave it time, and now if its
         * window is open already. None reaches the next opening, where a run would take the next occurrence instead.
         */
        private static List<Instant> firstStarts(List<Occurrence> open, Duration each, Instant now) {
            long spare = Long.MAX_VALUE;
            for (int index = 0; index < open.size(); index++) {
                Window window = open.get(index).window();
                spare = Math.min(spare, window.length().minus(each).toHours());
                if (index > 0) {
                    Instant before = open.get(index - 1).window().start();
                    spare = Math.min(
                            spare, Duration.between(before, window.start()).toHours() - 1);
                }
            }
            long step = Math.max(each.minusNanos(1).toHours() + 1, (spare + MOST_TIMES - 2) / (MOST_TIMES - 1));
            Instant opens = open.get(0).window().start();
            Set<Instant> starts = new LinkedHashSet<>(List.of(opens));
            for (long hours = step; spare > 0 && hours < spare + step; hours += step) {
                starts.add(opens.plus(Duration.ofHours(Math.min(hours, spare))));
            }
            if (opens.isBefore(now)) {
                starts.add(Instants.roundUp(now, ChronoUnit.MINUTES));
            }
            return List.copyOf(starts);
        }

        @Override
        public double gpuSeconds() {
            return Hours.seconds(work).doubleValue() * gpus * slots.size();
        }

        @Override
        public OptionalLong fixedStart() {
            return slots.stream().mapToLong(slot -> slot.starts().get(0)).findFirst();
        }

        @Override
        public int occurrences() {
            return slots.size();
        }

        /** About one night of a quarter. */
        @Override
        public double worthARun() {
            return 0.01;
        }
    }
}
