package gpuplan.feeds;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.LocalFeeds.awsPriceList;
import static gpuplan.LocalFeeds.cutShort;
import static gpuplan.LocalFeeds.status;
import static gpuplan.LocalFeeds.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.net.httpserver.HttpHandler;
import gpuplan.Fixtures;
import gpuplan.LocalFeeds;
import gpuplan.formats.Preview;
import gpuplan.formats.TextFiles;
import gpuplan.model.catalog.ListRate;
import gpuplan.providers.tools.FeedException;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PriceFeedsTest {
    private static final String OHIO = awsPriceList("us-east-2", "60.0000000000");

    private final AtomicBoolean wanted = new AtomicBoolean(true);
    private LocalFeeds server;
    private Duration timeout = Duration.ofSeconds(20);
    private BiConsumer<Double, String> progress = (share, doing) -> {};

    @BeforeEach
    void start() throws IOException {
        server = new LocalFeeds();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private List<ListRate> fetch(String... regions) {
        return new PriceFeeds(timeout, Duration.ZERO)
                .fetch(List.of(regions), CATALOG, LocalDate.of(2027, 2, 15), progress, wanted::get)
                .items();
    }

    /** Its link to the next page names a path that the feed does not have. */
    private String page(int number) {
        return TextFiles.read(Fixtures.RESOURCES.resolve("imports/azure-retail-prices-page" + number + ".json"))
                .replaceFirst("https://[^?\"]*", server.address("elsewhere").toString());
    }

    @Test
    void azureIsReadPageByPageFromItsOwnAddress() {
        server.answer(text(page(1)), text(page(2)));
        assertThat(fetch("eastus")).hasSize(6);
        assertThat(server.requests()).hasSize(2).allMatch(request -> request.startsWith("/azure?"));
        assertThat(server.requests().get(1)).contains("skip");
    }

    @Test
    void awsGivesOnlyLinuxPricesOfGpuMachines() {
        server.answer(text(OHIO));
        assertThat(fetch("us-east-2"))
                .extracting(
                        rate -> rate.key().offering().option(),
                        rate -> rate.key().years(),
                        rate -> rate.price().dollars().doubleValue())
                .containsExactly(tuple("aws-on-demand", null, 60.0), tuple("aws-standard-ri", 3, 23.77728));
        assertThat(server.requests()).containsExactly("/aws/us-east-2/index.csv");
    }

    @Test
    void throttlingFaultsAndABrokenDownloadAreRetried() {
        server.answer(status(429), status(503), cutShort(awsPriceList("us-east-2", "1")), text(OHIO));
        assertThat(fetch("us-east-2").get(0).price().dollars()).isEqualByComparingTo("60");
    }

    @Test
    void azuresOwnPauseCountsOnlyWhenThrottled() {
        server.answer(pausing(503, 3600), pausing(429, 1), text(OHIO));
        long start = System.nanoTime();
        fetch("us-east-2");
        assertThat(Duration.ofNanos(System.nanoTime() - start))
                .isBetween(Duration.ofMillis(900), Duration.ofMinutes(1));
    }

    private static HttpHandler pausing(int status, int seconds) {
        return exchange -> {
            exchange.getResponseHeaders().add("x-ms-ratelimit-retailprices-retry-after", Integer.toString(seconds));
            exchange.sendResponseHeaders(status, -1);
        };
    }

    @Test
    void aSilentServerTimesOut() {
        timeout = Duration.ofMillis(50);
        server.answer(server.silence(), server.silence(), server.silence(), server.silence());
        assertThatThrownBy(() -> fetch("eastus"))
                .isInstanceOf(FeedException.class)
                .hasMessageContaining("did not answer in time");
    }

    @Test
    void aCancelledRefreshAsksForNoMore() {
        server.answer(text(page(1)), text(page(2)));
        progress = (share, doing) -> wanted.set(!doing.contains("page 2"));
        assertThatThrownBy(() -> fetch("eastus", "us-east-2")).isInstanceOf(CancellationException.class);
        assertThat(server.requests()).hasSize(1);
    }

    @Test
    void oneFailedPartFailsTheWhole() {
        server.answer(text(OHIO), text(page(1)), status(403));
        assertThatThrownBy(() -> fetch("us-east-2", "eastus"))
                .isInstanceOf(FeedException.class)
                .hasMessageContaining("status 403");
        assertThat(server.requests()).as("a refusal is not retried").hasSize(3);
        server.answer(text("<html>Sign in to this network</html>"));
        assertThatThrownBy(() -> fetch("us-east-2"))
                .isInstanceOf(FeedException.class)
                .hasMessageContaining("not an EC2 price list");
    }

    @Test
    void aRegionWithoutPricesIsNamed() {
        server.answer(text("{\"Items\":[]}"));
        assertThat(PriceFeeds.usual()
                        .fetch(List.of("eastus"), CATALOG, LocalDate.of(2027, 2, 15), progress, wanted::get)
                        .skipped())
                .extracting(Preview.Skipped::place)
                .containsExactly("eastus");
    }

    @Test
    void endlessPagesAreRefused() {
        IntStream.range(0, 60).forEach(number -> server.answer(text("{\"Items\":[],\"NextPageLink\":\"?again\"}")));
        assertThatThrownBy(() -> fetch("eastus")).hasMessageContaining("limit of 50 pages");
    }

    @Test
    void aPriceListThatIsCancelledHalfwayIsNotCalledInvalid() {
        server.answer(text(OHIO));
        progress = (share, doing) -> wanted.set(!doing.contains("MB"));
        assertThatThrownBy(() -> fetch("us-east-2")).isInstanceOf(CancellationException.class);
    }
}
