package gpuplan.providers.listings;

import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.ListRate;
import gpuplan.providers.aws.AwsPriceFeed;
import java.time.LocalDate;
import java.util.List;

public final class AwsPriceList {
    private AwsPriceList() {}

    public static List<ListRate> read(
            String name, java.io.Reader text, String region, Catalog catalog, LocalDate today) {
        return AwsPriceFeed.read(name, text, region, catalog, today);
    }
}
