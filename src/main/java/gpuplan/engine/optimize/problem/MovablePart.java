package gpuplan.engine.optimize.problem;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.eligibility.StaleSpot;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The part of a plan that auto-plan may change.
 *
 * @param fixed the plan without the movable workloads and drafts
 * @param workloads the movable workloads, in order of work
 * @param drafts the ids of the drafts that may be replaced
 */
public record MovablePart(
        Evaluation start, Evaluation fixed, List<Workload> workloads, Set<String> drafts, Followers followers) {
    /** In dollars. The search and the ledger round each run to the cent at different steps. */
    private static final double ROUNDING_IN_AN_EXPECTED_COST = 0.25;

    public static MovablePart of(Evaluation start) {
        Schedule schedule = start.schedule();
        Plan plan = start.plan();
        Instant now = start.now();
        List<Workload> movable =
                Lists.without(plan.inOrderOfWork(), each -> isFixed(schedule.workload(each.id()), now));
        Set<String> ids = movable.stream().map(Workload::id).collect(Collectors.toSet());
        Set<String> drafts = movableDrafts(schedule, ids);
        Plan rest = new RemoveItems(ids)
                .applyTo(plan)
                .with(copy -> copy.reservations(
                        Lists.without(plan.reservations(), reservation -> drafts.contains(reservation.id()))));
        return new MovablePart(
                start, Evaluation.of(start.inputs().with(rest)), movable, drafts, new Followers(plan, ids));
    }

    static boolean isFixed(ResolvedWorkload workload, Instant now) {
        return workload.stated().pinned()
                || workload.hasStarted(now)
                || workload.runs().stream()
                        .anyMatch(run -> run.reservation() != null && Unconfirmed.is(run.reservation(), now));
    }

    /** The drafts that may be replaced. The latest is decided first, since a draft stays if an extension of it does. */
    private static Set<String> movableDrafts(Schedule schedule, Set<String> workloadIds) {
        Set<String> movable = new HashSet<>();
        Map<String, List<Reservation>> extensions = schedule.plan().reservations().stream()
                .filter(piece -> piece.extendsId() != null)
                .collect(Collectors.groupingBy(piece -> requireNonNull(piece.extendsId())));
        List<ResolvedReservation> latestFirst = new ArrayList<>(schedule.reservations());
        latestFirst.sort(Comparator.comparing(each -> each.start(), Comparator.reverseOrder()));
        for (ResolvedReservation reservation : latestFirst) {
            Instant start = reservation.start();
            if (isMovable(reservation, schedule, workloadIds)
                    && extensions.getOrDefault(reservation.id(), List.of()).stream()
                            .allMatch(extension ->
                                    extension.start().isAfter(start) && movable.contains(extension.id()))) {
                movable.add(reservation.id());
            }
        }
        return movable;
    }

    /**
     * Whether a reservation is a draft that may be replaced. A draft stays if the user has priced it, if its start has
     * passed (it may have been bought), or if fixed work or a commitment rests on it.
     */
    private static boolean isMovable(ResolvedReservation reservation, Schedule schedule, Set<String> workloadIds) {
        Reservation draft = reservation.stated();
        return reservation.isDraftPurchase()
                && !Unconfirmed.is(reservation, schedule.now())
                && draft.fee() == null
                && draft.rate() == null
                && schedule.runsOn(reservation).stream()
                        .allMatch(run -> workloadIds.contains(run.workload().id())
                                || (!reservation.id().equals(run.stated().reservation())
                                        && run.endsBy(reservation.neededFrom())))
                && schedule.plan().commitments().stream()
                        .noneMatch(commitment -> schedule.inputs().isAttachedTo(commitment, draft.offering()));
    }

    /** When the first fixed follower of a workload starts, in epoch seconds; far off if there is none. */
    public long fixedFollowerStart(Workload workload) {
        return followers.fixedAfter(workload).stream()
                .flatMap(follower -> fixed.schedule().workload(follower.id()).window().stream())
                .mapToLong(window -> window.start().getEpochSecond())
                .reduce(EpochSpan.ALWAYS.end(), Math::min);
    }

    public PlanningInputs inputs() {
        return start.inputs();
    }

    /**
     * Why a plan cannot be proposed: a new error, an expected cost over a budget, or movable work at a stale spot
     * price.
     */
    public List<Finding> faultsOf(Evaluation evaluation) {
        List<Finding> faults = new ArrayList<>(evaluation.newOrWorseErrorsSince(fixed));
        faults.removeIf(error -> error.code() == FindingCode.UNPLACED);
        faults.addAll(expectedOverruns(evaluation));
        faults.addAll(stalePricesIn(evaluation));
        return faults;
    }

    /** A budget that the fixed part already passes may stay as far over as it is. */
    private List<Finding> expectedOverruns(Evaluation evaluation) {
        List<Budget> before = Budget.leftBy(fixed.market(), fixed.ledger());
        List<Budget> after = Budget.leftBy(evaluation.market(), evaluation.ledger());
        String message = "With the work that spot is expected to redo, the cost is over the budget.";
        List<Finding> overruns = new ArrayList<>();
        for (int index = 0; index < after.size(); index++) {
            if (after.get(index).left() < Math.min(0, before.get(index).left()) - ROUNDING_IN_AN_EXPECTED_COST) {
                String subject = index == Budget.WHOLE_PLAN
                        ? Finding.WHOLE_PLAN
                        : after.get(index).costCenter();
                overruns.add(new Finding(FindingCode.OVER_BUDGET, Severity.ERROR, subject, message, null));
            }
        }
        return overruns;
    }

    private List<Finding> stalePricesIn(Evaluation evaluation) {
        StaleSpot staleSpot = evaluation.market().offerings().staleSpot();
        return workloads.stream()
                .flatMap(workload -> evaluation.schedule().workload(workload.id()).runs().stream())
                .filter(run -> run.stated().rate() == null)
                .flatMap(run -> staleSpot
                        .objectionTo(run.offering())
                        .map(stale -> new Finding(
                                stale.code(), Severity.ERROR, run.workload().id(), stale.sentence(), null))
                        .stream())
                .toList();
    }
}
