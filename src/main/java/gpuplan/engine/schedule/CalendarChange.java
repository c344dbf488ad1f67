package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Fits a plan's workloads to another period or time zone. Series and services follow the calendar, so their elapsed
 * hours would otherwise move, appear or vanish.
 *
 * <p>Such a workload takes the old dates as its own. Where that is not enough, as for a nightly job in another zone, the
 * hours that have run become a workload of their own.
 *
 * @param after the plan with its new period or zone, and its workloads as they were
 */
public record CalendarChange(Schedule before, Schedule after) {

    public static CalendarChange to(Plan changed, Schedule before) {
        return new CalendarChange(before, new Schedule(before.inputs().with(changed)));
    }

    /** The workloads as if the plan had always had the new period and zone. */
    public List<Workload> corrected() {
        return before.plan().workloads().stream().map(this::onItsDays).toList();
    }

    /** The workloads with their elapsed hours as they were. */
    public List<Workload> keepingThePast() {
        return before.workloads().stream()
                .flatMap(workload -> keepingThePast(workload).stream())
                .toList();
    }

    private List<Workload> keepingThePast(ResolvedWorkload was) {
        Workload plain = onItsDays(was.stated());
        if (hasThePastOf(was, plain)) {
            return List.of(plain);
        }
        return withOldDates(plain)
                .filter(dated -> hasThePastOf(was, dated))
                .map(List::of)
                .orElseGet(() -> split(was));
    }

    private boolean hasThePastOf(ResolvedWorkload was, Workload form) {
        return ElapsedUse.of(after.layOut(form), before.now()).equals(ElapsedUse.of(was, before.now()));
    }

    /**
     * A series keeps its days, and its time of day by the new zone's clocks. One with no earliest start is counted from
     * the period's first day, and keeps the old one if its runs would take other days, as those of "every 3 days" would.
     */
    private Workload onItsDays(Workload workload) {
        if (workload.repeats() == null) {
            return workload;
        }
        Workload local = workload.withEachRun(run -> run.startingAt(
                run.start().atZone(oldZone()).withZoneSameLocal(newZone()).toInstant()));
        if (local.earliestStart() != null || before.plan().datesOf(workload).isEmpty()) {
            return local;
        }
        Workload counted = local.withEarliestStart(before.plan().period().from());
        Function<Workload, List<?>> taken = form ->
                after.layOut(form).runs().stream().map(ResolvedRun::occurrences).toList();
        return taken.apply(local).equals(taken.apply(counted)) ? local : counted;
    }

    /** With the deadline and the steps that have passed fixed where they were; empty if they would be out of order. */
    private Optional<Workload> withOldDates(Workload workload) {
        Plan plan = before.plan();
        if (plan.datesOf(workload).isEmpty()) {
            return Optional.empty();
        }
        Moment deadline = oldZone().equals(newZone())
                ? requireNonNullElse(workload.deadline(), plan.period().to())
                : Moment.of(plan.deadlineOf(workload));
        List<RampStep> steps = workload.ramp().stream()
                .map(step -> hasPassed(step.from().start(oldZone()), step.from().start(newZone()))
                        ? new RampStep(Moment.of(step.from().start(oldZone())), step.gpus())
                        : step)
                .toList();
        boolean hasEnded = hasPassed(plan.deadlineOf(workload), after.plan().deadlineOf(workload));
        try {
            return Optional.of(
                    workload.with(copy -> copy.ramp(steps).deadline(hasEnded ? deadline : workload.deadline())));
        } catch (InvalidValueException stepsOutOfOrder) {
            return Optional.empty();
        }
    }

    /** Whether a moment has moved from or into the past. */
    private boolean hasPassed(Instant was, Instant is) {
        return !was.equals(is) && Instants.earlier(was, is).isBefore(before.now());
    }

    /** What is still to run, and then what has run. A workload that is over is only the second. */
    private List<Workload> split(ResolvedWorkload was) {
        Workload stated = was.stated();
        if (!was.hasStarted(before.now())) {
            return List.of(fromNow(onItsDays(stated)));
        }
        if (was.isFinished()
                || (!was.hasWorkLeft()
                        && was.runs().stream().noneMatch(run -> run.end().isAfter(before.now())))) {
            return List.of(FixedHours.of(was, after).orElseGet(() -> stated.withRuns(List.of())));
        }
        WorkloadSplit split = new WorkloadSplit(new RunRefit(before, was, stated));
        return Stream.concat(
                        Stream.of(fromNow(onItsDays(split.later()))),
                        FixedHours.of(before.layOut(split.earlier()), after).stream())
                .toList();
    }

    /** Without the parts of its runs that the new calendar puts before now. */
    private Workload fromNow(Workload workload) {
        Instant now = Instants.toTheSecond(before.now());
        return workload.withRuns(after.layOut(workload).runsAsListed().stream()
                .filter(run -> run.end().isAfter(now))
                .map(run -> run.start().isBefore(now) ? Lists.last(run.splitAt(now)) : run.stated())
                .filter(run -> !run.start().isBefore(now))
                .toList());
    }

    private ZoneId oldZone() {
        return before.inputs().zone();
    }

    private ZoneId newZone() {
        return after.inputs().zone();
    }
}
