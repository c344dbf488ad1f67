package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.eligibility.Ceilings;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Severity;
import gpuplan.engine.eligibility.StaleSpot;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.RemoveWorkloads;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Load;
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
                workload -> isFixed(
                        schedule.progress(workload.id()), start.situation().now()));
        Set<String> ids = free.stream().map(Workload::id).collect(Collectors.toSet());
        Set<String> drafts = freeDrafts(schedule, ids);
        Plan rest = new RemoveWorkloads(ids)
                .applyTo(plan)
                .with(copy -> copy.reservations =
                        Lists.without(plan.reservations(), reservation -> drafts.contains(reservation.id())));
        return new Leeway(start, Evaluation.of(start.situation().with(rest)), free, drafts, new Followers(plan, ids));
    }

    static boolean isFixed(Progress progress, Instant now) {
        return progress.workload().pinned()
                || progress.hasStarted(now)
                || progress.stays().stream()
                        .anyMatch(stay -> stay.holding() != null && Unconfirmed.is(stay.holding(), now));
    }

    /** The latest first, so that every extension is settled before what it extends. */
    private static Set<String> freeDrafts(Schedule schedule, Set<String> freeWorkloads) {
        Set<String> free = new HashSet<>();
        Map<String, List<Reservation>> extensions = schedule.plan().reservations().stream()
                .filter(piece -> piece.extendsId() != null)
                .collect(Collectors.groupingBy(piece -> requireNonNull(piece.extendsId())));
        for (Holding holding : schedule.supply().holdings().stream()
                .sorted(Comparator.comparing((Holding each) -> each.window().start())
                        .reversed())
                .toList()) {
            if (isFree(holding, schedule, freeWorkloads)
                    && extensions.getOrDefault(holding.id(), List.of()).stream()
                            .allMatch(extension ->
                                    extension.start().isAfter(holding.window().start())
                                            && free.contains(extension.id()))) {
                free.add(holding.id());
            }
        }
        return free;
    }

    /** A draft with a price of the user's is as good as quoted, and one whose start has passed may have been bought. One that fixed work or a commitment rests on stays too. */
    private static boolean isFree(Holding holding, Schedule schedule, Set<String> freeWorkloads) {
        Reservation draft = holding.reservation();
        Plan plan = schedule.plan();
        return holding.status() == Status.DRAFT
                && holding.option().way() != Way.OWN
                && !Unconfirmed.is(holding, schedule.situation().now())
                && draft.fee() == null
                && draft.rate() == null
                && schedule.staysOn(holding).stream()
                        .allMatch(stay -> freeWorkloads.contains(stay.workload().id())
                                || (!holding.id().equals(stay.run().reservation())
                                        && stay.endsBy(holding.window()
                                                .start()
                                                .minus(holding.terms().closing()))))
                && plan.commitments().stream()
                        .noneMatch(commitment -> commitment
                                        .machine()
                                        .equals(draft.offering().machine())
                                && commitment.region().equals(draft.offering().region())
                                && schedule.situation()
                                        .catalog()
                                        .rules()
                                        .option(commitment.option())
                                        .commitmentTerms()
                                        .attachedTo()
                                        .equals(draft.offering().option()));
    }

    Situation situation() {
        return start.situation();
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
                        Code.OVER_BUDGET,
                        Severity.ERROR,
                        index == Problem.PLAN_BUDGET
                                ? Finding.WHOLE_PLAN
                                : after.get(index).costCenter(),
                        "With the work that spot is expected to redo, the cost is over the budget.",
                        null))
                .toList();
    }

    private List<Finding> stalePricesIn(Evaluation evaluation) {
        StaleSpot staleSpot = evaluation.market().sales().staleSpot();
        return workloads.stream()
                .flatMap(workload -> evaluation.schedule().progress(workload.id()).stays().stream())
                .filter(stay -> stay.run().rate() == null)
                .flatMap(stay -> staleSpot
                        .objectionTo(stay.offering())
                        .map(stale -> new Finding(
                                stale.code(), Severity.ERROR, stay.workload().id(), stale.sentence(), null))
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
                        || finding.code() == Code.UNPLACED
                        || (inherited.contains(keyOf(finding))
                                && extentOf(finding, evaluation) <= extentOf(finding, fixed)));
    }

    /** Only its message says which forerunner a workload is out of order with. */
    private static List<Object> keyOf(Finding finding) {
        return List.of(
                finding.code(), finding.subject(), finding.code() == Code.DEPENDENCY_ORDER ? finding.message() : "");
    }

    /** How far a plan takes an error that can grow, in dollars or in GPU- or node-seconds; 0 for one that cannot. */
    private static double extentOf(Finding finding, Evaluation evaluation) {
        Ceilings ceilings = evaluation.market().ceilings();
        Schedule schedule = evaluation.schedule();
        String subject = finding.subject();
        return switch (finding.code()) {
            case OVER_BUDGET ->
                evaluation
                        .ledger()
                        .expensedInPeriod(account -> subject.equals(Finding.WHOLE_PLAN)
                                || account.costCenter().equals(subject))
                        .known()
                        .dollars()
                        .doubleValue();
            case OVER_QUOTA ->
                evaluation.plan().quotas().stream()
                        .mapToLong(quota -> excess(ceilings.use(quota).load().steps(), quota.gpus()))
                        .sum();
            case OVER_PROVIDER_LIMIT ->
                ceilings.nodeUse().entrySet().stream()
                        .mapToLong(use -> excess(
                                use.getValue().load().steps(),
                                requireNonNull(evaluation
                                        .situation()
                                        .catalog()
                                        .rules()
                                        .option(use.getKey())
                                        .mostNodesAtOnce())))
                        .sum();
            case RESERVATION_OVERFULL ->
                schedule.supply()
                        .find(subject)
                        .map(holding -> excess(schedule.demandOn(holding), holding.gpus()))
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
