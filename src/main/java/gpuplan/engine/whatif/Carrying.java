package gpuplan.engine.whatif;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.engine.sizing.TokenLoad;
import gpuplan.model.edit.Lists;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanPeriod;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.TokenWorkload;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Cloud;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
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

/** Chooses what a plan hands on to the period after it, and gives that dates which no longer lean on the old period. */
final class Carrying {
    private final Schedule schedule;
    private final Plan plan;
    private final PlanPeriod next;
    private final Instant end;
    private final Set<String> workloads = new HashSet<>();
    private final Set<String> chains = new HashSet<>();

    Carrying(Evaluation old, PlanPeriod next) {
        this.schedule = old.schedule();
        this.plan = old.plan();
        this.next = next;
        this.end = plan.period().in(plan.timeZone()).end();
        for (Holding holding : schedule.supply().holdings()) {
            if (isStillOpen(holding)
                    || reachesOn(old.ledger(), holding.id())
                    || (holding.status() != Status.CANCELLED
                            && holding.window().end().isAfter(end))) {
                carry(holding);
            }
        }
        for (Progress progress : schedule.workloads()) {
            String id = progress.workload().id();
            List<Stay> goingOn = Lists.without(progress.stays(), over(progress)::contains);
            if (isUnfinished(progress)
                    || goesOn(id)
                    || !progress.stays().stream().allMatch(this::isOver)
                    || reachesOn(old.ledger(), id)) {
                workloads.add(id);
                goingOn.stream().map(Stay::holding).filter(Objects::nonNull).forEach(this::carry);
            }
        }
    }

    /** Whether a run has ended both by the plan's midnight and by the end of its provider's month. Serving that stops only because the period does has not. */
    private boolean isOver(Stay stay) {
        Instant providersEnd =
                schedule.situation().billingPeriod(stay.option().cloud()).end();
        boolean onlyCutShort = goesOn(stay.workload().id())
                && stay.run().hours() == null
                && !stay.window().end().isBefore(end);
        return !onlyCutShort && !stay.window().end().isAfter(Instants.earlier(end, providersEnd));
    }

    /** A workload's first runs that stay behind, with their reservations: those that are over and did their work. */
    private List<Stay> over(Progress progress) {
        List<Stay> over = progress.stages().stream()
                .takeWhile(stage -> stage.stream()
                        .allMatch(stay -> isOver(stay) && stay.outside().isZero()))
                .flatMap(List::stream)
                .toList();
        // Every workload needs some hours, so one with none left to do keeps its runs.
        return progress.workload().hours() != null
                        && workLeftAfter(progress, over).isZero()
                ? List.of()
                : over;
    }

    private Duration workLeftAfter(Progress progress, List<Stay> stays) {
        return schedule.layOut(progress.workload()
                        .withRuns(stays.stream().map(Stay::run).toList()))
                .workLeft();
    }

    /** A reservation with no end is costed only to the period's end, so its ledger rows cannot tell whether it is still held after that. */
    private boolean isStillOpen(Holding holding) {
        Moment released = holding.reservation().cancelledAt();
        return holding.reservation().end() == null
                && (holding.status() != Status.CANCELLED
                        || (released != null
                                && released.start(plan.timeZone())
                                        .isAfter(holding.window().end())));
    }

    /** Serving or development whose dates end within the period is not made up for later. */
    private boolean isUnfinished(Progress progress) {
        return progress.hasWorkLeft()
                && (progress.workload().hours() != null
                        || !plan.deadlineOf(progress.workload()).isBefore(end));
    }

    private static boolean reachesOn(Ledger ledger, String item) {
        return ledger.item(item).rows().stream()
                .anyMatch(row -> !ledger.expensedAfterPeriod(row).equals(Total.ZERO)
                        || (row.billed() != null && row.billed().after().signum() != 0));
    }

    private void carry(Holding holding) {
        chains.add(holding.chain());
    }

    /** Whether it is serving or development that was planned up to the period's end, and only for that reason no further. */
    private boolean goesOn(String id) {
        Progress progress = schedule.progress(id);
        Workload workload = progress.workload();
        return workload.hours() == null
                && !progress.isFinished()
                && plan.deadlineOf(workload).equals(end);
    }

    List<Reservation> reservations() {
        return schedule.supply().holdings().stream()
                .filter(holding -> chains.contains(holding.chain()))
                .map(holding -> holding.reservation()
                        .with(copy -> copy.extendsId = holding.chain().equals(holding.id()) ? null : copy.extendsId))
                .toList();
    }

