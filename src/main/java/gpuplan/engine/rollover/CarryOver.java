package gpuplan.engine.rollover;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.TokenLoad;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Chooses the items that a plan hands on to the next period, and gives them dates of their own. */
final class CarryOver {
    private final Schedule schedule;
    private final Plan plan;
    private final PlanPeriod next;
    private final Instant end;
    private final Set<String> workloads = new HashSet<>();
    private final Set<String> firstPieceIds = new HashSet<>();

    CarryOver(Evaluation old, PlanPeriod next) {
        this.schedule = old.schedule();
        this.plan = old.plan();
        this.next = next;
        this.end = plan.period().in(plan.timeZone()).end();
        for (ResolvedReservation reservation : schedule.reservations()) {
            if (isStillOpen(reservation)
                    || reachesOn(old.ledger(), reservation.id())
                    || (reservation.status() != Status.CANCELLED
                            && reservation.end().isAfter(end))) {
                carry(reservation);
            }
        }
        for (ResolvedWorkload workload : schedule.workloads()) {
            String id = workload.id();
            List<ResolvedRun> goingOn = Lists.without(workload.runs(), over(workload)::contains);
            if (isUnfinished(workload)
                    || goesOn(id)
                    || !workload.runs().stream().allMatch(this::isOver)
                    || reachesOn(old.ledger(), id)) {
                workloads.add(id);
                goingOn.stream()
                        .map(ResolvedRun::reservation)
                        .filter(Objects::nonNull)
                        .forEach(this::carry);
            }
        }
    }

    /**
     * Whether a run has ended both by the plan's last midnight and by the end of its provider's month. A service that
     * stops only because the period does has not ended.
     */
    private boolean isOver(ResolvedRun run) {
        Instant providersEnd =
                schedule.inputs().billingPeriod(run.option().provider()).end();
        boolean onlyCutShort = goesOn(run.workload().id())
                && run.stated().hours() == null
                && !run.end().isBefore(end);
        return !onlyCutShort && !run.end().isAfter(Instants.earlier(end, providersEnd));
    }

    /** A workload's first runs that stay in the old plan, because they are over and did their work. */
    private List<ResolvedRun> over(ResolvedWorkload workload) {
        List<ResolvedRun> over = workload.stages().stream()
                .takeWhile(stage -> stage.stream()
                        .allMatch(run -> isOver(run) && run.outside().isZero()))
                .flatMap(List::stream)
                .toList();
        // Every workload needs some hours, so one with none left to do keeps its runs.
        return !workload.stated().requirement().spansItsDates()
                        && workLeftAfter(workload, over).isZero()
                ? List.of()
                : over;
    }

    private Duration workLeftAfter(ResolvedWorkload workload, List<ResolvedRun> runs) {
        return schedule.layOut(workload.stated()
                        .withRuns(runs.stream().map(ResolvedRun::stated).toList()))
                .workLeft();
    }

    /**
     * Whether a reservation with no end is still held after the period. Its ledger rows cannot tell, because it is
     * costed only up to the period's end.
     */
    private boolean isStillOpen(ResolvedReservation reservation) {
        Moment released = reservation.stated().cancelledAt();
        return reservation.stated().end() == null
                && (reservation.status() != Status.CANCELLED
                        || (released != null && released.start(plan.timeZone()).isAfter(reservation.end())));
    }

    /** Serving or development whose dates end within the period is not made up for later. */
    private boolean isUnfinished(ResolvedWorkload workload) {
        return workload.hasWorkLeft()
                && (!workload.stated().requirement().spansItsDates()
                        || !plan.deadlineOf(workload.stated()).isBefore(end));
    }

    private static boolean reachesOn(Ledger ledger, String item) {
        return ledger.item(item).rows().stream()
                .anyMatch(row -> !ledger.expensedAfterPeriod(row).equals(Total.ZERO)
                        || (row.billed() != null && row.billed().after().signum() != 0));
    }

    private void carry(ResolvedReservation reservation) {
        firstPieceIds.add(reservation.firstPieceId());
    }

    /** Whether the workload is a service that is planned up to the period's end, and so continues in the next. */
    private boolean goesOn(String id) {
        ResolvedWorkload resolved = schedule.workload(id);
        Workload workload = resolved.stated();
        return workload.requirement().spansItsDates()
                && !resolved.isFinished()
                && plan.deadlineOf(workload).equals(end);
    }

    List<Reservation> reservations() {
        return schedule.reservations().stream()
                .filter(reservation -> firstPieceIds.contains(reservation.firstPieceId()))
                .map(piece -> piece.isFirstPiece() ? piece.stated().with(copy -> copy.extendsId(null)) : piece.stated())
                .toList();
    }

    List<Commitment> commitments() {
        PlanningInputs inputs = schedule.inputs();
        return plan.commitments().stream()
                .filter(commitment -> {
                    Provider provider =
                            inputs.rules().option(commitment.option()).provider();
                    return commitment
                            .term()
                            .end()
                            .isAfter(inputs.billingPeriod(provider).end());
                })
                .map(commitment -> commitment.with(kept -> kept.draftedFor("")))
                .toList();
    }

