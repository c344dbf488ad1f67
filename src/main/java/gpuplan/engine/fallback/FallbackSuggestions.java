package gpuplan.engine.fallback;

import static java.util.function.Predicate.not;

import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.rules.Provider;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Proposes fallbacks, the least disruptive first, each in a {@link GpuMarket} that the chain has not tried. */
public final class FallbackSuggestions {
    public static final int USUAL_STEPS = 3;

    /** Nobody works through a longer chain. */
    public static final int MOST_STEPS = 8;

    /** These ask in a market that may have refused already, so they add less than any other market does. */
    private static final Set<Kind> SAME_MARKET = Set.of(Kind.SMALLER, Kind.LATER, Kind.BESIDE);

    private final Market market;
    private final PlanningInputs inputs;
    private FallbackChain chain;

    /** Sizing every offer is slow, and the next step mostly has the same demand as the last. */
    private final Map<Demand, List<Offer>> offers = new HashMap<>();

    /** The kinds of fallback, in the order in which they are tried. Each adds at most one step. */
    private enum Kind {
        OTHER_REGION,
        /**
         * A provider that the user has added or turned on, or whose expiring credit or shortfall would pay. A chain of
         * three would otherwise seldom reach it.
         */
        CHOSEN_PROVIDER,
        OTHER_OPTION,
        QUEUE,
        OTHER_ACCELERATOR,
        OTHER_CLOUD,
        SMALLER,
        OWN,
        LATER,
        /** Another option in a market that has been tried. Only auto-plan goes so far, when nothing else is left. */
        BESIDE
    }

    private FallbackSuggestions(Market market, FallbackChain chain) {
        this.market = market;
        this.inputs = market.inputs();
        this.chain = chain;
    }

    /**
     * The steps to add: enough for a chain of three, and at least one if any can be found. Each step still meets the
     * deadline after the steps before it have failed.
     */
    public static List<FallbackStep> after(Market market, FallbackChain chain) {
        FallbackSuggestions search = new FallbackSuggestions(market, chain);
        int wanted = Math.max(USUAL_STEPS, chain.steps().size() + 1);
        for (Kind kind : Kind.values()) {
            if (kind != Kind.BESIDE && search.chain.steps().size() < wanted) {
                search.addFirstOf(kind);
            }
        }
        return search.chain
                .steps()
                .subList(chain.steps().size(), search.chain.steps().size());
    }

    /**
     * Up to so many further steps, within {@link #MOST_STEPS}. It goes round the kinds again for as long as there are
     * other markets, and only then asks in the same market.
     */
    public static List<FallbackStep> more(Market market, FallbackChain chain, int count) {
        FallbackSuggestions search = new FallbackSuggestions(market, chain);
        int wanted = Math.min(MOST_STEPS, chain.steps().size() + count);
        search.fillTo(wanted, not(SAME_MARKET::contains));
        search.fillTo(wanted, SAME_MARKET::contains);
        return search.chain
                .steps()
                .subList(chain.steps().size(), search.chain.steps().size());
    }

    private void fillTo(int wanted, Predicate<Kind> kinds) {
        for (int before = -1; before < chain.steps().size(); ) {
            before = chain.steps().size();
            for (Kind kind : Kind.values()) {
                if (kinds.test(kind) && chain.steps().size() < wanted) {
                    addFirstOf(kind);
                }
            }
        }
    }

    /** The purchases in markets that a chain has not tried, the cheapest first, whether or not they can be taken. */
    public static List<Offer> untried(Market market, FallbackChain chain) {
        FallbackSuggestions search = new FallbackSuggestions(market, chain);
        return search.safetyNets(search.inANewMarket()).toList();
    }

    /** Adds the suggested steps to the workload, or refuses if there are none. */
    public static Edit edit(Market market, FallbackChain chain) {
        List<FallbackStep> found = after(market, chain);
        if (found.isEmpty()) {
            throw new InvalidValueException(
                    "Nothing else on sale could be in time. Allow more regions, clouds or accelerators, or ask the provider's account team.");
        }
        List<FallbackStep> steps = Lists.concat(chain.steps(), found);
        List<Fallback> fallbacks = steps.stream().map(FallbackStep::fallback).toList();
        return new PutItem(chain.workload().withFallbacks(fallbacks));
    }

    private void addFirstOf(Kind kind) {
        List<Fallback> taken =
                chain.steps().stream().map(step -> step.fallback().asOwn()).toList();
        candidates(kind)
                .filter(fallback -> !taken.contains(fallback))
                .map(fallback -> chain.then(market, fallback))
                .filter(longer -> {
                    FallbackStep last = Lists.last(longer.steps());
                    return last.canBeTakenNow() && !last.isTooLate();
                })
                .findFirst()
                .ifPresent(longer -> chain = longer);
    }

