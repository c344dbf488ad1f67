package gpuplan.model.rules;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Every purchasing option, in the order in which the rule files list them. */
public final class Rulebook {
    private final Map<String, BuyingOption> options = new LinkedHashMap<>();

    public Rulebook(List<BuyingOption> options) {
        options.forEach(option -> this.options.put(option.id(), option));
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
