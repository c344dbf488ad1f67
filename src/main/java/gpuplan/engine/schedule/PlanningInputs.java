package gpuplan.engine.schedule;

import gpuplan.model.bills.Bills;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.plan.Handover;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.ExtensionTerms;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What every figure is a function of: a plan, a catalog, now, and the bills that have arrived. */
public record PlanningInputs(Plan plan, Catalog catalog, Instant now, Bills bills) {

    public PlanningInputs(Plan plan, Catalog catalog, Instant now) {
        this(plan, catalog, now, Bills.NONE);
    }

    public PlanningInputs {
        catalog = catalog.under(plan.catalog(), plan.providers());
    }

    public Rulebook rules() {
        return catalog.rules();
    }

    /** The providers that the plan may buy from, or that one of its workloads names. */
    public List<Provider> cloudsInUse() {
        return rules().clouds().stream()
                .filter(cloud -> plan.uses(cloud)
                        || plan.workloads().stream()
                                .anyMatch(work -> work.clouds() != null && plan.allows(work, cloud)))
                .toList();
    }

    /** The providers that a form offers: those in use, and AWS, GCP and Azure, which one workload may use on its own. */
    public List<Provider> cloudsOnOffer() {
        List<Provider> inUse = cloudsInUse();
        return rules().clouds().stream()
                .filter(cloud -> cloud.kind() == Provider.Kind.CLOUD || inUse.contains(cloud))
                .toList();
    }

    /** The regions in which a provider lists anything. A GPU cloud also has "any", and those of the user's prices. */
    public List<String> regionsOf(Provider provider) {
        if (!provider.sellsContracts()) {
            return catalog.regions(provider);
        }
        Stream<String> priced = plan.prices().stream()
                .map(OwnRate::offering)
                .filter(offering -> option(offering).provider().equals(provider))
                .map(Offering::region);
        return Stream.of(Stream.of(Offering.ANY_REGION), catalog.regions(provider).stream(), priced)
                .flatMap(regions -> regions)
                .distinct()
                .toList();
    }

    public BuyingOption option(Offering offering) {
        return catalog.rules().option(offering.option());
    }

    /** The shapes on sale, which can differ by machine family. */
    public Terms terms(Offering offering) {
        BuyingOption option = option(offering);
        return catalog.machine(offering)
                .map(machine -> option.termsFor(machine.family()))
                .orElse(option.terms());
    }

    /** The shapes on sale, with an extension's own lengths and notice. */
    public Terms terms(Reservation reservation) {
        ExtensionTerms extension = option(reservation.offering()).extension();
        Terms terms = terms(reservation.offering());
        return reservation.extendsId() == null || extension == null ? terms : terms.extending(extension);
    }

    /** The reservation's own description of its hardware, else the catalog's. */
    public Optional<Machine> machine(Reservation reservation) {
        Offering offering = reservation.offering();
        BuyingOption option = option(offering);
        Integer gpus = reservation.gpusPerNode();
        if (!option.purchaseModel().isBought() && gpus != null) {
            return Optional.of(
                    new Machine(option.provider(), offering.machine(), "", reservation.accelerator(), gpus, null));
        }
        return catalog.machine(offering);
    }

    /** The plan's period as a provider's invoices see it. */
    public Window billingPeriod(Provider provider) {
        return plan.period().in(provider.billingZone());
    }

    /** The zone in which a provider cuts its bills into days and months; the plan's, for one that the rules lack. */
    public ZoneId billingZone(String providerId) {
        return rules().findProvider(providerId).map(Provider::billingZone).orElse(zone());
    }

    /** The time that this plan counts of an item: the provider's period, and earlier hours that no plan has counted. */
    public Window countedPeriod(String item, Provider provider) {
        Window period = billingPeriod(provider);
        Handover handover = plan.handover();
        return handover == null || !handover.at().equals(plan.period().from().start(zone()))
                ? period
                : new Window(Instants.earlier(period.start(), handover.uncountedFrom(item)), period.end());
    }

    /** The zone in which the user reads times. */
    public ZoneId zone() {
        return plan.timeZone();
    }

    public LocalDate today() {
        return LocalDate.ofInstant(now, zone());
    }

    /** The offerings of the plan's reservations and pay-as-you-go runs, with repeats. */
    public Stream<Offering> offeringsInUse() {
        Stream<Run> runs = plan.workloads().stream().flatMap(workload -> workload.runs().stream());
        return Stream.concat(
                plan.reservations().stream().map(Reservation::offering),
                runs.map(Run::offering).filter(Objects::nonNull));
    }

    /** Whether a commitment is sold only with a reservation of this offering, as GCP's committed use is. */
    public boolean isAttachedTo(Commitment commitment, Offering offering) {
        String reservedAs =
                catalog.rules().option(commitment.option()).commitmentTerms().attachedTo();
        return offering.equals(commitment.offering().withOption(reservedAs));
    }

    public PlanningInputs with(Plan other) {
        return new PlanningInputs(other, catalog, now, bills);
    }

    public PlanningInputs with(Bills others) {
        return new PlanningInputs(plan, catalog, now, others);
    }

    public PurchaseModel purchaseModel(Offering offering) {
        return option(offering).purchaseModel();
    }
}
