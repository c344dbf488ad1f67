package gpuplan.engine.sizing;

import static java.util.Objects.requireNonNull;

import gpuplan.model.edit.Lists;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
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
import org.jspecify.annotations.Nullable;

/** A plan's reservations, with extensions joined to what they lengthen. */
public final class Supply {
    private final Map<String, Holding> holdings = new LinkedHashMap<>();
    private final Map<String, List<Holding>> chains = new HashMap<>();
    private final Map<String, List<Window>> usableByChain = new HashMap<>();
    private final Instant now;

    /** A holding that has not changed since {@code earlier} is kept as the same object. */
    Supply(Situation situation, @Nullable Supply earlier) {
        now = situation.now();
        List<Reservation> reservations = situation.plan().reservations();
        Map<String, Reservation> byId = new HashMap<>();
        reservations.forEach(reservation -> byId.put(reservation.id(), reservation));
        Map<String, String> chainOf = new HashMap<>();
        Set<String> extended = new HashSet<>();
        List<Reservation> byStart = reservations.stream()
                .sorted(Comparator.comparing(Reservation::start))
                .toList();
        for (Reservation piece : byStart) {
            Reservation base = byId.get(piece.extendsId());
            if (base != null && joins(situation, base, piece) && extended.add(base.id())) {
                chainOf.put(piece.id(), chainOf.getOrDefault(base.id(), base.id()));
            }
        }
        for (Reservation reservation : reservations) {
            String id = reservation.id();
            Holding holding = Holding.of(situation, reservation, chainOf.getOrDefault(id, id), extended.contains(id));
            holdings.put(
                    id,
                    earlier == null
                            ? holding
                            : earlier.find(id).filter(holding::equals).orElse(holding));
        }
        for (Reservation piece : byStart) {
            Holding holding = holding(piece.id());
            chains.computeIfAbsent(holding.chain(), chain -> new ArrayList<>()).add(holding);
            usableByChain
                    .computeIfAbsent(holding.chain(), chain -> new ArrayList<>())
                    .addAll(holding.usable());
        }
    }

    private static boolean joins(Situation situation, Reservation base, Reservation piece) {
        return situation.option(base.offering()).extension() != null
                && base.status() != Status.CANCELLED
                && piece.status() != Status.CANCELLED
                && piece.offering().equals(base.offering())
                && piece.nodes() == base.nodes()
                && piece.start().equals(base.end());
    }

    /** In the plan's order. */
    public Collection<Holding> holdings() {
        return Collections.unmodifiableCollection(holdings.values());
    }

    public Optional<Holding> find(String id) {
        return Optional.ofNullable(holdings.get(id));
    }

    public Holding holding(String id) {
        return requireNonNull(holdings.get(id), id);
    }

    /** The reservation and its extensions, in order of time. */
    public List<Holding> pieces(Holding holding) {
        return Collections.unmodifiableList(requireNonNull(chains.get(holding.chain())));
    }

    /**
     * The pieces that work which ends at {@code finish} depends on. A provider takes a block's last minutes back unless it is extended, so work that
     * reaches into those minutes needs the extension too.
     */
    public List<Holding> piecesNeededUntil(Holding holding, Instant finish) {
        return pieces(holding).stream()
                .filter(piece -> piece.id().equals(piece.chain())
                        || finish.isAfter(
                                piece.window().start().minus(piece.terms().closing())))
                .toList();
    }

    /** Those of them that the provider may still refuse. */
    public List<Holding> unbookedUntil(Holding holding, Instant finish) {
        return Lists.without(
                piecesNeededUntil(holding, finish), piece -> piece.reservation().isLocked());
    }

    public Holding lastPiece(Holding holding) {
        List<Holding> pieces = pieces(holding);
        return pieces.get(pieces.size() - 1);
    }

    /** The stretches in which work counts, across the reservation and its extensions. */
    public List<Window> usable(Holding holding) {
        return Collections.unmodifiableList(requireNonNull(usableByChain.get(holding.chain())));
    }

    /** From the first usable moment to the last; empty at the start if nothing is usable. */
    public Window usableSpan(Holding holding) {
        return usable(holding).stream()
                .reduce(Window::span)
                .orElse(Window.of(holding.window().start(), Duration.ZERO));
    }

    /** Whether it is only an intention to buy from a cloud, with no extension, so that planning may reshape or drop it. */
    public boolean isPlainDraft(Holding holding) {
        return holding.status() == Status.DRAFT
                && holding.option().way() != Way.OWN
                && pieces(holding).size() == 1
                && !Unconfirmed.is(holding, now);
    }
}
