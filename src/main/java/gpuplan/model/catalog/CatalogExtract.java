package gpuplan.model.catalog;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Catalog entries that a plan holds itself, and that take the place of the catalog's: prices that were imported or refreshed, or that came with its file. */
public record CatalogExtract(
        List<ListRate> rates,
        List<TransferTier> transfers,
        List<HostedModel> models,
        List<Machine> machines,
        List<Accelerator> accelerators) {
    public static final CatalogExtract NONE = new CatalogExtract(List.of(), List.of(), List.of(), List.of(), List.of());

    public CatalogExtract {
        rates = List.copyOf(rates);
        transfers = List.copyOf(transfers);
        models = List.copyOf(models);
        machines = List.copyOf(machines);
        accelerators = List.copyOf(accelerators);
    }

    /** With these rates added, or in the place of those for the same thing. */
    public CatalogExtract with(List<ListRate> newer) {
        return new CatalogExtract(overlay(rates, newer, ListRate::key), transfers, models, machines, accelerators);
    }

    static <T> List<T> overlay(Collection<T> below, Collection<T> above, Function<T, Object> key) {
        Map<Object, T> merged = new LinkedHashMap<>();
        Stream.concat(below.stream(), above.stream()).forEach(entry -> merged.put(key.apply(entry), entry));
        return List.copyOf(merged.values());
    }
}
