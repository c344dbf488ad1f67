package gpuplan.engine.offers;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Turns an offer into drafts and runs. */
final class Placement {
    private final Offer offer;
    private final Plan plan;
    private final Workload workload;
    private final FreshIds ids;
    private final List<Edit> edits = new ArrayList<>();

    Placement(Offer offer, Plan plan) {
        this.offer = offer;
        this.plan = plan;
        this.workload = offer.workload();
        this.ids = new FreshIds(plan);
    }

    Edit edit() {
        Instant finish = offer.running().orElseThrow().end();
        List<Run> runs = new ArrayList<>();
        for (Leg leg : offer.legs()) {
            // The last part runs until the work is done, so it states no hours.
            BigDecimal hours = leg.running().end().equals(finish)
                    ? null
                    : Hours.of(leg.running().length());
            runs.add(runFor(leg).lasting(hours).using(leg.gpus() < workload.gpus() ? leg.gpus() : null));
        }
        edits.add(offer.demand().placedOn(runs));
        ProposedCommitment commitment = offer.commitment();
        if (commitment != null) {
            edits.add(new PutItem(commitment.draft(plan, workload, offer.meter())));
        }
        return Edit.all(edits);
    }

    private Run runFor(Leg leg) {
        Instant start = leg.running().start();
        ResolvedReservation idleIn = offer.idleIn();
        if (idleIn != null) {
            return Run.on(idleIn.id(), start);
        }
        if (!offer.purchaseModel().reserves()) {
            return Run.on(offer.offering(), start);
        }
        Reservation draft = Reservation.draft(
                        ids.from(workload.id() + " reservation"), offer.offering(), leg.nodes(), heldFor(leg))
                .with(copy -> copy.costCenter(workload.costCenter()).account(workload.account()));
        edits.add(new PutItem(draft));
        return Run.on(draft.id(), start);
    }

    /** A reservation with a commitment attached is held for that commitment's term, up to the period's end. */
    private Window heldFor(Leg leg) {
        ProposedCommitment commitment = offer.commitment();
        if (commitment == null
                || commitment.option().commitmentTerms().attachedTo().isEmpty()) {
            return leg.paid();
        }
        Instant periodEnd = plan.period().in(offer.provider().billingZone()).end();
        return leg.paid()
                .span(Window.between(
                        leg.paid().start(), Instants.earlier(commitment.term().end(), periodEnd)));
    }
}
