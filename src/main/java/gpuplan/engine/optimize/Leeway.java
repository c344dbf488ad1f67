package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.eligibility.QuotaUsage;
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
import gpuplan.model.edit.RemoveWorkloads;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Load;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which part of a plan auto-planning may change.
 *
 * @param fixed the plan without those workloads and drafts
 * @param workloads in order of work
 */
record Leeway(Evaluation start, Evaluation fixed, List<Workload> workloads, Set<String> drafts, Followers followers) {
    /** In dollars. The search and the ledger round each run to the cent at different steps. */
    private static final double ROUNDING_IN_AN_EXPECTED_COST = 0.25;

    static Leeway of(Evaluation start) {
        Schedule schedule = start.schedule();
        Plan plan = start.plan();
        List<Workload> free = Lists.without(
                plan.inOrderOfWork(),
                workload ->
                        isFixed(schedule.workload(workload.id()), start.inputs().now()));
        Set<String> ids = free.stream().map(Workload::id).collect(Collectors.toSet());
        Set<String> drafts = freeDrafts(schedule, ids);
        Plan rest = new RemoveWorkloads(ids)
                .applyTo(plan)
                .with(copy -> copy.reservations(
                        Lists.without(plan.reservations(), reservation -> drafts.contains(reservation.id()))));
        return new Leeway(start, Evaluation.of(start.inputs().with(rest)), free, drafts, new Followers(plan, ids));
    }

    static boolean isFixed(ResolvedWorkload workload, Instant now) {
        return workload.stated().pinned()
                || workload.hasStarted(now)
                || workload.runs().stream()
                        .anyMatch(run -> run.reservation() != null && Unconfirmed.is(run.reservation(), now));
    }

    /** The latest first, so that every extension is settled before what it extends. */
    private static Set<String> freeDrafts(Schedule schedule, Set<String> freeWorkloads) {
        Set<String> free = new HashSet<>();
        Map<String, List<Reservation>> extensions = schedule.plan().reservations().stream()
                .filter(piece -> piece.extendsId() != null)
                .collect(Collectors.groupingBy(piece -> requireNonNull(piece.extendsId())));
        for (ResolvedReservation reservation : schedule.supply().reservations().stream()
                .sorted(Comparator.comparing(
                                (ResolvedReservation each) -> each.window().start())
                        .reversed())
                .toList()) {
            if (isFree(reservation, schedule, freeWorkloads)
                    && extensions.getOrDefault(reservation.id(), List.of()).stream()
                            .allMatch(extension -> extension
                                            .start()
                                            .isAfter(reservation.window().start())
                                    && free.contains(extension.id()))) {
                free.add(reservation.id());
            }
        }
        return free;
    }

    /** A draft with a price of the user's is as good as quoted, and one whose start has passed may have been bought. One that fixed work or a commitment rests on stays too. */
    private static boolean isFree(ResolvedReservation reservation, Schedule schedule, Set<String> freeWorkloads) {
        Reservation draft = reservation.stated();
        Plan plan = schedule.plan();
        return reservation.status() == Status.DRAFT
                && reservation.option().purchaseModel().isBought()
                && !Unconfirmed.is(reservation, schedule.inputs().now())
                && draft.fee() == null
                && draft.rate() == null
                && schedule.runsOn(reservation).stream()
                        .allMatch(run -> freeWorkloads.contains(run.workload().id())
                                || (!reservation.id().equals(run.stated().reservation())
                                        && run.endsBy(reservation
                                                .window()
                                                .start()
                                                .minus(reservation.terms().closing()))))
                && plan.commitments().stream()
                        .noneMatch(commitment -> commitment
                                        .machine()
                                        .equals(draft.offering().machine())
                                && commitment.region().equals(draft.offering().region())
                                && schedule.inputs()
                                        .catalog()
                                        .rules()
                                        .option(commitment.option())
                                        .commitmentTerms()
                                        .attachedTo()
                                        .equals(draft.offering().option()));
    }

