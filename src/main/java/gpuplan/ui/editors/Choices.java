package gpuplan.ui.editors;

import gpuplan.app.edits.DefaultOffering;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.basics.Item;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import java.time.ZoneId;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The lists that pickers offer, from the catalog and the plan. */
public record Choices(Supplier<Evaluation> evaluation) {
    public Choices(PlanContext context) {
        this(context::evaluation);
    }

    private Plan plan() {
        return evaluation.get().plan();
    }

    private Catalog catalog() {
        return evaluation.get().inputs().catalog();
    }

    private DefaultOffering defaults() {
        return new DefaultOffering(evaluation.get());
    }

    private Stream<Offering> onSale(Offering like) {
        return evaluation.get().market().offerings().quotable(option(like)).stream();
    }

    public List<BuyingOption> options(Predicate<PurchaseModel> wanted) {
        return DefaultOffering.options(evaluation.get().inputs(), wanted);
    }

    public BuyingOption option(Offering offering) {
        return catalog().rules().option(offering.option());
    }

    /** Whether an offering is of the user's own hardware, and so is not bought. */
    boolean isOwn(Offering offering) {
        return !option(offering).purchaseModel().isBought();
    }

    public List<String> machines(Offering offering) {
        return onSale(offering).map(Offering::machine).distinct().sorted().toList();
    }

    /** One part, such as the name or the family, of each machine that an option's provider has. */
    public List<String> ofMachines(BuyingOption option, Function<Machine, String> part) {
        return catalog().machines().stream()
                .filter(machine -> machine.provider().equals(option.provider()))
                .map(part)
                .distinct()
                .toList();
    }

    /** Such as {@code p5.48xlarge (8 × H100)}. */
    public String machineName(Offering offering) {
        return offering.machine()
                + catalog()
                        .machine(offering)
                        .map(known -> " (" + known.contents() + ")")
                        .orElse("");
    }

    public String machineName(String machine) {
        return machineName(new Offering("", machine, ""));
    }

    /** The regions that sell this option and machine. */
    public List<String> regions(Offering offering) {
        return onSale(offering)
                .filter(sold -> sold.machine().equals(offering.machine()))
                .map(Offering::region)
                .sorted()
                .toList();
    }

    /** Every region of the given clouds, or of those in use if none is given. */
    public List<String> regions(List<Provider> providers) {
        return (providers.isEmpty() ? evaluation.get().inputs().cloudsInUse() : providers)
                .stream()
                        .flatMap(provider -> evaluation.get().inputs().regionsOf(provider).stream())
                        .distinct()
                        .toList();
    }

    public List<String> accelerators() {
        return Stream.concat(
                        catalog().acceleratorNames().stream(),
                        plan().reservations().stream().map(Reservation::accelerator))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    public List<String> costCenters() {
        return inUse(
                Stream.concat(plan().budgets().keySet().stream(), plan().items().map(Item::costCenter)));
    }

    public List<String> teams() {
        return inUse(plan().workloads().stream().map(Workload::team));
    }

    static List<String> labels(List<Provider> providers) {
        return providers.stream().map(Provider::label).toList();
    }

    static List<Provider> providers(Rulebook rules, List<String> labels) {
        return labels.stream().map(rules::providerLabelled).toList();
    }

    private static List<String> inUse(Stream<String> names) {
        return names.filter(name -> !name.isEmpty()).distinct().sorted().toList();
    }

    /** The option, machine and region fields of anything that holds an offering. Each keeps the others on sale. */
    public <S> List<Field<S>> offeringFields(
            Predicate<PurchaseModel> models, Function<S, Offering> offeringOf, BiFunction<S, Offering, S> change) {
        List<Field<Offering>> fields = List.of(
                Field.choice(
                        "Option",
                        any -> options(models),
                        BuyingOption::title,
                        this::option,
                        (offering, option) -> defaults().switched(offering, option)),
                Field.<Offering, Offering>choice(
                        "Machine",
                        offering -> machines(offering).stream()
                                .map(machine -> new Offering(offering.option(), machine, offering.region()))
                                .toList(),
                        this::machineName,
                        offering -> offering,
                        (offering, wanted) ->
                                defaults().nearest(option(offering), wanted.machine(), offering.region())),
                Field.<Offering, String>choice(
                        "Region",
                        this::regions,
                        region -> region.equals(Offering.ANY_REGION) ? "All regions" : region,
                        Offering::region,
                        (offering, region) -> new Offering(offering.option(), offering.machine(), region)));
        return fields.stream().map(field -> field.within(offeringOf, change)).toList();
    }

    /** Such as {@code AWS Spot, p5.48xlarge, us-west-2}. */
    public String describe(Offering offering) {
        return offering.describe(option(offering));
    }

    /** Such as {@code AWS Spot, p5.48xlarge, us-west-2, on 32 GPUs}. */
    public String describeStep(Fallback step) {
        return describe(step.offering()) + qualifiers(step);
    }

    /** What a step changes beside the offering, with a leading comma; "" if nothing. */
    public String qualifiers(Fallback step) {
        ZoneId zone = plan().timeZone();
        return (step.gpus() == null ? "" : ", on " + Words.count(step.gpus(), "GPU"))
                + (step.notBefore() == null
                        ? ""
                        : ", from " + Dates.day(step.notBefore().start(zone), zone));
    }
}
