package gpuplan.providers.tools;

import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.ListRate;
import gpuplan.providers.listings.ParseResult;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.LocalDate;
import java.util.function.BiConsumer;

/** A provider's public list prices, which need no sign-in. */
public interface PriceFeed {
    /** Fetches addresses, with time-outs and retries. */
    interface Downloads {
        /** {@code onBytes} is told how many bytes have come, and how many there are or -1. */
        <T> T get(URI address, long mostBytes, BiConsumer<Long, Long> onBytes, Reading<T> reading);
    }

    /** Reads a body. It starts afresh at each attempt. */
    interface Reading<T> {
        T read(InputStream body) throws IOException;
    }

    /** {@code progress} is told the share of the region that is done, from 0 to 1, and what is being fetched. */
    record Request(
            String region,
            Catalog catalog,
            LocalDate today,
            Downloads downloads,
            BiConsumer<Double, String> progress) {}

    default boolean covers(String region) {
        return true;
    }

    /** One region's prices for the catalog's machines. Throws {@link FeedException} if any part fails. */
    ParseResult<ListRate> fetch(Request request);
}
