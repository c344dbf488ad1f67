package gpuplan.app.providers;

import gpuplan.app.edits.EditResult;
import gpuplan.app.edits.EditResult.Change;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.basics.Item;
import gpuplan.model.catalog.CatalogExtract;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.PriceSubject;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutProviders;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Provider;
import gpuplan.model.scenario.Lever;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Removes an added provider, with its prices and whatever else means nothing without it. It is refused while the
 * provider holds money, work or data. Baselines keep the provider as they froze it.
 */
public final class RemoveProvider {
    private RemoveProvider() {}

    public static EditResult of(PlanningInputs inputs, Provider provider) {
        Plan plan = inputs.plan();
        ProviderUses uses = new ProviderUses(inputs);
        List<Item> users = uses.of(provider);
        if (!users.isEmpty()) {
            return new EditResult.Refusal(uses.reason(provider.label(), users));
        }
        List<Workload> tied = Lists.without(plan.workloads(), workload -> !isTiedTo(workload, provider));
        if (!tied.isEmpty()) {
            return new EditResult.Refusal(provider.label() + " is the only cloud of " + uses.names(tied)
                    + ", or holds the data. Change Clouds or Data in there first.");
        }
        if (SwitchProvider.isTheLast(inputs, provider)) {
            return SwitchProvider.refusalOfTheLast(provider);
        }
        Edit removal = Edit.all(
                SwitchProvider.using(inputs, other -> !other.equals(provider) && plan.uses(other)),
                before -> withoutOfferings(before, uses.soldBy(provider)),
                before -> withoutMentions(before, provider, uses),
                new PutProviders(inputs.rules(), Lists.without(plan.providers(), added -> provider.is(added.id()))));
        return Change.of("Remove " + provider.label(), removal)
                .telling(
                        "Removed " + provider.label() + ", with its prices and any odds, levers and fallbacks for it.");
    }

    private static boolean isTiedTo(Workload workload, Provider provider) {
        List<Provider> clouds = workload.clouds();
        DataLocation data = workload.data();
        return (clouds != null && !clouds.isEmpty() && clouds.stream().allMatch(provider::equals))
                || (data != null && data.cloud().equals(provider));
    }

    /** Drops the prices, odds and fallbacks of offerings that are no longer sold. */
    static Plan withoutOfferings(Plan plan, Predicate<Offering> gone) {
        CatalogExtract held = plan.catalog();
        return plan.withEachWorkload(workload -> withoutFallbacks(workload, gone))
                .with(copy -> copy.prices(Lists.without(plan.prices(), rate -> gone.test(rate.offering())))
                        .keptPrices(Lists.without(
                                plan.keptPrices(),
                                kept -> kept.subject() instanceof RateKey key && gone.test(key.offering())))
                        .chances(Lists.without(
                                plan.chances(),
                                odds -> gone.test(new Offering(odds.option(), odds.machine(), odds.region()))))
                        .catalog(held.with(it -> it.rates(Lists.without(
                                held.rates(), rate -> gone.test(rate.key().offering()))))));
    }

    static Workload withoutFallbacks(Workload workload, Predicate<Offering> gone) {
        return workload.with(
                copy -> copy.fallbacks(Lists.without(workload.fallbacks(), step -> gone.test(step.offering()))));
    }

    private static Plan withoutMentions(Plan plan, Provider provider, ProviderUses uses) {
        Map<Provider, BigDecimal> discounts = new LinkedHashMap<>(plan.discounts());
        discounts.remove(provider);
        Predicate<Lever> aboutIt = lever ->
                (!lever.kind().namesWorkload() && (provider.is(lever.target()) || uses.sells(provider, lever.target())))
                        || (lever.request() != null && isTiedTo(lever.request(), provider));
        CatalogExtract held = plan.catalog();
        return plan.withEachWorkload(workload -> withoutMentions(workload, provider))
                .with(copy -> copy.discounts(discounts)
                        .paymentTerms(Lists.without(plan.paymentTerms(), terms -> provider.equals(terms.provider())))
                        .quotas(Lists.without(plan.quotas(), quota -> uses.sells(provider, quota.option())))
                        .scenarios(plan.scenarios().stream()
                                .map(scenario -> new Scenario(
                                                scenario.name(), Lists.without(scenario.levers(), aboutIt))
                                        .withEachRequest(request -> withoutMentions(request, provider)))
                                .toList())
                        .keptPrices(Lists.without(
                                plan.keptPrices(),
                                kept -> kept.subject() instanceof PriceSubject.Transfer route
                                        && route.from().equals(provider)))
                        .catalog(held.with(it -> it.transfers(Lists.without(
                                        held.transfers(), tier -> tier.from().equals(provider)))
                                .machines(Lists.without(
                                        held.machines(),
                                        machine -> machine.provider().equals(provider))))));
    }

    private static Workload withoutMentions(Workload workload, Provider provider) {
        List<Provider> clouds = workload.clouds();
        DataLocation data = workload.data();
        return workload.with(copy -> copy.clouds(clouds == null ? null : Lists.without(clouds, provider::equals))
                .data(
                        data == null
                                ? null
                                : new DataLocation(
                                        data.cloud(),
                                        data.region(),
                                        data.gb(),
                                        Lists.without(
                                                data.copies(),
                                                held -> held.cloud().equals(provider)))));
    }
}
