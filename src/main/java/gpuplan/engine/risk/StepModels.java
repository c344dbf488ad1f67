package gpuplan.engine.risk;

import static gpuplan.engine.risk.ModelUnits.dollars;
import static gpuplan.engine.risk.ModelUnits.hours;
import static java.util.Objects.requireNonNull;

import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.risk.SimulationModel.Fallback;
import gpuplan.engine.risk.SimulationModel.Transfer;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Location;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;

/** Reduces a chain's fallbacks to what a trial needs, taking their sizes and rates from the market. */
record StepModels(ModelUnits units) {

    List<Fallback> of(FallbackChain chain) {
        return chain.stepsToTry().stream().map(step -> of(chain, step)).toList();
    }

    private Fallback of(FallbackChain chain, FallbackStep step) {
        Market market = units.market();
        Offer offer = step.sized();
        Window running = offer.running().orElseThrow();
        PurchaseModel purchaseModel = offer.idleIn() != null ? PurchaseModel.OWN : offer.purchaseModel();
        boolean forOneShare = chain.isForOneShare();
        // Luck is drawn from this name, so it leaves out who made the step.
        String name = "fallback %s Fallback[offering=%s, gpus=%s, notBefore=%s]"
                        .formatted(
                                chain.workload().id(),
                                step.fallback().offering(),
                                step.fallback().gpus(),
                                step.fallback().notBefore())
                + (forOneShare ? " for run " + chain.planned().index() : "");
        return new Fallback(
                step.number(),
                units.request(name, offer.offering(), step.chance()),
                purchaseModel,
                offer.terms(),
                notBefore(chain, step),
                requireNonNull(offer.speed()).factor().doubleValue() * widthAgainstPlan(chain, step),
                capacityCost(offer) / hoursPaid(chain, step),
                Transfer.of(chain.planned(), dollars(offer.transfer())),
                new Location(offer.provider(), offer.offering().region()),
                hours(offer.option().longestRun()),
                units.spot(offer.option(), offer.offering(), offer.gpus(), offer.nodes()),
                step.gpusTaken(),
                step.limits(market),
                !purchaseModel.isBought() ? units.span(running) : null,
                offer.option().prepaid(),
                forOneShare ? feeByLength(offer) : feeOf(offer, hours(running.length())));
    }

    private double notBefore(FallbackChain chain, FallbackStep step) {
        Offer offer = step.sized();
        if (chain.planned().repeats() && offer.needsBooking()) {
            return units.time(offer.running().orElseThrow().start());
        }
        Moment notBefore = step.fallback().notBefore();
        return notBefore == null
                ? 0
                : units.time(notBefore.start(units.market().inputs().zone()));
    }

    /** A job or a pool goes as much slower as it has fewer GPUs. A service takes as long at any size. */
    private static double widthAgainstPlan(FallbackChain chain, FallbackStep step) {
        if (chain.workload().requirement().spansItsDates()) {
            return 1;
        }
        int planned = chain.workload().gpuHours() != null
                ? chain.planned().gpus()
                : chain.workload().gpus();
        return (double) step.sized().gpus() / planned;
    }

    /** The hours over which a trial spreads the step's cost: for a series only its occurrences. */
    private static double hoursPaid(FallbackChain chain, FallbackStep step) {
        Offer offer = step.sized();
        if (!chain.isForOneShare() || offer.needsBooking()) {
            return hours(offer.paid().orElseThrow().length());
        }
        return hours(
                chain.planned().repeats()
                        ? Window.totalLength(offer.stretches())
                        : offer.stretches().stream()
                                .reduce(Window::span)
                                .orElseThrow()
                                .length());
    }

    static double capacityCost(Offer offer) {
        return dollars(offer.cost()) - dollars(offer.transfer());
    }

    /** A reservation's price for a share, in proportion to the shortest window on sale that holds the hours. */
    static DoubleUnaryOperator feeByLength(Offer offer) {
        Window paid = offer.paid().orElseThrow();
        double plannedHours = hours(offer.running().orElseThrow().length());
        double asPlanned = capacityCost(offer);
        return byHalfHours(plannedHours, asPlanned, length -> {
            Optional<Window> sold = offer.purchaseModel().hasFixedDates() && !offer.isSplit()
                    ? SaleableShapes.shortestFor(offer.terms(), paid.start(), length)
                    : Optional.of(Window.of(paid.start(), length));
            return sold.map(window -> asPlanned * hours(window.length()) / hours(paid.length()))
                    .orElse(Double.NaN);
        });
    }

    private DoubleUnaryOperator feeOf(Offer offer, double plannedHours) {
        return byHalfHours(plannedHours, capacityCost(offer), length -> fee(offer, length));
    }

    /**
     * A dated reservation's price by hours of running, rounded up to the half hour unless as planned; NaN if none is
     * sold.
     */
    private static DoubleUnaryOperator byHalfHours(
            double plannedHours, double asPlanned, Function<Duration, Double> fee) {
        Map<Long, Double> fees = new ConcurrentHashMap<>();
        return hours -> Math.abs(hours - plannedHours) < Trial.NEGLIGIBLE
                ? asPlanned
                : fees.computeIfAbsent(
                        (long) Math.ceil(2 * hours - Trial.NEGLIGIBLE),
                        halfHours -> fee.apply(Duration.ofMinutes(30 * halfHours)));
    }

    private double fee(Offer offer, Duration length) {
        Demand demand = offer.demand();
        Workload timed = demand.spansItsDates() ? demand.workload().withHours(BigDecimal.ONE) : demand.workload();
        Duration work = requireNonNull(offer.speed()).workIn(length);
        return units
                .market()
                .offers(new Demand(timed, work, demand.notBefore(), demand.decidedAt()), offer.offering())
                .stream()
                .filter(form -> form.cost() != null)
                .mapToDouble(StepModels::capacityCost)
                .min()
                .orElse(Double.NaN);
    }
}
