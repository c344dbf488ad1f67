package gpuplan.engine.offers;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Objection;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Terms;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What it would take to do some work on one offering.
 *
 * @param offering its region is "" where the option does not sell the machine anywhere
 * @param idleIn the plan's own reservation, if this is idle time in it; null for a purchase
 * @param speed null where it is unknown
 * @param legs empty where the work cannot be sized
 * @param rate per node-hour; null for idle time, and where there is no price
 * @param transfer the cost of bringing the workload's data, if any must move
 * @param cost what it adds to the ledger if nothing interrupts it; null if that is unknown
 * @param objections empty if the offer can be taken
 */
public record Offer(
        Demand demand,
        Offering offering,
        BuyingOption option,
        Machine machine,
        @Nullable Holding idleIn,
        @Nullable Speed speed,
        List<Leg> legs,
        @Nullable Price rate,
        @Nullable Formula transfer,
        @Nullable Money cost,
        List<Objection> objections) {

    /** The cheapest first and the unpriced last. Among equals: fewer parts, a surer price, the earlier finish. */
    public static final Comparator<Offer> CHEAPEST = Comparator.comparing(
                    Offer::cost, Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(offer -> offer.legs().size())
            .thenComparing(Offer::isEstimated)
            .thenComparing(offer -> offer.running().map(Window::end).orElse(Instant.MAX));

    /** Rounded as the ledger will round it: each reservation by itself, and the workload's own costs together. */
    static @Nullable Money costOf(
            BuyingOption option, List<Leg> legs, @Nullable Price rate, @Nullable Formula transfer) {
        List<Formula> ownCosts = new ArrayList<>();
        Total reserved = Total.ZERO;
        for (Leg leg : legs) {
            Formula formula = Prices.usage(option, leg.nodes(), leg.paid().length(), rate);
            if (option.way().reserves()) {
                reserved = reserved.plus(Total.of(formula.amount()));
            } else {
                ownCosts.add(formula);
            }
        }
        if (transfer != null) {
            ownCosts.add(transfer);
        }
        Total total = reserved.plus(Formula.sum(ownCosts));
        return total.complete() ? total.known() : null;
    }

    /** What a row shares with its other regions. The reservation is "" for a purchase. */
    public record Kind(String option, String machine, boolean split, String reservation) {}

    /** What tells a row from the others, and stays the same while the demand or the prices change. */
    public record Key(Kind kind, String region) {}

    public Kind kind() {
        return new Kind(option.id(), machine.name(), isSplit(), idleIn == null ? "" : idleIn.id());
    }

    public Key key() {
        return new Key(kind(), offering.region());
    }

    /** The same offer, with one more thing against it. */
    public Offer against(Objection objection) {
        return new Offer(
                demand,
                offering,
                option,
                machine,
                idleIn,
                speed,
                legs,
                rate,
                transfer,
                cost,
                Lists.plus(objections, objection));
    }

    public boolean isEstimated() {
        return rate != null && rate.basis() == Basis.ESTIMATED;
    }

    public boolean isEligible() {
        return objections.isEmpty();
    }

    public boolean has(Code code) {
        return objections.stream().anyMatch(objection -> objection.code() == code);
    }

    /** Whether a rate from the user is all that it lacks. */
    public boolean needsOnlyAQuote() {
        return idleIn == null && rate == null && objections.size() == 1 && has(Code.NO_PRICE);
    }

    /** Whether the work stops and resumes, in parts that follow one another. */
    public boolean isSplit() {
        return legs.stream().anyMatch(leg -> !leg.paid().equals(legs.get(0).paid()));
    }

    /** Such as {@code p5.48xlarge · us-east-2}. */
    public String where() {
        return machine.name().replaceFirst("^Standard_", "")
                + (offering.region().isEmpty() ? "" : " · " + offering.region());
    }

    public Terms terms() {
        return option.termsFor(machine.family());
    }

    /** The arithmetic of each leg that is bought, and then of any transfer. */
    public List<Formula> formulas() {
        Stream<Formula> bought = idleIn != null
                ? Stream.empty()
                : legs.stream()
                        .map(leg -> Prices.usage(option, leg.nodes(), leg.paid().length(), rate));
        return Stream.concat(bought, Stream.ofNullable(transfer)).toList();
    }

    /** The nodes in use at once. */
    public int nodes() {
        return Leg.nodesAtOnce(legs);
    }

    /** From the first paid moment to the last; empty where the work cannot be sized. */
    public Optional<Window> paid() {
        return Leg.span(legs, Leg::paid);
    }

    public Optional<Window> running() {
        return Leg.span(legs, Leg::running);
    }

    /** The node-hours paid for. */
    public BigDecimal nodeHours() {
        return legs.stream()
                .map(leg -> Hours.of(leg.paid().length()).multiply(BigDecimal.valueOf(leg.nodes())))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** The cost over the GPU-hours that the work needs on its own accelerator, so that faster GPUs compare fairly. */
    public Optional<Money> perGpuHour() {
        BigDecimal gpuHours = Hours.of(demand.work())
                .multiply(BigDecimal.valueOf(demand.workload().gpus()));
        return Optional.ofNullable(cost)
                .filter(any -> gpuHours.signum() > 0)
                .map(whole -> Money.ofRatio(whole.dollars(), gpuHours));
    }

    /** When its first part can be booked; empty where booking is always open, or there is none. */
    public Optional<Instant> bookingOpens() {
        Duration lead = terms().longestLead();
        return idleIn != null || lead == null
                ? Optional.empty()
                : paid().map(window -> window.start().minus(lead));
    }

    /** The edit that drafts the reservations, if any are needed, and adds the runs. */
    public Edit edit(Plan plan) {
        Workload workload = demand.workload();
        FreshIds ids = new FreshIds(plan);
        Instant finish = running().orElseThrow().end();
        List<Edit> edits = new ArrayList<>();
        List<Run> runs = new ArrayList<>();
        for (Leg leg : legs) {
            Instant start = leg.running().start();
            Run run = idleIn == null ? Run.on(offering, start) : Run.on(idleIn.id(), start);
            if (idleIn == null && option.way().reserves()) {
                Reservation draft = Reservation.draft(
                                ids.from(workload.id() + " reservation"), offering, leg.nodes(), leg.paid())
                        .with(copy -> {
                            copy.costCenter = workload.costCenter();
                            copy.account = workload.account();
                        });
                edits.add(new PutReservation(draft));
                run = Run.on(draft.id(), start);
            }
            runs.add(run.lasting(
                            leg.running().end().equals(finish)
                                    ? null
                                    : Hours.of(leg.running().length()))
                    .using(leg.gpus() < workload.gpus() ? leg.gpus() : null));
        }
        edits.add(demand.placedOn(runs));
        return Edit.all(edits);
    }
}
