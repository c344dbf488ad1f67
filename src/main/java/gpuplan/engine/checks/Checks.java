package gpuplan.engine.checks;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.model.plan.Status;
import gpuplan.model.progress.Interruption;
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
        for (Holding holding : schedule.supply().holdings()) {
            Interruption.check();
            if (holding.status() != Status.CANCELLED) {
                new ShapeChecks(schedule, market.sales(), holding, findings::add).run();
                new ReservationUseChecks(schedule, holding, findings::add).run(ledger.item(holding.id()));
            }
        }
        int inNeed = 0;
        for (Progress progress : schedule.workloads()) {
            Interruption.check();
            inNeed += progress.hasWorkLeft() ? 1 : 0;
            new PlacementChecks(market, progress, inNeed <= MOST_PLACES_OFFERED, findings::add)
                    .run(cheapest.get(progress.workload().id()));
            new TimingChecks(schedule, progress, findings::add).run();
            Set<String> said = new HashSet<>();
            // Several runs on one offering share their objections, which are worth saying once.
            Consumer<Finding> once = finding -> {
                if (said.add(finding.message())) {
                    findings.add(finding);
                }
            };
            progress.stays().forEach(stay -> new RunChecks(schedule, market.sales(), stay, once).run());
        }
        ledger.commitments().forEach(use -> new CommitmentChecks(schedule, ledger, use, findings::add).run());
        schedule.plan()
                .tokenWorkloads()
                .forEach(work -> new TokenChecks(schedule.situation(), market.prices(), work, findings::add).run());
        new FallbackChecks(market, findings::add).run();
        new FalseComfortChecks(schedule, market.ceilings(), ledger, findings::add).run();
        new CeilingChecks(schedule, market.ceilings(), findings::add).run();
        new MoneyChecks(schedule, market.sales().staleSpot(), ledger, findings::add).run();
        new EntryChecks(schedule.situation(), ledger, findings::add).run();
        PurchaseChecks.ask(schedule, findings);
        findings.sort(Comparator.comparing(Finding::severity));
        return List.copyOf(findings);
    }
}