    List<Commitment> commitments() {
        Situation situation = schedule.situation();
        return plan.commitments().stream()
                .filter(commitment -> {
                    Cloud cloud = situation
                            .catalog()
                            .rules()
                            .option(commitment.option())
                            .cloud();
                    return commitment
                            .term()
                            .end()
                            .isAfter(situation.billingPeriod(cloud).end());
                })
                .map(commitment -> commitment.with(kept -> kept.draftedFor = ""))
                .toList();
    }

    List<Workload> workloads() {
        return schedule.workloads().stream()
                .filter(progress -> workloads.contains(progress.workload().id()))
                .map(this::redated)
                .toList();
    }

    private Workload redated(Progress progress) {
        Workload workload = progress.workload();
        boolean lapses = goesOn(workload.id())
                || (isUnfinished(progress) && !plan.deadlineOf(workload).isAfter(end))
                || (workload.deadline() == null
                        && !progress.window().orElseThrow().end().isBefore(end));
        List<Stay> over = over(progress);
        List<Stay> goingOn = Lists.without(progress.stays(), over::contains);
        return workload.with(copy -> {
            copy.after = Lists.without(workload.after(), id -> !workloads.contains(id));
            copy.earliestStart = !over.isEmpty()
                    ? resumption(goingOn)
                    : progress.isPlaced()
                            ? requireNonNullElse(
                                    workload.earliestStart(), plan.period().from())
                            : plan.datesOf(workload).start().isAfter(end) ? workload.earliestStart() : null;
            copy.deadline = lapses
                    ? null
                    : requireNonNullElse(workload.deadline(), plan.period().to());
            if (copy.earliestStart != null
                    && copy.deadline != null
                    && !copy.deadline.end(plan.timeZone()).isAfter(copy.earliestStart.start(plan.timeZone()))) {
                // Its own date lies outside the old period, which cannot stand in for the other.
                copy.earliestStart = workload.earliestStart();
                copy.deadline = workload.deadline();
            }
            copy.runs = goingOn.stream()
                    .sorted(Comparator.comparing(Stay::index))
                    .map(stay -> goesOn(workload.id()) ? stoppingWithItsReservation(stay) : stay.run())
                    .toList();
            if (!over.isEmpty()) {
                leaveBehind(progress, over, copy);
            }
        });
    }

    /** The earliest start of what is left of a workload: null for the new period's start, unless one of its runs begins before that. */
    private @Nullable Moment resumption(List<Stay> goingOn) {
        return goingOn.stream()
                .map(stay -> stay.window().start())
                .filter(end::isAfter)
                .findFirst()
                .map(Moment::of)
                .orElse(null);
    }

    /** Takes the work that is done off a workload's hours, and notes where its data has been moved to, so that neither is paid for again. */
    private void leaveBehind(Progress progress, List<Stay> over, Workload.Builder rest) {
        BigDecimal hours = progress.workload().hours();
        if (hours != null) {
            BigDecimal left = Hours.of(workLeftAfter(progress, over));
            rest.hours = left;
            rest.worstCaseHours = rest.worstCaseHours == null
                    ? null
                    : rest.worstCaseHours.subtract(hours).add(left).max(left);
        }
        for (Stay stay : over) {
            if (rest.data != null && !Window.totalLength(stay.counted()).isZero()) {
                rest.data = rest.data.copiedTo(
                        stay.option().cloud(), stay.offering().region());
            }
        }
    }

    /** What then has no GPUs shows as work to place. */
    private Run stoppingWithItsReservation(Stay stay) {
        Holding holding = stay.holding();
        Instant usableUntil = holding == null
                ? Instant.MAX
                : schedule.supply().usableSpan(holding).end();
        return stay.run().hours() == null
                        && usableUntil.isAfter(stay.run().start())
                        && usableUntil.isBefore(next.in(plan.timeZone()).end())
                ? stay.run().lasting(Hours.of(Duration.between(stay.run().start(), usableUntil)))
                : stay.run();
    }

    /** Those that run to the period's end go on at the same pace. */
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
                        copy.from =
                                requireNonNullElse(work.from(), plan.period().from());
                        copy.to = goesOn ? null : work.to();
                        copy.inputTokens = scaled.apply(work.inputTokens());
                        copy.outputTokens = scaled.apply(work.outputTokens());
                    });
                })
                .toList();
    }
}
