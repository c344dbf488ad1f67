package gpuplan.ui.calendar.geometry;

import gpuplan.app.edits.DefaultOffering;
import gpuplan.engine.evaluation.Coverage;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.GpuCloudOptions;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.Provider;
import gpuplan.model.util.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides which lanes the calendar shows, and keeps them packed for the current plan and zoom. */
public final class LaneLayoutModel {
    private static final int ITEMS_IN_A_YOUNG_PLAN = 3;

    /** The lanes that show even with nothing on them. */
    private final Set<Offering> kept = new HashSet<>();

    private final Set<Provider> collapsed = new HashSet<>();

    /** The providers that were in use at the last look, and so are not given a first lane again. */
    private final Set<Provider> welcomed = new HashSet<>();

    private final PackedLanes packedLanes = new PackedLanes();
    private Schedule schedule;
    private List<Coverage> coverage;

    /** Null after a change, so that several changes in one frame share one packing. */
    private @Nullable CalendarLayout packed;

    /** A plan that is laid out in place of the real one, and leaves no empty lanes behind; null if there is none. */
    private @Nullable Schedule previewed;

    public LaneLayoutModel(Schedule schedule) {
        this.schedule = schedule;
        this.coverage = Coverage.byAccelerator(schedule);
    }

    public CalendarLayout layout(TimeAxis axis) {
        if (packed == null || packed.pixelsPerDay() != axis.pixelsPerDay()) {
            packed = new CalendarLayout(
                    previewed == null ? schedule : previewed, coverage, axis, kept, collapsed, packedLanes);
        }
        return packed;
    }

    /**
     * Turns to an edited plan. When a single item leaves a lane empty, the lane stays, so that the lanes below are not
     * pulled from under the pointer. When many leave at once, as on accepting an auto-plan, their lanes go too.
     */
    public void follow(Schedule next) {
        Map<Offering, Set<String>> emptied = occupants(schedule);
        emptied.keySet().removeAll(occupants(next).keySet());
        if (emptied.values().stream().flatMap(Set::stream).distinct().count() == 1) {
            kept.addAll(emptied.keySet());
        }
        PlanningInputs inputs = next.inputs();
        List<Provider> inUse = inputs.cloudsInUse();
        List<Provider> dropped = Lists.without(schedule.inputs().cloudsInUse(), inUse::contains);
        kept.removeIf(lane -> inputs.rules()
                .find(lane.option())
                .filter(option -> !dropped.contains(option.provider()))
                .filter(option -> !option.provider().sellsContracts()
                        || inputs.catalog().machine(lane).isPresent())
                .isEmpty());
        welcomed.retainAll(inUse);
        schedule = next;
        preview(previewed);
    }

    /** Null returns to the real plan. */
    public void preview(@Nullable Schedule proposed) {
        previewed = proposed;
        coverage = Coverage.byAccelerator(proposed == null ? schedule : proposed);
        packed = null;
    }

    /** The ids of each lane's reservations, and of the workloads that run on the lane outside a reservation. */
    private static Map<Offering, Set<String>> occupants(Schedule schedule) {
        Map<Offering, Set<String>> occupants = new HashMap<>();
        Function<Offering, Set<String>> on = lane -> occupants.computeIfAbsent(lane, absent -> new HashSet<>());
        schedule.reservations().forEach(held -> on.apply(held.offering()).add(held.firstPieceId()));
        CalendarLayout.loneRuns(schedule)
                .forEach(run -> on.apply(run.offering()).add(run.workload().id()));
        return occupants;
    }

    /** A young plan has little to drag on, so it gets a lane for each usual way of buying that it does not use yet. */
    public void suggestLanes(Evaluation evaluation) {
        Plan plan = evaluation.plan();
        int runs = plan.workloads().stream()
                .mapToInt(workload -> workload.runs().size())
                .sum();
        if (plan.reservations().size() + runs > ITEMS_IN_A_YOUNG_PLAN) {
            return;
        }
        List<String> inUse =
                occupants(schedule).keySet().stream().map(Offering::option).toList();
        DefaultOffering.options(evaluation.inputs(), model -> model.hasFixedDates() || model.isOnDemand()).stream()
                .filter(option ->
                        plan.uses(option.provider()) && !option.provider().sellsContracts())
                .filter(option -> !inUse.contains(option.id())
                        && option.pricedAs().equals(option.id())
                        && option.platforms().contains(Platform.VM))
                .map(new DefaultOffering(evaluation)::likely)
                .filter(offering -> evaluation.market().prices().rate(offering).isPresent())
                .forEach(this::add);
    }

    /** Gives a lane to each provider that has just been added or turned on, and has none. */
    public void welcomeProviders(Evaluation evaluation) {
        PlanningInputs inputs = evaluation.inputs();
        for (Provider provider : inputs.cloudsInUse()) {
            if (provider.sellsContracts()
                    && !welcomed.contains(provider)
                    && occupants(schedule).keySet().stream()
                            .noneMatch(lane -> inputs.option(lane).provider().equals(provider))) {
                firstLaneOf(provider, evaluation).ifPresent(this::add);
            }
        }
        welcomed.addAll(inputs.cloudsInUse());
    }

    /** On demand if that has a price, and otherwise a contract. Empty for a provider with no machine. */
    private static Optional<Offering> firstLaneOf(Provider provider, Evaluation evaluation) {
        PlanningInputs inputs = evaluation.inputs();
        Offering onDemand = new DefaultOffering(evaluation)
                .likely(inputs.rules().option(GpuCloudOptions.onDemandOf(provider.id())));
        return evaluation.market().prices().rate(onDemand).isPresent()
                ? Optional.of(onDemand)
                : inputs.catalog().machines().stream()
                        .filter(machine -> machine.provider().equals(provider))
                        .findFirst()
                        .map(machine -> new Offering(
                                GpuCloudOptions.contractOf(provider.id()), machine.name(), Offering.ANY_REGION));
    }

    /** Shows a lane even while it is empty, and unfolds its provider. */
    public void add(Offering lane) {
        kept.add(lane);
        unfold(schedule.inputs().option(lane).provider());
    }

    public void unfold(Provider provider) {
        collapsed.remove(provider);
        packed = null;
    }

    public void hideEmpty() {
        kept.clear();
        packed = null;
    }

    /** Folds a provider's lanes away, or unfolds them. */
    public void toggle(Provider provider) {
        if (!collapsed.remove(provider)) {
            collapsed.add(provider);
        }
        packed = null;
    }
}
