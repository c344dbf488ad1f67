package gpuplan.engine.evaluation;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the placed work that cannot run as planned because of an error, and so must never show as on time. */
public final class WorkErrors {

    /** Errors about money make no work late, and the simulation itself measures capacity that is too unsure. */
    private static final Set<FindingCode> HARMLESS = EnumSet.of(
            FindingCode.OVER_BUDGET,
            FindingCode.NO_PRICE,
            FindingCode.COMMITMENT_NEEDS_RESERVATION,
            FindingCode.BELOW_ASSURANCE,
            FindingCode.SERVING_INTERRUPTIBLE);

    private final Evaluation evaluation;
    private final Schedule schedule;
    private final Map<String, ResolvedReservation> reservations = new HashMap<>();
    private final Map<String, String> reasons = new HashMap<>();

    private WorkErrors(Evaluation evaluation) {
        this.evaluation = evaluation;
        this.schedule = evaluation.schedule();
        schedule.reservations().forEach(reservation -> reservations.put(reservation.id(), reservation));
    }

    /** By workload id, why it cannot run as planned, in whole sentences. Work that is marked as finished has no entry. */
    public static Map<String, String> of(Evaluation evaluation) {
        WorkErrors errors = new WorkErrors(evaluation);
        for (Finding error : evaluation.findings(Severity.ERROR)) {
            if (!HARMLESS.contains(error.code())) {
                errors.stoppedBy(error).forEach(id -> errors.note(id, error.message()));
            }
        }
        errors.noteFollowers();
        return Map.copyOf(errors.reasons);
    }

    private void note(String workloadId, String reason) {
        schedule.find(workloadId)
                .filter(workload -> workload.isPlaced() && !workload.isFinished())
                .ifPresent(any -> reasons.putIfAbsent(workloadId, reason));
    }

    private void noteFollowers() {
        for (Workload workload :
                reasons.isEmpty() ? List.<Workload>of() : evaluation.plan().inOrderOfWork()) {
            ResolvedWorkload follower = schedule.workload(workload.id());
            workload.after().stream()
                    .filter(before -> reasons.containsKey(before) && !follower.hasStarted(evaluation.now()))
                    .findFirst()
                    .ifPresent(before -> note(
                            workload.id(),
                            "It follows " + evaluation.titleOf(before) + ", which cannot run as planned."));
        }
    }

    private Stream<String> stoppedBy(Finding error) {
        ResolvedReservation reservation = reservations.get(error.subject());
        if (error.code() == FindingCode.OVER_QUOTA || error.code() == FindingCode.OVER_PROVIDER_LIMIT) {
            return evaluation.market().quotaUsage().limits().stream()
                    .filter(limit -> limit.codeWhenPassed() == error.code())
                    .flatMap(limit -> beyond(limit, error.subject()))
                    .flatMap(this::workloadsOf);
        }
        if (reservation != null && error.code() == FindingCode.RESERVATION_OVERFULL) {
            List<Window> overfull = above(schedule.demandOn(reservation), reservation.gpus());
            return idsOf(schedule.runsOn(reservation).stream()
                    .filter(run -> run.stretches().stream().anyMatch(stretch -> overlapsAny(stretch, overfull))));
        }
        if (reservation != null && error.asksIfBought()) {
            // Progress that was recorded on a draft shows that it was bought.
            return idsOf(runsNeeding(reservation).filter(run -> run.stated().actual() == null));
        }
        return workloadsOf(error.subject());
    }

    /** The item that is blamed for passing a limit, and the others that are still to ask for GPUs while it is passed. */
    private Stream<String> beyond(QuotaUsage.Limit limit, String blamed) {
        List<Window> passed = above(limit.load().steps(), limit.most());
        List<QuotaUsage.Claim> claims = limit.claims().stream()
                .filter(claim -> overlapsAny(claim.window(), passed))
                .toList();
        return claims.stream().noneMatch(claim -> claim.item().equals(blamed))
                ? Stream.empty()
                : claims.stream()
                        .filter(claim -> claim.item().equals(blamed)
                                || (!claim.booked() && !claim.window().start().isBefore(evaluation.now())))
                        .map(QuotaUsage.Claim::item)
                        .distinct();
    }

    private Stream<String> workloadsOf(String itemId) {
        ResolvedReservation reservation = reservations.get(itemId);
        return reservation == null ? Stream.of(itemId) : idsOf(runsNeeding(reservation));
    }

    /** An extension is needed only by the runs that reach it. */
    private Stream<ResolvedRun> runsNeeding(ResolvedReservation piece) {
        return schedule.runsOn(piece).stream()
                .filter(run -> piece.isFirstPiece() || run.end().isAfter(piece.neededFrom()));
    }

    private static Stream<String> idsOf(Stream<ResolvedRun> runs) {
        return runs.map(run -> run.workload().id());
    }

    private static List<Window> above(List<Load.Step> steps, long most) {
        return Window.joined(steps.stream()
                .filter(step -> step.count() > most)
                .map(Load.Step::window)
                .toList());
    }

    private static boolean overlapsAny(Window window, List<Window> others) {
        return others.stream().anyMatch(window::overlaps);
    }
}
