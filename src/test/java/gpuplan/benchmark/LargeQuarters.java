package gpuplan.benchmark;

import gpuplan.Fixtures;
import gpuplan.RealisticQuarters;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackSuggestions;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A company's planned quarter. Each team of fifty workloads has booked blocks of its own, and takes idle time or else the
 * cheapest offer. Large work that must run has fallbacks, one workload in fifty is still unplaced, and there is a savings plan.
 */
final class LargeQuarters {
    static final int WORKLOADS = 2000;

    private static final int TEAM_SIZE = 50;
    private static final int GPUS_WORTH_FALLBACKS = 64;

    private LargeQuarters() {}

    static Plan planned(int workloads) {
        List<Plan> teams = IntStream.range(0, workloads / TEAM_SIZE)
                .mapToObj(team -> placed(requestsOf(team)))
                .toList();
        return new RealisticQuarters(1).plan(workloads).with(company -> {
            company.workloads(
                    teams.stream().flatMap(team -> team.workloads().stream()).toList());
            company.reservations(
                    teams.stream().flatMap(team -> team.reservations().stream()).toList());
            company.commitments(Fixtures.plan(Fixtures.commitments(
                            Fixtures.commitment("savings", "aws-compute-savings-plan", "'hourly':40")))
                    .commitments());
        });
    }

    private static Plan requestsOf(int team) {
        String prefix = "t" + team + "-";
        return new RealisticQuarters(team).plan(TEAM_SIZE).with(plan -> {
            plan.workloads(plan.workloads().stream()
                    .map(workload -> workload.with(copy -> {
                        copy.id(prefix + copy.id());
                        copy.name("Experiment " + copy.id());
                        copy.team("Team " + team);
                        copy.costCenter("CC-" + team % 8);
                        copy.after(copy.after().stream().map(prefix::concat).toList());
                    }))
                    .toList());
            plan.reservations(plan.reservations().stream()
                    .map(block -> block.with(copy -> copy.id(prefix + copy.id())))
                    .toList());
        });
    }

    private static Plan placed(Plan requests) {
        Plan plan = requests;
        for (Workload workload : requests.inOrderOfWork().subList(0, TEAM_SIZE - 1)) {
            Market market = marketOf(plan);
            Demand demand = Demand.wholeOf(market.schedule(), workload);
            Optional<Offer> offer = market.idleOffers(demand).stream()
                    .filter(Offer::isEligible)
                    .findFirst()
                    .or(() -> market.bestOffers(demand).stream().findFirst());
            if (offer.isPresent()) {
                plan = offer.get().edit(plan).applyTo(plan);
                if (workload.priority() == Priority.MUST && workload.gpus() >= GPUS_WORTH_FALLBACKS) {
                    plan = withFallbacks(plan, workload.id());
                }
            }
        }
        return plan;
    }

    private static Plan withFallbacks(Plan plan, String id) {
        Market market = marketOf(plan);
        FallbackChain chain =
                FallbackChain.of(market, market.schedule().workload(id)).orElseThrow();
        return FallbackSuggestions.after(market, chain).isEmpty()
                ? plan
                : FallbackSuggestions.edit(market, chain).applyTo(plan);
    }

    private static Market marketOf(Plan plan) {
        return Market.of(new PlanningInputs(plan, Fixtures.CATALOG, Fixtures.NOW));
    }
}
