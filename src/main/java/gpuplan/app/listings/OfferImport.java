package gpuplan.app.listings;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.formats.Preview;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.util.Lists;
import gpuplan.providers.listings.ListedReservation;
import gpuplan.providers.listings.ParseResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns a draft into a quoted reservation with an offer's real times and fee, or adds the offer as a new one.
 *
 * @param picked the offer's id; "" while none is picked
 * @param draft the id of the draft that it is for; "" for a new reservation, and null for the likeliest
 * @param machine for an offer that names none and has no draft, like {@code nodes}
 */
public record OfferImport(
        ParseResult<ListedReservation> found,
        String picked,
        @Nullable String draft,
        String machine,
        int nodes) {
    /** A lone offer is picked already. */
    public static OfferImport of(ParseResult<ListedReservation> found) {
        return new OfferImport(
                found, found.items().size() == 1 ? found.items().get(0).id() : "", null, "", 0);
    }

    public OfferImport picking(String offer) {
        return new OfferImport(found, offer, null, machine, nodes);
    }

    public OfferImport forDraft(@Nullable String id) {
        return new OfferImport(found, picked, id, machine, nodes);
    }

    public OfferImport sized(String otherMachine, int otherNodes) {
        return new OfferImport(found, picked, draft, otherMachine, otherNodes);
    }

    public Optional<ListedReservation> offer() {
        return found.items().stream().filter(offer -> offer.id().equals(picked)).findFirst();
    }

    /** The drafts and quotes that the picked offer could be for, the likeliest first. */
    public List<Reservation> drafts(PlanningInputs inputs) {
        // An extension and a new block are bought in different ways, so neither can stand for the other.
        return offer().map(offer -> offer.extension()
                        ? Extensions.drafts(offer, inputs)
                        : Lists.without(
                                Matching.drafts(offer, inputs),
                                each -> each.extendsId() != null
                                        && !each.providerId().equals(offer.id())))
                .orElse(List.of());
    }

    public Optional<Reservation> target(PlanningInputs inputs) {
        return drafts(inputs).stream()
                .filter(each -> draft == null
                        ? isFreeFor(offer().orElseThrow(), each)
                        : each.id().equals(draft))
                .findFirst();
    }

    /** A quote for another time is replaced only if the user says so. */
    private static boolean isFreeFor(ListedReservation offer, Reservation reservation) {
        return reservation.status() != Status.QUOTED || Matching.overlaps(reservation, offer);
    }

    /** Whether the user must still say which machines it is for. */
    public boolean lacksSize(PlanningInputs inputs) {
        return offer().filter(offer -> offer.nodes() == 0 && !offer.extension()).isPresent()
                && target(inputs).isEmpty();
    }

    /** Throws {@link InvalidValueException} if the picked offer is an extension that fits no booking, or several. */
    public Preview preview(PlanningInputs inputs) {
        Plan result = inputs.plan();
        List<Preview.Entry> entries = new ArrayList<>();
        String note = found.items().isEmpty()
                ? "The provider has nothing to offer for this search."
                : "Pick an offer to put it in the plan as a quote.";
        for (ListedReservation offer : found.items()) {
            BuyingOption option = inputs.rules().option(offer.option());
            Preview.Effect effect = Preview.Effect.LISTED;
            if (offer.id().equals(picked) && lacksSize(inputs) && (machine.isEmpty() || nodes < 1)) {
                note = option.provider().label()
                        + "'s advice names no machine or count. Give those that you searched for.";
            } else if (offer.id().equals(picked)) {
                Reservation before = target(inputs).orElse(null);
                Reservation quote = quoted(offer, before, inputs);
                result = new MoveReservation(quote).applyTo(result);
                effect = ImportedChanges.effect(before, quote);
                note = extended(quote, inputs) + difference(quote, before, inputs);
            }
            entries.add(new Preview.Entry(
                    offer.id(), effect, option.title() + " offer " + (entries.size() + 1), offer.describe()));
        }
        return new Preview("offers", "Offers", entries, found.skipped(), note, result);
    }

    private Reservation quoted(ListedReservation offer, @Nullable Reservation before, PlanningInputs inputs) {
        Reservation base = before == null && offer.extension() ? Extensions.draft(offer, inputs) : before;
        ListedReservation sized = offer.nodes() > 0
                ? offer
                : offer.with(copy -> copy.machine(machine).nodes(nodes));
        Reservation shaped = base != null
                ? ReservationEdits.withoutStalePrice(inputs, base, ListedBooking.shapedAs(offer, base))
                : ListedBooking.fresh(sized, inputs);
        return ListedBooking.atListedFee(offer, shaped.with(copy -> copy.status(Status.QUOTED)));
    }

    /** Names the booking that a quote lengthens; otherwise "". */
    private static String extended(Reservation quote, PlanningInputs inputs) {
        return Optional.ofNullable(quote.extendsId())
                .flatMap(inputs.plan()::reservation)
                .map(base -> "It extends " + Matching.titleOf(base, inputs) + ". ")
                .orElse("");
    }

    private static String difference(Reservation quote, @Nullable Reservation before, PlanningInputs inputs) {
        Total cost = ListedBooking.costOf(quote, inputs);
        Total estimate = ListedBooking.costOf(before != null ? before : quote.with(copy -> copy.fee(null)), inputs);
        String difference =
                cost.equals(estimate) ? "the same as " : cost.minus(estimate).signed() + " on ";
        String against = (before == null ? "the list price of " : "the plan's ") + estimate.exact();
        return (quote.fee() == null ? "The offer has no price. At the plan's it costs " : "It is quoted at ")
                + cost.exact() + (cost.complete() && estimate.complete() ? ", which is " + difference + against : "")
                + "." + (before == null ? "" : " The work on " + Matching.titleOf(before, inputs) + " moves with it.");
    }

    /** The machines that the picked offer's option sells, for an offer that names none. */
    public List<String> machines(PlanningInputs inputs) {
        return offer().stream()
                .flatMap(offer -> inputs.catalog().offeringsOf(offer.option()).stream())
                .map(Offering::machine)
                .distinct()
                .sorted()
                .toList();
    }
}
