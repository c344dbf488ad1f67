package gpuplan.model.edit;

import gpuplan.model.catalog.CatalogExtract;
import gpuplan.model.catalog.PriceSubject;
import gpuplan.model.catalog.TransferTier;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.AddedProvider;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.supply.KeptPrice;
import gpuplan.model.supply.PaymentTerms;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Replaces the plan's added providers. Each {@link Provider} that the plan holds is looked up afresh, because it carries
 * a name and a colour. Baselines keep their own providers, as they were frozen.
 */
public record PutProviders(Rulebook rules, List<AddedProvider> providers) implements Edit {
    @Override
    public Plan applyTo(Plan plan) {
        providers.forEach(rules::requireNoClash);
        Rulebook after = rules.with(providers);
        UnaryOperator<Provider> fresh = old -> after.findProvider(old.id()).orElseThrow();
        Map<Provider, BigDecimal> discounts = new LinkedHashMap<>();
        plan.discounts().forEach((provider, share) -> discounts.put(fresh.apply(provider), share));
        return plan.with(copy -> copy.providers(providers)
                .clouds(each(plan.clouds(), fresh))
                .discounts(discounts)
                .paymentTerms(each(plan.paymentTerms(), terms -> refreshed(terms, fresh)))
                .workloads(each(plan.workloads(), workload -> refreshed(workload, fresh)))
                .scenarios(each(
                        plan.scenarios(), scenario -> scenario.withEachRequest(request -> refreshed(request, fresh))))
                .credits(each(plan.credits(), credit -> credit.with(it -> it.cloud(fresh.apply(it.cloud())))))
                .spendCommitments(each(
                        plan.spendCommitments(), promise -> promise.with(it -> it.cloud(fresh.apply(it.cloud())))))
                .keptPrices(each(plan.keptPrices(), kept -> refreshed(kept, fresh)))
                .catalog(refreshed(plan.catalog(), fresh)));
    }

    private static Workload refreshed(Workload workload, UnaryOperator<Provider> fresh) {
        List<Provider> clouds = workload.clouds();
        DataLocation data = workload.data();
        return workload.with(copy -> copy.clouds(clouds == null ? null : each(clouds, fresh))
                .data(
                        data == null
                                ? null
                                : new DataLocation(
                                        fresh.apply(data.cloud()),
                                        data.region(),
                                        data.gb(),
                                        each(
                                                data.copies(),
                                                held -> new DataLocation.Copy(
                                                        fresh.apply(held.cloud()), held.region())))));
    }

    private static PaymentTerms refreshed(PaymentTerms terms, UnaryOperator<Provider> fresh) {
        Provider provider = terms.provider();
        return provider == null ? terms : new PaymentTerms(fresh.apply(provider), terms.days(), terms.feesOnTerms());
    }

    private static KeptPrice refreshed(KeptPrice kept, UnaryOperator<Provider> fresh) {
        return kept.subject() instanceof PriceSubject.Transfer route
                ? new KeptPrice(
                        new PriceSubject.Transfer(fresh.apply(route.from()), route.toOtherCloud()),
                        kept.item(),
                        kept.price(),
                        kept.until())
                : kept;
    }

    private static CatalogExtract refreshed(CatalogExtract held, UnaryOperator<Provider> fresh) {
        List<TransferTier> transfers = each(
                held.transfers(),
                tier -> new TransferTier(fresh.apply(tier.from()), tier.toOtherCloud(), tier.upToGb(), tier.price()));
        return held.with(copy -> copy.transfers(transfers));
    }

    private static <T> List<T> each(List<T> values, UnaryOperator<T> change) {
        return values.stream().map(change).toList();
    }
}
