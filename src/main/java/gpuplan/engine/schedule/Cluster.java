package gpuplan.engine.schedule;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reservations of one provider, machine and zone, which one job may span. A reservation whose zone is not known may be
 * in any zone of its region, so it belongs to each of that region's clusters.
 *
 * @param members two or more, in the plan's order; an extension counts as part of what it extends
 */
public record Cluster(List<ResolvedReservation> members) {
    static List<Cluster> among(Collection<ResolvedReservation> reservations) {
        Map<List<String>, List<ResolvedReservation>> byRegion = new LinkedHashMap<>();
        for (ResolvedReservation each : reservations) {
            if (each.isFirstPiece() && each.machine() != null && !each.usable().isEmpty()) {
                List<String> key = List.of(
                        each.providerName(),
                        each.offering().machine(),
                        each.offering().region());
                byRegion.computeIfAbsent(key, any -> new ArrayList<>()).add(each);
            }
        }
        return byRegion.values().stream()
                .flatMap(region -> byZone(region).stream())
                .filter(members -> members.size() > 1)
                .map(Cluster::new)
                .toList();
    }

    private static List<List<ResolvedReservation>> byZone(List<ResolvedReservation> region) {
        List<List<ResolvedReservation>> zones = region.stream()
                .map(ResolvedReservation::zone)
                .filter(zone -> !zone.isEmpty())
                .distinct()
                .map(zone -> region.stream()
                        .filter(each -> each.zone().isEmpty() || each.zone().equals(zone))
                        .toList())
                .toList();
        return zones.isEmpty() ? List.of(List.copyOf(region)) : zones;
    }

    /** Whether a reservation, or what it extends, is a member. */
    public boolean has(ResolvedReservation reservation) {
        return members.stream().anyMatch(member -> member.id().equals(reservation.firstPieceId()));
    }
}
