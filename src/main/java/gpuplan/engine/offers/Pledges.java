package gpuplan.engine.offers;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Objection;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.money.Price;
import gpuplan.model.plan.Term;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The new commitments that could go with an offer, each at its best size and with what stands against it. */
final class Pledges {
    /** A commitment whose work fills less of its term than this is not worth a quote. */
    private static final BigDecimal LEAST_SHARE_OF_A_TERM = new BigDecimal("0.25");

    private final Situation situation;
    private final Prices prices;
    private final Credits credits;
    private final List<BuyingOption> options;

    Pledges(Situation situation, Prices prices, Credits credits) {
        this.situation = situation;
        this.prices = prices;
        this.credits = credits;
        this.options = situation.catalog().rules().options(Way.COMMITMENT::equals);
    }

    /** For one option and machine in all its regions: each commitment where it has a rate, and once more, to ask for one, in the best region. */
    List<Offer> with(List<Offer> regions) {
        List<Offer> bases = regions.stream()
                .filter(base -> base.cost() != null
                        && (base.option().way() == Way.ON_DEMAND
                                || base.option().way() == Way.HELD))
                .toList();
        Offer best = bases.stream()
                .min(Comparator.comparing((Offer base) -> base.objections().size())
                        .thenComparing(Offer.CHEAPEST))
                .orElse(null);
        List<Offer> offers = new ArrayList<>();
        for (Offer base : bases) {
            Flow uncovered = null;
            for (BuyingOption option : options) {
                for (int years :
                        goTogether(option.commitmentTerms(), base) ? CommitmentTerms.YEARS : List.<Integer>of()) {
                    Price rate = prices.rate(base.meter().rateKey(new Term(option.id(), years)))
                            .orElse(null);
                    if (rate != null || (best != null && base.offering().equals(best.offering()))) {
                        uncovered = uncovered != null ? uncovered : credits.uncovered(base);
                        bestSize(base, uncovered, option, years, rate)
                                .map(this::judged)
                                .ifPresent(offers::add);
                    }
                }
            }
        }
        return offers;
    }

    /** Holding is paired with a commitment only for steady work, or where the provider or the workload demands it. */
    private static boolean goTogether(CommitmentTerms terms, Offer base) {
        Workload workload = base.demand().workload();
        if (!terms.attachedTo().isEmpty()) {
            return terms.attachedTo().equals(base.option().id());
        }
        return base.meter().isOpenTo(terms)
                && (base.option().way() == Way.ON_DEMAND
                        || workload.assurance() == Assurance.RESERVED
                        || (workload.shape() == null && workload.lastsMonths() != null));
    }

    /** Cost bends only where the demand does, so its levels are the sizes worth trying. Without a rate, the lowest is the safe one. */
    private Optional<Offer> bestSize(Offer base, Flow uncovered, BuyingOption option, int years, @Nullable Price rate) {
        Instant start = option.commitmentTerms()
                .firstStart(
                        Instants.later(
                                situation.now(),
                                base.paid().orElseThrow().start().truncatedTo(ChronoUnit.HOURS)),
                        option.cloud().billingZone());
        List<Flow.Step> demand = Stream.concat(
                        Stream.of(uncovered), base.deal().later().stream().map(Deal.Later::uncovered))
                .flatMap(nodes -> nodes.steps().stream())
                .toList();
        return demand.stream()
                .filter(step -> demand.size() == 1 || step.window().length().toHours() > 1)
                .map(step -> step.level().intValue())
                .filter(nodes -> nodes > 0)
                .distinct()
                .sorted()
                .map(nodes -> pledged(base, uncovered, new Pledge(option, years, start, nodes, rate)))
                .min(Offer.BEST_VALUE);
    }

    private static Offer pledged(Offer base, Flow uncovered, Pledge pledge) {
        List<ItemCost.Line> lines = new ArrayList<>(base.deal().lines());
        lines.add(Credits.takenOff(
                "Covered by the commitment", pledge.takes(uncovered).within(pledge.term()), base));
        lines.add(new ItemCost.Line("The commitment's whole term", pledge.wholeTerm()));
        RateKey missing = pledge.rate() == null
                ? base.meter().rateKey(new Term(pledge.option().id(), pledge.years()))
                : base.deal().missingRate();
        return base.costed(new Deal(List.copyOf(lines), uncovered, base.deal().later(), pledge, missing));
    }

    private Offer judged(Offer offer) {
        Pledge pledge = requireNonNull(offer.pledge());
        CommitmentTerms terms = pledge.option().commitmentTerms();
        Workload workload = offer.demand().workload();
        List<Objection> objections = new ArrayList<>();
        Duration lasts = Collections.max(List.of(
                offer.running().orElseThrow().length(), Hours.ofMonths(requireNonNullElse(workload.lastsMonths(), 0))));
        BigDecimal use = Hours.seconds(lasts).divide(Hours.seconds(pledge.term().length()), MathContext.DECIMAL64);
        if (use.compareTo(LEAST_SHARE_OF_A_TERM) < 0) {
            objections.add(new Objection(
                    Code.COMMITMENT_UNUSED,
                    workload.title() + " fills only " + Words.percent(use) + " of a " + pledge.years() + "-year term."
                            + (workload.kind().isAmountOfWork() || workload.lastsMonths() != null
                                    ? ""
                                    : " If it goes on, say for how many months.")));
        }
        if (workload.mayChange() && !terms.flexible()) {
            objections.add(new Objection(
                    Code.COMMITMENT_TOO_NARROW,
                    workload.title() + " may change family, region or service, and "
                            + pledge.option().title() + " would not follow it."));
        }
        if (workload.shape() != null
                && offer.option().way() == Way.HELD
                && workload.assurance() != Assurance.RESERVED) {
            objections.add(new Objection(
                    Code.COMMITTED_TO_PEAK,
                    pledge.option().title() + " comes with a reservation, which would hold the peak all day."));
        }
        if (pledge.rate() == null) {
            objections.add(new Objection(
                    Code.NO_PRICE,
                    pledge.option().title() + " has no " + pledge.years() + "-year rate for "
                            + offer.meter().title() + "." + pledge.option().advertisedSaving()));
        }
        Offer judged = offer;
        for (Objection objection : objections) {
            judged = judged.against(objection);
        }
        return judged;
    }
}
