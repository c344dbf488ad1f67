package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNull;

import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A plan's reservations, with extensions joined to what they lengthen. */
public final class Supply {
    private final Map<String, ResolvedReservation> resolved = new LinkedHashMap<>();
    private final Map<String, List<ResolvedReservation>> piecesByFirstId;
    private final Instant now;

    Supply(PlanningInputs inputs) {
        now = inputs.now();
        List<Reservation> reservations = inputs.plan().reservations();
        Map<String, Reservation> byId = new HashMap<>();
        reservations.forEach(reservation -> byId.put(reservation.id(), reservation));
        Map<String, String> firstIdOf = new HashMap<>();
        Set<String> extended = new HashSet<>();
        List<Reservation> byStart = reservations.stream()
                .sorted(Comparator.comparing(Reservation::start))
                .toList();
        for (Reservation piece : byStart) {
            Reservation base = byId.get(piece.extendsId());
            if (base != null && joins(inputs, base, piece) && extended.add(base.id())) {
                firstIdOf.put(piece.id(), firstIdOf.getOrDefault(base.id(), base.id()));
            }
        }
        for (Reservation reservation : reservations) {
            String id = reservation.id();
            resolved.put(
                    id,
                    ResolvedReservation.of(inputs, reservation, firstIdOf.getOrDefault(id, id), extended.contains(id)));
        }
        piecesByFirstId = byStart.stream()
                .map(piece -> reservation(piece.id()))
                .collect(Collectors.groupingBy(ResolvedReservation::firstPieceId, Collectors.toUnmodifiableList()));
    }

    private static boolean joins(PlanningInputs inputs, Reservation base, Reservation piece) {
        return inputs.option(base.offering()).extension() != null
                && base.status() != Status.CANCELLED
                && piece.status() != Status.CANCELLED
                && piece.offering().equals(base.offering())
                && piece.nodes() == base.nodes()
                && piece.start().equals(base.end());
    }

    /** In the plan's order. */
    public Collection<ResolvedReservation> reservations() {
        return Collections.unmodifiableCollection(resolved.values());
    }

    public Optional<ResolvedReservation> find(String id) {
        return Optional.ofNullable(resolved.get(id));
    }

    public ResolvedReservation reservation(String id) {
        return requireNonNull(resolved.get(id), id);
    }

    /** The groups of reservations that one job may span. */
    public List<Cluster> clusters() {
        return Cluster.among(resolved.values());
    }

    /** The reservation and its extensions, in order of time. */
    public List<ResolvedReservation> pieces(ResolvedReservation reservation) {
        return requireNonNull(piecesByFirstId.get(reservation.firstPieceId()));
    }

    /** The pieces that are needed by work that ends at {@code finish}. */
    public List<ResolvedReservation> piecesNeededUntil(ResolvedReservation reservation, Instant finish) {
        return pieces(reservation).stream()
                .filter(piece -> piece.isFirstPiece() || finish.isAfter(piece.neededFrom()))
                .toList();
    }

    /** The pieces needed until {@code finish} that the provider may still refuse. */
    public List<ResolvedReservation> unbookedUntil(ResolvedReservation reservation, Instant finish) {
        return Lists.without(
                piecesNeededUntil(reservation, finish), piece -> piece.stated().isLocked());
    }

    public ResolvedReservation lastPiece(ResolvedReservation reservation) {
        List<ResolvedReservation> pieces = pieces(reservation);
        return Lists.last(pieces);
    }

    /** The stretches in which work counts, across the reservation and its extensions. */
    public List<Window> usable(ResolvedReservation reservation) {
        return pieces(reservation).stream()
                .flatMap(piece -> piece.usable().stream())
                .toList();
    }

    /** From the first usable moment to the last; empty at the start if nothing is usable. */
    public Window usableSpan(ResolvedReservation reservation) {
        return usable(reservation).stream().reduce(Window::span).orElse(Window.of(reservation.start(), Duration.ZERO));
    }

    /** Whether a reservation is a draft purchase with no extension, which planning may reshape or drop. */
    public boolean isPlainDraft(ResolvedReservation reservation) {
        return reservation.isDraftPurchase() && pieces(reservation).size() == 1 && !Unconfirmed.is(reservation, now);
    }
}
