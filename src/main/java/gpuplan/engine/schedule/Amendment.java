package gpuplan.engine.schedule;

import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A change to a workload's demand that applies from now on. The hours that have run keep their times and their GPUs.
 *
 * <p>For example, a service that has run on 16 GPUs since January and is changed to 32 on 15 March gets two runs: 16
 * GPUs until then, and 32 after. A service with a ramp gets a step at now. A job that ran for its 100 hours and is
 * changed to 150 keeps that run, and has 50 hours left to place. A nightly job that moves from 02:00 to 23:00 leaves
 * the nights that have run to an {@code earlier} workload.
 *
 * @param workload the changed workload, with its runs fitted to it
 * @param earlier a new workload with the hours that have run, where the changed one cannot hold them
 * @param keepsThePast whether it differs from the {@link #correction}, which would alter hours that have run
 */
public record Amendment(Workload workload, Optional<Workload> earlier, boolean keepsThePast) {
    /** If a change cut a run short and another restores the work within this time, the run never stopped. */
    private static final Duration TIME_TO_TAKE_BACK = Duration.ofMinutes(15);

    /**
     * For a caller that can put only one workload in the plan.
     *
     * @throws InvalidValueException if one workload cannot hold both the change and the past
     */
    public static Amendment of(Schedule schedule, Workload changed) {
        Amendment amendment = orSplit(schedule, changed);
        if (amendment.earlier.isPresent()) {
            throw new InvalidValueException(changed.title()
                    + " has started, and this would hold for the hours that have run too."
                    + " Make the change under Workloads, which keeps those hours apart.");
        }
        return amendment;
    }

    /**
     * Amends a workload. A new workload, or one whose runs were changed too, is returned as it is.
     *
     * @throws InvalidValueException if the workload is over, and the change could only alter its past
     */
    public static Amendment orSplit(Schedule schedule, Workload changed) {
        RunRefit refit = refitOf(schedule, changed).orElse(null);
        if (refit == null) {
            return new Amendment(changed, Optional.empty(), false);
        }
        Instant now = schedule.now();
        ResolvedWorkload before = refit.before();
        Workload whole = refit.withoutSurplus(refit.whole());
        ElapsedUse past = ElapsedUse.of(before, now);
        if (!before.hasStarted(now)
                && ElapsedUse.of(schedule.layOut(whole), now).equals(past)) {
            return new Amendment(whole, Optional.empty(), false);
        }
        // What a series or a varying service has run says nothing of how much another type of demand has left to do.
        Requirement was = before.stated().requirement();
        boolean mayStayOne = changed.requirement().getClass() == was.getClass()
                || (was.isFlat() && !(was instanceof Requirement.Recurring));
        Predicate<Workload> keepsIt =
                form -> mayStayOne && ElapsedUse.of(schedule.layOut(form), now).equals(past);
        if (changed.accelerator().equals(before.stated().accelerator()) && keepsIt.test(whole)) {
            boolean runsOn =
                    wasJustCutShort(before, now) && schedule.layOut(whole).hasWorkLeft() && refit.isTimed();
            return new Amendment(runsOn ? runningOn(before, whole) : whole, Optional.empty(), false);
        }
        return (mayStayOne ? inOneWorkload(refit).filter(keepsIt).findFirst() : Optional.<Workload>empty())
                .map(form -> new Amendment(form, Optional.empty(), true))
                .orElseGet(() -> split(refit));
    }

    /** The changed workload as if it had always been so, with its runs fitted to it. */
    public static Workload correction(Schedule schedule, Workload changed) {
        return refitOf(schedule, changed)
                .map(refit -> refit.withoutSurplus(refit.whole()))
                .orElse(changed);
    }

    public Edit edit() {
        return Edit.all(Stream.concat(Stream.of(workload), earlier.stream())
                .map(PutItem::new)
                .toList());
    }

    /** Runs must lose their count of occurrences when a workload stops repeating, which is no change to them. */
    private static Optional<RunRefit> refitOf(Schedule schedule, Workload changed) {
        return schedule.find(changed.id())
                .filter(before -> changed.adopted(before.stated().runs()).equals(changed.runs()))
                .map(before -> new RunRefit(schedule, before, changed));
    }

    /** The forms that might hold both the past and the change, the most natural first. */
    private static Stream<Workload> inOneWorkload(RunRefit refit) {
        Workload cut = refit.withoutSurplus(cutAtNow(refit));
        Stream<Workload> stepped = Stream.of(refit.changed(), cut).flatMap(form -> withStepAtNow(refit, form).stream());
        return refit.changed().ramp().isEmpty()
                        && refit.before().stated().ramp().isEmpty()
                ? Stream.concat(Stream.of(cut), stepped)
                : Stream.concat(stepped, Stream.of(cut));
    }

    private static Amendment split(RunRefit refit) {
        Schedule schedule = refit.schedule();
        WorkloadSplit split = new WorkloadSplit(refit);
        if (!refit.before().hasStarted(schedule.now())) {
            return new Amendment(split.later(), Optional.empty(), true);
        }
        if (refit.before().isFinished()
                || !schedule.plan().deadlineOf(refit.changed()).isAfter(schedule.now())) {
            throw new InvalidValueException(
                    refit.changed().title() + " is over, so this could only alter the hours that have run.");
        }
        return new Amendment(refit.withoutSurplus(split.later()), Optional.of(split.earlier()), true);
    }

    /** A cut leaves runs that do more than all of the work, and that end now or on a recent whole minute. */
    private static boolean wasJustCutShort(ResolvedWorkload workload, Instant now) {
        Instant end = workload.window().orElseThrow().end();
        boolean atAReading = end.equals(now) || end.equals(end.truncatedTo(ChronoUnit.MINUTES));
        return !workload.surplus().isZero()
                && atAReading
                && !end.isAfter(now)
                && end.plus(TIME_TO_TAKE_BACK).isAfter(now);
    }

    /** The changed workload, with its last runs going on until the work is done. */
    private static Workload runningOn(ResolvedWorkload before, Workload changed) {
        List<Run> runs = new ArrayList<>(changed.runs());
        Lists.last(before.stages()).stream()
                .filter(run -> run.gpus() <= changed.gpus())
                .forEach(run -> runs.set(run.index(), run.stated().lasting(null)));
        return changed.withRuns(runs);
    }

    /** Each run in two parts: what has run, fixed as it was, and the rest. A rest that has nothing to do is left out. */
    private static Workload cutAtNow(RunRefit refit) {
        Workload cut = refit.changed()
                .withRuns(refit.runs().stream()
                        .flatMap(run -> partsOf(refit, run).stream())
                        .toList());
        return cut.withRuns(refit.schedule().layOut(cut).runsAsListed().stream()
                .filter(run -> !run.window().isEmpty())
                .map(ResolvedRun::stated)
                .toList());
    }

    private static List<Run> partsOf(RunRefit refit, ResolvedRun run) {
        Instant now = refit.schedule().now();
        Workload was = refit.before().stated();
        Workload changed = refit.changed();
        boolean resized = changed.requirement().gpus() != was.requirement().gpus()
                || !changed.accelerator().equals(was.accelerator())
                || !refit.isSameType();
        Run past = run.elapsed(now).orElse(null);
        if (past == null && refit.isTimed() && run.start().isBefore(now)) {
            // It has had no GPUs so far, and more work must not stretch it into hours that have passed.
            return run.window().isEmpty() ? List.of() : List.of(run.stated().lasting(Hours.of(run.runningTime())));
        }
        if (past == null) {
            return refit.rest(run).stream().toList();
        }
        if (run.repeats() && past.hours() == null) {
            past = past.lasting(Hours.of(run.longestStretch()));
        }
        // A job of the same width has another past only if it now has fewer hours than have run, and so stops.
        Optional<Run> rest = refit.isTimed() && !resized ? Optional.empty() : refit.rest(run);
        return Stream.concat(Stream.of(resized ? past.using(run.gpus()) : past), rest.stream())
                .toList();
    }

    /** A service with its old sizes until now, and its new ones from now; empty if no ramp can say that. */
    private static Optional<Workload> withStepAtNow(RunRefit refit, Workload form) {
        Workload was = refit.before().stated();
        if (!was.requirement().spansItsDates() || !form.requirement().spansItsDates()) {
            return Optional.empty();
        }
        Instant now = Instants.toTheSecond(refit.schedule().now());
        ZoneId zone = refit.schedule().inputs().zone();
        List<RampStep> steps = new ArrayList<>(
                Lists.without(was.ramp(), step -> !step.from().start(zone).isBefore(now)));
        List<RampStep> due =
                Lists.without(form.ramp(), step -> step.from().start(zone).isAfter(now));
        int size = due.isEmpty() ? form.gpus() : Lists.last(due).gpus();
        if (size != (steps.isEmpty() ? was.gpus() : Lists.last(steps).gpus())) {
            steps.add(new RampStep(Moment.of(now), size));
        }
        steps.addAll(form.ramp().subList(due.size(), form.ramp().size()));
        Window ahead = refit.schedule().plan().datesOf(form).from(now);
        try {
            // A daily floor grows with each step, which may not be the floor that was asked for.
            return Optional.of(form.with(copy -> copy.gpus(was.gpus()).ramp(steps)))
                    .filter(stepped -> Load.positive(stepped.requirement().demandIn(ahead, zone))
                            .equals(Load.positive(form.requirement().demandIn(ahead, zone))));
        } catch (InvalidValueException noSuchRamp) {
            return Optional.empty();
        }
    }
}
