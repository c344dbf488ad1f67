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
import gpuplan.model.util.Lists;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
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

    /** The work that may never finish, and so stops its followers. Work that is only late does not. */
    private final Set<String> stopped = new HashSet<>();

    private final Set<String> neverOnTime;

    public WorkErrors(Evaluation evaluation) {
        this.evaluation = evaluation;
        this.schedule = evaluation.schedule();
        schedule.reservations().forEach(reservation -> reservations.put(reservation.id(), reservation));
        List<Finding> errors =
                Lists.without(evaluation.findings(Severity.ERROR), error -> HARMLESS.contains(error.code()));
        for (Finding error : Lists.without(errors, Finding::asksIfBought)) {
            stoppedBy(error).forEach(id -> note(id, error.message(), error.code() != FindingCode.MISSES_DEADLINE));
        }
        noteFollowers("cannot run as planned");

        this.neverOnTime = Set.copyOf(reasons.keySet());
        for (Finding doubt : Lists.without(errors, error -> !error.asksIfBought())) {
            String reason = "Its chance is unknown until you say whether " + evaluation.titleOf(doubt.subject())
                    + " was bought.";
            stoppedBy(doubt).forEach(id -> note(id, reason, true));
        }
        noteFollowers("rests on a purchase that is not confirmed");
    }

    /** By workload id, why it cannot run as planned, in whole sentences. Work that is marked as finished has no entry. */
    public static Map<String, String> of(Evaluation evaluation) {
        return Map.copyOf(new WorkErrors(evaluation).reasons);
    }

    /** "" for work that nothing stops. */
    public String reasonFor(String workloadId) {
        return reasons.getOrDefault(workloadId, "");
    }

    /** Whether all that is wrong is that a past draft or quote, its own or a forerunner's, may not have been bought. */
    public boolean isInDoubt(String workloadId) {
        return reasons.containsKey(workloadId) && !neverOnTime.contains(workloadId);
    }

    private void note(String workloadId, String reason, boolean stopsFollowers) {
        if (schedule.find(workloadId)
                .filter(workload -> workload.isPlaced() && !workload.isFinished())
                .isPresent()) {
            reasons.putIfAbsent(workloadId, reason);
            if (stopsFollowers) {
                stopped.add(workloadId);
            }
        }
    }

    private void noteFollowers(String trouble) {
        for (Workload workload :
                stopped.isEmpty() ? List.<Workload>of() : evaluation.plan().inOrderOfWork()) {
            ResolvedWorkload follower = schedule.workload(workload.id());
            workload.after().stream()
                    .filter(before -> stopped.contains(before) && !follower.hasStarted(evaluation.now()))
                    .findFirst()
                    .ifPresent(before -> note(
                            workload.id(),
                            "It follows " + evaluation.titleOf(before) + ", which " + trouble + ".",
                            true));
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
