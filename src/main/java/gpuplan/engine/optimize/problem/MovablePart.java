package gpuplan.engine.optimize.problem;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.eligibility.StaleSpot;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The part of a plan that auto-plan may change.
 *
 * @param fixed the plan without the movable workloads and drafts, but with the started part of each
 * @param workloads the movable workloads, in order of work
 * @param started by id, the part that stays of each movable workload that has started
 * @param drafts the ids of the drafts that may be replaced
 */
public record MovablePart(
        Evaluation start,
        Evaluation fixed,
        List<Workload> workloads,
        Map<String, StartedPart> started,
        Set<String> drafts,
        Followers followers,
        Regions regions) {
    /** In dollars. The search and the ledger round each run to the cent at different steps. */
    private static final double ROUNDING_IN_AN_EXPECTED_COST = 0.25;

    public static MovablePart of(Evaluation start) {
        Schedule schedule = start.schedule();
        Plan plan = start.plan();
        Instant now = start.now();
        Set<String> unstarted = new HashSet<>();
        Map<String, StartedPart> started = new HashMap<>();
        for (ResolvedWorkload workload : schedule.workloads()) {
            if (isFixed(workload, now)) {
                StartedPart.of(schedule, workload).ifPresent(part -> started.put(workload.id(), part));
            } else {
                unstarted.add(workload.id());
            }
        }
        Plan kept = new RemoveItems(unstarted)
                .applyTo(plan)
                .with(copy -> copy.workloads(copy.workloads().stream()
                        .map(each -> started.containsKey(each.id())
                                ? each.withRuns(started.get(each.id()).kept().runs())
                                : each)
                        .toList()));
        Set<String> drafts = movableDrafts(new Schedule(start.inputs().with(kept)), start.ledger());
        Evaluation fixed = Evaluation.of(start.inputs()
                .with(kept.with(copy -> copy.reservations(
                        Lists.without(plan.reservations(), reservation -> drafts.contains(reservation.id()))))));
        return new MovablePart(
                start,
                fixed,
                Lists.without(
                        plan.inOrderOfWork(),
                        each -> !unstarted.contains(each.id()) && !started.containsKey(each.id())),
                started,
                drafts,
                new Followers(plan, unstarted),
                new Regions(plan, fixed));
    }

    /** Whether a workload's runs stay. One that has started may still be given more: see {@link StartedPart}. */
    static boolean isFixed(ResolvedWorkload workload, Instant now) {
        return workload.stated().pinned() || workload.runs().stream().anyMatch(run -> mayHaveBegun(run, now));
    }

    static boolean mayHaveBegun(ResolvedRun run, Instant now) {
        return run.hasStarted(now) || (run.reservation() != null && Unconfirmed.is(run.reservation(), now));
    }

    /** Whether placed work lacks GPUs that it must have. A pool that may be trimmed must have only its floor. */
    static boolean fallsShort(Schedule schedule, ResolvedWorkload workload) {
        Workload stated = workload.stated();
        boolean mayBeTrimmed = stated.requirement() instanceof Requirement.Pool && stated.priority() != Priority.MUST;
        boolean isJob = StartedPart.runsAsAJob(stated);
        return !workload.unmet().isEmpty()
                || (workload.hasWorkLeft() && !mayBeTrimmed)
                || (isJob ? Lists.last(workload.stages()) : workload.runs())
                        .stream()
                                .anyMatch(run ->
                                        StartedPart.overruns(schedule, run) && (isJob || !run.endsBy(schedule.now())));
    }

    /** A movable workload with only the runs that stay. */
    ResolvedWorkload keptOf(Workload workload) {
        return fixed.schedule()
                .find(workload.id())
                .orElseGet(() -> fixed.schedule().layOut(workload.withRuns(List.of())));
    }

    /**
     * The drafts that may be replaced, which leaves out any that bills show to be paid for. The latest is decided first,
     * since a draft stays if an extension of it does.
     */
    private static Set<String> movableDrafts(Schedule schedule, Ledger ledger) {
        Set<String> movable = new HashSet<>();
        Map<String, List<Reservation>> extensions = schedule.plan().reservations().stream()
                .filter(piece -> piece.extendsId() != null)
                .collect(Collectors.groupingBy(piece -> requireNonNull(piece.extendsId())));
        List<ResolvedReservation> latestFirst = new ArrayList<>(schedule.reservations());
        latestFirst.sort(Comparator.comparing(each -> each.start(), Comparator.reverseOrder()));
        for (ResolvedReservation reservation : latestFirst) {
            Instant start = reservation.start();
            if (isMovable(reservation, schedule)
                    && !ledger.isPrepaidOnBills(reservation.id())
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
    private static boolean isMovable(ResolvedReservation reservation, Schedule schedule) {
        Reservation draft = reservation.stated();
        return isPlainDraft(reservation, schedule.now())
                && schedule.runsOn(reservation).stream()
                        .allMatch(run -> !reservation.id().equals(run.stated().reservation())
                                && run.endsBy(reservation.neededFrom()))
                && schedule.plan().commitments().stream()
                        .noneMatch(commitment -> schedule.inputs().isAttachedTo(commitment, draft.offering()));
    }

    /** Whether a reservation is a draft at list price that has not been bought yet. */
    static boolean isPlainDraft(ResolvedReservation reservation, Instant now) {
        return reservation.isDraftPurchase()
                && !Unconfirmed.is(reservation, now)
                && reservation.stated().fee() == null
                && reservation.stated().rate() == null;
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
        faults.removeIf(error -> error.code() == FindingCode.UNPLACED || comesWithStartedWork(error));
        faults.addAll(expectedOverruns(evaluation));
        faults.addAll(stalePricesIn(evaluation));
        return faults;
    }

    /** Cutting started work short hides its errors from the fixed part, such as ending late. They are not new. */
    private boolean comesWithStartedWork(Finding error) {
        boolean concerned = started.containsKey(error.subject())
                || (error.code() == FindingCode.DEPENDENCY_ORDER
                        && fixed.schedule().find(error.subject()).stream()
                                .flatMap(follower -> follower.stated().after().stream())
                                .anyMatch(started::containsKey));
        return concerned
                && start.findingsAbout(error.subject()).stream().anyMatch(earlier -> earlier.code() == error.code());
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

    private boolean startedOn(ResolvedRun run) {
        return fixed.schedule().find(run.workload().id()).stream()
                .flatMap(kept -> kept.runs().stream())
                .anyMatch(kept -> kept.offering().equals(run.offering()));
    }

    private List<Finding> stalePricesIn(Evaluation evaluation) {
        StaleSpot staleSpot = evaluation.market().offerings().staleSpot();
        return workloads.stream()
                .flatMap(workload -> evaluation.schedule().workload(workload.id()).runs().stream())
                .filter(run -> run.stated().rate() == null && !startedOn(run))
                .flatMap(run -> staleSpot
                        .objectionTo(run.offering())
                        .map(stale -> new Finding(
                                stale.code(), Severity.ERROR, run.workload().id(), stale.sentence(), null))
                        .stream())
                .toList();
    }
}
