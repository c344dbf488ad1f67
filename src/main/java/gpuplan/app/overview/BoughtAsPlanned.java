package gpuplan.app.overview;

import gpuplan.app.edits.Book;
import gpuplan.app.edits.Booking;
import gpuplan.engine.checks.Fix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.Optional;

/** One answer for all the drafts whose start has passed: each was bought, with the date and price that its own form would offer. */
public record BoughtAsPlanned(Evaluation evaluation) {
    public List<Item> inDoubt() {
        return Unconfirmed.in(evaluation.inputs());
    }

    /** False for a reservation with no price, which only its own form can book. */
    public boolean covers(Item draft) {
        return booked(draft).isPresent();
    }

    public Fix fix() {
        List<Edit> edits = inDoubt().stream()
                .flatMap(draft -> booked(draft).stream())
                .<Edit>map(PutItem::new)
                .toList();
        return new Fix("Mark " + Words.count(edits.size(), "purchase") + " as booked", () -> Edit.all(edits));
    }

    private Optional<Item> booked(Item draft) {
        PlanningInputs inputs = evaluation.inputs();
        if (draft instanceof Reservation reservation) {
            Booking booking =
                    Booking.expected(inputs, evaluation.schedule().supply().reservation(reservation.id()));
            return booking.price() == null ? Optional.empty() : Optional.of(booking.applyTo(reservation));
        }
        return Optional.of(
                draft instanceof Commitment commitment
                        ? Book.commitment(inputs, commitment)
                        : Book.throughput((TokenWorkload) draft));
    }
}