    private Stream<Fallback> candidates(Kind kind) {
        Offering planned = chain.planned().offering();
        GpuMarket home = GpuMarket.of(inputs, planned);
        boolean bought = !home.provider().isOwn();
        Instant lastAsked = chain.steps().stream()
                .flatMap(step -> Stream.ofNullable(step.fallback().notBefore()))
                .map(moment -> moment.start(inputs.zone()))
                .reduce(chain.planned().start(), Instants::later);
        LocalDate weekLater = LocalDate.ofInstant(lastAsked.plus(Duration.ofDays(7)), inputs.zone());
        Predicate<Offer> sameOption = offer -> offer.option().id().equals(planned.option());
        Predicate<Offer> sameProvider = offer -> offer.provider().equals(home.provider());
        Predicate<Offer> sameGpu = offer -> offer.machine().accelerator().equals(home.accelerator());
        Predicate<Offer> queued = offer -> offer.purchaseModel().waitsInQueue();
        return switch (kind) {
            case OTHER_REGION -> elsewhere(sameOption.and(sameGpu));
            case CHOSEN_PROVIDER ->
                market.hasRelief() || inputs.cloudsInUse().stream().anyMatch(Provider::sellsContracts)
                        ? elsewhere(sameGpu.and(not(sameProvider))
                                .and(offer -> offer.provider().sellsContracts()
                                        || !offer.relief().isEmpty()))
                        : Stream.empty();
            case OTHER_OPTION -> elsewhere(sameProvider.and(sameGpu).and(not(sameOption.or(queued))));
            case QUEUE -> elsewhere(queued.and(sameGpu));
            case OTHER_ACCELERATOR -> elsewhere(sameProvider.and(not(sameGpu)));
            case OTHER_CLOUD -> elsewhere(not(sameProvider));
            case SMALLER ->
                bought
                                && !chain.isForOneShare()
                                && chain.workload().gpus() > 1
                                && chain.planned().nodes() > 1
                        ? Stream.of(Fallback.of(planned, chain.workload().gpus() / 2, null))
                        : Stream.empty();
            case OWN ->
                market.idleOffers(chain.demandAtItsEnd()).stream()
                        .filter(idle -> idle.rest() == null
                                && !idle.purchaseModel().isBought()
                                && !idle.offering().equals(planned))
                        .map(idle -> Fallback.of(idle.offering()));
            case LATER ->
                bought && !chain.isTiedToItsTimes()
                        ? Stream.of(Fallback.of(planned, null, Moment.of(weekLater)))
                        : Stream.empty();
            case BESIDE -> fallbacksAmong(offer -> !offer.offering().equals(planned));
        };
    }

    /** A refusal of one occurrence is known only when it is due, which is no time to book a reservation. */
    static boolean isQuickEnough(FallbackChain chain, Offer offer) {
        return !chain.planned().repeats() || chain.planned().reservation() != null || !offer.needsBooking();
    }

    private Stream<Fallback> elsewhere(Predicate<Offer> wanted) {
        return fallbacksAmong(wanted.and(inANewMarket()));
    }

    private Stream<Fallback> fallbacksAmong(Predicate<Offer> wanted) {
        return safetyNets(offer -> offer.isEligible() && wanted.test(offer))
                .map(offer -> Fallback.of(offer.offering()));
    }

    private Predicate<Offer> inANewMarket() {
        Set<GpuMarket> tried = Stream.concat(
                        Stream.of(chain.planned().offering()),
                        chain.steps().stream().map(step -> step.fallback().offering()))
                .map(offering -> GpuMarket.of(inputs, offering))
                .collect(Collectors.toSet());
        return offer -> !tried.contains(GpuMarket.of(inputs, offer.offering()));
    }

    /** The wanted offers, the cheapest first. Spot is left out: it is no safety net. So is a contract, which must be negotiated. */
    private Stream<Offer> safetyNets(Predicate<Offer> wanted) {
        return offers.computeIfAbsent(chain.demandAtItsEnd(), market::allOffers).stream()
                .filter(offer -> offer.commitment() == null
                        && offer.rest() == null
                        && !offer.purchaseModel().canBeReclaimed()
                        && !offer.option().isContract()
                        && isQuickEnough(chain, offer)
                        && wanted.test(offer))
                .sorted(Offer.CHEAPEST);
    }
}
