package gpuplan.engine.whatif;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.CatalogExtract;
import gpuplan.model.catalog.ListRate;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.edit.Lists;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.DataLocation;
import gpuplan.model.plan.Fallback;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.TokenWorkload;
import gpuplan.model.plan.Workload;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a plan carry every catalog entry that its figures rest on, so that it shows the same totals on any machine. */
public final class Portable {
    private Portable() {}

    public static Plan of(Situation situation) {
        Plan plan = situation.plan();
        Catalog catalog = situation.catalog();
        List<Plan> versions =
                Lists.plus(plan.baselines().stream().map(Baseline::plan).toList(), plan);
        List<Workload> workloads = versions.stream()
                .flatMap(version -> version.workloads().stream())
                .toList();
        Stream<Offering> forUnplacedWork =
                Evaluation.of(situation).cheapestForWorkLeft().values().stream().map(Offer::offering);
        List<Offering> offerings = Stream.of(
                        versions.stream()
                                .flatMap(version -> version.reservations().stream())
                                .map(Reservation::offering),
                        workloads.stream()
                                .flatMap(workload -> workload.runs().stream())
                                .map(Run::offering)
                                .filter(Objects::nonNull),
                        workloads.stream()
                                .flatMap(workload -> workload.fallbacks().stream())
                                .map(Fallback::offering),
                        forUnplacedWork.sorted(Comparator.comparing(Offering::toString)))
                .flatMap(each -> each)
                .map(offering -> offering.withOption(situation.option(offering).pricedAs()))
                .distinct()
                .toList();
        Set<String> commitments = versions.stream()
                .flatMap(version -> version.commitments().stream())
                .map(Commitment::option)
                .collect(Collectors.toSet());
        Stream<RateKey> committed = catalog.longTerm().committed().keySet().stream()
                .filter(key -> commitments.contains(key.offering().option()));
        List<Machine> machines = Stream.concat(
                        offerings.stream().map(Offering::machine),
                        plan.commitments().stream().map(Commitment::machine))
                .distinct()
                .flatMap(name -> catalog.machine(name).stream())
                .toList();
        CatalogExtract used = new CatalogExtract(
                Stream.concat(offerings.stream().map(RateKey::of), committed)
                        .flatMap(key -> catalog.listPrice(key).map(price -> new ListRate(key, price, null)).stream())
                        .toList(),
                workloads.stream()
                        .map(Workload::data)
                        .filter(Objects::nonNull)
                        .map(DataLocation::cloud)
                        .distinct()
                        .flatMap(cloud ->
                                Stream.of(false, true).flatMap(abroad -> catalog.transferTiers(cloud, abroad).stream()))
                        .toList(),
                versions.stream()
                        .flatMap(version -> version.tokenWorkloads().stream())
                        .map(TokenWorkload::model)
                        .distinct()
                        .flatMap(name -> catalog.longTerm().model(name).stream())
                        .toList(),
                machines,
                Stream.concat(
                                machines.stream().map(Machine::accelerator),
                                workloads.stream().map(Workload::accelerator))
                        .distinct()
                        .flatMap(name -> catalog.accelerator(name).stream())
                        .toList());
        return plan.with(copy -> copy.catalog = used.with(plan.catalog().rates()));
    }
}
