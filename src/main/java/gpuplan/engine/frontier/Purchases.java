package gpuplan.engine.frontier;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells what a plan has still to buy from the time that is paid for, and gives up purchases that no work needs.
 *
 * @param untouched the ids of the workloads that no budget changes: pinned work, and the placed work that it follows
 * @param settled the ids of the unbooked reservations that stay regardless, and so count as paid time
 */
record Purchases(Set<String> untouched, Set<String> settled) {
    static Purchases of(Evaluation start) {
        Schedule schedule = start.schedule();
        Set<String> untouched = new HashSet<>();
        List<Workload> inOrder = start.plan().inOrderOfWork();
        for (int index = inOrder.size() - 1; index >= 0; index--) {
            Workload workload = inOrder.get(index);
            if (workload.pinned()) {
                untouched.add(workload.id());
            }
            if (untouched.contains(workload.id()) && !workload.runs().isEmpty()) {
                workload.after().stream()
                        .filter(id -> schedule.workload(id).isPlaced())
                        .forEach(untouched::add);
            }
        }
        Set<String> settled = schedule.reservations().stream()
                .filter(piece -> start.ledger().isPrepaidOnBills(piece.id())
                        || schedule.runsOn(piece).stream()
                                .anyMatch(
                                        run -> untouched.contains(run.workload().id()) && needs(run, piece))
                        || schedule.supply().pieces(piece).stream()
                                .anyMatch(later -> later.stated().isLocked()
                                        && later.start().isAfter(piece.start()))
                        || start.plan().commitments().stream()
                                .anyMatch(commitment -> start.inputs().isAttachedTo(commitment, piece.offering())))
                .map(ResolvedReservation::id)
                .collect(Collectors.toSet());
        return new Purchases(untouched, settled);
    }

    private static boolean needs(ResolvedRun run, ResolvedReservation piece) {
        return piece.isFirstPiece() || !run.endsBy(piece.neededFrom());
    }

    private boolean isOpen(ResolvedReservation piece, Instant now) {
        return piece.isStillToBeBought(now) && !settled.contains(piece.id());
    }

    /** The drafts and quotes that a run needs, and that need not be bought. */
    Stream<ResolvedReservation> draftsUnder(Schedule schedule, ResolvedRun run) {
        return Stream.ofNullable(run.reservation())
                .flatMap(reservation -> schedule.supply().pieces(reservation).stream())
                .filter(piece -> isOpen(piece, schedule.now()) && needs(run, piece));
    }

    /** Until when a run needs no more money; {@link Instant#MAX} if it never does. */
    Instant paidUntil(Schedule schedule, ResolvedRun run) {
        if (run.reservation() == null) {
            boolean over = run.endsBy(schedule.now()) || run.stated().finished();
            return over ? Instant.MAX : Instants.later(run.start(), schedule.now());
        }
        return draftsUnder(schedule, run)
                .map(piece -> piece.isFirstPiece() ? run.start() : Instants.later(run.start(), piece.neededFrom()))
                .reduce(Instant.MAX, Instants::earlier);
    }

    Instant paidUntil(Schedule schedule, ResolvedWorkload workload) {
        return workload.runs().stream().map(run -> paidUntil(schedule, run)).reduce(Instant.MAX, Instants::earlier);
    }

    /** Whether a workload needs money that a smaller budget could hold back. */
    boolean buys(Schedule schedule, ResolvedWorkload workload) {
        return !untouched.contains(workload.id())
                && paidUntil(schedule, workload).isBefore(Instant.MAX);
    }

    /**
     * The plan with some workloads changed. Drafts and quotes that hold nothing go, drafts that lose work shrink, and
     * a draft commitment goes if the period is cheaper without it.
     */
    Evaluation after(Evaluation before, Map<String, Workload> changed) {
        Plan plan = before.plan().withEachWorkload(each -> changed.getOrDefault(each.id(), each));
        Schedule schedule = new Schedule(before.inputs().with(plan));
        Set<String> unused = new HashSet<>();
        Map<String, Reservation> smaller = new HashMap<>();
        for (ResolvedReservation piece : schedule.reservations()) {
            if (!isOpen(piece, schedule.now())) {
                continue;
            }
            if (schedule.runsOn(piece).stream().noneMatch(run -> needs(run, piece))) {
                unused.add(piece.id());
            } else if (!schedule.demandOn(piece).equals(before.schedule().demandOn(piece))) {
                smaller.put(piece.id(), shrunk(schedule, piece));
            }
        }
        Plan tidy = new RemoveItems(unused)
                .applyTo(plan.with(copy -> copy.reservations(plan.reservations().stream()
                        .map(each -> smaller.getOrDefault(each.id(), each))
                        .toList())));
        return withoutWastedCommitments(Evaluation.of(before.inputs().with(tidy)));
    }

    /** A price of the user's own, and a contract's, hold only for the shape that they were given for. */
    private static Reservation shrunk(Schedule schedule, ResolvedReservation draft) {
        Reservation stated = draft.stated();
        if (!draft.isDraftPurchase()
                || draft.machine() == null
                || draft.option().isContract()
                || stated.fee() != null
                || stated.rate() != null
                || stated.committedUntil() != null
                || !stated.segments().isEmpty()
                || !schedule.supply().lastPiece(draft).id().equals(draft.id())) {
            return stated;
        }
        Instant end = schedule.lastUseOf(draft)
                .filter(draft.start()::isBefore)
                .flatMap(draft::shortestUntil)
                .map(Window::end)
                .filter(draft.end()::isAfter)
                .orElse(stated.end());
        int nodes = draft.isFirstPiece()
                ? draft.nodesFor(Math.max(1, schedule.peakOn(draft, draft.window())))
                : stated.nodes();
        return stated.with(copy -> copy.end(end).nodes(Math.min(nodes, stated.nodes())));
    }

    private static Evaluation withoutWastedCommitments(Evaluation plan) {
        Evaluation best = plan;
        for (Commitment commitment : plan.plan().commitments()) {
            if (!commitment.isLocked() && !Unconfirmed.is(plan.inputs(), commitment)) {
                Evaluation without =
                        Evaluation.of(plan.inputs().with(new RemoveItems(commitment.id()).applyTo(best.plan())));
                best = saves(best, without) ? without : best;
            }
        }
        return best;
    }

    static boolean saves(Evaluation before, Evaluation after) {
        return expenseOf(before).exceeds(expenseOf(after));
    }

    static Money expenseOf(Evaluation plan) {
        return plan.totals().expensed().known();
    }
}
