package gpuplan.engine.actions;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.pricing.CancellationRules;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.money.Total;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.ExtensionTerms;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The dates in a reservation's life, from the opening of its booking to its release. */
final class ReservationActions {
    /** AWS's limit for paying for a block or a training plan. It is assumed for any other prepaid reservation. */
    private static final Duration PAYMENT_CLEARS_WITHIN = Duration.ofHours(12);

    private static final Duration PAYMENT_DUE_BEFORE_START = Duration.ofMinutes(5);

    /** Assumed. */
    private static final Duration TIME_TO_CHECKPOINT = Duration.ofMinutes(30);

    private final Schedule schedule;
    private final PlanningInputs inputs;
    private final ResolvedReservation reservation;
    private final BuyingOption option;
    private final ActionRules rules;
    private final Order order;
    private final String name;
    private final Total cost;
    private final List<LedgerRow> rows;
    private final boolean hasAccount;
    private final List<Action> actions = new ArrayList<>();

    private ReservationActions(Evaluation evaluation, ResolvedReservation reservation, ActionRules rules) {
        this.rules = rules;
        this.schedule = evaluation.schedule();
        this.inputs = schedule.inputs();
        this.reservation = reservation;
        this.option = reservation.option();
        this.order = Orders.of(schedule, reservation);
        this.name = schedule.titleOf(reservation);
        this.cost = evaluation.ledger().item(reservation.id()).total();
        this.rows = evaluation.ledger().item(reservation.id()).rows();
        this.hasAccount = evaluation.ledger().account(option.provider()).isPresent();
    }

    static List<Action> of(Evaluation evaluation, Function<Provider, ActionRules> rulesOf) {
        return evaluation.schedule().reservations().stream()
                .filter(reservation -> reservation.status() != Status.CANCELLED)
                .flatMap(reservation -> new ReservationActions(
                                evaluation,
                                reservation,
                                rulesOf.apply(reservation.option().provider()))
                        .all().stream())
                .toList();
    }

    private List<Action> all() {
        boolean booked = reservation.status() == Status.BOOKED;
        boolean live = order.isOpenEnded() || reservation.end().isAfter(inputs.now());
        boolean inDoubt = Unconfirmed.is(reservation, inputs.now());
        if (inDoubt) {
            actions.add(action(
                            ActionKind.BOOK,
                            reservation.start(),
                            "Say whether " + name + " was bought",
                            what()
                                    + "Its start has passed and the plan does not have it as booked, so the totals are incomplete. Answer in Problems.")
                    .worth(cost));
        }
        if (live) {
            if (option.isContract()) {
                actions.addAll(inDoubt ? List.of() : new ContractActions(schedule, reservation, order).all());
            } else if (booked) {
                booked();
            } else if (!inDoubt) {
                toBook();
            }
            if (shutsDownWork()) {
                checkpointBeforePauses();
                if (!isSureToBeExtended()) {
                    checkpoint();
                }
            }
        }
        if (booked) {
            CancellationActions.of(schedule, reservation, order)
                    .map(action -> action.worth(ActionAmounts.of(
                            rows,
                            Window.between(
                                    action.due(), reservation.minimumTermEnd().orElseThrow()))))
                    .ifPresent(actions::add);
        }
        if (mustBeReleased() && (live || booked)) {
            release();
        }
        return actions;
    }

    private boolean mustBeReleased() {
        return option.purchaseModel().isHeldUntilReleased() || !rules.endsByItself(option);
    }

    /** A contract may outlast the plan by months, so its end matters only to work that runs into its last day. */
    private boolean shutsDownWork() {
        Instant from = option.isContract() ? reservation.end().minus(Duration.ofDays(1)) : Instant.MIN;
        return option.purchaseModel().hasFixedDates()
                && !mustBeReleased()
                && schedule.lastUseOf(reservation).filter(from::isBefore).isPresent();
    }

