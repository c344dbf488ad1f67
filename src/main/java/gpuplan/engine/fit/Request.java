package gpuplan.engine.fit;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The work that is asked for, and what may move for it.
 *
 * @param before the plan with that work still left
 */
record Request(Evaluation before, Demand demand) {

    static Request of(Evaluation before, String id) {
        return new Request(
                before, Demand.leftBy(before.schedule(), before.schedule().workload(id)));
    }

    /** Whether it is an amount that could be done after its deadline, and not work at fixed times. */
    static boolean canFinishLate(Workload workload) {
        return Demand.isOneAfterAnother(workload.requirement())
                || (workload.gpuHours() != null && !workload.standing());
    }

    static boolean lacksGpus(ResolvedWorkload workload) {
        return workload.hasWorkLeft() || !workload.unmet().isEmpty();
    }

    Workload workload() {
        return demand.workload();
    }

    String id() {
        return workload().id();
    }

    Schedule schedule() {
        return before.schedule();
    }

    Instant deadline() {
        return before.plan().deadlineOf(workload());
    }

    /** The same work, with until a moment to finish. */
    Demand dueBy(Instant moment) {
        return new Demand(workload().withDeadline(Moment.of(moment)), demand.work(), demand.notBefore());
    }

    /** Unpinned work of a lower priority that has not started, or that checkpoints, or is a pool. */
    boolean mayDisplace(ResolvedWorkload other) {
        Workload stated = other.stated();
        return !stated.pinned()
                && stated.priority().compareTo(workload().priority()) > 0
                && !other.isFinished()
                && (stated.canPause() || !other.hasStarted(before.now()))
                && !follows(workload(), other.id());
    }

    /** What waits for the request itself may be put off whatever its priority. */
    boolean mayChange(ResolvedWorkload other) {
        return mayDisplace(other)
                || (!other.stated().pinned() && !other.hasStarted(before.now()) && isFollowedBy(other.id()));
    }

    boolean isFollowedBy(String other) {
        return follows(schedule().workload(other).stated(), id());
    }

    /** Directly or not. */
    boolean follows(Workload workload, String id) {
        Set<String> seen = new HashSet<>(workload.after());
        List<String> open = new ArrayList<>(seen);
        while (!open.isEmpty()) {
            schedule().workload(open.remove(open.size() - 1)).stated().after().stream()
                    .filter(seen::add)
                    .forEach(open::add);
        }
        return seen.contains(id);
    }

    /** When the first placed workload that waits for this one starts; empty if none does. */
    Optional<Instant> firstFollowerOf(String id) {
        return schedule().workloads().stream()
                .filter(other -> other.stated().after().contains(id))
                .flatMap(other -> other.window().stream())
                .map(Window::start)
                .reduce(Instants::earlier);
    }

    /** The moments after the work is ready at which a reservation that could run it gains or loses free GPUs, in order. */
    List<Instant> changesInSupply() {
        return schedule().reservations().stream()
                .filter(each -> each.isFirstPiece()
                        && each.machine() != null
                        && workload().runsOn(each.machine().accelerator()))
                .flatMap(each -> Stream.concat(
                        Stream.of(schedule().supply().usableSpan(each)),
                        schedule().demandOn(each).stream().map(Load.Step::window)))
                .flatMap(window -> Stream.of(window.start(), window.end()))
                .filter(demand.notBefore()::isBefore)
                .distinct()
                .sorted()
                .toList();
    }
}