    PlanningInputs inputs() {
        return start.inputs();
    }

    /** Why a plan cannot be proposed: a new error, an expected cost that is over a budget, or free work at a stale spot price. */
    List<Finding> faultsOf(Evaluation evaluation) {
        return Stream.of(newErrorsOf(evaluation), expectedOverruns(evaluation), stalePricesIn(evaluation))
                .flatMap(List::stream)
                .toList();
    }

    /** A budget that the fixed part already passes may stay as far over as it is. */
    private List<Finding> expectedOverruns(Evaluation evaluation) {
        List<Problem.Budget> before = Budgets.leftBy(fixed.market(), fixed.ledger());
        List<Problem.Budget> after = Budgets.leftBy(evaluation.market(), evaluation.ledger());
        return IntStream.range(0, after.size())
                .filter(index ->
                        after.get(index).left() < Math.min(0, before.get(index).left()) - ROUNDING_IN_AN_EXPECTED_COST)
                .mapToObj(index -> new Finding(
                        FindingCode.OVER_BUDGET,
                        Severity.ERROR,
                        index == Problem.PLAN_BUDGET
                                ? Finding.WHOLE_PLAN
                                : after.get(index).costCenter(),
                        "With the work that spot is expected to redo, the cost is over the budget.",
                        null))
                .toList();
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

    /** A plan's errors, but for work that is left out, and for those of the fixed part that it has made no worse. */
    private List<Finding> newErrorsOf(Evaluation evaluation) {
        Set<List<Object>> inherited = fixed.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(Leeway::keyOf)
                .collect(Collectors.toSet());
        return Lists.without(
                evaluation.findings(),
                finding -> finding.severity() != Severity.ERROR
                        || finding.code() == FindingCode.UNPLACED
                        || (inherited.contains(keyOf(finding))
                                && extentOf(finding, evaluation) <= extentOf(finding, fixed)));
    }

    /** Only its message says which forerunner a workload is out of order with. */
    private static List<Object> keyOf(Finding finding) {
        return List.of(
                finding.code(),
                finding.subject(),
                finding.code() == FindingCode.DEPENDENCY_ORDER ? finding.message() : "");
    }

    /** How far a plan takes an error that can grow, in dollars or in GPU- or node-seconds; 0 for one that cannot. */
    private static double extentOf(Finding finding, Evaluation evaluation) {
        QuotaUsage quotaUsage = evaluation.market().quotaUsage();
        Schedule schedule = evaluation.schedule();
        String subject = finding.subject();
        return switch (finding.code()) {
            case OVER_BUDGET ->
                evaluation
                        .ledger()
                        .expensedInPeriod(key -> subject.equals(Finding.WHOLE_PLAN)
                                || key.costCenter().equals(subject))
                        .known()
                        .dollars()
                        .doubleValue();
            case OVER_QUOTA ->
                evaluation.plan().quotas().stream()
                        .mapToLong(quota -> excess(quotaUsage.use(quota).load().steps(), quota.gpus()))
                        .sum();
            case OVER_PROVIDER_LIMIT ->
                quotaUsage.nodeUse().entrySet().stream()
                        .mapToLong(use -> excess(
                                use.getValue().load().steps(),
                                requireNonNull(evaluation
                                        .inputs()
                                        .catalog()
                                        .rules()
                                        .option(use.getKey())
                                        .mostNodesAtOnce())))
                        .sum();
            case RESERVATION_OVERFULL ->
                schedule.supply()
                        .find(subject)
                        .map(reservation -> excess(schedule.demandOn(reservation), reservation.gpus()))
                        .orElse(0L);
            default -> 0;
        };
    }

    private static long excess(List<Load.Step> load, long limit) {
        return load.stream()
                .mapToLong(step -> Math.max(0, step.count() - limit)
                        * step.window().length().toSeconds())
                .sum();
    }
}
