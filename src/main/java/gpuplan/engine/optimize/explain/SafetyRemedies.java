package gpuplan.engine.optimize.explain;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.fallback.FallbackSuggestions;
import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.fallback.WeakestChain;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out why a workload still goes without GPUs in some trials, and what would change that. */
public final class SafetyRemedies {
    private final Evaluation evaluation;
    private final Market market;
    private final FallbackChain chain;
    private final Workload workload;

    private SafetyRemedies(Evaluation evaluation, FallbackChain chain) {
        this.evaluation = evaluation;
        this.market = evaluation.market();
        this.chain = chain;
        this.workload = chain.workload();
    }

    public static InTheWay of(Evaluation evaluation, SimulationResult.WorkloadOutcome outcome) {
        FallbackChain weakest = WeakestChain.of(
                        evaluation.market(), outcome.chain().resolvedWorkload())
                .orElseThrow();
        return new SafetyRemedies(evaluation, weakest).exposed(outcome.ran(), outcome.error());
    }

    private InTheWay exposed(double ran, String error) {
        String share = "It gets all its GPUs in " + SimulationResult.percent(ran) + " of trials. ";
        if (chain.chance().isSettled()) {
            return new InTheWay(
                    workload,
                    ran,
                    "",
                    share
                            + (error.isEmpty()
                                    ? "No request of its own is in doubt, but its runs cannot do all of its work."
                                    : error),
                    error.isEmpty()
                            ? List.of(workload.pinned() ? "Unpin it, or mend its problems." : "Mend its problems.")
                            : List.of());
        }
        List<String> remedies = new ArrayList<>();
        booking().ifPresent(remedies::add);
        String why;
        if (chain.cannotMove(evaluation.now())) {
            why = "It has started and keeps no checkpoints, so no fallback can take over.";
        } else if (workload.pinned()) {
            why = "It is pinned, so auto-plan neither moves it nor adds a fallback.";
            remedies.add("Unpin it, or add fallbacks yourself.");
        } else if (chain.steps().size() >= FallbackSuggestions.MOST_STEPS) {
            why = "It has " + Words.count(chain.steps().size(), "fallback") + ", and auto-plan adds none beyond "
                    + FallbackSuggestions.MOST_STEPS + ".";
            if (workload.fallbacks().stream().anyMatch(step -> !step.autoPlanned())) {
                remedies.add("Remove your own fallbacks to have them chosen afresh.");
            }
        } else {
            List<Offer> untried = FallbackSuggestions.untried(market, chain);
            why = (chain.steps().isEmpty()
                            ? "It has no fallback"
                            : "It has " + Words.count(chain.steps().size(), "fallback"))
                    + (untried.stream().anyMatch(Offer::isEligible)
                            ? ", and the search ended before it added more."
                            : ", and no other market that it may use could take it in time.");
            remedies.addAll(furtherMarkets(untried));
            budget().ifPresent(remedies::add);
        }
        return new InTheWay(
                workload,
                ran,
                request(),
                share + "It needs " + request() + ", whose chance is "
                        + SimulationResult.percent(chain.chance().value().doubleValue()) + ". " + why,
                remedies);
    }

    private String request() {
        return chain.openRequests().isEmpty()
                ? nameOf(chain.planned().offering())
                : Words.list(titles(chain.openRequests()), "and");
    }

    private List<String> titles(List<ResolvedReservation> reservations) {
        return reservations.stream().map(each -> evaluation.titleOf(each.id())).toList();
    }

    private String nameOf(Offering offering) {
        return evaluation.inputs().option(offering).title()
                + (offering.region().equals(Offering.ANY_REGION) ? "" : " in " + offering.region());
    }

    private Optional<String> booking() {
        return chain.openRequests().isEmpty()
                ? Optional.empty()
                : Optional.of("Book " + (chain.openRequests().size() == 1 ? "that" : "those") + " to be sure of it.");
    }

    /** For each kind of limit, the cheapest offer that only this limit keeps from being a fallback. */
    private List<String> furtherMarkets(List<Offer> untried) {
        List<String> remedies = new ArrayList<>();
        keptOnlyBy(untried, FindingCode.OVER_QUOTA)
                .findFirst()
                .ifPresent(offer -> remedies.add("More quota for "
                        + GpuMarket.of(evaluation.inputs(), offer.offering()).text() + opens(offer)));
        keptOnlyBy(untried, FindingCode.MISSES_DEADLINE)
                .findFirst()
                .ifPresent(offer -> remedies.add("A later deadline" + opens(offer)));
        keptOnlyBy(untried, FindingCode.NOT_ALLOWED)
                .filter(offer -> offer.option().platforms().contains(workload.platform()))
                .min((one, other) -> Boolean.compare(allowsCloudOf(other), allowsCloudOf(one)))
                .ifPresent(offer ->
                        remedies.add("Allowing another " + (allowsCloudOf(offer) ? "region" : "cloud") + opens(offer)));
        keptOnlyBy(untried, FindingCode.BELOW_ASSURANCE)
                .findFirst()
                .ifPresent(offer -> remedies.add("Asking for less assurance" + opens(offer)));
        if (remedies.isEmpty() && untried.stream().noneMatch(Offer::isEligible)) {
            remedies.add(
                    "Let it run on another accelerator, or add a provider that sells " + workload.accelerator() + ".");
        }
        return remedies;
    }

    private boolean allowsCloudOf(Offer offer) {
        return Eligibility.allowsCloud(evaluation.plan(), workload, offer.provider());
    }

    private String opens(Offer offer) {
        return " would open " + nameOf(offer.offering()) + " as a fallback.";
    }

    private static Stream<Offer> keptOnlyBy(List<Offer> offers, FindingCode code) {
        return offers.stream()
                .filter(offer ->
                        offer.has(code) && offer.objections().stream().allMatch(objection -> objection.code() == code));
    }

    /** The cheapest purchase that is likelier to be granted than the planned one, if the budget has no room for it. */
    private Optional<String> budget() {
        Money budget = evaluation.totals().budget();
        if (budget == null) {
            return Optional.empty();
        }
        Money left = budget.minus(evaluation.totals().expensed().known());
        return market.bestOffers(chain.demand().decidedAt(evaluation.now())).stream()
                .filter(offer -> !offer.purchaseModel().canBeReclaimed())
                .map(offer -> FallbackStep.of(
                        market, chain.demand().decidedAt(evaluation.now()), 1, Fallback.of(offer.offering())))
                .filter(step -> step.canBeTakenNow()
                        && !step.isTooLate()
                        && step.chance().value().compareTo(chain.chance().value()) > 0)
                .findFirst()
                .flatMap(step -> {
                    Money lacking = chain.extraCostOf(step, evaluation.schedule(), evaluation.ledger())
                            .adds()
                            .known()
                            .minus(left);
                    return lacking.signum() <= 0
                            ? Optional.empty()
                            : Optional.of("About " + lacking.whole() + " more budget would buy "
                                    + nameOf(step.fallback().offering()) + ", whose chance is "
                                    + SimulationResult.percent(
                                            step.chance().value().doubleValue()) + ".");
                });
    }
}
