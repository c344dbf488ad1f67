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
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Hours;
import java.time.Duration;
import java.util.Optional;

/** The shortest extension on sale that lets a booked block hold a run that would outlast the block. */
public record Extension(Reservation draft, Formula cost) {

    /** Empty if the run fits, or no extension is sold that is long enough. */
    public static Optional<Extension> of(Schedule schedule, ResolvedRun run) {
        ResolvedReservation last =
                run.reservation() == null ? null : schedule.supply().lastPiece(run.reservation());
        if (last == null
                || !ReservationEdits.extendsByPurchase(last)
                || !run.end().isAfter(schedule.supply().usableSpan(last).end())) {
            return Optional.empty();
        }
        PlanningInputs inputs = schedule.inputs();
        Duration wanted =
                Duration.between(last.end(), run.end()).plus(last.terms().closing());
        ResolvedReservation draft = ResolvedReservation.alone(inputs, ReservationEdits.extension(inputs, last, wanted));
        return draft.window().length().compareTo(wanted) < 0 || draft.isTooLateToBook(inputs.now())
                ? Optional.empty()
                : Optional.of(new Extension(
                        draft.stated(),
                        new Prices(inputs).formula(draft, draft.window().length())));
    }

    public static Optional<Extension> of(Schedule schedule, ResolvedWorkload workload) {
        return workload.runs().stream()
                .flatMap(run -> of(schedule, run).stream())
                .findFirst();
    }

    /** Such as "Extend by 2 days". */
    public String label() {
        return "Extend by " + Hours.inDays(Duration.between(draft.start(), requireNonNull(draft.end())));
    }

    public Edit edit() {
        return new PutItem(draft);
    }
}
