package gpuplan.engine.schedule;

import gpuplan.model.catalog.Location;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run laid out in time.
 *
 * @param index the run's position in its workload's list
 * @param reservation null for a pay-as-you-go run
 * @param gpus the most that it takes at once
 * @param speed null where it is unknown; the window is then only a stand-in, at the workload's own hours
 * @param window from its start until it would finish, which for a recurring job spans the whole series
 * @param stretches when it would run: its window, or one stretch for each occurrence
 * @param occurrences those that it takes, in the order of {@code stretches}; empty unless the job repeats
 * @param asked the GPUs that it takes in those stretches, in order. A service's run takes only what is needed of it.
 * @param counted the stretches in which it has GPUs
 * @param outside the running time that its reservation does not cover
 */
public record ResolvedRun(
        Workload workload,
        int index,
        Offering offering,
        BuyingOption option,
        @Nullable Machine machine,
        @Nullable ResolvedReservation reservation,
        int gpus,
        @Nullable Speed speed,
        Window window,
        List<Window> stretches,
        List<Occurrence> occurrences,
        List<Load.Step> asked,
        List<Window> counted,
        Duration outside) {

    /**
     * Work is often placed to start "now", and nobody has launched it while it is still being dragged about. A workload
     * counts as started only once its first run is this old.
     */
    private static final Duration TIME_TO_LAUNCH = Duration.ofMinutes(15);

    public Instant start() {
        return window.start();
    }

    public Instant end() {
        return window.end();
    }

    public PurchaseModel purchaseModel() {
        return option.purchaseModel();
    }

    public Run stated() {
        return workload.runs().get(index);
    }

    /** False for a run that goes on until the work is done, at an unknown speed. */
    public boolean hasKnownLength() {
        return speed != null || stated().hours() != null;
    }

    public Location location() {
        return new Location(option.provider(), offering.region());
    }

    /** The time it runs for, covered or not, without pauses between segments. */
    public Duration runningTime() {
        return Window.totalLength(counted).plus(outside);
    }

    /** The GPUs that it uses while it has them: the part of {@link #asked} that lies inside its reservation. */
    public List<Load.Step> demand() {
        if (counted.equals(stretches)) {
            return asked;
        }
        List<Window> held = Window.joined(counted);
        List<Load.Step> inside = new ArrayList<>();
        int first = 0;
        for (Load.Step step : asked) {
            while (first < held.size()
                    && !held.get(first).end().isAfter(step.window().start())) {
                first++;
            }
            for (int next = first;
                    next < held.size()
                            && held.get(next).start().isBefore(step.window().end());
                    next++) {
                inside.add(new Load.Step(step.window().intersect(held.get(next)), step.count()));
            }
        }
        return inside;
    }

    /** The time that it is meant to have GPUs. Time outside its reservation is an error of its own, and not a gap too. */
    List<Window> attempted() {
        return outside.isZero() ? counted : stretches;
    }

    /** The same run, taking other GPUs within its stretches. */
    ResolvedRun asking(List<Load.Step> steps, int peak) {
        return new ResolvedRun(
                workload,
                index,
                offering,
                option,
                machine,
                reservation,
                peak,
                speed,
                window,
                stretches,
                occurrences,
                steps,
                counted,
                outside);
    }

    /** Whether it takes the same GPUs from its start to its end, without a break. */
    public boolean isSteady() {
        return window.isEmpty() || (asked.size() == 1 && asked.get(0).equals(new Load.Step(window, gpus)));
    }

    /** Whether it is a series of occurrences. */
    public boolean repeats() {
        return workload.repeats() != null;
    }

    /** Its speed, or 1 where that is unknown. */
    public Speed speedOrSame() {
        return speed == null ? Speed.SAME : speed;
    }

    /** The longest that it runs without stopping: one occurrence of a series, and otherwise all of it. */
    public Duration longestStretch() {
        return repeats() && !stretches.isEmpty() ? stretches.get(0).length() : runningTime();
    }

    /** The whole nodes it occupies at its peak; 0 where the machine is unknown. */
    public int nodes() {
        return machine == null ? 0 : machine.nodesFor(gpus);
    }

    /** Such as "16 GPUs", or "8 to 32 GPUs" for a service's run that takes more at some times than at others. */
    public String gpusText() {
        boolean pauses = !repeats()
                && Window.totalLength(asked.stream().map(Load.Step::window).toList())
                                .compareTo(window.length())
                        < 0;
        long least =
                pauses ? 0 : asked.stream().mapToLong(Load.Step::count).min().orElse(gpus);
        return asked.isEmpty() && pauses
                ? "no GPUs"
                : (least == gpus ? "" : Words.number(least) + " to ") + Words.count(gpus, "GPU");
    }

    /** How long the run has had its GPUs by now. Nothing has run on a reservation that is still to be bought. */
    public Duration ranBy(Instant now) {
        return (reservation != null && reservation.isStillToBeBought(now)) || isAboutToLaunch(now)
                ? Duration.ZERO
                : Window.totalLength(Window.between(window.start(), now).intersect(counted));
    }

    private boolean isAboutToLaunch(Instant now) {
        return now.isBefore(window.start().plus(TIME_TO_LAUNCH))
                && !endsBy(now)
                && stated().actual() == null
                && workload.runs().stream().noneMatch(other -> other.start().isBefore(window.start()));
    }

    public boolean hasStarted(Instant now) {
        return stated().actual() != null || stated().finished() || ranBy(now).toMinutes() > 0;
    }

    /** The run cut off at now, which is the part that planning must keep; empty if none of it has run. A series keeps
     * each occurrence that has begun, whole.
     */
    public Optional<Run> elapsed(Instant now) {
        if (stated().finished()) {
            return Optional.of(stated());
        }
        Duration ran = ranBy(now);
        if (ran.toMinutes() == 0) {
            return Optional.empty();
        }
        if (repeats()) {
            return Optional.of(stated().taking(begunBy(now)));
        }
        // A run's hours count from its own start, which may lie before its reservation's.
        Duration waited = Duration.between(window.start(), counted.get(0).start());
        return Optional.of(atItsPeak().lasting(Hours.of(waited.plus(ran))));
    }

    private int begunBy(Instant moment) {
        return (int) stretches.stream()
                .filter(stretch -> stretch.start().isBefore(moment))
                .count();
    }

    /** A run with hours keeps the GPUs that it states, so one that is cut must state no more than it took. Overflow that
     * took nothing states none. */
    private Run atItsPeak() {
        Integer most = stated().gpus();
        if (asked.isEmpty() && workload.requirement().spansItsDates()) {
            return stated().using(null);
        }
        return most != null && most > gpus ? stated().using(gpus) : stated();
    }

    /** The edit that takes out what is still to run of it, and leaves what has run. */
    public Edit stoppedAt(Instant now) {
        return replacedBy(elapsed(now).stream().toList());
    }

    /**
     * The run in two parts that meet at a moment within it. The second ends when the whole did. A series is cut before its
     * first occurrence from that moment on, and stays in one part if it has none on either side.
     */
    public List<Run> splitAt(Instant moment) {
        if (repeats()) {
            int begun = begunBy(moment);
            Integer most = stated().occurrences();
            return begun == 0 || begun == stretches.size()
                    ? List.of(stated())
                    : List.of(
                            stated().unfinished().taking(begun),
                            stated().recording(null)
                                    .startingAt(stretches.get(begun).start())
                                    .taking(most == null ? null : stretches.size() - begun));
        }
        Duration first = timeUntil(moment);
        BigDecimal rest =
                stated().hours() == null ? null : Hours.of(runningTime().minus(first));
        return List.of(
                atItsPeak().unfinished().lasting(Hours.of(first)),
                stated().recording(null).startingAt(moment).lasting(rest));
    }

    /** The running time from the start to a moment, even one after the planned end, without pauses between segments. */
    public Duration timeUntil(Instant moment) {
        Window span = Window.between(window.start(), moment);
        List<Window> usable = reservation == null ? List.of() : reservation.usable();
        Duration time = span.length();
        for (int next = 1; next < usable.size(); next++) {
            Instant paused = usable.get(next - 1).end();
            Window pause = Window.between(paused, usable.get(next).start());
            time = time.minus(span.intersect(pause).length());
        }
        return time;
    }

    public boolean endsBy(Instant moment) {
        return !window.isEmpty() && !window.end().isAfter(moment);
    }

    /**
     * Whether this run carries on from another without a break, on the same machines. Only the rate differs, or the
     * size of a service, or the part of one resized reservation that the run is on.
     */
    public boolean onlyReprices(ResolvedRun before) {
        String providerId = reservation == null ? "" : reservation.stated().providerId();
        boolean sameReservation = !providerId.isEmpty()
                && before.reservation != null
                && providerId.equals(before.reservation.stated().providerId())
                && !before.reservation.equals(reservation);
        boolean scaled = !workload.requirement().isAmountOfWork() && gpus != before.gpus;
        return (before.stated().rate() != null || sameReservation || scaled)
                && offering.equals(before.offering)
                && Duration.between(before.window.end(), window.start()).abs().toMinutes() == 0;
    }

    /** Whether it stops between the segments of its reservation. */
    public boolean pauses() {
        return !repeats() && runningTime().compareTo(window.length()) < 0;
    }

    /** The edit that puts other runs, or none, in this one's place. */
    public Edit replacedBy(List<Run> runs) {
        return new PutItem(workload.withRuns(Lists.splice(workload.runs(), index, runs)));
    }

    /** Whether the run goes on in an open-ended reservation after the period's end, where costing stops. */
    public boolean outlastsCosting() {
        return reservation != null
                && reservation.stated().end() == null
                && counted.stream().anyMatch(stretch -> stretch.end().isAfter(reservation.end()));
    }
}
