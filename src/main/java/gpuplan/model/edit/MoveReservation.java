package gpuplan.model.edit;

import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Instants;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Replaces a reservation, and shifts the runs on it by as much as its start has moved. */
public record MoveReservation(Reservation moved) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        Duration shift = plan.reservation(moved.id())
                .map(old -> Duration.between(old.start(), moved.start()))
                .orElse(Duration.ZERO);
        return new PutItem(moved).applyTo(plan.withEachWorkload(workload -> takenAlong(plan, workload, shift)));
    }

    private Workload takenAlong(Plan plan, Workload workload, Duration shift) {
        if (shift.isZero() || workload.runs().stream().noneMatch(this::isOnIt)) {
            return workload;
        }
        return workload.withEachRun(run -> {
            List<Run> parts = partsOfOneJob(workload, run);
            if (parts.stream().anyMatch(this::isOnIt) && !parts.stream().allMatch(this::isOnIt)) {
                return acrossCluster(plan, workload, run, parts, shift);
            }
            return isOnIt(run) ? shifted(plan, workload, run, shift) : run;
        });
    }

    /** A run and those beside it. The runs of a pool or a service are independent, even if they start together. */
    private static List<Run> partsOfOneJob(Workload workload, Run run) {
        return workload.runsOverlapFreely()
                ? List.of()
                : workload.runs().stream().filter(run::isBeside).toList();
    }

    /** The parts keep one start. It stays if it can, or follows once all of their reservations have moved alike. */
    private Run acrossCluster(Plan plan, Workload workload, Run run, List<Run> parts, Duration shift) {
        boolean allHaveMoved = Lists.without(parts, this::isOnIt).stream()
                .allMatch(part -> Optional.ofNullable(part.reservation())
                        .flatMap(plan::reservation)
                        .filter(other -> other.start().equals(moved.start()))
                        .isPresent());
        if (run.start().isBefore(moved.start())) {
            return shifted(plan, workload, run, Duration.between(run.start(), moved.start()));
        }
        boolean beganWithIt = run.start().plus(shift).equals(moved.start());
        return allHaveMoved && beganWithIt ? shifted(plan, workload, run, shift) : run;
    }

    /** A series keeps its days and its time of day, and starts with its first turn in the moved reservation. */
    private Run shifted(Plan plan, Workload workload, Run run, Duration shift) {
        Recurrence repeats = workload.repeats();
        if (repeats == null) {
            return run.shiftedBy(shift);
        }
        List<Instant> openings = repeats.occurrencesIn(plan.datesOf(workload), plan.timeZone()).stream()
                .map(occurrence -> occurrence.window().start())
                .toList();
        Duration delay = openings.stream()
                .filter(opening -> !opening.isAfter(run.start()))
                .reduce(Instants::later)
                .map(opening -> Duration.between(opening, run.start()))
                .orElse(Duration.ZERO);
        Instant dayBefore = run.start().plus(shift).minus(Duration.ofDays(1));
        return openings.stream()
                .map(opening -> opening.plus(delay))
                .filter(start -> start.isAfter(dayBefore) && !start.isBefore(moved.start()))
                .findFirst()
                .map(run::startingAt)
                .orElse(run.shiftedBy(shift));
    }

    private boolean isOnIt(Run run) {
        return moved.id().equals(run.reservation());
    }
}
