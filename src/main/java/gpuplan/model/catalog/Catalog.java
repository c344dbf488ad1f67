package gpuplan.model.catalog;

import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Rulebook;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The rules, machines and list prices that a plan is judged against. */
public final class Catalog {
    private final Rulebook rules;
    private final Map<String, Machine> machines = new LinkedHashMap<>();
    private final Map<String, Accelerator> accelerators = new LinkedHashMap<>();
    private final Map<Offering, Listing> listings = new LinkedHashMap<>();
    private final Map<List<Object>, List<TransferTier>> tiersByRoute;
    private final Map<String, List<Offering>> offeringsByOption;
    private final Map<String, Long> listingsByRegion;
    private final Map<String, String> geographies;
    private final SpotObservations spot;
    private final LongTermPrices longTerm;

    public Catalog(
            Rulebook rules,
            List<Machine> machines,
            List<Accelerator> accelerators,
            List<Listing> listings,
            List<TransferTier> transferTiers,
            Map<String, String> geographies,
            SpotObservations spot,
            LongTermPrices longTerm) {
        this.longTerm = longTerm;
        this.geographies = Map.copyOf(geographies);
        this.spot = spot;
        this.rules = rules;
        machines.forEach(machine -> this.machines.put(machine.name(), machine));
        accelerators.forEach(accelerator -> this.accelerators.put(accelerator.name(), accelerator));
        listings.forEach(listing -> this.listings.put(listing.offering(), listing));
        this.offeringsByOption = this.listings.keySet().stream()
                .collect(Collectors.groupingBy(Offering::option, Collectors.toUnmodifiableList()));
        this.listingsByRegion =
                this.listings.keySet().stream().collect(Collectors.groupingBy(Offering::region, Collectors.counting()));
        this.tiersByRoute = transferTiers.stream()
                .sorted(Comparator.comparing(TransferTier::upToGb, Comparator.nullsLast(Comparator.naturalOrder())))
                .collect(Collectors.groupingBy(
                        tier -> List.of(tier.from(), tier.toOtherCloud()), Collectors.toUnmodifiableList()));
    }

    public Rulebook rules() {
        return rules;
    }

    public Optional<Machine> machine(String name) {
        return Optional.ofNullable(machines.get(name));
    }

    public List<Machine> machines() {
        return List.copyOf(machines.values());
    }

    public Optional<Accelerator> accelerator(String name) {
        return Optional.ofNullable(accelerators.get(name));
    }

    public List<String> acceleratorNames() {
        return List.copyOf(accelerators.keySet());
    }

    public Optional<Listing> listing(Offering offering) {
        return Optional.ofNullable(listings.get(offering));
    }

    public List<Listing> listings() {
        return List.copyOf(listings.values());
    }

    /** What is listed under an option's own name. */
    public List<Offering> offeringsOf(String option) {
        return offeringsByOption.getOrDefault(option, List.of());
    }

    public long listingCountIn(String region) {
        return listingsByRegion.getOrDefault(region, 0L);
    }

    /** The regions in which a cloud lists anything, in alphabetical order. */
    public List<String> regions(Cloud cloud) {
        return listings.keySet().stream()
                .filter(offering -> rules.option(offering.option()).cloud() == cloud)
                .map(Offering::region)
                .distinct()
                .sorted()
                .toList();
    }

    /** The tiers for one route, from the first gigabyte up. */
    public List<TransferTier> transferTiers(Cloud from, boolean toOtherCloud) {
        return tiersByRoute.getOrDefault(List.of(from, toOtherCloud), List.of());
    }

    /** The part of the world that a region is in, such as "Europe". */
    public Optional<String> geography(String region) {
        return Optional.ofNullable(geographies.get(region));
    }

    public SpotObservations spot() {
        return spot;
    }

    public LongTermPrices longTerm() {
        return longTerm;
    }
}
