package gpuplan.engine.versions;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.bills.Bills;
import gpuplan.model.catalog.Accelerator;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.CatalogExtract;
import gpuplan.model.catalog.HostedModel;
import gpuplan.model.catalog.ListRate;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.catalog.TransferTier;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.AddedProvider;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.scenario.Lever;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a plan carry every catalog entry that its figures rest on, so that any machine shows the same totals. */
public final class PortablePlan {
    private final PlanningInputs inputs;

    /** The plan, its baselines and what its scenarios make of it. */
    private final List<Plan> versions = new ArrayList<>();

    private final Set<Offering> offerings = new LinkedHashSet<>();

    private PortablePlan(PlanningInputs inputs) {
        this.inputs = inputs;
        Evaluation evaluation = Evaluation.of(inputs.with(Bills.NONE));
        add(evaluation);
        inputs.plan()
                .scenarios()
                .forEach(scenario -> add(ScenarioResult.of(evaluation, withoutSearches(scenario.levers()))
                        .scenario()));
        inputs.plan().baselines().forEach(baseline -> add(baseline.plan()));
        List<Provider> inUse = inputs.cloudsInUse();
        // A lever that closes a market does nothing where the catalog has never heard of its region.
        closedMarkets()
                .forEach(lever -> inputs.catalog().listings().stream()
                        .filter(listing -> listing.price() != null
                                && listing.offering().region().equals(lever.target())
                                && inUse.contains(
                                        inputs.option(listing.offering()).provider()))
                        .findFirst()
                        .ifPresent(listing -> offerings.add(listing.offering())));
    }

    /** A search weighs the whole catalog, which no file carries, so nothing is gained by making it here. */
    private static List<Lever> withoutSearches(List<Lever> levers) {
        return Lists.without(
                levers.stream().map(lever -> lever.planningAgain(false)).toList(), Lever::searches);
    }

    private Stream<Lever> levers() {
        return inputs.plan().scenarios().stream().flatMap(scenario -> scenario.levers().stream());
    }

    private Stream<Lever> closedMarkets() {
        return levers().filter(lever -> lever.kind() == Lever.Kind.NO_CAPACITY);
    }

    public static Plan of(PlanningInputs inputs) {
        PortablePlan portable = new PortablePlan(inputs);
        Plan plan = PriceKeeping.of(inputs);
        return plan.with(copy -> {
            copy.catalog(portable.extractFor(plan));
            // The change since a baseline starts by pricing that version anew, from its own entries.
            copy.baselines(baselines(plan, frozen -> frozen.with(own -> own.catalog(portable.extractFor(frozen)))));
        });
    }

    /** With another {@code asOf}. Baselines that shared the old one follow, or they would show it as a change. */
    public static Plan judgedAt(Plan plan, @Nullable Moment asOf) {
        return plan.with(copy -> {
            copy.asOf(asOf);
            copy.baselines(baselines(
                    plan,
                    frozen ->
                            Objects.equals(frozen.asOf(), plan.asOf()) ? frozen.with(own -> own.asOf(asOf)) : frozen));
        });
    }

    /** The plan's baselines, each with {@code change} made to its frozen plan. */
    static List<Baseline> baselines(Plan plan, UnaryOperator<Plan> change) {
        return plan.baselines().stream()
                .map(baseline -> new Baseline(
                        baseline.name(),
                        baseline.frozenAt(),
                        change.apply(baseline.plan()),
                        baseline.figures(),
                        baseline.lines()))
                .toList();
    }

    private void add(Evaluation evaluation) {
        add(evaluation.plan());
        evaluation.cheapestForWorkLeft().values().stream()
                .flatMap(offer -> offer.parts().stream())
                .map(Offer::offering)
                .sorted(Comparator.comparing(Offering::toString))
                .forEach(offerings::add);
    }

