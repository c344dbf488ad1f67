package gpuplan.providers.listings;

import gpuplan.model.basics.Editable;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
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
 * @param formerOption another option under which it may have been bought, and which the listing no longer shows
 * @param state the provider's own word for its {@code status}
 * @param undelivered whether a count of 0 only means that its machines are still to come
 * @param nodes 0 where the provider does not say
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
@Editable
public record ListedReservation(
        String id,
        String name,
        String option,
        String formerOption,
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
        ListedStatus status,
        boolean undelivered,
        @Nullable Integer inUse,
        @Nullable Instant created,
        @Nullable Instant committedUntil,
        @Nullable Instant locksAt,
        int committedNodes,
        boolean interruptible,
        boolean extension,
        @Nullable Instant bookingStart,
        List<String> deliveredAs,
        String remark)
        implements ListedReservationBuilder.With {
    /** Starts an offer with no end and no machines. */
    public static ListedReservationBuilder builder(String id, String option, Instant start) {
        return ListedReservationBuilder.builder()
                .id(id)
                .name("")
                .option(option)
                .formerOption("")
                .machine("")
                .region("")
                .zone("")
                .start(start)
                .segments(List.of())
                .account("")
                .state("")
                .status(ListedStatus.OFFERED)
                .deliveredAs(List.of())
                .remark("");
    }

    /** For one or more stretches, in order of time. */
    public static ListedReservationBuilder builder(String id, String option, List<Window> stretches) {
        return builder(id, option, stretches.get(0).start())
                .end(stretches.get(stretches.size() - 1).end())
                .segments(stretches.size() > 1 ? stretches : List.of());
    }

    /** Its name, or else its id. */
    public String title() {
        return name.isEmpty() ? id : name;
    }

    /** The catalog lists a few Local Zones as regions of their own. */
    public Offering offering(Catalog catalog) {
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
}
