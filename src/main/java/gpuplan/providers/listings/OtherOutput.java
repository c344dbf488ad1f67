package gpuplan.providers.listings;

import java.time.LocalDate;

public final class OtherOutput {
    private OtherOutput() {}

    public static void refuseIfNotJson(String name, String text) {
        new gpuplan.providers.ProviderDocument(LocalDate.EPOCH).refuseIfNotJson(name, text);
    }
}
