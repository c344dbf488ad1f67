package gpuplan.app.calendar;

import gpuplan.engine.eligibility.OfferingIndex;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** A drag along a lane's open space. It drafts a reservation of one node or, on a pay-as-you-go lane, a workload. */
public record DrawOnLane(PlanningInputs inputs, SnapGrid grid, Offering lane) {
    /** The drag may go in either direction. */
    public ProposedEdit between(Instant from, Instant to) {
        Instant start = Instants.earlier(from, to);
        Duration length = Duration.between(from, to).abs();
        return inputs.purchaseModel(lane).reserves() ? reservation(start, length) : workload(start, length);
    }

    private ProposedEdit reservation(Instant from, Duration length) {
        Terms terms = inputs.terms(lane);
        SnapGrid steps = grid.forTerms(terms);
        Instant start = steps.nearestStart(terms, from);
        Duration wanted = steps.atLeastAStep(steps.rounded(length)).minus(terms.shortfall());
        Window window = SaleableShapes.atLeast(terms, start, wanted);
        Reservation plain = Reservation.draft(new FreshIds(inputs.plan()).from("reservation"), lane, 1, window);
        Reservation draft = ReservationEdits.asSold(inputs, DragReservation.inLane(inputs.plan(), plain, lane));
        String note = Words.count(draft.nodes(), "node") + " from " + steps.text(start) + " for "
                + DragReservation.lengthNote(terms, wanted, window);
        return ProposedEdit.putting("Add reservation", draft, window, note);
    }

    private ProposedEdit workload(Instant from, Duration length) {
        Window window = Window.of(grid.nearest(from), grid.atLeastAStep(grid.rounded(length)));
        Machine machine = inputs.catalog().machine(lane).orElse(null);
        if (machine == null) {
            return ProposedEdit.refused(
                    window, OfferingIndex.unknownMachine(lane).sentence());
        }
        BuyingOption option = inputs.option(lane);
        String id = new FreshIds(inputs.plan()).from("workload");
        Workload workload = Workload.builder(id, machine.accelerator(), machine.gpus(), Hours.of(window.length()))
                .name("New workload")
                .assurance(option.purchaseModel().assurance())
                .checkpoints(option.purchaseModel().canBeReclaimed())
                .platform(Collections.min(option.platforms()))
                .runs(List.of(Run.on(lane, window.start())))
                .build();
        String note = "New workload: " + machine.contents() + " for " + Hours.text(window.length());
        return ProposedEdit.putting("Add workload", workload, window, note);
    }
}
