package gpuplan.engine.sizing;

import static java.util.Objects.requireNonNull;

import gpuplan.model.plan.Item;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Workload;
import gpuplan.model.progress.Interruption;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A plan laid out in time: what is held when, and which workload is on it. */
public final class Schedule {
    private final Situation situation;
    private final Supply supply;
    private final Map<String, Progress> progress = new LinkedHashMap<>();
    private final Map<String, List<Stay>> staysByChain = new HashMap<>();
    private final Map<String, Load> loadByChain = new HashMap<>();

    /** Built when it is first asked for, because most schedules are only costed. */
    private volatile @Nullable Map<String, Item> itemsById;

    public Schedule(Situation situation) {
        this(situation, null);
    }

    /** What has not changed since {@code earlier} is kept as the same objects, which the garbage collector then need not copy again. */
    public Schedule(Situation situation, @Nullable Schedule earlier) {
        this.situation = situation;
        this.supply = new Supply(situation, earlier == null ? null : earlier.supply);
        for (Workload workload : situation.plan().workloads()) {
            Interruption.check();
            Progress fresh = layOut(workload);
            Progress laidOut = earlier == null
                    ? fresh
                    : earlier.find(workload.id()).filter(fresh::equals).orElse(fresh);
            progress.put(workload.id(), laidOut);
            laidOut.stays().forEach(this::occupy);
        }
    }

    private void occupy(Stay stay) {
        Holding holding = stay.holding();
        if (holding != null) {
            staysByChain
                    .computeIfAbsent(holding.chain(), chain -> new ArrayList<>())
                    .add(stay);
            Load load = loadByChain.computeIfAbsent(holding.chain(), chain -> new Load());
            stay.demand(situation.zone()).forEach(step -> load.add(step.window(), step.count()));
        }
    }

    /** All of a workload's work, as time on its own accelerator. Of dates that it spans, those that passed without a run are gone. */
    public static Duration workOf(Situation situation, Workload workload) {
        if (workload.hours() != null) {
            return Hours.toDuration(workload.hours());
        }
        Window dates = situation.plan().datesOf(workload);
        Instant firstChance = workload.runs().stream().map(Run::start).reduce(situation.now(), Instants::earlier);
        return Window.between(Instants.later(dates.start(), firstChance), dates.end())
                .length();
    }

    /** A changed form of one of the plan's workloads, on the same reservations. */
    public Progress layOut(Workload workload) {
        return new RunLayout(situation, workload, supply).progress();
    }

    public Situation situation() {
        return situation;
    }

    public Plan plan() {
        return situation.plan();
    }

    public Supply supply() {
        return supply;
    }

    /** In the plan's order. */
    public Collection<Progress> workloads() {
        return Collections.unmodifiableCollection(progress.values());
    }

    /** Any item of the plan. Unlike {@link Plan#item}, it takes no longer in a long plan. */
    public Optional<Item> item(String id) {
        Map<String, Item> index = itemsById;
        if (index == null) {
            index = plan().items().collect(Collectors.toMap(Item::id, item -> item));
            itemsById = index;
        }
        return Optional.ofNullable(index.get(id));
    }

    public Optional<Progress> find(String workloadId) {
        return Optional.ofNullable(progress.get(workloadId));
    }

    public Progress progress(String workloadId) {
        return requireNonNull(progress.get(workloadId), workloadId);
    }

    /** The runs on a reservation, its extensions, or what it extends. */
    public List<Stay> staysOn(Holding holding) {
        return Collections.unmodifiableList(staysByChain.getOrDefault(holding.chain(), List.of()));
    }

    /** The GPUs that those runs ask for, over time. */
    public List<Load.Step> demandOn(Holding holding) {
        Load load = loadByChain.get(holding.chain());
        return load == null ? List.of() : load.steps();
    }

    /** The most GPUs that they ask for at any moment of a window. */
    public long peakOn(Holding holding, Window window) {
        Load load = loadByChain.get(holding.chain());
        return load == null ? 0 : load.peakIn(window);
    }

    /** The draft that holds this run and no other, and so can move or go with it. */
    public Optional<Holding> draftOnlyFor(Stay stay) {
        return Optional.ofNullable(stay.holding())
                .filter(holding ->
                        supply.isPlainDraft(holding) && staysOn(holding).size() == 1);
    }

    /** When a workload may start: its own earliest start, or the finish of the placed workloads it follows. */
    public Instant readyAt(Workload workload) {
        Instant ready = plan().datesOf(workload).start();
        for (String before : workload.after()) {
            ready = Instants.later(
                    ready, progress(before).window().map(Window::end).orElse(ready));
        }
        return ready;
    }

    /** The reservation's own name, else one such as "AWS block for Post-training". */
    public String titleOf(Holding holding) {
        if (!holding.reservation().name().isBlank()) {
            return holding.reservation().name();
        }
        String noun = Words.capitalized(holding.option().noun())
                + (holding.reservation().extendsId() == null ? "" : " extension");
        List<Stay> stays = staysOn(holding);
        boolean oneWorkload = !stays.isEmpty()
                && stays.get(0)
                        .workload()
                        .id()
                        .equals(stays.get(stays.size() - 1).workload().id());
        return oneWorkload
                ? noun + " for " + stays.get(0).workload().title()
                : noun + " of " + Dates.day(holding.window().start(), situation.zone());
    }
}
