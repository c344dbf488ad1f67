package gpuplan.engine.optimize;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Severity;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.RemoveWorkloads;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Way;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which part of a plan auto-planning may change.
 *
 * @param fixed the plan without those workloads and drafts
 * @param workloads in order of work
 */
record Leeway(Evaluation start, Evaluation fixed, List<Workload> workloads, Set<String> drafts) {
    static Leeway of(Evaluation start) {
        Schedule schedule = start.schedule();
        Plan plan = start.plan();
        List<Workload> free = Lists.without(
                plan.inOrderOfWork(),
                workload -> isFixed(
                        schedule.progress(workload.id()), start.situation().now()));
        Set<String> ids = free.stream().map(Workload::id).collect(Collectors.toSet());
        Set<String> drafts = schedule.supply().holdings().stream()
                .filter(holding -> isFree(holding, schedule, ids))
                .map(Holding::id)
                .collect(Collectors.toSet());
        Plan rest = new RemoveWorkloads(ids)
                .applyTo(plan)
                .with(copy -> copy.reservations =
                        Lists.without(plan.reservations(), reservation -> drafts.contains(reservation.id())));
        return new Leeway(start, Evaluation.of(start.situation().with(rest)), free, drafts);
    }

    private static boolean isFixed(Progress progress, Instant now) {
        return progress.workload().pinned() || progress.stays().stream().anyMatch(stay -> stay.hasStarted(now));
    }

    /** A draft with a price of the user's is as good as quoted, and one that fixed work, an extension or a commitment rests on stays too. */
    private static boolean isFree(Holding holding, Schedule schedule, Set<String> freeWorkloads) {
        Reservation draft = holding.reservation();
        Plan plan = schedule.plan();
        return holding.status() == Status.DRAFT
                && holding.option().way() != Way.OWN
                && draft.fee() == null
                && draft.rate() == null
                && schedule.staysOn(holding).stream()
                        .allMatch(stay -> freeWorkloads.contains(stay.workload().id())
                                || (!holding.id().equals(stay.run().reservation())
                                        && stay.endsBy(holding.window()
                                                .start()
                                                .minus(holding.terms().closing()))))
                && plan.reservations().stream()
                        .filter(other -> draft.id().equals(other.extendsId()))
                        .allMatch(extension -> extension.start().isAfter(draft.start())
                                && isFree(schedule.supply().holding(extension.id()), schedule, freeWorkloads))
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

    /** A plan's errors, but for work that is left out and for those of the fixed part. */
    List<Finding> faultsOf(Evaluation evaluation) {
        Set<List<Object>> inherited = Stream.concat(
                        fixed.findings().stream(),
                        start.findings().stream()
                                .filter(finding -> finding.code() == Code.DEPENDENCY_ORDER
                                        && fixed.plan().item(finding.subject()).isPresent()))
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(Leeway::keyOf)
                .collect(Collectors.toSet());
        return Lists.without(
                evaluation.findings(),
                finding -> finding.severity() != Severity.ERROR
                        || finding.code() == Code.UNPLACED
                        || inherited.contains(keyOf(finding)));
    }

    private static List<Object> keyOf(Finding finding) {
        return List.of(finding.code(), finding.subject());
    }
}