    private Action action(ActionKind kind, Instant due, String title, String detail) {
        return Action.of(kind, reservation.id(), due, title, detail, reservation.id(), order);
    }

    private String what() {
        return option.title() + ": "
                + (order.isOpenEnded()
                        ? order.describe() + ", from " + day(reservation.start())
                        : reservation.describe(inputs.zone()))
                + ". ";
    }

    private void toBook() {
        Instant opens = reservation.bookingOpens().orElse(null);
        Instant last = reservation.bookingCloses();
        Instant notBefore =
                putOffUntil().map(day -> Instants.earlier(day, last)).orElse(inputs.now());
        String putOff = putOffUntil()
                .map(day -> "The plan has it bought on " + Dates.day(day, option.billingZone())
                        + ". Bought sooner, its fee may not count toward a spend commitment or a credit. ")
                .orElse("");
        if (opens != null && reservation.status() == Status.DRAFT && last.isAfter(inputs.now())) {
            boolean open = !opens.isAfter(inputs.now());
            actions.add(action(
                            ActionKind.BOOKING_OPENS,
                            Instants.later(opens, notBefore),
                            (notBefore.isAfter(opens) && !putOff.isEmpty()
                                            ? "Time to book "
                                            : open ? "Booking is open for " : "Booking opens for ")
                                    + name,
                            what()
                                    + (putOff.isEmpty()
                                            ? "Nothing is held until it is bought, so ask as early as you can. "
                                            : putOff)
                                    + "Where the provider lists offers, import them to put the real times and fee in the plan.")
                    .tickLapsingWith(opens.toString())
                    .worth(cost));
        }
        actions.add(action(
                        ActionKind.BOOK,
                        last,
                        (option.purchaseModel().isHeldUntilReleased() ? "Create " : "Last moment to book ") + name,
                        what()
                                + putOff
                                + (cost.isUnknown()
                                        ? "Its cost is unknown. "
                                        : "The plan has it at " + cost.exact()
                                                + (order.isOpenEnded() ? " to the period's end" : "")
                                                + (reservation.status() == Status.QUOTED
                                                        ? ", as quoted; a quote holds nothing. "
                                                        : ", an estimate. "))
                                + reservation.cancellationSummary(inputs.zone())
                                + (option.prepaid()
                                        ? " Payment can take 12 hours, and must clear before the start."
                                        : ""))
                .worth(cost));
    }

    /** A coming day of purchase, where the day on which a fee is billed may matter to a credit or a spend commitment. */
    private Optional<Instant> putOffUntil() {
        return Optional.ofNullable(reservation.stated().purchased())
                .map(day -> day.start(option.billingZone()))
                .filter(day -> hasAccount && option.prepaid() && day.isAfter(inputs.now()));
    }

    private void booked() {
        Instant purchased = CancellationRules.purchasedAt(inputs, reservation);
        Instant start = reservation.start();
        actions.add(action(ActionKind.BOOK, purchased, "Book " + name, what() + "The plan has it as booked.")
                .worth(cost)
                .asSettled());
        if (option.purchaseModel().hasFixedDates() && start.isAfter(inputs.now())) {
            // Where nothing is prepaid, the shortest notice is the time that the provider keeps for its review.
            Duration wait = option.prepaid()
                    ? PAYMENT_CLEARS_WITHIN
                    : reservation.terms().shortestLead();
            actions.add(action(
                            ActionKind.CONFIRM,
                            Instants.earlier(lastMomentOfPurchase().plus(wait), start.minus(PAYMENT_DUE_BEFORE_START)),
                            option.prepaid()
                                    ? "Confirm that payment cleared for " + name
                                    : "Confirm that " + name + " was approved",
                            what()
                                    + (option.prepaid()
                                            ? rules.whenUnpaid()
                                            : "A request can still be declined, and holds nothing until it is approved."))
                    .tickLapsingWith(start.toString())
                    .worth(cost));
        }
        CancellationRules.freeToCancelUntil(reservation)
                .filter(inputs.now()::isBefore)
                .ifPresent(until -> actions.add(action(
                                ActionKind.FREE_CANCELLATION_ENDS,
                                until,
                                "Free cancellation ends for " + name,
                                what() + "From then on "
                                        + reservation
                                                .minimumTermEnd()
                                                .map(end -> "its minimum term, to " + day(end) + ",")
                                                .orElse(cost.isUnknown() ? "all of it" : cost.exact())
                                        + " is owed, used or not.")
                        .worth(owedOnceBinding())));
    }

