package gpuplan.engine.offers;

import gpuplan.engine.billing.Prices;
import gpuplan.engine.eligibility.OfferingIndex;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.util.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What is on sale, by option and machine. Only what a demand can run on is looked up, and only once. Safe to share between threads. */
final class OfferingsByMachine {
    private final PlanningInputs inputs;
    private final OfferingIndex offeringIndex;
    private final Prices prices;
    private final Comparator<Listed> order;
    private final Map<List<String>, List<Stall>> byAccelerators = new ConcurrentHashMap<>();
    private final Map<List<String>, Stall> byOptionAndMachine = new ConcurrentHashMap<>();

    /** One option and one of its cloud's machines, with the regions that sell it, if any: the cheapest first and the unpriced last. */
    record Stall(BuyingOption option, Machine machine, List<Offering> offerings) {}

    private record Listed(Offering offering, @Nullable Price rate) {}

    OfferingsByMachine(PlanningInputs inputs, OfferingIndex offerings, Prices prices) {
        this.inputs = inputs;
        this.offeringIndex = offerings;
        this.prices = prices;
        this.order = Comparator.comparing(
                        Listed::rate,
                        Comparator.nullsLast(Comparator.comparing(Price::dollars)
                                .thenComparing(price -> price.basis() == Basis.ESTIMATED)))
                .thenComparing(Listed::offering, offerings.familiarFirst());
    }

    /** Those with an accelerator that a workload runs on, in the order of the options and then of the machines. */
    List<Stall> suiting(Workload workload) {
        return byAccelerators.computeIfAbsent(Lists.plus(workload.alsoRunsOn(), workload.accelerator()), any -> {
            List<Machine> machines = inputs.catalog().machines().stream()
                    .filter(machine -> workload.runsOn(machine.accelerator()))
                    .toList();
            return inputs.catalog().rules().options(PurchaseModel::suppliesGpus).stream()
                    .flatMap(option -> machines.stream()
                            .filter(machine -> machine.provider().equals(option.provider()))
                            .map(machine -> stall(option, machine)))
                    .toList();
        });
    }

    private Stall stall(BuyingOption option, Machine machine) {
        return byOptionAndMachine.computeIfAbsent(
                List.of(option.id(), machine.name()),
                any -> new Stall(
                        option,
                        machine,
                        offeringIndex.offerings(option, machine).stream()
                                .map(offering -> new Listed(
                                        offering, prices.rate(offering).orElse(null)))
                                .sorted(order)
                                .map(Listed::offering)
                                .toList()));
    }
}
