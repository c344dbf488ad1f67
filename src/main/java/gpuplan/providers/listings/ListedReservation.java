package gpuplan.providers.listings;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An offer or a reservation, as a provider states it. Text that it does not give is "".
 *
 * @param nodes 0 where the provider does not say, like the machine
 * @param segments the stretches held, where there is more than one
 * @param fee for the whole of it
 * @param inUse the nodes that something runs on; null if that is not stated
 * @param committedUntil the end of a minimum term, and {@code locksAt} the moment from which that binds
 * @param committedNodes the nodes that the minimum term binds; 0 where the provider does not say
 * @param extension whether it is an offer to lengthen a booking
 * @param bookingStart for an extension: the start of the booking that it lengthens, if that is stated
 * @param deliveredAs for a GCP future reservation: the names of the reservations that it creates
 * @param remark something for the user to check
 */
public record ListedReservation(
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
        @Nullable Instant created,
        @Nullable Instant committedUntil,
        @Nullable Instant locksAt,
        int committedNodes,
        boolean interruptible,
        boolean extension,
        @Nullable Instant bookingStart,
        List<String> deliveredAs,
        String remark) {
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

    /** A record's fields while they are being read. */
    static final class Builder {
        String id;
        String name = "";
        String option;
        String machine = "";
        String region = "";
        String zone = "";
        int nodes;
        Instant start;

        @Nullable
        Instant end;

        List<Window> segments = List.of();

        @Nullable
        BigDecimal fee;

        String account = "";
        String state = "";
        Hold hold = Hold.OFFERED;

        @Nullable
        Integer inUse;

        @Nullable
        Instant created;

        @Nullable
        Instant committedUntil;

        @Nullable
        Instant locksAt;

        int committedNodes;

        boolean interruptible;
        boolean extension;

        @Nullable
        Instant bookingStart;

        List<String> deliveredAs = List.of();
        String remark = "";

        Builder(String id, String option, Instant start) {
            this.id = id;
            this.option = option;
            this.start = start;
        }

        /** For one or more stretches, in order of time. */
        Builder(String id, String option, List<Window> stretches) {
            this(id, option, stretches.get(0).start());
            end = stretches.get(stretches.size() - 1).end();
            segments = stretches.size() > 1 ? stretches : List.of();
        }

        ListedReservation build() {
            return new ListedReservation(
                    id,
                    name,
                    option,
                    machine,
                    region,
                    zone,
                    nodes,
                    start,
                    end,
                    segments,
                    fee,
                    account,
                    state,
                    hold,
                    inUse,
                    created,
                    committedUntil,
                    locksAt,
                    committedNodes,
                    interruptible,
                    extension,
                    bookingStart,
                    deliveredAs,
                    remark);
        }
    }

    /** A copy with the given changes. */
    ListedReservation with(Consumer<Builder> changes) {
        Builder copy = new Builder(id, option, start);
        copy.name = name;
        copy.machine = machine;
        copy.region = region;
        copy.zone = zone;
        copy.nodes = nodes;
        copy.end = end;
        copy.segments = segments;
        copy.fee = fee;
        copy.account = account;
        copy.state = state;
        copy.hold = hold;
        copy.inUse = inUse;
        copy.created = created;
        copy.committedUntil = committedUntil;
        copy.locksAt = locksAt;
        copy.committedNodes = committedNodes;
        copy.interruptible = interruptible;
        copy.extension = extension;
        copy.bookingStart = bookingStart;
        copy.deliveredAs = deliveredAs;
        copy.remark = remark;
        changes.accept(copy);
        return copy.build();
    }

    /** Its name, or else its id. */
    String title() {
        return name.isEmpty() ? id : name;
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
        String place = zone.startsWith(region) ? zone : region + (zone.isEmpty() ? "" : ", zone " + zone);
        String what = nodes > 0 && !machine.isEmpty() ? nodes + " × " + machine : extension ? "An extension" : "";
        return (what.isEmpty() ? "In " + place : place.isEmpty() ? what : what + " in " + place) + ", " + times
                + (fee == null ? "" : " · " + new Money(fee).exact())
                + (committedUntil == null ? "" : " · committed until " + Dates.day(committedUntil, ZoneOffset.UTC))
                + (interruptible ? " · interruptible" : "")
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
