package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNull;

import gpuplan.model.basics.Item;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.progress.Interruption;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A plan laid out in time: what is held when, and which workload is on it. */
public final class Schedule {
    private final PlanningInputs inputs;
    private final Supply supply;
    private final Map<String, ResolvedWorkload> resolved = new LinkedHashMap<>();
    private final Map<String, List<ResolvedRun>> runsByFirstPiece = new HashMap<>();
    private final Map<String, Load> loadByFirstPiece = new HashMap<>();

    public Schedule(PlanningInputs inputs) {
        this.inputs = inputs;
        this.supply = new Supply(inputs);
        for (Workload workload : inputs.plan().workloads()) {
            Interruption.check();
            ResolvedWorkload laidOut = layOut(workload);
            resolved.put(workload.id(), laidOut);
            laidOut.runs().forEach(this::occupy);
        }
    }

    private void occupy(ResolvedRun run) {
        ResolvedReservation reservation = run.reservation();
        if (reservation != null) {
            runsByFirstPiece
                    .computeIfAbsent(reservation.firstPieceId(), any -> new ArrayList<>())
                    .add(run);
            Load load = loadByFirstPiece.computeIfAbsent(reservation.firstPieceId(), any -> new Load());
            load.add(run.demand());
        }
    }

    /**
     * All of a workload's work, as time on its own accelerator. A service has no work on the days that passed before
     * its first run: one for all of January that first runs on the 11th has 21 days.
     */
    public static Duration workOf(PlanningInputs inputs, Workload workload) {
        return workload.requirement()
                .workIn(inputs.plan().datesOf(workload), workload.firstChance(inputs.now()), inputs.zone());
    }

    /** The same work, in GPU-hours on its own accelerator, all at its present size. To show a total, use {@link WholeWork}. */
    public static BigDecimal gpuHoursOf(PlanningInputs inputs, Workload workload) {
        return workload.requirement()
                .gpuHoursIn(inputs.plan().datesOf(workload), workload.firstChance(inputs.now()), inputs.zone());
    }

    public Instant now() {
        return inputs.now();
    }

    public Collection<ResolvedReservation> reservations() {
        return supply.reservations();
    }

    /** A changed form of one of the plan's workloads, on the same reservations. */
    public ResolvedWorkload layOut(Workload workload) {
        return new RunLayout(inputs, workload, supply).resolve();
    }

    public PlanningInputs inputs() {
        return inputs;
    }

    public Plan plan() {
        return inputs.plan();
    }

    public Supply supply() {
        return supply;
    }

    /** In the plan's order. */
    public Collection<ResolvedWorkload> workloads() {
        return Collections.unmodifiableCollection(resolved.values());
    }

    /** Every workload's runs, in the plan's order of workloads. */
    public Stream<ResolvedRun> runs() {
        return resolved.values().stream().flatMap(workload -> workload.runs().stream());
    }

    /** The workloads that have no run, in the plan's order. */
    public List<Workload> unplaced() {
        return Lists.without(plan().workloads(), workload -> !workload.runs().isEmpty());
    }

    public Optional<ResolvedWorkload> find(String workloadId) {
        return Optional.ofNullable(resolved.get(workloadId));
    }

    public ResolvedWorkload workload(String workloadId) {
        return requireNonNull(resolved.get(workloadId), workloadId);
    }

    /** The runs on a reservation, its extensions, or what it extends. */
    public List<ResolvedRun> runsOn(ResolvedReservation reservation) {
        return Collections.unmodifiableList(runsByFirstPiece.getOrDefault(reservation.firstPieceId(), List.of()));
    }

    /** When the last of those runs ends; empty if there are none. */
    public Optional<Instant> lastUseOf(ResolvedReservation reservation) {
        return runsOn(reservation).stream().map(run -> run.end()).reduce(Instants::later);
    }

    /** The GPUs that those runs ask for, over time. */
    public List<Load.Step> demandOn(ResolvedReservation reservation) {
        Load load = loadByFirstPiece.get(reservation.firstPieceId());
        return load == null ? List.of() : load.steps();
    }

    /** The most GPUs that they ask for at any moment of a window. */
    public long peakOn(ResolvedReservation reservation, Window window) {
        Load load = loadByFirstPiece.get(reservation.firstPieceId());
        return load == null ? 0 : load.peakIn(window);
    }

    /** The draft that holds this run and no other, and so can move or go with it. */
    public Optional<ResolvedReservation> draftOnlyFor(ResolvedRun run) {
        return Optional.ofNullable(run.reservation())
                .filter(reservation ->
                        supply.isPlainDraft(reservation) && runsOn(reservation).size() == 1);
    }

    /** When a workload may start: its own earliest start, or the finish of the placed workloads it follows. */
    public Instant readyAt(Workload workload) {
        Instant ready = plan().datesOf(workload).start();
        for (String before : workload.after()) {
            ready = Instants.later(
                    ready, workload(before).window().map(Window::end).orElse(ready));
        }
        return ready;
    }

    /** What to call the item with this id: its title, or the id itself if the plan has no such item. */
    public String titleOfItem(String id) {
        return supply.find(id)
                .map(this::titleOf)
                .or(() -> find(id).map(workload -> workload.title()))
                .or(() -> plan().item(id).map(Item::title))
                .orElse(id);
    }

    /** The reservation's own name, else one such as "AWS block for Post-training". */
    public String titleOf(ResolvedReservation reservation) {
        if (!reservation.stated().name().isBlank()) {
            return reservation.stated().name();
        }
        String noun = Words.capitalized(reservation.option().noun())
                + (reservation.stated().extendsId() == null ? "" : " extension");
        List<ResolvedRun> runs = runsOn(reservation);
        boolean oneWorkload = !runs.isEmpty()
                && runs.get(0)
                        .workload()
                        .id()
                        .equals(Lists.last(runs).workload().id());
        return oneWorkload
                ? noun + " for " + runs.get(0).workload().title()
                : noun + " of " + Dates.day(reservation.start(), inputs.zone());
    }
}
