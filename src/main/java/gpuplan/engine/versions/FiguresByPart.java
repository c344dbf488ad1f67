package gpuplan.engine.versions;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.Metering;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Credit;
import gpuplan.model.supply.OtherCost;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.SpendCommitment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The totals of a plan as it is changed step by step, without costing all of it at each step.
 *
 * <p>The plan is cut into parts whose costs do not depend on each other. A reservation, its extensions and the
 * workloads on them are one part. So are the commitments and all the use that they could cover, and so are a cloud's credits and spend commitments and all that the cloud bills. A step costs again only
 * the parts that it touches, which makes a diff of 200 workloads about ten times as fast.
 */
final class FiguresByPart {
    /** The part that holds the commitments. No item has an empty id. */
    private static final String COMMITMENTS = "";

    /** The part that holds every item which no expected step touches. */
    private static final String REST = "\n";

    /** With a provider's id after it, the part that holds that provider's bill. */
    private static final String CLOUD = "\ncloud ";

    private final PlanningInputs setting;

    /** Each id leads to another in its part. The id at the end of that trail names the part. */
    private final Map<String, String> links = new HashMap<>();

    private final Map<String, String> partOfItem = new HashMap<>();
    private final Map<String, Costing> figuresOfPart = new HashMap<>();
    private long itemsCosted;

    /** {@code expected} are the ids of the items whose changes will be taken one at a time. */
    FiguresByPart(Schedule older, Schedule newer, Collection<String> expected) {
        this.setting = newer.inputs();
        List<ResolvedCommitment> commitments = Stream.of(older.inputs(), newer.inputs())
                .flatMap(version -> ResolvedCommitment.allOf(version, new Prices(version)).stream())
                .toList();
        link(older, commitments);
        link(newer, commitments);
        Set<Provider> settled = Stream.of(older.plan(), newer.plan())
                .flatMap(plan -> Stream.concat(
                        plan.credits().stream().map(Credit::cloud),
                        plan.spendCommitments().stream().map(SpendCommitment::cloud)))
                .collect(Collectors.toSet());
        if (!settled.isEmpty()) {
            linkClouds(older, settled);
            linkClouds(newer, settled);
        }
        Set<String> apart = expected.stream().map(this::endOfTrail).collect(Collectors.toSet());
        Stream.concat(older.plan().items(), newer.plan().items()).forEach(item -> {
            String part = endOfTrail(item.id());
            partOfItem.put(item.id(), apart.contains(part) ? part : REST);
        });
    }

    private void link(Schedule version, List<ResolvedCommitment> commitments) {
        Plan plan = version.plan();
        plan.reservations()
                .forEach(piece -> join(piece.id(), Objects.requireNonNullElse(piece.extendsId(), piece.id())));
        plan.workloads()
                .forEach(workload -> workload.runs().stream()
                        .map(Run::reservation)
                        .filter(Objects::nonNull)
                        .forEach(reservation -> join(workload.id(), reservation)));
        plan.commitments().forEach(commitment -> join(commitment.id(), COMMITMENTS));
        if (!commitments.isEmpty()) {
            Metering.coverable(version, new Prices(version.inputs())).stream()
                    .filter(usage -> commitments.stream().anyMatch(resolved -> resolved.covers(usage.meter())))
                    .forEach(usage -> join(usage.key().item(), COMMITMENTS));
        }
    }

    /** Joins all that one cloud may bill, for each cloud that has a credit or a spend commitment. */
    private void linkClouds(Schedule version, Set<Provider> settled) {
        Plan plan = version.plan();
        Rulebook rules = version.inputs().rules();
        BiConsumer<Item, Provider> billedBy = (item, cloud) -> {
            if (settled.contains(cloud)) {
                join(item.id(), CLOUD + cloud.id());
            }
        };
        plan.credits().forEach(credit -> billedBy.accept(credit, credit.cloud()));
        plan.spendCommitments().forEach(promise -> billedBy.accept(promise, promise.cloud()));
        version.reservations()
                .forEach(held -> billedBy.accept(held.stated(), held.option().provider()));
        version.runs()
                .forEach(run -> billedBy.accept(run.workload(), run.option().provider()));
        for (Workload workload : plan.workloads()) {
            if (workload.data() != null) {
                billedBy.accept(workload, workload.data().cloud());
            }
        }
        plan.commitments()
                .forEach(signed ->
                        billedBy.accept(signed, rules.option(signed.option()).provider()));
        plan.tokenWorkloads()
                .forEach(work ->
                        billedBy.accept(work, rules.option(work.way().option()).provider()));
        plan.otherUsage().forEach(usage -> billedBy.accept(usage, rules.providerOf(usage.service())));
    }

    private void join(String id, String other) {
        String end = endOfTrail(id);
        String otherEnd = endOfTrail(other);
        if (!end.equals(otherEnd)) {
            links.put(end, otherEnd);
        }
    }

    /** Shortens the trail as it goes, so that a long chain of extensions is walked only once. */
    private String endOfTrail(String id) {
        List<String> passed = new ArrayList<>();
        String end = id;
        for (String next = links.get(end); next != null; next = links.get(end)) {
            passed.add(end);
            end = next;
        }
        for (String each : passed) {
            links.put(each, end);
        }
        return end;
    }

    /**
     * The totals of the next version.
     *
     * @param changed the ids of the items that have changed; "" stands for a setting, which touches every part
     */
    Costing of(Plan version, Collection<String> changed) {
        changed.forEach(id -> {
            if (id.isEmpty()) {
                figuresOfPart.clear();
            } else {
                figuresOfPart.remove(partOfItem.get(id));
            }
        });
        Map<String, List<Item>> stale = new HashMap<>();
        version.items().forEach(item -> {
            String part = partOfItem.getOrDefault(item.id(), REST);
            if (!figuresOfPart.containsKey(part)) {
                stale.computeIfAbsent(part, any -> new ArrayList<>()).add(item);
            }
        });
        stale.forEach((part, items) -> figuresOfPart.put(part, cost(version, items)));
        return figuresOfPart.values().stream().reduce(Costing.NOTHING, Costing::plus);
    }

    /** A measure of the work done so far that is the same on every machine. */
    long itemsCosted() {
        return itemsCosted;
    }

    private Costing cost(Plan version, List<Item> items) {
        itemsCosted += items.size();
        PlanningInputs part = setting.with(version.with(copy -> {
            copy.reservations(only(items, Reservation.class));
            // The order of work changes no cost, and would name workloads in other parts.
            copy.workloads(only(items, Workload.class).stream()
                    .map(workload ->
                            workload.after().isEmpty() ? workload : workload.with(alone -> alone.after(List.of())))
                    .toList());
            copy.commitments(only(items, Commitment.class));
            copy.tokenWorkloads(only(items, TokenWorkload.class));
            copy.otherUsage(only(items, OtherUsage.class));
            copy.otherCosts(only(items, OtherCost.class));
            copy.credits(only(items, Credit.class));
            copy.spendCommitments(only(items, SpendCommitment.class));
            // These change no cost either, and a long list of them would be checked again for every part.
            copy.budgets(Map.of());
            copy.quotas(List.of());
            copy.chances(List.of());
            copy.actionsDone(List.of());
            copy.dismissed(List.of());
        }));
        return Costing.of(Ledger.of(part));
    }

    private static <T extends Item> List<T> only(List<Item> items, Class<T> kind) {
        return items.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
