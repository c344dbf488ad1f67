package gpuplan.engine.fallback;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Reshape;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.plan.Reservation;
import gpuplan.model.time.Hours;
import java.time.Duration;
import java.util.Optional;

/** The shortest extension of a booked block that holds a run which would outlast it. */
public record Extension(Reservation draft, Formula cost) {

    /** Empty if the run fits, or no extension is sold that is long enough. */
    public static Optional<Extension> of(Schedule schedule, Stay stay) {
        Holding last = stay.holding() == null ? null : schedule.supply().lastPiece(stay.holding());
        if (last == null
                || !Reshape.extendsByPurchase(last)
                || !stay.window()
                        .end()
                        .isAfter(schedule.supply().usableSpan(last).end())) {
            return Optional.empty();
        }
        Situation situation = schedule.situation();
        Duration wanted = Duration.between(last.window().end(), stay.window().end())
                .plus(last.terms().closing());
        Holding draft = Holding.alone(situation, Reshape.extension(situation, last, wanted));
        return draft.window().length().compareTo(wanted) < 0 || draft.isTooLateToBook(situation.now())
                ? Optional.empty()
                : Optional.of(new Extension(
                        draft.reservation(),
                        new Prices(situation).formula(draft, draft.window().length())));
    }

    public static Optional<Extension> of(Schedule schedule, Progress progress) {
        return progress.stays().stream()
                .flatMap(stay -> of(schedule, stay).stream())
                .findFirst();
    }

    /** Such as "Extend by 2 days". */
    public String label() {
        return "Extend by " + Hours.inDays(Duration.between(draft.start(), requireNonNull(draft.end())));
    }

    public Edit edit() {
        return new PutReservation(draft);
    }
}
