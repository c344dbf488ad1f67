package gpuplan.engine.fallback;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.pricing.Formula;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The shortest extensions on sale that let booked blocks hold a run that would outlast them. A job that spans a cluster
 * needs one for each block that it outlasts.
 *
 * @param costs of the drafts, in their order
 */
public record Extension(List<Reservation> drafts, List<Formula> costs) {

    /** Empty if the run and those beside it fit, or if one of them outlasts a reservation that cannot be extended enough. */
    public static Optional<Extension> of(Schedule schedule, ResolvedRun run) {
        if (run.reservation() == null) {
            return Optional.empty();
        }
        Map<String, Optional<Extension>> byBlock = new LinkedHashMap<>();
        List<ResolvedRun> together =
                run.stated().gpus() == null ? List.of(run) : SideBySide.with(schedule.layOut(run.workload()), run);
        for (ResolvedRun part : together) {
            ResolvedReservation reservation = part.reservation();
            if (reservation != null && outlasts(schedule, part, reservation)) {
                byBlock.computeIfAbsent(reservation.firstPieceId(), any -> ofItsBlock(schedule, part));
            }
        }
        return byBlock.containsValue(Optional.<Extension>empty())
                ? Optional.empty()
                : byBlock.values().stream().flatMap(Optional::stream).reduce(Extension::and);
    }

    public static Optional<Extension> of(Schedule schedule, ResolvedWorkload workload) {
        return workload.runs().stream()
                .filter(run -> !run.outside().isZero())
                .flatMap(run -> of(schedule, run).stream())
                .findFirst();
    }

    /**
     * The extension of one run's block, whatever the runs beside it need. A recurring job is offered one only to finish an
     * occurrence that begins in the block: later ones are better placed elsewhere than kept waiting in it.
     */
    public static Optional<Extension> ofItsBlock(Schedule schedule, ResolvedRun run) {
        ResolvedReservation last =
                run.reservation() == null ? null : schedule.supply().lastPiece(run.reservation());
        if (last == null
                || !ReservationEdits.extendsByPurchase(last)
                || !outlasts(schedule, run, last)
                || (run.repeats() && !Lists.last(run.stretches()).start().isBefore(last.end()))) {
            return Optional.empty();
        }
        PlanningInputs inputs = schedule.inputs();
        Duration wanted =
                Duration.between(last.end(), run.end()).plus(last.terms().closing());
        ResolvedReservation draft = ResolvedReservation.alone(inputs, ReservationEdits.extension(inputs, last, wanted));
        return draft.window().length().compareTo(wanted) < 0 || draft.isTooLateToBook(inputs.now())
                ? Optional.empty()
                : Optional.of(new Extension(
                        List.of(draft.stated()),
                        List.of(new Prices(inputs).formula(draft, draft.window().length()))));
    }

    private static boolean outlasts(Schedule schedule, ResolvedRun run, ResolvedReservation reservation) {
        return !run.window().isEmpty()
                && run.end().isAfter(schedule.supply().usableSpan(reservation).end());
    }

    private Extension and(Extension other) {
        return new Extension(Lists.concat(drafts, other.drafts), Lists.concat(costs, other.costs));
    }

    /** Such as "Extend by 2 days", or "Extend 2 blocks by up to 2 days". */
    public String label() {
        List<Duration> lengths = drafts.stream()
                .map(draft -> Duration.between(draft.start(), requireNonNull(draft.end())))
                .distinct()
                .toList();
        return "Extend " + (drafts.size() == 1 ? "" : Words.count(drafts.size(), "block") + " ") + "by "
                + (lengths.size() == 1 ? "" : "up to ") + Hours.inDays(Collections.max(lengths));
    }

    /** Each draft is rounded by itself, as the ledger will round it. */
    public Total total() {
        return Total.sum(costs, cost -> Total.of(cost.amount()));
    }

    /** Such as "8 nodes × 24 h × $41.528". */
    public String arithmetic() {
        return costs.stream().map(Formula::text).collect(Collectors.joining(" + "));
    }

    public Edit edit() {
        return Edit.all(drafts.stream().map(PutItem::new).toList());
    }
}
