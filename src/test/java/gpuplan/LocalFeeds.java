package gpuplan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A server on this machine that stands in for both price feeds while it is open, and gives its answers in turn. */
public final class LocalFeeds implements AutoCloseable {
    private static final List<String> PROPERTIES = List.of("gpuplan.azurePrices", "gpuplan.awsPrices");

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<HttpHandler> answers = new ConcurrentLinkedQueue<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final CountDownLatch closed = new CountDownLatch(1);

    public LocalFeeds() throws IOException {
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            HttpHandler answer = requireNonNullElse(answers.poll(), status(404));
            requests.add(exchange.getRequestURI().toString());
            try (exchange) {
                answer.handle(exchange);
            }
        });
        server.start();
        PROPERTIES.forEach(name -> System.setProperty(
                name, address(name.contains("aws") ? "aws" : "azure").toString()));
    }

    public URI address(String feed) {
        return URI.create("http://localhost:" + server.getAddress().getPort() + "/" + feed);
    }

    public void answer(HttpHandler... next) {
        answers.addAll(List.of(next));
    }

    /** The path and query of each request so far. */
    public List<String> requests() {
        return requests;
    }

    public static HttpHandler status(int status) {
        return exchange -> exchange.sendResponseHeaders(status, -1);
    }

    public static HttpHandler text(String body) {
        return exchange -> send(exchange, body, 0);
    }

    /** Promises more than it sends. */
    public static HttpHandler cutShort(String body) {
        return exchange -> send(exchange, body, 100);
    }

    /** Never answers. */
    public HttpHandler silence() {
        return exchange -> {
            try {
                closed.await();
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
            }
        };
    }

    private static void send(HttpExchange exchange, String body, int missingBytes) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(200, (long) bytes.length + missingBytes);
        exchange.getResponseBody().write(bytes);
        exchange.getResponseBody().flush();
    }

    /** A region's list in which only the first row is p5's Linux on-demand price. */
    public static String awsPriceList(String region, String price) {
        return """
            "FormatVersion","v1.0"
            "OfferCode","AmazonEC2"
            "TermType","Unit","PricePerUnit","Currency","LeaseContractLength","PurchaseOption","OfferingClass","Instance Type","Tenancy","Operating System","CapacityStatus","MarketOption","Pre Installed S/W","Region Code"
            "OnDemand","Hrs","PRICE","USD",,,,"p5.48xlarge","Shared","Linux","Used","OnDemand","NA","REGION"
            "OnDemand","Hrs","0.0000000000","USD",,,,"p5.48xlarge","Shared","Linux","Used","CapacityBlock","NA","REGION"
            "OnDemand","Hrs","71.0000000000","USD",,,,"p5.48xlarge","Shared","Windows","Used","OnDemand","NA","REGION"
            "OnDemand","Hrs","72.0000000000","USD",,,,"p5.48xlarge","Dedicated","Linux","Used","OnDemand","NA","REGION"
            "OnDemand","Hrs","0.0960000000","USD",,,,"m5.large","Shared","Linux","Used","OnDemand","NA","REGION"
            "Reserved","Hrs","11.0000000000","USD","3yr","Partial Upfront","standard","p5.48xlarge","Shared","Linux","Used","OnDemand","NA","REGION"
            "Reserved","Hrs","23.7772800000","USD","3yr","No Upfront","standard","p5.48xlarge","Shared","Linux","Used","OnDemand","NA","REGION"
            """.replace("PRICE", price).replace("REGION", region);
    }

    @Override
    public void close() {
        PROPERTIES.forEach(System::clearProperty);
        closed.countDown();
        server.stop(0);
        threads.shutdown();
    }
}
