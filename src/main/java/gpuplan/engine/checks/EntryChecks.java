package gpuplan.engine.checks;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Listing;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.supply.Quota;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether the user's rates, quotas and budgets name anything. One that is misspelt would otherwise be ignored in silence. */
final class EntryChecks {
    private final Plan plan;
    private final Catalog catalog;
    private final Ledger ledger;
    private final Consumer<Finding> findings;

    EntryChecks(PlanningInputs inputs, Ledger ledger, Consumer<Finding> findings) {
        this.plan = inputs.plan();
        this.catalog = inputs.catalog();
        this.ledger = ledger;
        this.findings = findings;
    }

    void run() {
        if (!catalogHasEveryName()) {
            checkRatesAndQuotas();
        }
        if (!plan.budgets().isEmpty()) {
            checkBudgets();
        }
    }

    /** It usually has, and then the names in the whole catalog and plan need not be collected. */
    private boolean catalogHasEveryName() {
        return plan.prices().stream()
                        .map(OwnRate::offering)
                        .allMatch(rated ->
                                catalog.machine(rated).isPresent() && catalog.listingCountIn(rated.region()) > 0)
                && plan.quotas().stream()
                        .allMatch(quota ->
                                catalog.accelerator(quota.accelerator()).isPresent()
                                        && catalog.listingCountIn(quota.region()) > 0);
    }

    private void checkRatesAndQuotas() {
        List<Offering> known = Stream.of(
                        catalog.listings().stream().map(Listing::offering),
                        plan.reservations().stream().map(Reservation::offering),
                        plan.workloads().stream()
                                .flatMap(workload -> workload.runs().stream())
                                .map(Run::offering)
                                .filter(Objects::nonNull),
                        plan.otherUsage().stream().map(usage -> new Offering("", usage.machine(), usage.region())))
                .flatMap(offerings -> offerings)
                .toList();
        Set<String> regions = known.stream().map(Offering::region).collect(Collectors.toSet());
        Set<String> machines = Stream.concat(
                        known.stream().map(Offering::machine),
                        catalog.machines().stream().map(Machine::name))
                .collect(Collectors.toSet());
        Set<String> accelerators = Stream.concat(
                        catalog.acceleratorNames().stream(),
                        plan.reservations().stream().map(Reservation::accelerator))
                .collect(Collectors.toSet());
        for (OwnRate rate : plan.prices()) {
            requireKnown("rate", "machine", rate.offering().machine(), machines);
            requireKnown("rate", "region", rate.offering().region(), regions);
        }
        for (Quota quota : plan.quotas()) {
            requireKnown("quota", "accelerator", quota.accelerator(), accelerators);
            requireKnown("quota", "region", quota.region(), regions);
        }
    }

    private void requireKnown(String entry, String kind, String name, Set<String> known) {
        if (!known.contains(name)) {
            report("Your " + entry + " for the " + kind + " " + Words.quoted(name)
                    + " applies to nothing: neither the catalog nor the plan has that name.");
        }
    }

    /** A budget with no spend yet is ordinary, so only one whose name differs from a cost center's by case or spaces is reported. */
    private void checkBudgets() {
        Map<String, List<String>> spellings = ledger.rows().stream()
                .map(row -> row.key().costCenter())
                .distinct()
                .collect(Collectors.groupingBy(FreshIds::slug));
        for (String center : plan.budgets().keySet()) {
            spellings.getOrDefault(FreshIds.slug(center), List.of()).stream()
                    .filter(used -> !used.isEmpty() && !plan.budgets().containsKey(used))
                    .forEach(used ->
                            report("The budget for " + Words.quoted(center) + " does not count what is charged to "
                                    + Words.quoted(used) + ", which is spelt differently."));
        }
    }

    private void report(String message) {
        findings.accept(new Finding(FindingCode.UNMATCHED_ENTRY, Finding.WHOLE_PLAN, message, null));
    }
}
