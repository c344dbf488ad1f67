package gpuplan.app.calendar;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.PoolFill;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries a pool. From the tray it fills a reservation's idle time, and each of its runs moves by itself. */
final class CarryPool extends Carry {

    /** All that is left of the pool, or the GPU-hours of the run in hand. */
    private final Demand demand;

    CarryPool(Evaluation evaluation, SnapGrid grid, Workload workload, @Nullable ResolvedRun run) {
        super(evaluation, grid, workload, run);
        demand = run == null
                ? leftBy(workload)
                : new Demand(
                        PickedRuns.stopped(schedule, List.of(run)),
                        workLeftIn(run).multipliedBy(run.gpus()).dividedBy(workload.gpus()),
                        readyAt());
    }

    /** What a run has still to do, as time at its own width on the pool's own accelerator. */
    private Duration workLeftIn(ResolvedRun held) {
        return held.speedOrSame().workIn(held.runningTime().minus(held.ranBy(inputs.now())));
    }

    /** A run keeps its shape where there is room for that. Otherwise it flows into the idle time. */
    @Override
    ProposedEdit into(ResolvedReservation reservation, Instant wanted) {
        if (run == null) {
            return filling(reservation);
        }
        Window usable = schedule.supply().usableSpan(reservation);
        Instant start = Instants.later(wanted, usable.start());
        if (isIn(reservation)) {
            return start.equals(run.start())
                    ? stays()
                    : moved(Run.on(reservation.id(), start), reservation.machine(), "Starts ");
        }
        Window window = windowFrom(notInThePast(start), reservation.machine());
        if (!window.end().isAfter(usable.end())
                && schedule.peakOn(reservation, window) + run.gpus() <= reservation.gpus()) {
            String lead = "In " + schedule.titleOf(reservation) + " from ";
            return moved(Run.on(reservation.id(), window.start()), reservation.machine(), lead);
        }
        return filling(reservation);
    }

    /** The pool also brings the work that it was to do on pay-as-you-go, so a run there needs no cutting first. */
    private ProposedEdit filling(ResolvedReservation reservation) {
        boolean leavesReservation = run != null && run.reservation() != null;
        Workload pool = leavesReservation ? demand.workload() : workload;
        return refusalIn(reservation)
                .or(() -> PoolFill.with(
                                List.of(pool),
                                schedule,
                                reservation,
                                schedule.supply().usableSpan(reservation))
                        .map(fill -> filled(fill, reservation)))
                .orElseGet(() -> noRoomIn(reservation));
    }

    private ProposedEdit filled(PoolFill fill, ResolvedReservation reservation) {
        ResolvedWorkload after = schedule.layOut(fill.pools().get(0));
        List<ResolvedRun> added = after.runs().stream()
                .filter(each -> reservation.id().equals(each.stated().reservation())
                        && !workload.runs().contains(each.stated()))
                .toList();
        BigDecimal left = after.gpuHoursLeft();
        String note = "Fills " + schedule.titleOf(reservation) + " with " + Words.number(fill.gpuHours(), 0)
                + " GPU-hours"
                + (left.compareTo(BigDecimal.ONE) < 0 ? "" : " and leaves " + Words.number(left, 0) + " to place");
        return placed(
                fill.edit(),
                added.stream().map(ResolvedRun::window).reduce(Window::span).orElse(reservation.window()),
                note,
                added.isEmpty() ? 0 : added.get(0).index(),
                true);
    }

    @Override
    ProposedEdit ontoPayAsYouGo(Offering lane, Instant wanted) {
        if (run == null) {
            return bought(demand.from(wanted), lane, Window.of(wanted, demand.work()), this::taking);
        }
        if (isOn(lane)) {
            return wanted.equals(run.start()) ? stays() : moved(Run.on(lane, wanted), machineOf(lane), "Starts ");
        }
        return moved(
                Run.on(lane, notInThePast(wanted)),
                machineOf(lane),
                inputs.option(lane).title() + " from ");
    }

    @Override
    ProposedEdit inNewDraft(Offering lane, Instant wanted) {
        return bought(demand.from(draftStart(lane, wanted)), lane, Window.of(wanted, demand.work()), this::taking);
    }

    private Window windowFrom(Instant start, @Nullable Machine machine) {
        return Window.of(start, speedOn(machine).timeFor(workLeftIn(requireNonNull(run))));
    }

    /** The run keeps its width and its amount of work, which takes another time at another speed. */
    private ProposedEdit moved(Run target, @Nullable Machine machine, String lead) {
        ResolvedRun held = requireNonNull(run);
        Window window = windowFrom(target.start(), machine);
        Run rest = rest();
        boolean sameHours = rest.hours() == null || speedOn(machine).equals(held.speedOrSame());
        Run moved = like(sameHours ? rest : rest.lasting(Hours.of(window.length())), target);
        boolean leavesHome =
                target.reservation() == null || !isIn(schedule.supply().reservation(target.reservation()));
        return refusalOf(machine, window)
                .orElseGet(() -> placed(
                        held.replacedBy(Lists.plus(past(), moved)),
                        window,
                        lead + grid.text(target.start()),
                        held.index() + past().size(),
                        leavesHome));
    }
}
