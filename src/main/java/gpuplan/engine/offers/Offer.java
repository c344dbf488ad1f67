package gpuplan.engine.offers;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.eligibility.Objection;
import gpuplan.engine.sizing.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What it would take to do some work on one offering.
 *
 * @param speed null where it is unknown
 * @param legs empty where the work cannot be sized
 * @param rate per node-hour; null where there is no price
 * @param transfer the cost of bringing the workload's data, if any must move
 * @param objections empty if the offer can be taken
 */
public record Offer(
        Demand demand,
        Offering offering,
        BuyingOption option,
        Machine machine,
        @Nullable Speed speed,
        List<Leg> legs,
        @Nullable Price rate,
        @Nullable Formula transfer,
        List<Objection> objections) {

    public boolean isEligible() {
        return objections.isEmpty();
    }

    private List<Formula> legCosts() {
        return legs.stream()
                .map(leg -> Prices.usage(option, leg.nodes(), leg.paid().length(), rate))
                .toList();
    }

    /** The arithmetic of each leg, and then of any transfer. */
    public List<Formula> formulas() {
        return transfer == null ? legCosts() : Lists.plus(legCosts(), transfer);
    }

    /** Rounded as the ledger will round it: each reservation by itself, and the workload's own costs together. */
    public @Nullable Money cost() {
        List<Formula> ownCosts = new ArrayList<>();
        Total reserved = Total.ZERO;
        for (Formula leg : legCosts()) {
            if (option.way().reserves()) {
                reserved = reserved.plus(Total.of(leg.amount()));
            } else {
                ownCosts.add(leg);
            }
        }
        if (transfer != null) {
            ownCosts.add(transfer);
        }
        Total total = reserved.plus(Formula.sum(ownCosts));
        return total.complete() && !legs.isEmpty() ? total.known() : null;
    }

    /** From the first paid moment to the last; empty where the work cannot be sized. */
    public Optional<Window> paid() {
        return legs.stream().map(Leg::paid).reduce(Window::span);
    }

    public Optional<Window> running() {
        return legs.stream().map(Leg::running).reduce(Window::span);
    }

    /** The edit that drafts the reservations, if any are needed, and adds the runs. */
    public Edit edit(Plan plan) {
        Workload workload = demand.workload();
        FreshIds ids = new FreshIds(plan);
        List<Edit> edits = new ArrayList<>();
        List<Run> runs = new ArrayList<>();
        for (Leg leg : legs) {
            Run run = Run.on(offering, leg.running().start());
            if (option.way().reserves()) {
                Reservation draft = Reservation.draft(
                                ids.from(workload.id() + " reservation"), offering, leg.nodes(), leg.paid())
                        .with(copy -> {
                            copy.costCenter = workload.costCenter();
                            copy.account = workload.account();
                        });
                edits.add(new PutReservation(draft));
                run = Run.on(draft.id(), run.start());
            }
            runs.add(run.using(leg.gpus() < workload.gpus() ? leg.gpus() : null));
        }
        edits.add(demand.placedOn(runs));
        return Edit.all(edits);
    }
}
