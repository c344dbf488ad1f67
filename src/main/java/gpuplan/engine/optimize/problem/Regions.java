package gpuplan.engine.optimize.problem;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Location;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What further regions weigh. Data and people live somewhere, so auto-plan opens a region only where that saves more
 * than {@link Plan#costOfRegion}. The amount is used to choose, and is never billed.
 */
public final class Regions {
    /** Where fixed work, fixed reservations and any workload's data are. */
    private final Set<Location> inUse = new HashSet<>();

    private final Money costOfOne;

    Regions(Plan whole, Evaluation fixed) {
        costOfOne = new Money(whole.costOfRegion());
        locationsIn(fixed).forEach(inUse::add);
        for (Workload workload : whole.workloads()) {
            DataLocation data = workload.data();
            if (data != null) {
                inUse.add(new Location(data.cloud(), data.region()));
                data.copies().forEach(copy -> inUse.add(new Location(copy.cloud(), copy.region())));
            }
        }
    }

    private static Stream<Location> locationsIn(Evaluation evaluation) {
        Schedule schedule = evaluation.schedule();
        return Stream.concat(
                schedule.reservations().stream()
                        .filter(reservation -> !reservation.usable().isEmpty())
                        .map(reservation -> new Location(
                                reservation.option().provider(),
                                reservation.offering().region())),
                schedule.runs().map(ResolvedRun::location));
    }

    public Money costOfOne() {
        return costOfOne;
    }

    boolean isInUse(Location location) {
        return inUse.contains(location);
    }

    /** How many of so many regions that were not in use are charged for. A plan's first region is free. */
    public int chargedOf(int opened) {
        return inUse.isEmpty() ? Math.max(0, opened - 1) : opened;
    }

    /** The regions that a plan is charged for, in the order in which it lists them. */
    public List<Location> furtherIn(Evaluation evaluation) {
        List<Location> opened = locationsIn(evaluation)
                .filter(location -> !isInUse(location))
                .distinct()
                .toList();
        return opened.subList(opened.size() - chargedOf(opened.size()), opened.size());
    }

    public Money costIn(Evaluation evaluation) {
        return new Money(costOfOne
                .dollars()
                .multiply(BigDecimal.valueOf(furtherIn(evaluation).size())));
    }
}
