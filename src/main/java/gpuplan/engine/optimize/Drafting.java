package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a layout into the plan. Drafts and runs that stay are left exactly as they were, and a draft that is reshaped keeps its name and notes. */
final class Drafting {
    private final Layout layout;
    private final Leeway leeway;
    private final Plan plan;
    private final Map<Lot, Reservation> drafts = new LinkedHashMap<>();

    Drafting(Layout layout) {
        this.layout = layout;
        this.leeway = layout.problem.leeway();
        this.plan = leeway.start().plan();
        List<Lot> purchases = layout.lots().stream()
                .filter(lot -> lot.site.isPurchase())
                .sorted(Comparator.comparingLong((Lot lot) -> lot.shape.start())
                        .thenComparingInt(lot -> lot.pieces.get(0).job().index))
                .toList();
        List<ResolvedReservation> spare = new ArrayList<>(leeway.start().schedule().supply().reservations().stream()
                .filter(reservation -> leeway.drafts().contains(reservation.id()))
                .toList());
        purchases.forEach(lot -> claim(spare, lot, old -> heldItsWork(old, lot) && hasItsShape(old, lot))
                .ifPresent(old -> drafts.put(lot, sharedAsNeeded(old.stated(), lot))));
        FreshIds ids = new FreshIds(plan);
        for (Lot lot : Lists.without(purchases, drafts::containsKey)) {
            Reservation draft = claim(spare, lot, old -> heldItsWork(old, lot))
                    .map(old -> reshaped(old.stated(), lot))
                    .orElseGet(() -> fresh(lot, ids));
            drafts.put(lot, sharedAsNeeded(draft, lot));
        }
    }

    private static Optional<ResolvedReservation> claim(
            List<ResolvedReservation> spare, Lot lot, Predicate<ResolvedReservation> wanted) {
        String extended =
                lot.site.reservation() == null ? null : lot.site.reservation().id();
        Optional<ResolvedReservation> found = spare.stream()
                .filter(old -> old.offering().equals(lot.site.offering())
                        && Objects.equals(old.stated().extendsId(), extended)
                        && wanted.test(old))
                .findFirst();
        found.ifPresent(spare::remove);
        return found;
    }

    private boolean heldItsWork(ResolvedReservation old, Lot lot) {
        return lot.site.kind() == Site.Kind.EXTENSION
                || lot.pieces.stream()
                        .flatMap(piece -> piece.job().home.stream())
                        .anyMatch(run -> old.id().equals(run.stated().reservation()));
    }

    private static boolean hasItsShape(ResolvedReservation old, Lot lot) {
        return old.stated().nodes() == lot.shape.nodes() && old.held().equals(List.of(windowOf(lot)));
    }

    private static Window windowOf(Lot lot) {
        return new Span(lot.shape.start(), lot.shape.end()).window();
    }

    private Reservation reshaped(Reservation old, Lot lot) {
        Window window = windowOf(lot);
        return old.with(copy -> copy.nodes(lot.shape.nodes())
                .start(window.start())
                .end(window.end())
                .segments(List.of())
                .purchased(null));
    }

    private Reservation fresh(Lot lot, FreshIds ids) {
        ResolvedReservation extended = lot.site.reservation();
        Workload first = lot.pieces.get(0).job().workload;
        if (extended != null) {
            return ReservationEdits.extension(
                            leeway.inputs(), extended, windowOf(lot).length())
                    .with(copy -> copy.id(ids.from(extended.firstPieceId() + " extension")));
        }
        return Reservation.draft(
                        ids.from(first.id() + " reservation"), lot.site.offering(), lot.shape.nodes(), windowOf(lot))
                .with(copy -> copy.costCenter(first.costCenter()).account(first.account()));
    }

    private static Reservation sharedAsNeeded(Reservation draft, Lot lot) {
        List<String> guests = lot.pieces.stream()
                .map(piece -> piece.job().workload.account())
                .filter(account -> !account.isEmpty()
                        && !account.equals(draft.account())
                        && !draft.sharedWith().contains(account))
                .distinct()
                .toList();
        if (draft.account().isEmpty() || guests.isEmpty()) {
            return draft;
        }
        List<String> all =
                Stream.concat(draft.sharedWith().stream(), guests.stream()).toList();
        return lot.site.terms().shareable()
                ? draft.with(copy -> copy.sharedWith(all))
                : draft.with(copy -> copy.account(guests.get(0)));
    }

    Plan plan() {
        Map<String, Reservation> byId = new LinkedHashMap<>();
        drafts.values().forEach(draft -> byId.put(draft.id(), draft));
        List<Reservation> reservations = new ArrayList<>();
        plan.reservations()
                .forEach(old -> Optional.ofNullable(leeway.drafts().contains(old.id()) ? byId.remove(old.id()) : old)
                        .ifPresent(reservations::add));
        reservations.addAll(byId.values());
        Map<String, Workload> placed =
                layout.problem.jobs().stream().collect(Collectors.toMap(job -> job.workload.id(), this::placed));
        List<Workload> workloads = plan.workloads().stream()
                .map(workload -> placed.getOrDefault(workload.id(), workload))
                .toList();
        return plan.with(copy -> copy.reservations(reservations).workloads(workloads));
    }

    private Workload placed(Job job) {
        record Stop(Lot lot, Piece piece) {}
        List<Stop> stops = layout.lotsOf(job).stream()
                .distinct()
                .flatMap(lot -> lot.pieces.stream()
                        .filter(piece -> piece.job().equals(job))
                        .map(piece -> new Stop(lot, piece)))
                .sorted(Comparator.comparingLong((Stop stop) -> stop.piece().start())
                        .thenComparingInt(stop -> -stop.piece().gpus()))
                .toList();
        List<Run> runs = new ArrayList<>();
        boolean unchanged = stops.size() == job.home.size();
        for (Stop stop : stops) {
            Piece piece = stop.piece();
            Site site = stop.lot().site;
            Instant start = Instant.ofEpochSecond(piece.start());
            Run run = site.kind() == Site.Kind.RUN
                    ? Run.on(site.offering(), start)
                    : Run.on(
                            site.reservation() != null
                                    ? site.reservation().firstPieceId()
                                    : requireNonNull(drafts.get(stop.lot())).id(),
                            start);
            boolean last = piece.start() == stops.get(stops.size() - 1).piece().start();
            runs.add(run.lasting(last ? null : Hours.of(Duration.ofSeconds(piece.end() - piece.start())))
                    .using(piece.gpus() < job.workload.gpus() ? piece.gpus() : null));
            unchanged &= job.home.stream()
                    .anyMatch(resolved -> Objects.equals(resolved.stated().reservation(), run.reservation())
                            && resolved.offering().equals(site.offering())
                            && Span.around(resolved.window()).equals(new Span(piece.start(), piece.end()))
                            && resolved.gpus() == piece.gpus());
        }
        return unchanged ? job.workload : job.workload.withRuns(runs);
    }
}
