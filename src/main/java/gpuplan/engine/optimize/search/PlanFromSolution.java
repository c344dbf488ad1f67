package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Writes a solution into the plan. Unchanged drafts and runs stay as they were, and a reshaped draft keeps its name.
 */
public final class PlanFromSolution {
    private final Solution solution;
    private final MovablePart movable;
    private final Plan plan;
    private final Map<Placement, Reservation> drafts = new LinkedHashMap<>();

    public PlanFromSolution(Solution solution) {
        this.solution = solution;
        this.movable = solution.problem.movable();
        this.plan = movable.start().plan();
        List<Placement> purchases = solution.placements().stream()
                .filter(placement -> placement.source.needsDraft())
                .sorted(Comparator.comparingLong((Placement placement) -> placement.shape.start())
                        .thenComparingInt(placement -> placement.runs.get(0).workload().index))
                .toList();
        List<ResolvedReservation> spare = new ArrayList<>(movable.start().schedule().reservations().stream()
                .filter(reservation -> movable.drafts().contains(reservation.id()))
                .toList());
        purchases.forEach(placement -> claim(
                        spare, placement, old -> heldItsWork(old, placement) && hasItsShape(old, placement))
                .ifPresent(old -> drafts.put(placement, sharedAsNeeded(old.stated(), placement))));
        FreshIds ids = new FreshIds(plan);
        for (Placement placement : Lists.without(purchases, drafts::containsKey)) {
            Reservation draft = claim(spare, placement, old -> heldItsWork(old, placement))
                    .map(old -> reshaped(old.stated(), placement))
                    .orElseGet(() -> fresh(placement, ids));
            drafts.put(placement, sharedAsNeeded(draft, placement));
        }
    }

    private static Optional<ResolvedReservation> claim(
            List<ResolvedReservation> spare, Placement placement, Predicate<ResolvedReservation> wanted) {
        String extended = placement.source.reservation() == null
                ? null
                : placement.source.reservation().id();
        Optional<ResolvedReservation> found = spare.stream()
                .filter(old -> old.offering().equals(placement.source.offering())
                        && Objects.equals(old.stated().extendsId(), extended)
                        && wanted.test(old))
                .findFirst();
        found.ifPresent(spare::remove);
        return found;
    }

    private boolean heldItsWork(ResolvedReservation old, Placement placement) {
        return placement.source.isExtension()
                || placement.runs.stream()
                        .flatMap(planned -> planned.workload().currentRuns.stream())
                        .anyMatch(run -> old.id().equals(run.stated().reservation()));
    }

    private static boolean hasItsShape(ResolvedReservation old, Placement placement) {
        return old.stated().nodes() == placement.shape.nodes() && old.held().equals(List.of(windowOf(placement)));
    }

    private static Window windowOf(Placement placement) {
        return new EpochSpan(placement.shape.start(), placement.shape.end()).window();
    }

    private Reservation reshaped(Reservation old, Placement placement) {
        Window window = windowOf(placement);
        return old.with(copy -> copy.nodes(placement.shape.nodes())
                .start(window.start())
                .end(window.end())
                .segments(List.of())
                .purchased(null));
    }

    private Reservation fresh(Placement placement, FreshIds ids) {
        ResolvedReservation extended = placement.source.reservation();
        Workload first = placement.runs.get(0).workload().stated;
        if (extended != null) {
            return ReservationEdits.extension(
                            movable.inputs(), extended, windowOf(placement).length())
                    .with(copy -> copy.id(ids.from(extended.firstPieceId() + " extension")));
        }
        String id = ids.from(first.id() + " reservation");
        return Reservation.draft(id, placement.source.offering(), placement.shape.nodes(), windowOf(placement))
                .with(copy -> copy.costCenter(first.costCenter()).account(first.account()));
    }

    private static Reservation sharedAsNeeded(Reservation draft, Placement placement) {
        List<String> guests = placement.runs.stream()
                .map(run -> run.workload().stated.account())
                .filter(account -> !account.isEmpty()
                        && !account.equals(draft.account())
                        && !draft.sharedWith().contains(account))
                .distinct()
                .toList();
        if (draft.account().isEmpty() || guests.isEmpty()) {
            return draft;
        }
        List<String> all = Lists.concat(draft.sharedWith(), guests);
        return placement.source.terms().shareable()
                ? draft.with(copy -> copy.sharedWith(all))
                : draft.with(copy -> copy.account(guests.get(0)));
    }

    public Plan plan() {
        Map<String, Reservation> byId = new LinkedHashMap<>();
        drafts.values().forEach(draft -> byId.put(draft.id(), draft));
        List<Reservation> reservations = new ArrayList<>();
        plan.reservations()
                .forEach(old -> Optional.ofNullable(movable.drafts().contains(old.id()) ? byId.remove(old.id()) : old)
                        .ifPresent(reservations::add));
        reservations.addAll(byId.values());
        Map<String, Workload> placed = solution.problem.workloads().stream()
                .collect(Collectors.toMap(movable -> movable.stated.id(), this::placed));
        List<Workload> workloads = plan.workloads().stream()
                .map(workload -> placed.getOrDefault(workload.id(), workload))
                .toList();
        return plan.with(copy -> copy.reservations(reservations).workloads(workloads));
    }

    private Run runOn(Placement placement, Instant start) {
        CapacitySource source = placement.source;
        if (source.reservation() != null) {
            return Run.on(source.reservation().firstPieceId(), start);
        }
        Reservation draft = drafts.get(placement);
        return draft == null ? Run.on(source.offering(), start) : Run.on(draft.id(), start);
    }

    private Workload placed(MovableWorkload workload) {
        record Stop(Placement placement, PlannedRun run) {}
        List<Stop> stops = solution.placementsOf(workload).stream()
                .distinct()
                .flatMap(placement -> placement.runs.stream()
                        .filter(planned -> planned.workload().equals(workload))
                        .map(planned -> new Stop(placement, planned)))
                .sorted(Comparator.comparingLong((Stop stop) -> stop.run().start())
                        .thenComparingInt(stop -> -stop.run().gpus()))
                .toList();
        List<Run> runs = new ArrayList<>();
        boolean unchanged = stops.size() == workload.currentRuns.size();
        for (Stop stop : stops) {
            PlannedRun planned = stop.run();
            CapacitySource source = stop.placement().source;
            Run run = runOn(stop.placement(), Instant.ofEpochSecond(planned.start()));
            boolean last = planned.start() == Lists.last(stops).run().start();
            runs.add(run.lasting(last ? null : Hours.of(Duration.ofSeconds(planned.end() - planned.start())))
                    .using(planned.gpus() < workload.stated.gpus() ? planned.gpus() : null));
            unchanged &= workload.currentRuns.stream()
                    .anyMatch(resolved -> Objects.equals(resolved.stated().reservation(), run.reservation())
                            && resolved.offering().equals(source.offering())
                            && EpochSpan.around(resolved.window()).equals(new EpochSpan(planned.start(), planned.end()))
                            && resolved.gpus() == planned.gpus());
        }
        return unchanged ? workload.stated : workload.stated.withRuns(runs);
    }
}
