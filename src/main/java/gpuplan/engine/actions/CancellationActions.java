package gpuplan.engine.actions;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.pricing.CancellationRules;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** When to decide on leaving a booked minimum term early, where the provider quotes a charge for that. */
final class CancellationActions {
    /** Less idle time than this at the end of a term is not worth a quote. Assumed. */
    private static final Duration WORTH_A_QUOTE = Duration.ofDays(1);

    private CancellationActions() {}

    /**
     * Due when the published minimum next rises. After its last rise, due when the planned work is over, if the term
     * then still runs.
     */
    static Optional<Action> of(Schedule schedule, ResolvedReservation reservation, Order order) {
        PlanningInputs inputs = schedule.inputs();
        Instant now = inputs.now();
        if (CancellationRules.leastCharge(inputs, reservation).isEmpty()) {
            return Optional.empty();
        }
        Instant termEnd = reservation.minimumTermEnd().orElseThrow();
        Instant start = reservation.start();
        Optional<Instant> nextRise = reservation.option().cancellation().leastCharges().stream()
                .filter(least -> !least.notice().isZero())
                .map(least -> start.minus(least.notice()))
                .filter(rise -> !rise.isBefore(now))
                .findFirst();
        Instant idleFrom = Instants.later(start, schedule.lastUseOf(reservation).orElse(start));
        if (nextRise.isEmpty()
                && Instants.later(idleFrom, now).plus(WORTH_A_QUOTE).isAfter(termEnd)) {
            return Optional.empty();
        }
        Instant moment = nextRise.orElse(idleFrom);
        Instant due = Instants.later(moment, now);
        String name = schedule.titleOf(reservation);
        String detail = reservation.describe(inputs.zone()) + ". Its minimum term runs until "
                + Dates.dayAndTime(termEnd, inputs.zone())
                + (nextRise.isPresent() ? ". " : ", and no work is planned on it after this. ")
                + leastCharge(inputs, reservation, due) + quote(reservation);
        return Optional.of(Action.of(
                        ActionKind.DECIDE_CANCELLATION,
                        reservation.id(),
                        due,
                        nextRise.isPresent()
                                ? "Decide on " + name + " before cancelling costs more"
                                : "Decide whether to cancel " + name,
                        detail,
                        reservation.id(),
                        order)
                .tickLapsingWith(moment.toString()));
    }

    private static String leastCharge(PlanningInputs inputs, ResolvedReservation reservation, Instant at) {
        return CancellationRules.leastCharge(inputs, reservation, at)
                .map(least -> {
                    Money amount = least.amount();
                    return "The published minimum for cancelling then is "
                            + (least.share().signum() == 0
                                    ? "nothing"
                                    : Words.percent(least.share()) + " of "
                                            + least.rest().text() + (amount == null ? "" : ", or " + amount.exact()))
                            + ". ";
                })
                .orElse("");
    }

    private static String quote(ResolvedReservation reservation) {
        BigDecimal charge = reservation.stated().cancellationCharge();
        return charge == null
                ? "The rest of the term counts as owed until you enter a quote as its Charge to cancel."
                : "You were quoted " + new Money(charge).exact() + ". A quote lasts 24 hours.";
    }
}
