package gpuplan.engine.commit;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Cover;
import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.billing.Usage;
import gpuplan.engine.sizing.Schedule;
import gpuplan.model.edit.Lists;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Carries a plan's use forward over a commitment's life, as a {@link Repetition} allows. */
final class Projection {
    private static final int MOST_NAMED = 3;

    private final Repetition repetition;
    private final List<Discount> discounts;
    private final Prices prices;
    private final Cover asPlanned;
    private final LastingDemand lasting;
    private final List<Usage> repeating;
    private final List<Usage> oneOff;
    private final Map<List<Window>, List<Era>> erasBySampleAndHorizon = new HashMap<>();

    /** Use that repeats, and when it stops. */
    private record Repeated(Usage usage, Instant end) {}

    Projection(Schedule schedule, Prices prices, List<Usage> usages, Repetition repetition) {
        this.repetition = repetition;
        this.prices = prices;
        this.discounts = Discount.allOf(schedule.situation(), prices);
        this.asPlanned = Cover.of(discounts, usages, prices);
        this.lasting = new LastingDemand(schedule);
        this.repeating = Lists.without(usages, usage -> !repeats(usage));
        this.oneOff = Lists.without(usages, this::repeats);
    }

    boolean repeats(Usage usage) {
        return repetition.allDemand() || lasting.includes(usage);
    }

    boolean repeatsAllDemand() {
        return repetition.allDemand();
    }

    /** The months to weigh from a commitment's start: as long as any demand goes on, and no less than the planned hours. */
    int monthsFrom(Instant start) {
        if (repetition.allDemand()) {
            return repetition.months();
        }
        int goesOnFor = repeating.stream().flatMapToInt(this::monthsOf).max().orElse(repetition.months());
        Instant plannedEnd = lastUse(Stream.concat(repeating.stream(), oneOff.stream()), start);
        long planned = Duration.between(start, plannedEnd)
                .plus(Hours.ofMonths(1))
                .minusNanos(1)
                .dividedBy(Hours.ofMonths(1));
        return (int) Math.min(Limits.MONTHS, Math.max(goesOnFor, planned));
    }

    private IntStream monthsOf(Usage usage) {
        List<Workload> workloads = lasting.workloadsBehind(usage);
        return workloads.isEmpty()
                ? IntStream.of(repetition.months())
                : workloads.stream().mapToInt(this::monthsOf);
    }

    private int monthsOf(Workload workload) {
        return requireNonNullElse(workload.lastsMonths(), repetition.months());
    }

    private static Instant lastUse(Stream<Usage> usages, Instant notBefore) {
        return usages.flatMap(usage -> usage.units().span().stream())
                .map(Window::end)
                .reduce(notBefore, Instants::later);
    }

    /** The sample itself is as the plan has it. After it, what repeats does so under whichever commitments are then in force. */
    List<Era> eras(Window sample, Window horizon) {
        return erasBySampleAndHorizon.computeIfAbsent(List.of(sample, horizon), any -> cut(sample, horizon));
    }

    private List<Era> cut(Window sample, Window horizon) {
        List<Era> eras = new ArrayList<>();
        Instant from = horizon.start();
        if (sample.start().equals(from)) {
            eras.add(new Era(sample, sample, asPlanned));
            from = sample.end();
        }
        List<Repeated> repeated = repeating.stream()
                .map(usage -> new Repeated(usage, endOf(usage, horizon)))
                .toList();
        Window mixed = horizon.intersect(
                Window.between(from, Instants.roundUp(lastUse(oneOff.stream(), from), ChronoUnit.HOURS)));
        if (!mixed.isEmpty()) {
            // One-off hours cannot be scaled from a sample, so until the last of them the repeats are written out
            // beside them.
            List<Usage> usages = Stream.concat(
                            oneOff.stream(), repeated.stream().map(each -> writtenOut(each, sample, mixed)))
                    .toList();
            eras.add(new Era(mixed, mixed, Cover.of(discounts, usages, prices)));
            from = mixed.end();
        }
        NavigableSet<Instant> ends = new TreeSet<>(Set.of(horizon.end()));
        repeated.stream().map(Repeated::end).filter(horizon::contains).forEach(ends::add);
        for (Instant end : ends) {
            if (end.isAfter(from)) {
                List<Usage> goingOn = repeated.stream()
                        .filter(each -> !each.end().isBefore(end))
                        .map(Repeated::usage)
                        .toList();
                eras.addAll(Era.over(new Window(from, end), sample, discounts, goingOn, prices));
                from = end;
            }
        }
        return eras;
    }

    private Instant endOf(Usage usage, Window horizon) {
        return repetition.allDemand()
                ? horizon.end()
                : lastUse(
                        Stream.of(usage),
                        lasting.endOf(usage, horizon.start().plus(Hours.ofMonths(repetition.months()))));
    }

    private static Usage writtenOut(Repeated repeated, Window sample, Window stretch) {
        Usage usage = repeated.usage();
        Window wanted = stretch.intersect(Window.between(stretch.start(), repeated.end()));
        List<Flow.Step> pattern = usage.units().stepsIn(sample);
        Flow.Builder units = new Flow.Builder();
        for (Duration shift = Duration.ZERO;
                sample.start().plus(shift).isBefore(wanted.end());
                shift = shift.plus(sample.length())) {
            for (Flow.Step step : pattern) {
                units.add(step.window().shiftedBy(shift).intersect(wanted), step.level());
            }
        }
        return new Usage(usage.account(), usage.meter(), units.build(), usage.gpusPerUnit());
    }

    /** What is assumed about some of the plan's use, in a sentence or two. */
    String assumption(List<Usage> usages, Window sample, ZoneId zone) {
        String dates = "from " + Dates.day(sample.start(), zone) + " to " + Dates.lastDay(sample.end(), zone);
        if (repetition.allDemand()) {
            return "Assumes that all the use " + dates + ", one-off jobs too, repeats for "
                    + Words.count(repetition.months(), "month") + " at today's rates.";
        }
        List<String> goingOn = usages.stream()
                .filter(this::repeats)
                .flatMap(this::namesOf)
                .distinct()
                .toList();
        if (goingOn.isEmpty()) {
            return "None of this work is said to go on, so it counts only for its own hours.";
        }
        List<String> named = goingOn.size() <= MOST_NAMED
                ? goingOn
                : Lists.plus(goingOn.subList(0, MOST_NAMED), Words.count(goingOn.size() - MOST_NAMED, "other"));
        return "Assumes that " + Words.list(named, "and") + (goingOn.size() == 1 ? " goes" : " go") + " on as " + dates
                + ", at today's rates."
                + (usages.stream().allMatch(this::repeats) ? "" : " Other work counts only for its own hours.");
    }

    private Stream<String> namesOf(Usage usage) {
        return usage.meter().usage() != null
                ? Stream.of(usage.meter().title() + " (" + Words.count(repetition.months(), "month") + ")")
                : lasting.workloadsBehind(usage).stream()
                        .map(workload -> workload.title() + " (" + Words.count(monthsOf(workload), "month") + ")");
    }
}
