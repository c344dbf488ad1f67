package gpuplan.engine.checks;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.progress.Interruption;
import gpuplan.model.supply.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Runs every check on a plan. */
public final class Checks {
    /** Finding a place searches every reservation, so only the first workloads in need get that fix. */
    private static final int MOST_PLACES_OFFERED = 100;

    private Checks() {}

    /**
     * The findings, errors first.
     *
     * @param cheapest for each workload with work left, its cheapest offer if it has one
     */
    public static List<Finding> run(Schedule schedule, Market market, Ledger ledger, Map<String, Offer> cheapest) {
        List<Finding> findings = new ArrayList<>();
        for (ResolvedReservation reservation : schedule.supply().reservations()) {
            Interruption.check();
            if (reservation.status() != Status.CANCELLED) {
                new ShapeChecks(schedule, market.offerings(), reservation, findings::add).run();
                new ReservationUseChecks(schedule, reservation, findings::add).run(ledger.item(reservation.id()));
            }
        }
        int inNeed = 0;
        for (ResolvedWorkload workload : schedule.workloads()) {
            Interruption.check();
            inNeed += workload.hasWorkLeft() ? 1 : 0;
            new PlacementChecks(market, workload, inNeed <= MOST_PLACES_OFFERED, findings::add)
                    .run(cheapest.get(workload.stated().id()));
            new TimingChecks(schedule, workload, findings::add).run();
            Set<String> said = new HashSet<>();
            // Several runs on one offering share their objections, which are worth saying once.
            Consumer<Finding> once = finding -> {
                if (said.add(finding.message())) {
                    findings.add(finding);
                }
            };
            workload.runs().forEach(run -> new RunChecks(schedule, market.offerings(), run, once).run());
        }
        ledger.commitments().forEach(use -> new CommitmentChecks(schedule, ledger, use, findings::add).run());
        schedule.plan()
                .tokenWorkloads()
                .forEach(work -> new TokenChecks(schedule.inputs(), market.prices(), work, findings::add).run());
        new FallbackChecks(market, findings::add).run();
        new UnguaranteedCapacityChecks(schedule, market.quotaUsage(), ledger, findings::add).run();
        new QuotaChecks(schedule, market.quotaUsage(), findings::add).run();
        new MoneyChecks(schedule, market.offerings().staleSpot(), ledger, findings::add).run();
        new EntryChecks(schedule.inputs(), ledger, findings::add).run();
        PurchaseChecks.ask(schedule, findings);
        findings.sort(Comparator.comparing(Finding::severity));
        return List.copyOf(findings);
    }
}
