package gpuplan.ui.editors;

import gpuplan.engine.eligibility.OfferingIndex;
import gpuplan.model.basics.Item;
import gpuplan.model.catalog.Listing;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lists that pickers offer, from the catalog and the plan. */
public final class Choices {
    private final PlanContext context;

    public Choices(PlanContext context) {
        this.context = context;
    }

    private OfferingIndex offerings() {
        return context.evaluation().market().offerings();
    }

    /** The options of the wanted ways, with those of the plan's clouds first. */
    public List<BuyingOption> options(Predicate<PurchaseModel> wanted) {
        List<Provider> inUse = context.plan().clouds();
        return context.catalog().rules().options(wanted).stream()
                .sorted(Comparator.comparing(option -> !inUse.contains(option.provider())))
                .toList();
    }

    public BuyingOption option(Offering offering) {
        return context.catalog().rules().option(offering.option());
    }

    public List<String> machines(Offering offering) {
        return offerings().offerings(option(offering)).stream()
                .map(Offering::machine)
                .distinct()
                .sorted()
                .toList();
    }

    /** Such as {@code p5.48xlarge (8 × H100)}. */
    public String machineName(String machine) {
        return machine
                + context.catalog()
                        .machineNamed(machine)
                        .map(known -> " (" + known.contents() + ")")
                        .orElse("");
    }

    /** The regions that sell this option and machine. */
    public List<String> regions(Offering offering) {
        return offerings().offerings(option(offering)).stream()
                .filter(sold -> sold.machine().equals(offering.machine()))
                .map(Offering::region)
                .sorted()
                .toList();
    }

    /** Every region of the given clouds, or of all if none is given. */
    public List<String> regions(List<Provider> providers) {
        return (providers.isEmpty() ? context.catalog().rules().clouds() : providers)
                .stream()
                        .flatMap(provider -> context.catalog().regions(provider).stream())
                        .toList();
    }

    /** The nearest thing on sale under an option. */
    public Offering nearest(BuyingOption option, String machine, String region) {
        return offerings().nearest(option, machine, region).orElse(new Offering(option.id(), machine, region));
    }

    /** A first guess for an option: nodes of the accelerator that the plan uses most, where the plan already is. */
    public Offering likely(BuyingOption option) {
        Plan plan = context.plan();
        String accelerator =
                commonest(plan.workloads().stream().map(Workload::accelerator)).orElse("H100");
        String machine = context.catalog().machines().stream()
                .filter(candidate -> candidate.accelerator().equals(accelerator))
                .max(Comparator.comparing(Machine::gpus))
                .map(Machine::name)
                .orElse("GPU server");
        String region = commonest(plan.reservations().stream()
                        .map(Reservation::offering)
                        .filter(used -> option(used).provider().equals(option.provider()))
                        .map(Offering::region))
                .orElse(plan.regions().isEmpty() ? homeRegion(option) : "");
        return nearest(
                option, machine, region.isEmpty() && !option.purchaseModel().isBought() ? homeRegion(option) : region);
    }

    /** For a commitment: the offering that it could cover which the plan uses most, or else a first guess. */
    public Offering likelyUnder(BuyingOption commitment) {
        Set<String> covered = commitment.commitmentTerms().covers();
        return commonest(context.evaluation().ledger().rows().stream()
                        .map(row -> row.key().offering())
                        .filter(used -> covered.contains(used.option())
                                && context.catalog().machine(used).isPresent()))
                .orElseGet(() -> likely(options(PurchaseModel::isOnDemand).stream()
                        .filter(option -> covered.contains(option.id()))
                        .findFirst()
                        .orElseThrow()));
    }

    /** The region in which a cloud lists the most. */
    private String homeRegion(BuyingOption option) {
        return commonest(context.catalog().listings().stream()
                        .map(Listing::offering)
                        .filter(listed -> option(listed).provider().equals(option.provider()))
                        .map(Offering::region))
                .orElse("On premises");
    }

    private static <T> Optional<T> commonest(Stream<T> values) {
        return values
                .collect(Collectors.groupingBy(value -> value, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    public List<String> accelerators() {
        return Stream.concat(
                        context.catalog().acceleratorNames().stream(),
                        context.plan().reservations().stream().map(Reservation::accelerator))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    public List<String> costCenters() {
        return inUse(Stream.concat(
                context.plan().budgets().keySet().stream(),
                context.plan().items().map(Item::costCenter)));
    }

    public List<String> teams() {
        return inUse(context.plan().workloads().stream().map(Workload::team));
    }

    private static List<String> inUse(Stream<String> names) {
        return names.filter(name -> !name.isEmpty()).distinct().sorted().toList();
    }

    /** The option, machine and region fields of anything that holds an offering. Each keeps the others on sale. */
    public <S> List<Field<S>> offeringFields(
            Predicate<PurchaseModel> purchaseModels,
            Function<S, Offering> offeringOf,
            BiFunction<S, Offering, S> change) {
        return List.of(
                Field.<S, BuyingOption>choice(
                        "Option",
                        subject -> options(purchaseModels),
                        BuyingOption::title,
                        offeringOf.andThen(this::option),
                        (subject, option) -> change.apply(
                                subject,
                                !option.purchaseModel().isBought()
                                        ? likely(option)
                                        : switched(offeringOf.apply(subject), option))),
                Field.<S, String>choice(
                        "Machine",
                        offeringOf.andThen(this::machines),
                        this::machineName,
                        offeringOf.andThen(Offering::machine),
                        (subject, machine) -> change.apply(
                                subject,
                                nearest(
                                        option(offeringOf.apply(subject)),
                                        machine,
                                        offeringOf.apply(subject).region()))),
                Field.<S, String>choice(
                        "Region",
                        offeringOf.andThen(this::regions),
                        region -> region,
                        offeringOf.andThen(Offering::region),
                        (subject, region) -> change.apply(
                                subject,
                                new Offering(
                                        offeringOf.apply(subject).option(),
                                        offeringOf.apply(subject).machine(),
                                        region))));
    }

    private Offering switched(Offering from, BuyingOption option) {
        return nearest(
                option,
                from.machine(),
                option(from).provider().equals(option.provider())
                        ? from.region()
                        : likely(option).region());
    }

    /** Such as {@code AWS Spot, p5.48xlarge, us-west-2}. */
    public String describe(Offering offering) {
        return option(offering).title() + ", " + offering.machine() + ", " + offering.region();
    }

    /** Such as {@code AWS Spot, p5.48xlarge, us-west-2, on 32 GPUs}. */
    public String describeStep(Fallback step) {
        return describe(step.offering()) + qualifiers(step);
    }

    /** What a step changes beside the offering, with a leading comma; "" if nothing. */
    public String qualifiers(Fallback step) {
        return (step.gpus() == null ? "" : ", on " + Words.count(step.gpus(), "GPU"))
                + (step.notBefore() == null
                        ? ""
                        : ", from "
                                + Dates.day(
                                        step.notBefore().start(context.plan().timeZone()),
                                        context.plan().timeZone()));
    }
}