    private void add(Plan version) {
        versions.add(version);
        version.reservations().forEach(reservation -> offerings.add(reservation.offering()));
        for (Workload workload : version.workloads()) {
            workload.runs().stream().map(Run::offering).filter(Objects::nonNull).forEach(offerings::add);
            workload.fallbacks().forEach(fallback -> offerings.add(fallback.offering()));
        }
    }

    private <T> Stream<T> inAnyVersion(Function<Plan, List<T>> items) {
        return versions.stream().flatMap(version -> items.apply(version).stream());
    }

    /** The offerings in use, less those of added providers, which one version may have and another lack. */
    private Stream<Offering> bundledOfferings() {
        return offerings.stream()
                .filter(offering -> inputs.catalog()
                        .bundled()
                        .rules()
                        .find(offering.option())
                        .isPresent());
    }

    /** The catalog entries that any version uses, as {@code version} sees them, with those that it already carries. */
    private CatalogExtract extractFor(Plan version) {
        Catalog catalog = inputs.with(version).catalog();
        CatalogExtract own = version.catalog();
        // An added provider's machines are in the version that defines it.
        List<Machine> machines = Stream.of(
                        bundledOfferings().flatMap(offering -> catalog.machine(offering).stream()),
                        inAnyVersion(Plan::commitments)
                                .flatMap(commitment -> catalog.machineNamed(commitment.machine()).stream()),
                        own.machines().stream())
                .flatMap(each -> each)
                .filter(machine -> machine.provider().kind() != Provider.Kind.ADDED)
                .distinct()
                .toList();
        List<Accelerator> accelerators = Stream.of(
                        machines.stream().map(Machine::accelerator),
                        inAnyVersion(Plan::providers)
                                .flatMap(added -> added.machines().stream())
                                .map(AddedProvider.Node::accelerator),
                        inAnyVersion(Plan::workloads).map(Workload::accelerator),
                        inAnyVersion(Plan::reservations).map(Reservation::accelerator),
                        levers().map(Lever::accelerator),
                        own.accelerators().stream().map(Accelerator::name))
                .flatMap(names -> names)
                .distinct()
                .flatMap(name -> catalog.accelerator(name).stream())
                .toList();
        List<TransferTier> transfers = Stream.of(
                        inAnyVersion(Plan::workloads)
                                .map(Workload::data)
                                .filter(Objects::nonNull)
                                .map(DataLocation::cloud),
                        checkpointSources(),
                        own.transfers().stream().map(TransferTier::from))
                .flatMap(each -> each)
                .distinct()
                .flatMap(provider ->
                        Stream.of(false, true).flatMap(abroad -> catalog.transferTiers(provider, abroad).stream()))
                .toList();
        List<HostedModel> models = Stream.concat(
                        inAnyVersion(Plan::tokenWorkloads).map(TokenWorkload::model),
                        own.models().stream().map(HostedModel::name))
                .distinct()
                .flatMap(name -> catalog.longTerm().model(name).stream())
                .toList();
        return new CatalogExtract(ratesIn(catalog), transfers, models, machines, accelerators)
                .with(own.rates(), inputs.today());
    }

    /** The providers that a checkpoint may have to leave, and that would bill its transfer. */
    private Stream<Provider> checkpointSources() {
        return inAnyVersion(Plan::workloads).anyMatch(workload -> workload.checkpointGb() != null)
                ? bundledOfferings().map(inputs::option).map(BuyingOption::provider)
                : Stream.empty();
    }

    private List<ListRate> ratesIn(Catalog catalog) {
        Set<String> commitments =
                inAnyVersion(Plan::commitments).map(Commitment::option).collect(Collectors.toSet());
        return Stream.concat(
                        bundledOfferings()
                                .map(offering -> RateKey.of(offering.withOption(
                                        inputs.option(offering).pricedAs()))),
                        catalog.longTerm().committed().keySet().stream()
                                .filter(key ->
                                        commitments.contains(key.offering().option())))
                .distinct()
                .flatMap(key -> catalog.bundled().listPrice(key).map(price -> new ListRate(key, price, null)).stream())
                .toList();
    }
}
