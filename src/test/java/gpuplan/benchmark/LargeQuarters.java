package gpuplan.benchmark;

import gpuplan.Fixtures;
import gpuplan.RealisticQuarters;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackSuggestions;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import java.util.ArrayList;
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

    /** A planned quarter in which the last tenth of the workloads are nightly jobs of 8 GPUs for 4 hours. */
    public static Plan withNightlyJobs(int workloads) {
        Plan plan = planned(workloads);
        Window quarter = plan.period().in(plan.timeZone());
        Offering onDemand = new Offering("aws-on-demand", "p5.48xlarge", "us-east-2");
        int count = workloads / 10;
        Reservation shared =
                Reservation.draft("nights", onDemand.withOption("aws-capacity-reservation"), count / 2, quarter);
        List<Workload> all = new ArrayList<>(plan.workloads());
        for (int job = 0; job < count; job++) {
            LocalTime at = LocalTime.of(job % 6, 0);
            Instant first = quarter.start().plusSeconds(at.toSecondOfDay());
            int index = workloads - 1 - job;
            all.set(
                    index,
                    Workload.builder(all.get(index).id(), "H100", 8, BigDecimal.valueOf(4))
                            .kind(WorkKind.BATCH)
                            .repeats(new Recurrence("FREQ=DAILY", at, BigDecimal.valueOf(8)))
                            .runs(List.of(job % 2 == 0 ? Run.on(onDemand, first) : Run.on(shared.id(), first)))
                            .build());
        }
        return plan.with(copy -> copy.workloads(all).reservations(Lists.plus(plan.reservations(), shared)));
    }
}
