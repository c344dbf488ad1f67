package gpuplan.providers;

import gpuplan.model.rules.Provider;
import gpuplan.providers.aws.Aws;
import gpuplan.providers.azure.Azure;
import gpuplan.providers.gcp.Gcp;
import gpuplan.providers.listings.ListingFormat;
import gpuplan.providers.tools.ProviderTools;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds a provider's package by the provider's id. */
public final class Providers {
    private static final Map<String, ProviderTools> BY_ID =
            new TreeMap<>(Map.of("aws", new Aws(), "gcp", new Gcp(), "azure", new Azure()));
    private static final ProviderTools NO_PACKAGE = new ProviderTools() {};

    private Providers() {}

    public static ProviderTools toolsOf(Provider provider) {
        return BY_ID.getOrDefault(provider.id(), NO_PACKAGE);
    }

    /** The listings.json of each provider that has a reader, in the order of their ids. */
    static List<ListingFormat> listingFormats() {
        return BY_ID.entrySet().stream()
                .filter(tools -> tools.getValue().newReader(LocalDate.EPOCH).isPresent())
                .map(tools -> ListingFormat.of(tools.getKey()))
                .toList();
    }

    /** In the order of their ids. */
    public static Stream<ProviderTools> all() {
        return BY_ID.values().stream();
    }
}
