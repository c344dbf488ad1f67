package gpuplan.model.rules;

import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Require;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every provider and purchasing option, in the order in which the rule files list them. */
public final class Rulebook {
    private final Map<String, BuyingOption> options = new LinkedHashMap<>();
    private final List<Provider> providers;

    public Rulebook(List<BuyingOption> options) {
        options.forEach(option -> this.options.put(option.id(), option));
        providers = options.stream().map(BuyingOption::provider).distinct().toList();
    }

    /** The bundled rules with a plan's own providers, which stand before own capacity. Any added before are gone. */
    public Rulebook with(List<AddedProvider> added) {
        List<BuyingOption> all = new ArrayList<>(
                bundledOptions().filter(option -> !option.provider().isOwn()).toList());
        List<Provider> earlier = new ArrayList<>();
        for (AddedProvider each : added) {
            earlier.add(Provider.of(each, Lists.last(all).provider().rank() + 1, earlier));
            all.addAll(GpuCloudOptions.of(Lists.last(earlier), null));
        }
        all.addAll(bundledOptions().filter(option -> option.provider().isOwn()).toList());
        return new Rulebook(all);
    }

    private Stream<BuyingOption> bundledOptions() {
        return options.values().stream().filter(option -> option.provider().kind() != Provider.Kind.ADDED);
    }

    /** Refuses an added provider that could be taken for a bundled one, or whose options could. */
    public void requireNoClash(AddedProvider added) {
        List<String> itsIds = GpuCloudOptions.idsTakenBy(added.id());
        bundledOptions().forEach(option -> {
            Provider bundled = option.provider();
            String remedy = bundled.kind() == Provider.Kind.GPU_CLOUD
                    ? " Turn that one on, or choose another "
                    : " Choose another ";
            Require.that(
                    !bundled.is(added.id()),
                    "id",
                    Words.quoted(added.id()) + " is already the id of " + bundled.label() + "." + remedy + "id.");
            Require.that(
                    !itsIds.contains(option.id()),
                    "id",
                    "Its " + (added.id().equals(option.id()) ? "id " : "option ") + option.id() + " is already one of "
                            + bundled.label() + "'s. Choose another id.");
            Require.that(
                    !bundled.label().equalsIgnoreCase(added.title().strip()),
                    "name",
                    "There is already a provider called " + bundled.label() + "." + remedy + "name.");
        });
    }

    /** The clouds, whether or not a plan uses them, and the user's own capacity. */
    public List<Provider> providers() {
        return providers;
    }

    /** The provider with this name in any case, or else with this id: one that was renamed keeps its id. */
    public Optional<Provider> providerCalled(String text) {
        return providers.stream()
                .filter(provider -> provider.label().equalsIgnoreCase(text.strip()))
                .findFirst()
                .or(() -> findProvider(text.strip()));
    }

    /** The providers that have a price list, with the GPU clouds that a plan has not turned on. */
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

    /** A bill may be from a provider that the rules lack, whose id is then its label. */
    public String providerLabel(String id) {
        return findProvider(id).map(Provider::label).orElse(id);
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
