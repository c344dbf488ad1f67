package gpuplan.providers.booking;

import static gpuplan.providers.booking.Command.ask;
import static gpuplan.providers.booking.Command.idOr;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.formats.ProviderNames;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import java.util.List;
import java.util.Locale;

/** An order's machine, zone and reservation as Google's own tools name them. */
final class GcpNames {

    /** The machine families that boot from a Persistent Disk. Newer ones take only Hyperdisk, and Google's default, pd-standard, suits neither. */
    private static final List<String> BOOT_FROM_PD_SSD =
            List.of("a2-", "g2-", "a3-highgpu", "a3-megagpu", "a3-edgegpu");

    private GcpNames() {}

    static boolean isCalendar(Order order) {
        return order.option().id().equals("gcp-calendar");
    }

    static boolean isTpu(Order order) {
        return order.offering().machine().startsWith("tpu-");
    }

    /** A booked reservation's name at Google, else the one that it will be given. */
    static Object reservationName(Order order) {
        Reservation reservation = order.reservation();
        return reservation != null && reservation.status() == Status.BOOKED
                ? idOr(reservation.providerId(), "RESERVATION")
                : Quoting.name(reservation == null ? order.key() : reservation.id());
    }

    /** A future reservation makes a reservation of another name, which is known only where these commands chose both. */
    static Object consumed(Order order) {
        Object name = reservationName(order);
        return order.option().purchaseModel().isHeldUntilReleased()
                        || name.toString().startsWith(ProviderNames.PREFIX)
                ? name
                : ask("RESERVATION");
    }

    static Object zone(Order order) {
        return idOr(order.zone(), "ZONE");
    }

    static String tpuVersion(Order order) {
        return order.offering().machine().substring("tpu-".length()).toUpperCase(Locale.ROOT);
    }

    static Object acceleratorType(String machine) {
        return idOr(
                ProviderNames.gcpAcceleratorOf(machine.substring(0, Math.max(0, machine.lastIndexOf('-'))))
                        .orElse(""),
                "ACCELERATOR_TYPE");
    }

    static Object gpusPerNode(Order order) {
        return order.machine() == null ? ask("GPUS_PER_NODE") : order.machine().gpus();
    }

    static String bootDiskType(Order order) {
        return BOOT_FROM_PD_SSD.stream().anyMatch(order.offering().machine()::startsWith)
                ? "pd-ssd"
                : "hyperdisk-balanced";
    }
}
