package gpuplan.exchange.providers;

import gpuplan.exchange.json.JsonValue;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Limits;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An offer or a reservation, as a provider states it. Text that it does not give is "".
 *
 * @param nodes 0 where the provider does not say, like the machine
 * @param segments the stretches held, where there is more than one
 * @param fee for the whole of it
 * @param inUse the nodes that something runs on; null if that is not stated
 */
public record Capacity(
        String id,
        String name,
        String option,
        String machine,
        String region,
        String zone,
        int nodes,
        Instant start,
        @Nullable Instant end,
        List<Window> segments,
        @Nullable BigDecimal fee,
        String account,
        String state,
        Hold hold,
        @Nullable Integer inUse,
        @Nullable Instant created) {
    /** Whether it holds capacity. */
    public enum Hold {
        OFFERED,
        HELD,
        NOT_YET,
        ENDED,
        /** Given up by its owner, who may owe something for it. */
        CANCELLED,
        /** Never delivered, and so never billed. */
        FAILED
    }

    static Capacity offer(
            String id,
            String option,
            String machine,
            String region,
            String zone,
            int nodes,
            List<Window> segments,
            @Nullable BigDecimal fee) {
        return new Capacity(
                id,
                "",
                option,
                machine,
                region,
                zone,
                nodes,
                segments.get(0).start(),
                segments.get(segments.size() - 1).end(),
                segments.size() > 1 ? segments : List.of(),
                fee,
                "",
                "",
                Hold.OFFERED,
                null,
                null);
    }

    /** The catalog lists a few Local Zones as regions of their own. */
    Offering offering(Catalog catalog) {
        return new Offering(option, machine, catalog.listingCountIn(zone) > 0 ? zone : region);
    }

    public String describe() {
        List<Window> stretches =
                !segments.isEmpty() ? segments : end == null ? List.of() : List.of(Window.between(start, end));
        String times = stretches.isEmpty()
                ? "from " + Dates.dayAndTime(start, ZoneOffset.UTC)
                : stretches.stream()
                                .map(stretch -> Dates.day(stretch.start(), ZoneOffset.UTC) + ", "
                                        + Dates.clock(stretch.start(), ZoneOffset.UTC) + " to "
                                        + Dates.dayAndTime(stretch.end(), ZoneOffset.UTC))
                                .collect(Collectors.joining(" and "))
                        + " (" + Hours.exactText(Window.totalLength(stretches)) + ")";
        return (nodes == 0 ? "In " : nodes + " × " + machine + " in ")
                + (zone.startsWith(region) ? zone : region + (zone.isEmpty() ? "" : ", zone " + zone)) + ", " + times
                + (fee == null ? "" : " · " + new Money(fee).exact())
                + (inUse == null ? "" : " · " + inUse + " in use");
    }

    static int count(JsonValue json) {
        BigDecimal count = json.quotedDecimal(BigDecimal.ZERO, BigDecimal.valueOf(Limits.NODES));
        if (count.stripTrailingZeros().scale() > 0) {
            throw json.problem("Expected a whole number, but found " + count.toPlainString() + ".");
        }
        return count.intValue();
    }

    static Window window(JsonValue json, String startField, String endField) {
        Instant start = json.get(startField).instant();
        Instant end = json.get(endField).instant();
        if (!end.isAfter(start)) {
            throw json.get(endField).problem("It ends before it starts.");
        }
        return new Window(start, end);
    }

    /** What follows the last slash of a URL or a path. */
    static String lastPart(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
