package gpuplan.engine.status;

import gpuplan.engine.accounts.CreditUse;
import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.actions.Subject;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.rules.Provider;
import gpuplan.model.time.Dates;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The decisions on the to-do list, each in a claim and a sentence. The action has the rest.
 *
 * @param open the actions that are not done, the soonest first
 */
record ActionDecisions(Evaluation evaluation, List<Action> open) {

    /** The soonest first, and of bookings that are open on the same day, the one that starts first. */
    List<Decision> all() {
        return open.stream()
                .filter(action -> action.isDecision())
                .sorted(Comparator.comparing((Action action) -> dayOf(action.due()))
                        .thenComparing(action -> action.subject() instanceof Subject.Order order
                                ? order.window().start()
                                : action.due()))
                .map(this::of)
                .toList();
    }

    private Decision of(Action action) {
        String name = evaluation.titleOf(action.item());
        return switch (action.kind()) {
            case BOOKING_OPENS, BOOK -> booking(action);
            case DECIDE_FALLBACK -> {
                Subject.Choice choice = (Subject.Choice) action.subject();
                String place = Deadlines.placeOf(evaluation, choice.step());
                yield decision(
                        Decision.Kind.FALLBACK,
                        action,
                        name + " must get its GPUs or fall back.",
                        "If " + choice.chain().planned().option().title() + " has not come through, the next way is "
                                + place
                                + (action.isOverdue(evaluation.inputs()) ? ", which now misses the deadline." : "."),
                        "Show the commands");
            }
            case FREE_CANCELLATION_ENDS ->
                decision(
                        Decision.Kind.CANCEL,
                        action,
                        "Keep or cancel " + name + ".",
                        "Free cancellation ends on " + time(action.due()) + ". The amount is then owed, used or not.",
                        "Show the commands");
            case DECIDE_CANCELLATION ->
                decision(
                        Decision.Kind.CANCEL,
                        action,
                        action.title() + ".",
                        "The amount is the rest of its minimum term, which a quote for cancelling may undercut.",
                        "Show the commands");
            case RENEWS ->
                decision(
                        Decision.Kind.RENEW,
                        action,
                        action.title() + ".",
                        "The amount is one more term at the same price.",
                        "Show the terms");
            case USE_CREDIT ->
                deal(
                        Decision.Kind.CREDIT,
                        action,
                        "The plan leaves "
                                + (creditsOn(action.subject().provider()).allMatch(CreditUse::complete) ? "" : "up to ")
                                + "this much unused. Move work to "
                                + action.subject().provider().label() + ", or ask for more time.");
            case MEET_SPEND ->
                deal(
                        Decision.Kind.SHORTFALL,
                        action,
                        "Move work to " + action.subject().provider().label() + ", or ask for new terms.");
            default -> throw new IllegalArgumentException(action.kind() + " is routine");
        };
    }

    private Stream<CreditUse> creditsOn(Provider cloud) {
        return evaluation.ledger().account(cloud).stream().flatMap(account -> account.credits().stream());
    }

    private Decision booking(Action action) {
        ResolvedReservation draft =
                evaluation.schedule().supply().find(action.item()).orElse(null);
        if (draft == null || draft.option().isContract()) {
            return decision(
                    Decision.Kind.BOOK,
                    action,
                    action.title() + ".",
                    draft == null
                            ? "The plan counts on it, and does not have it as booked."
                            : "Once it is signed, all of it is owed.",
                    draft == null ? "Show the commands" : "Show the terms");
        }
        String dates = draft.stated().end() == null
                ? "from " + Dates.day(draft.start(), evaluation.zone())
                : Dates.range(draft.window(), evaluation.zone());
        boolean opens = draft.bookingOpens().filter(evaluation.now()::isBefore).isPresent();
        return decision(
                Decision.Kind.BOOK,
                action,
                draft.isFirstPiece()
                        ? "Book " + evaluation.titleOf(draft.id()) + ", " + dates + "."
                        : "Extend " + evaluation.titleOf(draft.firstPieceId()) + " to "
                                + Dates.day(draft.end(), evaluation.zone()) + ".",
                draft.stated().nodes() + " × " + draft.offering().machineInRegion() + ". "
                        + (opens && action.kind() == ActionKind.BOOKING_OPENS
                                ? "Booking opens on "
                                        + time(draft.bookingOpens().orElseThrow()) + "."
                                : action.kind() == ActionKind.BOOKING_OPENS
                                        ? "It may sell out."
                                        : "The last moment is " + time(draft.bookingCloses()) + ".")
                        + (creditsOn(action.subject().provider()).findAny().isPresent()
                                ? " The amount is before credits."
                                : ""),
                "Show the commands");
    }

    private Decision decision(Decision.Kind kind, Action action, String claim, String sentence, String button) {
        return new Decision(
                kind,
                action.item(),
                dayOf(action.due()),
                action.amount(),
                claim,
                sentence,
                new Remedy.Show(button, action));
    }

    private Decision deal(Decision.Kind kind, Action action, String sentence) {
        return new Decision(
                kind,
                action.item(),
                dayOf(action.due()),
                action.amount(),
                action.title() + ".",
                sentence,
                new Remedy.Go("Show it", Remedy.Place.DEALS, action.item()));
    }

    private LocalDate dayOf(Instant moment) {
        return LocalDate.ofInstant(moment, evaluation.zone());
    }

    private String time(Instant moment) {
        return Dates.dayAndTime(moment, evaluation.zone());
    }
}
