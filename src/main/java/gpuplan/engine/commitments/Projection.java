package gpuplan.engine.commitments;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.CommitmentAllocation;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.billing.Usage;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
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
    private final List<ResolvedCommitment> commitments;
    private final Prices prices;
    private final CommitmentAllocation asPlanned;
    private final LastingDemand lasting;
    private final OwnRates ownRates;
    private final List<Usage> repeating;
    private final List<Usage> oneOff;
    private final Map<List<Window>, List<CommitmentInterval>> intervalsBySampleAndHorizon = new HashMap<>();

    /** Use that repeats at one rate, and the time in which it does. */
    private record Repeated(Usage usage, Window window) {}

    Projection(Schedule schedule, Prices prices, List<Usage> usages, Repetition repetition) {
        this.repetition = repetition;
        this.prices = prices;
        this.commitments = ResolvedCommitment.allOf(schedule.inputs(), prices);
        this.asPlanned = CommitmentAllocation.of(commitments, usages, prices);
        this.lasting = new LastingDemand(schedule);
        this.ownRates = new OwnRates(schedule, prices);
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

    /**
     * Cuts the horizon into intervals. The first is the sample, as planned. In the later ones, the use that repeats
     * meets whichever commitments are then in force.
     */
    List<CommitmentInterval> intervals(Window sample, Window horizon) {
        return intervalsBySampleAndHorizon.computeIfAbsent(List.of(sample, horizon), any -> cut(sample, horizon));
    }

    private List<CommitmentInterval> cut(Window sample, Window horizon) {
        List<CommitmentInterval> intervals = new ArrayList<>();
        Instant from = horizon.start();
        if (sample.start().equals(from)) {
            intervals.add(new CommitmentInterval(sample, sample, asPlanned));
            from = sample.end();
        }
        List<Usage> goingOnAs = lasting.asTheyGoOn(repeating, sample);
        List<Repeated> repeated = IntStream.range(0, repeating.size())
                .boxed()
                .flatMap(index -> repeatsOf(repeating.get(index), goingOnAs.get(index), horizon))
                .toList();
        Window mixed = horizon.intersect(
                Window.between(from, Instants.roundUp(lastUse(oneOff.stream(), from), ChronoUnit.HOURS)));
        if (!mixed.isEmpty()) {
            // One-off hours cannot be scaled from a sample, so until the last of them the repeats are written out
            // beside them.
            List<Usage> usages = Stream.concat(
                            oneOff.stream(), repeated.stream().map(each -> writtenOut(each, sample, mixed)))
                    .toList();
            intervals.add(new CommitmentInterval(mixed, mixed, CommitmentAllocation.of(commitments, usages, prices)));
            from = mixed.end();
        }
        NavigableSet<Instant> ends = new TreeSet<>(Set.of(horizon.end()));
        repeated.stream()
                .map(each -> each.window().end())
                .filter(horizon::contains)
                .forEach(ends::add);
        for (Instant end : ends) {
            if (end.isAfter(from)) {
                Window stretch = new Window(from, end);
                List<Usage> goingOn = repeated.stream()
                        .filter(each -> each.window().overlaps(stretch))
                        .map(Repeated::usage)
                        .toList();
                intervals.addAll(CommitmentInterval.over(stretch, sample, commitments, goingOn, prices));
                from = end;
            }
        }
        return intervals;
    }

    /** How some planned use repeats, as {@code usage}: at its own rate while its reservation or run lasts, and at today's rate after that. */
    private Stream<Repeated> repeatsOf(Usage planned, Usage usage, Window horizon) {
        Window life = Window.between(horizon.start(), endOf(planned, horizon));
        Instant ownRateEnds = Instants.later(life.start(), Instants.earlier(life.end(), ownRates.endOf(planned)));
        return ownRates.atTodaysRate(usage)
                .map(later -> Stream.of(
                        new Repeated(usage, new Window(life.start(), ownRateEnds)),
                        new Repeated(later, new Window(ownRateEnds, life.end()))))
                .orElseGet(() -> Stream.of(new Repeated(usage, life)))
                .filter(each -> !each.window().isEmpty());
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
        Window wanted = stretch.intersect(repeated.window());
        List<Flow.Step> pattern = usage.units().stepsIn(sample);
        Flow.Builder units = new Flow.Builder();
        for (Duration shift = Duration.ZERO;
                sample.start().plus(shift).isBefore(wanted.end());
                shift = shift.plus(sample.length())) {
            for (Flow.Step step : pattern) {
                units.add(step.window().shiftedBy(shift).intersect(wanted), step.level());
            }
        }
        return new Usage(usage.key(), usage.meter(), units.build(), usage.gpusPerUnit());
    }

    /** What is assumed about some of the plan's use, and what is left out, in a few sentences. */
    String assumption(List<Usage> usages, Window sample, ZoneId zone) {
        return String.join(
                " ",
                Lists.without(List.of(counted(usages, sample, zone), lastSizes(usages), leftOut()), String::isEmpty));
    }

    /** Says at which size each ramp behind some use goes on; "" if there is none. */
    private String lastSizes(List<Usage> usages) {
        SettledUse settled = new SettledUse(lasting);
        List<String> sizes = usages.stream()
                .flatMap(usage -> lasting.workloadsBehind(usage).stream())
                .filter(workload -> !workload.ramp().isEmpty())
                .distinct()
                .map(workload -> workload.title() + " at " + Words.count(settled.lastGpus(workload), "GPU"))
                .toList();
        return sizes.isEmpty() ? "" : "A ramp goes on at its last size: " + Words.someOf(sizes, MOST_NAMED) + ".";
    }

    private String counted(List<Usage> usages, Window sample, ZoneId zone) {
        String dates = "from " + Dates.day(sample.start(), zone) + " to " + Dates.lastDay(sample.end(), zone);
        List<Usage> repeated = usages.stream()
                .filter(usage -> repeats(usage) && usage.units().over(sample).signum() > 0)
                .toList();
        boolean ownRateLasts = repeated.stream()
                .anyMatch(usage -> ownRates.atTodaysRate(usage).isPresent()
                        && ownRates.endOf(usage).isAfter(sample.start()));
        String rates = "at today's rates"
                + (ownRateLasts ? " once the reservations and runs with rates of their own have ended." : ".");
        if (repetition.allDemand()) {
            return "Assumes that all the use " + dates + ", one-off jobs too, repeats for "
                    + Words.count(repetition.months(), "month") + " " + rates;
        }
        List<String> goingOn =
                repeated.stream().flatMap(this::namesOf).distinct().toList();
        if (goingOn.isEmpty()) {
            return lasting.stillToPlace().isEmpty()
                    ? "None of this work is said to go on, so it counts only for its own hours."
                    : "The work that is placed counts only for its own hours.";
        }
        return "Assumes that " + Words.someOf(goingOn, MOST_NAMED) + (goingOn.size() == 1 ? " goes" : " go") + " on as "
                + dates + ", " + rates
                + (usages.stream().allMatch(this::repeats) ? "" : " Other work counts only for its own hours.");
    }

    /** Names the lasting work that no commitment can be sized for yet; "" if there is none. */
    String leftOut() {
        List<String> partly =
                lasting.partlyPlaced().stream().map(Workload::title).toList();
        String part = partly.isEmpty()
                ? ""
                : "The part of " + Words.someOf(partly, MOST_NAMED) + " that has no GPUs yet is left out.";
        return (unplaced() + " " + part).strip();
    }

    private String unplaced() {
        List<String> titles =
                lasting.stillToPlace().stream().map(Workload::title).toList();
        return titles.isEmpty()
                ? ""
                : Words.someOf(titles, MOST_NAMED)
                        + (titles.size() == 1
                                ? " is said to go on, but is left out until it is placed."
                                : " are said to go on, but are left out until they are placed.");
    }

    private Stream<String> namesOf(Usage usage) {
        return usage.meter().usage() != null
                ? Stream.of(usage.meter().title() + " (" + Words.count(repetition.months(), "month") + ")")
                : lasting.workloadsBehind(usage).stream()
                        .map(workload -> workload.title() + " (" + Words.count(monthsOf(workload), "month") + ")");
    }
}
