package gpuplan.engine.fallback;

import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.time.Moment;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Proposes fallbacks, from the least disruptive up, each in a market that the chain has not tried. */
public final class Suggestions {
    private static final int STEPS_WANTED = 3;
    private static final Duration A_WEEK_ON = Duration.ofDays(7);

    private final Market market;
    private final PlanningInputs inputs;
    private FallbackChain chain;

    /** The ladder. After its last rung, only the provider's account team is left. */
    private enum Rung {
        OTHER_REGION,
        OTHER_OPTION,
        QUEUE,
        OTHER_ACCELERATOR,
        OTHER_CLOUD,
        SMALLER,
        OWN,
        LATER
    }

    private Suggestions(Market market, FallbackChain chain) {
        this.market = market;
        this.inputs = market.inputs();
        this.chain = chain;
    }

    /** The steps to add, each in time after those before it: enough for a chain of three, and at least one if any can be found. */
    public static List<FallbackStep> after(Market market, FallbackChain chain) {
        Suggestions ladder = new Suggestions(market, chain);
        int wanted = Math.max(STEPS_WANTED, chain.steps().size() + 1);
        for (Rung rung : Rung.values()) {
            if (ladder.chain.steps().size() < wanted) {
                ladder.climb(rung);
            }
        }
        return ladder.chain
                .steps()
                .subList(chain.steps().size(), ladder.chain.steps().size());
    }

    /** Adds them, or refuses if there are none. */
    public static Edit edit(Market market, FallbackChain chain) {
        List<FallbackStep> found = after(market, chain);
        if (found.isEmpty()) {
            throw new InvalidValueException(
                    "",
                    "Nothing else on sale could be in time. Allow more regions, clouds or accelerators, or ask the provider's account team.");
        }
        return new PutItem(chain.workload()
                .with(copy -> copy.fallbacks(Stream.concat(chain.steps().stream(), found.stream())
                        .map(FallbackStep::fallback)
                        .toList())));
    }

    private void climb(Rung rung) {
        List<Fallback> taken =
                chain.steps().stream().map(FallbackStep::fallback).toList();
        candidates(rung)
                .filter(fallback -> !taken.contains(fallback))
                .map(fallback -> chain.then(market, fallback))
                .filter(longer -> {
                    FallbackStep last = longer.steps().get(longer.steps().size() - 1);
                    return last.canBeTaken() && !last.isTooLate();
                })
                .findFirst()
                .ifPresent(longer -> chain = longer);
    }

    private Stream<Fallback> candidates(Rung rung) {
        Offering planned = chain.planned().offering();
        GpuMarket home = GpuMarket.of(inputs, planned);
        boolean bought = !home.provider().isOwn();
        return switch (rung) {
            case OTHER_REGION ->
                elsewhere(offer -> offer.option().id().equals(planned.option())
                        && !offer.option().purchaseModel().canBeReclaimed()
                        && offer.machine().accelerator().equals(home.accelerator()));
            case OTHER_OPTION ->
                elsewhere(offer -> offer.option().provider().equals(home.provider())
                        && !offer.option().id().equals(planned.option())
                        && !offer.option().purchaseModel().waitsInQueue()
                        && offer.machine().accelerator().equals(home.accelerator()));
            case QUEUE ->
                elsewhere(offer -> offer.option().purchaseModel().waitsInQueue()
                        && offer.machine().accelerator().equals(home.accelerator()));
            case OTHER_ACCELERATOR ->
                elsewhere(offer -> offer.option().provider().equals(home.provider())
                        && !offer.machine().accelerator().equals(home.accelerator()));
            case OTHER_CLOUD -> elsewhere(offer -> !offer.option().provider().equals(home.provider()));
            case SMALLER ->
                bought && chain.workload().gpus() > 1 && chain.planned().nodes() > 1
                        ? Stream.of(new Fallback(planned, chain.workload().gpus() / 2, null))
                        : Stream.empty();
            case OWN ->
                market.idleOffers(chain.demandAtItsEnd()).stream()
                        .filter(idle -> !idle.option().purchaseModel().isBought()
                                && !idle.offering().equals(planned))
                        .map(idle -> Fallback.of(idle.offering()));
            case LATER ->
                bought
                        ? Stream.of(new Fallback(
                                planned,
                                null,
                                Moment.of(LocalDate.ofInstant(
                                        chain.planned().window().start().plus(A_WEEK_ON), inputs.zone()))))
                        : Stream.empty();
        };
    }

    /** The cheapest first. Spot is no safety net. */
    private Stream<Fallback> elsewhere(Predicate<Offer> wanted) {
        Set<GpuMarket> tried = Stream.concat(
                        Stream.of(chain.planned().offering()),
                        chain.steps().stream().map(step -> step.fallback().offering()))
                .map(offering -> GpuMarket.of(inputs, offering))
                .collect(Collectors.toSet());
        return market.allOffers(chain.demandAtItsEnd()).stream()
                .filter(offer -> offer.isEligible()
                        && offer.commitment() == null
                        && !offer.option().purchaseModel().canBeReclaimed()
                        && wanted.test(offer)
                        && !tried.contains(GpuMarket.of(inputs, offer.offering())))
                .sorted(Offer.CHEAPEST)
                .map(offer -> Fallback.of(offer.offering()));
    }
}
