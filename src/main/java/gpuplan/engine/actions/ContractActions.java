package gpuplan.engine.actions;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.pricing.CancellationRules;
import gpuplan.engine.quote.ContractPayments;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Signing a contract, paying its share ahead, and deciding in time on its renewal. */
final class ContractActions {
    /** Assumed, like the two below. */
    private static final Duration SIGNED_BEFORE_START = Duration.ofDays(7);

    private static final Duration TIME_TO_DECIDE = Duration.ofDays(14);

    /** Where no day is given for notice. A short contract has a quarter of its length. */
    private static final Duration DECIDED_BEFORE_END = Duration.ofDays(30);

    private final PlanningInputs inputs;
    private final ResolvedReservation contract;
    private final ContractPayments payments;
    private final Order order;
    private final String name;
    private final String provider;

    ContractActions(Schedule schedule, ResolvedReservation contract, Order order) {
        this.inputs = schedule.inputs();
        this.contract = contract;
        this.payments = ContractPayments.of(inputs, contract);
        this.order = order;
        this.name = schedule.titleOf(contract);
        this.provider = contract.option().provider().label();
    }

    /** For a contract that has not ended, and is known to be booked or not. */
    List<Action> all() {
        List<Action> actions = new ArrayList<>(List.of(signing()));
        if (payments.isPartlyPaidAhead() && !contract.start().isBefore(inputs.now())) {
            actions.add(prepayment());
        }
        LocalDate noticeBy = contract.stated().noticeBy();
        actions.add(noticeBy == null || noticeBy.isAfter(dateOf(lastMoment())) ? nearTheEnd() : notice(noticeBy));
        return actions;
    }

    private Action action(ActionKind kind, Instant due, String title, String detail) {
        String what = contract.option().title() + ": " + order.describe() + ", " + day(contract.start()) + " to "
                + day(lastMoment()) + ". ";
        return Action.of(kind, contract.id(), due, title, what + detail, contract.id(), order)
                .worth(kind == ActionKind.PAY ? payments.ahead() : payments.inAll());
    }

    private boolean isBooked() {
        return contract.status() == Status.BOOKED;
    }

    private Instant signedAt() {
        return isBooked() || contract.stated().purchased() != null
                ? CancellationRules.purchasedAt(inputs, contract)
                : contract.start().minus(SIGNED_BEFORE_START);
    }

    /** An action is due today, and not overdue, from its usual time until its last chance. */
    private Instant due(Instant usual, Instant lastChance) {
        return Instants.earlier(Instants.later(usual, inputs.now()), lastChance);
    }

    private Action signing() {
        if (isBooked()) {
            return action(ActionKind.BOOK, signedAt(), "Sign " + name, "The plan has it as booked.")
                    .asSettled();
        }
        String owed = payments.inAll().isUnknown()
                ? "It has no price yet, and once it is signed all of it is owed, used or not. "
                : "Nothing is held until it is signed, and then all of "
                        + payments.inAll().exact() + " is owed, used or not. ";
        return action(
                        ActionKind.BOOK,
                        due(signedAt(), contract.start()),
                        "Sign " + name,
                        owed + payments.summary() + " Ask " + provider
                                + " how long its price holds"
                                + (contract.stated().purchased() == null
                                        ? "; a week before the start is assumed for signing."
                                        : "."))
                .tickLapsingWith(contract.start().toString());
    }

    private Action prepayment() {
        String amount = payments.ahead().exact();
        YearMonth billedIn = YearMonth.from(CancellationRules.purchasedAt(inputs, contract)
                .atZone(contract.option().billingZone()));
        return action(
                        ActionKind.PAY,
                        due(signedAt(), contract.start()),
                        "Pay " + (payments.ahead().isUnknown() ? "" : amount + " ") + "ahead for " + name,
                        payments.summary() + " Check on the invoice from " + provider
                                + " when it must be paid. The plan counts it in " + Dates.month(billedIn)
                                + ", by the day of purchase.")
                .tickLapsingWith(amount);
    }

    private Action notice(LocalDate lastDay) {
        Instant lastChance = Moment.of(lastDay).end(inputs.zone()).minusSeconds(60);
        boolean renews = contract.stated().renews();
        String by = Dates.full(lastDay);
        String rule = lastChance.isBefore(inputs.now())
                ? renews
                        ? "Notice was due by " + by + ", so unless it was given, the contract renews itself. "
                        : "Its renewal was due by " + by + ". Ask " + provider + " whether the GPUs can still be kept. "
                : (renews
                                ? "It renews itself unless " + provider + " has notice by " + by + ". "
                                : "It ends unless it is renewed by " + by + ". ")
                        + "Two weeks are assumed for deciding. ";
        return action(
                        ActionKind.RENEWS,
                        due(Moment.of(lastDay).start(inputs.zone()).minus(TIME_TO_DECIDE), lastChance),
                        (renews
                                ? "Give notice on " + name + " by " + by + ", or let it renew"
                                : "Renew " + name + " by " + by + ", or let it end"),
                        rule + renewal())
                .tickLapsingWith(lastDay.toString());
    }

    private Action nearTheEnd() {
        Duration ahead = Collections.min(List.of(
                DECIDED_BEFORE_END, contract.window().length().dividedBy(4).truncatedTo(ChronoUnit.HOURS)));
        return action(
                        ActionKind.RENEWS,
                        due(contract.end().minus(ahead), contract.end()),
                        "Decide whether to renew " + name,
                        (contract.stated().renews()
                                        ? "It renews itself unless notice is given. "
                                        : "It then ends, and its GPUs go. ")
                                + "The plan has no day for notice within its term, so this is " + Hours.inDays(ahead)
                                + " before the end. Enter the contract's own day as Notice by. " + renewal())
                .tickLapsingWith(contract.end().toString());
    }

    private String renewal() {
        return payments.inAll().isUnknown()
                ? "What a renewal would cost is unknown."
                : "The same term again at the same price would cost "
                        + payments.whole().text() + " = " + payments.inAll().exact()
                        + ", which the plan does not count.";
    }

    private Instant lastMoment() {
        return contract.end().minusNanos(1);
    }

    private String day(Instant moment) {
        return Dates.full(dateOf(moment));
    }

    private LocalDate dateOf(Instant moment) {
        return LocalDate.ofInstant(moment, inputs.zone());
    }
}
