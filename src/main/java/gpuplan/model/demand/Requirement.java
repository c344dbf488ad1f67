package gpuplan.model.demand;

import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a workload needs of GPUs: which widths it takes, and for how long. {@link Workload#requirement} picks the
 * variant. The defaults are those of demand that is the same at every moment.
 */
public sealed interface Requirement {
    /** The GPUs that it needs at its widest. */
    int gpus();

    /** The GPUs that it never goes below while it runs. */
    default int floorGpus() {
        return gpus();
    }

    /** Its hours; empty if it lasts from its earliest start to its deadline. */
    Optional<WorkHours> hours();

    /** Whether it is so many GPU-hours, which more or faster GPUs finish sooner, and not a stretch of time. */
    boolean isAmountOfWork();

    /** Whether it needs the same GPUs at every moment. */
    default boolean isFlat() {
        return true;
    }

    /** The GPUs in use over a window by a run that has {@code runGpus} of them at the peak, in order and without gaps. */
    default List<Load.Step> demandIn(Window window, int runGpus, ZoneId zone) {
        return List.of(new Load.Step(window, runGpus));
    }

    /** The GPUs in use, averaged over a week. */
    default BigDecimal averageGpus() {
        return BigDecimal.valueOf(gpus());
    }

    default boolean spansItsDates() {
        return hours().isEmpty();
    }

    /** All of its work, as time on its own accelerator, given the dates in which it can still run. */
    default Duration workIn(Window dates) {
        return hours().map(stated -> Hours.toDuration(stated.expected())).orElseGet(dates::length);
    }

    /** The time that its worst case adds, on its own accelerator. */
    default Duration overrun() {
        return hours().map(WorkHours::overrun).orElse(Duration.ZERO);
    }

    /** See {@link WorkHours#overrunShare}. */
    default double overrunShare() {
        return hours().map(WorkHours::overrunShare).orElse(0.0);
    }

    /** Training, fine-tuning or batch work: so many GPUs for so many hours. */
    record Job(int gpus, WorkHours length) implements Requirement {

        @Override
        public Optional<WorkHours> hours() {
            return Optional.of(length);
        }

        @Override
        public boolean isAmountOfWork() {
            return true;
        }
    }

    /**
     * Serving or development: GPUs that must be there for a stretch of time, however fast they are.
     *
     * @param shape null where it needs all of its GPUs all the time
     */
    record Service(
            int gpus, Optional<WorkHours> hours, @Nullable DailyShape shape) implements Requirement {
        @Override
        public int floorGpus() {
            return shape == null ? gpus : shape.floorGpus();
        }

        @Override
        public boolean isAmountOfWork() {
            return false;
        }

        @Override
        public boolean isFlat() {
            return shape == null;
        }

        /** A run on half of the GPUs has half of the floor, rounded up. */
        @Override
        public List<Load.Step> demandIn(Window window, int runGpus, ZoneId zone) {
            if (shape == null) {
                return Requirement.super.demandIn(window, runGpus, zone);
            }
            long floor = ((long) shape.floorGpus() * runGpus + gpus - 1) / gpus;
            Load load = new Load();
            load.add(window, floor);
            shape.peaksIn(window, zone).forEach(peak -> load.add(peak, runGpus - floor));
            return load.steps();
        }

        @Override
        public BigDecimal averageGpus() {
            BigDecimal floor = BigDecimal.valueOf(floorGpus());
            return shape == null
                    ? floor
                    : floor.add(shape.peakShare().multiply(BigDecimal.valueOf((long) gpus - floorGpus())));
        }
    }
}
