package gpuplan.app.calendar;

import static java.util.Objects.requireNonNull;

import gpuplan.app.edits.PlaceWorkload;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries work that needs all of its GPUs for one stretch. A job that is too wide for a reservation spans the
 * reservation's cluster, and its parts then move together.
 */
final class CarryJob extends Carry {

    /** The run in hand and those beside it; empty for work from the tray. */
    private final List<ResolvedRun> parts;

    /** The work in hand. For a run that has started, it is only the hours that are left. */
    private final Demand demand;

    CarryJob(Evaluation evaluation, SnapGrid grid, Workload workload, @Nullable ResolvedRun run) {
        super(evaluation, grid, workload, run);
        parts = run == null ? List.of() : PickedRuns.movingWith(schedule, run);
        if (run == null) {
            demand = Demand.leftBy(schedule, schedule.workload(workload.id()));
        } else {
            Demand rest = PlaceWorkload.restOf(schedule, run);
            demand = new Demand(PickedRuns.stopped(schedule, parts), rest.work(), rest.notBefore());
        }
    }

    @Override
    Instant readyAt() {
        return demand.notBefore();
    }

    /**
     * Work from elsewhere looks for free GPUs in the reservation, those that meet its deadline first, and none beyond the
     * period. A run that is already there goes where it is put.
     */
    @Override
    ProposedEdit into(ResolvedReservation reservation, Instant wanted) {
        Window usable = schedule.supply().usableSpan(reservation);
        if (parts.size() > 1 && parts.stream().anyMatch(part -> isHomeOf(part, reservation))) {
            return shiftedTo(wanted);
        }
        if (isIn(reservation)) {
            Run target = Run.on(reservation.id(), Instants.later(wanted, usable.start()));
            return withRun(target, reservation.machine(), "Starts ");
        }
        Instant fitting = fittingStart(reservation, usable, wanted);
        List<Offer> idle = Stream.of(demand.from(fitting), demand)
                .flatMap(from -> evaluation.market().idleOfferIn(from, reservation).stream())
                .filter(offer -> !endOf(offer).isAfter(horizon()) || !fitting.isBefore(horizon()))
                .sorted(Comparator.comparing(
                        offer -> endOf(offer).isAfter(schedule.plan().deadlineOf(workload))))
                .toList();
        if (!idle.isEmpty()
                && idle.stream().allMatch(offer -> offer.reservations().size() > 1)) {
            return spanning(idle.get(0));
        }
        Instant start = idle.stream()
                .filter(offer -> offer.reservations().size() == 1)
                .flatMap(offer -> offer.running().stream())
                .map(Window::start)
                .findFirst()
                .orElse(fitting);
        return start.isBefore(inputs.now())
                ? ProposedEdit.refused(reservation.window(), "This reservation is over.")
                : withRun(
                        Run.on(reservation.id(), start),
                        reservation.machine(),
                        "In " + schedule.titleOf(reservation) + " from ");
    }

    private static Instant endOf(Offer offer) {
        return offer.running().orElseThrow().end();
    }

    private static boolean isHomeOf(ResolvedRun part, ResolvedReservation reservation) {
        return part.reservation() != null && part.reservation().firstPieceId().equals(reservation.id());
    }

    /** A late start is drawn back until the work fits. */
    private Instant fittingStart(ResolvedReservation reservation, Window usable, Instant wanted) {
        Instant latest = usable.end()
                .minus(speedOn(reservation.machine()).timeFor(demand.work()))
                .truncatedTo(ChronoUnit.MINUTES);
        Instant fitting =
                Instants.later(Instants.later(usable.start(), demand.notBefore()), Instants.earlier(wanted, latest));
        return fitting.isBefore(usable.end()) ? fitting : usable.start();
    }

    private ProposedEdit spanning(Offer offer) {
        Window running = offer.running().orElseThrow();
        List<String> names =
                offer.reservations().stream().map(schedule::titleOf).toList();
        String note = "Across " + Words.list(names, "and") + " from " + grid.text(running.start());
        boolean leavesHome = offer.reservations().stream().noneMatch(this::isIn);
        return placed(
                offer.edit(schedule.plan()),
                running,
                note,
                demand.workload().runs().size(),
                leavesHome && parts.size() < 2);
    }

    /** Moves the parts of a job that spans a cluster, each within its own reservation. */
    private ProposedEdit shiftedTo(Instant wanted) {
        Instant start = parts.stream()
                .map(ResolvedRun::reservation)
                .filter(Objects::nonNull)
                .map(home -> schedule.supply().usableSpan(home).start())
                .reduce(wanted, Instants::later);
        ResolvedRun held = requireNonNull(run);
        if (start.equals(held.start())) {
            return stays();
        }
        List<Run> runs = new ArrayList<>(workload.runs());
        int position = held.index();
        for (ResolvedRun part : parts) {
            Optional<Run> past = part.elapsed(inputs.now());
            runs.set(part.index(), past.orElse(part.stated().startingAt(start)));
            if (past.isPresent()) {
                position = part.index() == held.index() ? runs.size() : position;
                runs.add(Lists.last(part.splitAt(inputs.now())).startingAt(start));
            }
        }
        return placed(
                new PutItem(workload.withRuns(runs)),
                Window.of(start, held.speedOrSame().timeFor(demand.work())),
                (parts.size() == 2 ? "Both" : "All " + parts.size()) + " parts start " + grid.text(start),
                position,
                false);
    }

    @Override
    ProposedEdit ontoPayAsYouGo(Offering lane, Instant wanted) {
        if (isOn(lane)) {
            return parts.size() > 1 ? shiftedTo(wanted) : withRun(Run.on(lane, wanted), machineOf(lane), "Starts ");
        }
        return withRun(
                Run.on(lane, notInThePast(wanted)),
                machineOf(lane),
                inputs.option(lane).title() + " from ");
    }

    @Override
    ProposedEdit inNewDraft(Offering lane, Instant wanted) {
        Demand there = demand.from(draftStart(lane, wanted));
        return bought(there, lane, Window.of(wanted, demand.work()), this::taking);
    }

    /** The note is {@code lead} and then the start, such as "Starts 4 Feb". */
    private ProposedEdit withRun(Run target, @Nullable Machine machine, String lead) {
        Speed speed = speedOn(machine);
        Window window = Window.of(target.start(), demand.timeFrom(target.start(), speed, schedule.plan()));
        return refusalOf(machine, window)
                .orElseGet(() -> moved(target, speed, window, lead + grid.text(target.start())));
    }

    private ProposedEdit moved(Run target, Speed speed, Window window, String note) {
        int appended = demand.workload().runs().size();
        if (run == null) {
            return placed(demand.placedOn(List.of(target)), window, note, appended, false);
        }
        Run stated = run.stated();
        String home = run.reservation() == null ? null : run.reservation().firstPieceId();
        boolean leavesHome = !Objects.equals(home, target.reservation());
        if (!leavesHome
                && target.start().equals(stated.start())
                && Objects.equals(target.offering(), stated.offering())) {
            return stays();
        }
        // A run that stops early keeps its amount of work, which takes another time at another speed.
        boolean sameHours = stated.hours() == null || (!leavesHoursBehind() && speed.equals(run.speed()));
        List<Run> moved = List.of(target.lasting(sameHours ? stated.hours() : Hours.of(window.length()))
                .using(parts.size() > 1 ? null : stated.gpus()));
        return leavesHoursBehind() || parts.size() > 1
                ? placed(demand.placedOn(moved), window, note, appended, false)
                : placed(run.replacedBy(moved), window, note, run.index(), leavesHome);
    }
}