    List<Workload> workloads() {
        return schedule.workloads().stream()
                .filter(workload -> workloads.contains(workload.id()))
                .map(this::redated)
                .toList();
    }

    private Workload redated(ResolvedWorkload resolved) {
        Workload workload = resolved.stated();
        boolean lapses = goesOn(workload.id())
                || (isUnfinished(resolved) && !plan.deadlineOf(workload).isAfter(end))
                || (workload.deadline() == null
                        && !resolved.window().orElseThrow().end().isBefore(end));
        List<ResolvedRun> over = over(resolved);
        List<ResolvedRun> goingOn = Lists.without(resolved.runs(), over::contains);
        return workload.with(copy -> {
            copy.after(Lists.without(workload.after(), id -> !workloads.contains(id)));
            copy.earliestStart(
                    !over.isEmpty()
                            ? resumption(goingOn)
                            : resolved.isPlaced()
                                    ? requireNonNullElse(
                                            workload.earliestStart(),
                                            plan.period().from())
                                    : plan.datesOf(workload).start().isAfter(end) ? workload.earliestStart() : null);
            copy.deadline(
                    lapses
                            ? null
                            : requireNonNullElse(
                                    workload.deadline(), plan.period().to()));
            if (copy.earliestStart() != null
                    && copy.deadline() != null
                    && !copy.deadline()
                            .end(plan.timeZone())
                            .isAfter(copy.earliestStart().start(plan.timeZone()))) {
                // One of its dates lies outside the old period, so the period's edge cannot serve as its other date.
                copy.earliestStart(workload.earliestStart());
                copy.deadline(workload.deadline());
            }
            copy.runs(goingOn.stream()
                    .sorted(Comparator.comparing(ResolvedRun::index))
                    .map(run -> goesOn(workload.id()) ? stoppingWithItsReservation(run) : run.stated())
                    .toList());
            if (!over.isEmpty()) {
                leaveBehind(resolved, over, copy);
            }
        });
    }

    /** The earliest start of a workload's remaining work. Null, for the new period's start, unless a run is earlier. */
    private @Nullable Moment resumption(List<ResolvedRun> goingOn) {
        return goingOn.stream()
                .map(run -> run.start())
                .filter(end::isAfter)
                .findFirst()
                .map(Moment::of)
                .orElse(null);
    }

    /** Takes the finished work off a workload's hours, and notes where its data is, so neither is paid for again. */
    private void leaveBehind(ResolvedWorkload workload, List<ResolvedRun> over, WorkloadBuilder rest) {
        workload.stated().requirement().hours().ifPresent(hours -> {
            BigDecimal left = Hours.of(workLeftAfter(workload, over));
            BigDecimal worstCase =
                    hours.worstCase().subtract(hours.expected()).add(left).max(left);
            rest.hours(left).worstCaseHours(rest.worstCaseHours() == null ? null : worstCase);
        });
        for (ResolvedRun run : over) {
            if (rest.data() != null && !Window.totalLength(run.counted()).isZero()) {
                rest.data(rest.data()
                        .copiedTo(run.option().provider(), run.offering().region()));
            }
        }
    }

    /** Ends a service's run when its reservation does. The rest of the new period then shows as work to place. */
    private Run stoppingWithItsReservation(ResolvedRun run) {
        ResolvedReservation reservation = run.reservation();
        Instant usableUntil = reservation == null
                ? Instant.MAX
                : schedule.supply().usableSpan(reservation).end();
        return run.stated().hours() == null
                        && usableUntil.isAfter(run.stated().start())
                        && usableUntil.isBefore(next.in(plan.timeZone()).end())
                ? run.stated().lasting(Hours.of(Duration.between(run.stated().start(), usableUntil)))
                : run.stated();
    }

    /** The Bedrock workloads to carry. One that runs to the period's end goes on at the same tokens an hour. */
    List<TokenWorkload> tokenWorkloads() {
        Instant oldEnd = plan.period().in(ZoneOffset.UTC).end();
        return plan.tokenWorkloads().stream()
                .filter(work -> !TokenLoad.of(plan, work).paid().end().isBefore(oldEnd))
                .map(work -> {
                    Window dates = work.datesIn(plan.period());
                    boolean goesOn = dates.end().equals(oldEnd) && !dates.isEmpty();
                    UnaryOperator<BigDecimal> scaled = tokens -> !goesOn
                            ? tokens
                            : tokens.multiply(Hours.seconds(Duration.between(
                                            dates.start(),
                                            next.in(ZoneOffset.UTC).end())))
                                    .divide(Hours.seconds(dates.length()), 0, RoundingMode.HALF_UP);
                    return work.with(copy -> {
                        copy.from(requireNonNullElse(work.from(), plan.period().from()));
                        copy.to(goesOn ? null : work.to());
                        copy.inputTokens(scaled.apply(work.inputTokens()));
                        copy.outputTokens(scaled.apply(work.outputTokens()));
                    });
                })
                .toList();
    }
}
