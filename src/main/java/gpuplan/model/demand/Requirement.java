package gpuplan.model.demand;

import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a workload needs of GPUs: which widths it takes, and for how long. {@link Workload#requirement} picks the variant. The
 * defaults are those of demand that is the same at every moment.
 */
public sealed interface Requirement {
    /** The GPUs that it needs, or can use, at its widest. */
    int gpus();

    /** The GPUs that it never goes below while it runs. */
    default int floorGpus() {
        return gpus();
    }

    /**
     * Its hours on all of its GPUs; for a recurring job, those of each occurrence. Empty if it lasts from its earliest start to
     * its deadline.
     */
    Optional<WorkHours> hours();

    /** Whether it is so many GPU-hours, which more or faster GPUs finish sooner, and not a stretch of time. */
    boolean isAmountOfWork();

    /** Such as "64 × H100 for 240 h" or "40,000 GPU-hours on 16 to 128 × H100". */
    String text(String accelerator);

    /** Whether it needs the same GPUs at every moment of running. */
    default boolean isFlat() {
        return true;
    }

    /** The GPUs that it uses at its full size while it runs through a window, in order and without gaps. */
    default List<Load.Step> demandIn(Window window, ZoneId zone) {
        return List.of(new Load.Step(window, gpus()));
    }

    /** The GPUs in use while it runs, averaged over a week. A ramp is taken at its last step. */
    default BigDecimal averageGpus() {
        return BigDecimal.valueOf(gpus());
    }

    default boolean spansItsDates() {
        return hours().isEmpty();
    }

    /**
     * All of its work, as time on all of its GPUs of its own accelerator. Work that is tied to the calendar has none
     * before {@code from}.
     *
     * @param dates from its earliest start to its deadline
     */
    default Duration workIn(Window dates, Instant from, ZoneId zone) {
        return hours().map(WorkHours::length).orElseGet(() -> dates.from(from).length());
    }

    /** The same work, in GPU-hours. */
    default BigDecimal gpuHoursIn(Window dates, Instant from, ZoneId zone) {
        return Hours.of(workIn(dates, from, zone)).multiply(averageGpus());
    }

    /** The time that its worst case adds, on its own accelerator. */
    default Duration overrun() {
        return hours().map(WorkHours::overrun).orElse(Duration.ZERO);
    }

    /** See {@link WorkHours#overrunShare}. */
    default double overrunShare() {
        return hours().map(WorkHours::overrunShare).orElse(0.0);
    }

    private static String widths(int first, int last, String accelerator) {
        return Words.number(first) + (first == last ? "" : " to " + Words.number(last)) + " × " + accelerator;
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

        @Override
        public String text(String accelerator) {
            return widths(gpus, gpus, accelerator) + " for " + Hours.text(length.length());
        }
    }

    /**
     * Many small jobs: so many GPU-hours, which may pause, change width and run in several places at once.
     *
     * @param minGpus the fewest GPUs of any one run
     * @param gpus the most GPUs of all its runs together
     * @param standing whether it has at least {@code minGpus} at every moment between its dates
     */
    record Pool(BigDecimal gpuHours, int minGpus, int gpus, boolean standing) implements Requirement {
        @Override
        public int floorGpus() {
            return minGpus;
        }

        @Override
        public Optional<WorkHours> hours() {
            BigDecimal atItsWidest = gpuHours.divide(BigDecimal.valueOf(gpus), MathContext.DECIMAL128);
            return Optional.of(new WorkHours(atItsWidest, atItsWidest));
        }

        @Override
        public boolean isAmountOfWork() {
            return true;
        }

        @Override
        public BigDecimal gpuHoursIn(Window dates, Instant from, ZoneId zone) {
            return gpuHours;
        }

        @Override
        public String text(String accelerator) {
            return Words.number(gpuHours, 1) + " GPU-hours on " + widths(minGpus, gpus, accelerator)
                    + (standing ? ", never below " + Words.number(minGpus) : "");
        }
    }

    /**
     * A job that is done again and again, each time within a window of its own.
     *
     * @param length of each occurrence
     */
    record Recurring(int gpus, WorkHours length, Recurrence repeats, boolean isAmountOfWork) implements Requirement {
        @Override
        public Optional<WorkHours> hours() {
            return Optional.of(length);
        }

        /** The occurrences between its dates that can still start at {@code from}, or later. */
        public List<Occurrence> occurrencesFrom(Window dates, Instant from, ZoneId zone) {
            Duration each = length.length();
            return repeats.occurrencesIn(dates, zone).stream()
                    .filter(occurrence -> occurrence.isStillOpen(from, each))
                    .toList();
        }

        @Override
        public Duration workIn(Window dates, Instant from, ZoneId zone) {
            return length.length()
                    .multipliedBy(occurrencesFrom(dates, from, zone).size());
        }

        @Override
        public String text(String accelerator) {
            return widths(gpus, gpus, accelerator) + " for " + Hours.text(length.length()) + " "
                    + repeats.frequencyText();
        }
    }

    /**
     * Serving or development: GPUs that must be there for a stretch of time, however fast they are.
     *
     * @param firstGpus its size until the ramp's first step
     * @param shape null where it needs all of its GPUs all the time; its floor is that of {@code firstGpus}
     * @param ramp in order of time
     */
    record Service(
            int firstGpus,
            Optional<WorkHours> hours,
            @Nullable DailyShape shape,
            List<RampStep> ramp) implements Requirement {
        private IntStream sizes() {
            return IntStream.concat(IntStream.of(firstGpus), ramp.stream().mapToInt(RampStep::gpus));
        }

        @Override
        public int gpus() {
            return ramp.isEmpty() ? firstGpus : sizes().max().orElseThrow();
        }

        /** Its size after the ramp's last step. */
        public int lastGpus() {
            return ramp.isEmpty() ? firstGpus : ramp.get(ramp.size() - 1).gpus();
        }

        @Override
        public int floorGpus() {
            return floorAt(sizes().min().orElseThrow());
        }

        /** The floor grows with the size, rounded up: a floor of 10 under a peak of 16 is 13 under one of 20. */
        public int floorAt(long size) {
            return (int) (shape == null ? size : (shape.floorGpus() * size + firstGpus - 1) / firstGpus);
        }

        /** The service at one size throughout. */
        public Service sized(int size) {
            return new Service(size, hours, shape == null ? null : shape.withFloor(floorAt(size)), List.of());
        }

        @Override
        public boolean isAmountOfWork() {
            return false;
        }

        @Override
        public boolean isFlat() {
            return shape == null && ramp.isEmpty();
        }

        /** Its size through a window, which with a daily shape is its peak, in order and without gaps. */
        public List<Load.Step> sizesIn(Window window, ZoneId zone) {
            List<Load.Step> sizes = new ArrayList<>();
            Instant from = window.start();
            int size = firstGpus;
            for (RampStep step : ramp) {
                Instant at = Instants.earlier(step.from().start(zone), window.end());
                if (at.isAfter(from)) {
                    sizes.add(new Load.Step(new Window(from, at), size));
                    from = at;
                }
                size = step.gpus();
            }
            if (from.isBefore(window.end())) {
                sizes.add(new Load.Step(new Window(from, window.end()), size));
            }
            return sizes;
        }

        @Override
        public List<Load.Step> demandIn(Window window, ZoneId zone) {
            if (shape == null) {
                return sizesIn(window, zone);
            }
            Load load = new Load();
            for (Load.Step size : sizesIn(window, zone)) {
                int floor = floorAt(size.count());
                load.add(size.window(), floor);
                shape.peaksIn(size.window(), zone).forEach(peak -> load.add(peak, size.count() - floor));
            }
            return load.steps();
        }

        @Override
        public BigDecimal averageGpus() {
            int floor = floorAt(lastGpus());
            BigDecimal share = shape == null ? BigDecimal.ZERO : shape.peakShare();
            return BigDecimal.valueOf(floor).add(share.multiply(BigDecimal.valueOf((long) lastGpus() - floor)));
        }

        @Override
        public BigDecimal gpuHoursIn(Window dates, Instant from, ZoneId zone) {
            return spansItsDates()
                    ? Load.hoursOf(demandIn(dates.from(from), zone))
                    : Requirement.super.gpuHoursIn(dates, from, zone);
        }

        @Override
        public String text(String accelerator) {
            String steps = ramp.isEmpty()
                    ? ""
                    : ", then "
                            + Words.someOf(
                                    ramp.stream()
                                            .map(step -> Words.number(step.gpus()))
                                            .toList(),
                                    4);
            return widths(floorAt(firstGpus), firstGpus, accelerator)
                    + steps
                    + hours.map(stated -> " for " + Hours.text(stated.length())).orElse("");
        }
    }
}
