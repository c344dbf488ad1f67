package gpuplan.providers.listings;

public final class ProviderDocument extends gpuplan.providers.ProviderDocument {
    public ProviderDocument(java.time.LocalDate today) {
        super(today);
    }
}
