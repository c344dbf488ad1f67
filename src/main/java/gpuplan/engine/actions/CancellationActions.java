package gpuplan.engine.actions;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.billing.Obligation;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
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

    /** Due when the published minimum next rises. After its last rise, due when the planned work is over, if the term then still runs. */
    static Optional<Action> of(Schedule schedule, Holding holding, Order order) {
        Situation situation = schedule.situation();
        Instant now = situation.now();
        if (Obligation.leastCharge(situation, holding).isEmpty()) {
            return Optional.empty();
        }
        Instant termEnd = holding.minimumTermEnd().orElseThrow();
        Instant start = holding.window().start();
        Optional<Instant> nextRise = holding.option().cancellation().leastCharges().stream()
                .filter(least -> !least.notice().isZero())
                .map(least -> start.minus(least.notice()))
                .filter(rise -> !rise.isBefore(now))
                .findFirst();
        Instant idleFrom = schedule.staysOn(holding).stream()
                .map(stay -> stay.window().end())
                .reduce(start, Instants::later);
        if (nextRise.isEmpty()
                && Instants.later(idleFrom, now).plus(WORTH_A_QUOTE).isAfter(termEnd)) {
            return Optional.empty();
        }
        Instant moment = nextRise.orElse(idleFrom);
        Instant due = Instants.later(moment, now);
        String name = schedule.titleOf(holding);
        String detail = holding.describe(situation.zone()) + ". Its minimum term runs until "
                + Dates.dayAndTime(termEnd, situation.zone())
                + (nextRise.isPresent() ? ". " : ", and no work is planned on it after this. ")
                + leastCharge(situation, holding, due) + quote(holding);
        return Optional.of(Action.of(
                        ActionKind.DECIDE_CANCELLATION,
                        holding.id(),
                        due,
                        nextRise.isPresent()
                                ? "Decide on " + name + " before cancelling costs more"
                                : "Decide whether to cancel " + name,
                        detail,
                        holding.id(),
                        order)
                .holdingWhile(moment.toString()));
    }

    private static String leastCharge(Situation situation, Holding holding, Instant at) {
        return Obligation.leastCharge(situation, holding, at)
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

    private static String quote(Holding holding) {
        BigDecimal charge = holding.reservation().cancellationCharge();
        return charge == null
                ? "The rest of the term counts as owed until you enter a quote as its Charge to cancel."
                : "You were quoted " + new Money(charge).exact() + ". A quote lasts 24 hours.";
    }
}