    private Total owedOnceBinding() {
        return reservation
                .minimumTermEnd()
                .map(end -> ActionAmounts.of(rows, new Window(Instant.MIN, end)))
                .orElse(cost);
    }

    /** A purchase that has only a date may have been made at any time up to that day's end. */
    private Instant lastMomentOfPurchase() {
        Moment purchased = reservation.stated().purchased();
        return purchased == null
                ? CancellationRules.purchasedAt(inputs, reservation)
                : purchased.end(option.billingZone());
    }

    /** A booked block counts as extended only once the extension is booked. A draft is bought with its extension. */
    private boolean isSureToBeExtended() {
        return schedule.supply().pieces(reservation).stream()
                .anyMatch(next -> reservation.id().equals(next.stated().extendsId())
                        && (next.status() == Status.BOOKED || reservation.status() != Status.BOOKED));
    }

    private void checkpointBeforePauses() {
        List<Window> segments = reservation.usable();
        for (int index = 0; index < segments.size() - 1; index++) {
            Instant stops = segments.get(index).end();
            if (stops.isAfter(inputs.now())) {
                actions.add(Action.of(
                        ActionKind.CHECKPOINT,
                        reservation.id() + "/" + (index + 1),
                        stops.minus(TIME_TO_CHECKPOINT),
                        "Last moment to checkpoint before " + name + " pauses",
                        "Its machines are shut down from " + time(stops) + " until "
                                + time(segments.get(index + 1).start()) + "; half an hour is assumed for a checkpoint.",
                        reservation.id(),
                        order));
            }
        }
    }

    private void checkpoint() {
        Instant stops = reservation.end().minus(reservation.terms().closing());
        Instant due = stops.minus(TIME_TO_CHECKPOINT);
        ExtensionTerms extension = option.extension();
        String extending = option.isContract() ? "That does not apply if it is renewed." : "It cannot be extended.";
        if (extension != null) {
            Instant lastToExtend = reservation.end().minus(extension.shortestLead());
            due = Instants.earlier(due, lastToExtend);
            extending = "An extension can be bought until " + time(lastToExtend) + ", if there is capacity.";
        }
        actions.add(action(
                ActionKind.CHECKPOINT,
                due,
                "Last moment to checkpoint " + (extension == null ? "on " : "or extend ") + name,
                "Its machines are shut down from " + time(stops) + "; half an hour is assumed for a checkpoint. "
                        + extending));
    }

    private void release() {
        Instant lastWork = schedule.lastUseOf(reservation).orElse(reservation.end());
        Instant wanted = order.isOpenEnded() ? lastWork : reservation.end();
        Instant due = Instants.later(wanted, reservation.minimumTermEnd().orElse(wanted));
        String why = due.isAfter(wanted)
                ? "Its minimum term ends then, so releasing it sooner is refused or charged for. "
                : order.isOpenEnded()
                        ? "It has no end, and no work is planned on it after this. "
                        : "The plan stops paying for it then. ";
        actions.add(
                action(
                        ActionKind.RELEASE,
                        due,
                        "Release " + name,
                        what() + why
                                + "It is billed, used or not, for as long as it exists. Machines that still run on it are billed after that too."));
    }

    private String day(Instant moment) {
        return Dates.day(moment, inputs.zone());
    }

    private String time(Instant moment) {
        return Dates.dayAndTime(moment, inputs.zone());
    }
}
