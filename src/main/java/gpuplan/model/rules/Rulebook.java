package gpuplan.model.rules;

import gpuplan.model.text.Keyword;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Every provider and purchasing option, in the order in which the rule files list them. */
public final class Rulebook {
    private final Map<String, BuyingOption> options = new LinkedHashMap<>();
    private final List<Provider> providers;

    public Rulebook(List<BuyingOption> options) {
        options.forEach(option -> this.options.put(option.id(), option));
        providers = options.stream().map(BuyingOption::provider).distinct().toList();
    }

    /** The clouds, and the user's own capacity. */
    public List<Provider> providers() {
        return providers;
    }

    /** The providers that have a price list. */
    public List<Provider> clouds() {
        return providers.stream().filter(provider -> !provider.isOwn()).toList();
    }

    public Provider ownProvider() {
        return providers.stream().filter(Provider::isOwn).findFirst().orElseThrow();
    }

    /** The provider that hosts the models of token workloads. */
    public Provider tokenProvider() {
        return options(PurchaseModel::sellsTokens).get(0).provider();
    }

    /** In any letter case. */
    public Optional<Provider> findProvider(String id) {
        return Keyword.find(providers, id);
    }

    /** For a label that was picked from a list of the providers. */
    public Provider providerLabelled(String label) {
        return providers.stream()
                .filter(provider -> provider.label().equals(label))
                .findFirst()
                .orElseThrow();
    }

    public Provider providerOf(BilledService service) {
        return findProvider(service.providerId()).orElseThrow();
    }

    public List<BuyingOption> options() {
        return List.copyOf(options.values());
    }

    public List<BuyingOption> options(Predicate<PurchaseModel> wanted) {
        return options.values().stream()
                .filter(option -> wanted.test(option.purchaseModel()))
                .toList();
    }

    public Optional<BuyingOption> find(String id) {
        return Optional.ofNullable(options.get(id));
    }

    /** For ids taken from a plan, whose options were checked when it was read. */
    public BuyingOption option(String id) {
        return find(id).orElseThrow(() -> new IllegalArgumentException("No such option: " + id));
    }
}
