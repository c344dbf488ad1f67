package gpuplan.engine.checks;

import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.supply.Quota;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Whether each fallback could really catch its workload. */
final class FallbackChecks {
    private final Market market;
    private final PlanningInputs inputs;
    private final List<FallbackChain> chains;
    private final Consumer<Finding> findings;

    /** What each step would take of a quota. */
    private final Map<Quota, List<Need>> needs = new LinkedHashMap<>();

    private record Need(FallbackChain chain, FallbackStep step, Window window, long gpus) {}

    FallbackChecks(Market market, Consumer<Finding> findings) {
        this.market = market;
        this.inputs = market.inputs();
        this.findings = findings;
        this.chains = market.schedule().workloads().stream()
                .filter(workload -> !workload.stated().fallbacks().isEmpty())
                .flatMap(workload -> FallbackChain.of(market, workload).stream())
                .filter(chain -> !chain.isFinished())
                .toList();
    }

    void run() {
        for (FallbackChain chain : chains) {
            Offering before = chain.planned().offering();
            Instant startBefore = chain.planned().window().start();
            for (FallbackStep step : chain.steps()) {
                if (!step.canBeTaken()) {
                    report(
                            step.isTooLate() ? FindingCode.FALLBACK_TOO_LATE : FindingCode.FALLBACK_UNUSABLE,
                            chain,
                            step,
                            "cannot be taken. " + step.obstacles().get(0).sentence());
                    continue;
                }
                Offer offer = step.sized();
                Window running = offer.running().orElseThrow();
                if (step.isTooLate()) {
                    report(
                            FindingCode.FALLBACK_TOO_LATE,
                            chain,
                            step,
                            "cannot be in time. What comes before it may not fail until "
                                    + Dates.day(offer.demand().decidedAt(), inputs.zone())
                                    + ", and it would then run from " + Dates.range(running, inputs.zone()) + ".");
                }
                market.offerings()
                        .staleSpot()
                        .objectionTo(offer.offering())
                        .ifPresent(stale -> report(
                                FindingCode.STALE_PRICE, chain, step, "rests on a stale price. " + stale.sentence()));
                GpuMarket here = GpuMarket.of(inputs, offer.offering());
                boolean backsBooking = step.number() == 1 && chain.chance().isSettled();
                if (!backsBooking
                        && here.equals(GpuMarket.of(inputs, before))
                        && step.fallback().gpus() == null
                        && GpuMarket.weekOf(running.start().getEpochSecond())
                                == GpuMarket.weekOf(startBefore.getEpochSecond())) {
                    report(
                            FindingCode.FALLBACK_SAME_MARKET,
                            chain,
                            step,
                            "asks for " + here.text()
                                    + " in the same week as the step before it, so the two tend to fail together.");
                }
                before = offer.offering();
                startBefore = running.start();
                Need need = new Need(chain, step, offer.paid().orElseThrow(), step.gpusTaken());
                step.limits(market)
                        .forEach(limit -> needs.computeIfAbsent(limit, any -> new ArrayList<>())
                                .add(need));
            }
        }
        needs.forEach((limit, steps) -> {
            Overlaps<Need> wanted = new Overlaps<>(steps, Need::window);
            Overlaps<QuotaUsage.Claim> planned = new Overlaps<>(
                    steps.get(0).step().sized().idleIn() != null
                            ? List.of()
                            : market.quotaUsage().use(limit).claims(),
                    QuotaUsage.Claim::window);
            steps.forEach(need -> checkQuota(limit, need, wanted.with(need.window()), planned.with(need.window())));
        });
    }

    /** {@code meanwhile} are the steps, and {@code planned} the planned uses of the quota, that overlap this step. */
    private void checkQuota(Quota quota, Need need, List<Need> meanwhile, List<QuotaUsage.Claim> planned) {
        long alone = need.gpus() + plannedUse(planned, need, List.of(need));
        boolean idleTime = need.step().sized().idleIn() != null;
        String limit = idleTime
                ? " and " + Words.number(quota.gpus()) + " are free."
                : " and your quota in " + quota.region() + " is " + Words.number(quota.gpus()) + ".";
        if (alone > quota.gpus()) {
            report(
                    FindingCode.FALLBACK_QUOTA,
                    need.chain(),
                    need.step(),
                    "would take the plan to " + Words.count(alone, "GPU") + " at once," + limit);
            return;
        }
        Map<String, Need> rivals = new LinkedHashMap<>();
        meanwhile.stream()
                .filter(other -> !other.chain()
                        .workload()
                        .id()
                        .equals(need.chain().workload().id()))
                .forEach(other -> rivals.putIfAbsent(other.chain().workload().id(), other));
        List<Need> all = Lists.plus(List.copyOf(rivals.values()), need);
        Load together = new Load();
        all.forEach(each -> together.add(each.window(), each.gpus()));
        long gpus = together.peakIn(need.window()) + plannedUse(planned, need, all);
        if (gpus > quota.gpus()) {
            report(
                    FindingCode.FALLBACK_QUOTA,
                    need.chain(),
                    need.step(),
                    "counts on " + (idleTime ? "idle time" : "quota") + " that "
                            + Words.list(
                                    rivals.values().stream()
                                            .limit(3)
                                            .map(other ->
                                                    other.chain().workload().title())
                                            .toList(),
                                    "and")
                            + " may need too. Together that is " + Words.count(gpus, "GPU") + "," + limit);
        }
    }

    /** At its peak during a step, less what the workloads that have fallen back would no longer use. */
    private static long plannedUse(List<QuotaUsage.Claim> planned, Need need, List<Need> fallen) {
        Set<String> gone = new HashSet<>();
        for (Need each : fallen) {
            gone.add(each.chain().workload().id());
            Optional.ofNullable(each.chain().planned().reservation())
                    .filter(reservation -> !reservation.stated().isLocked())
                    .ifPresent(lost -> gone.add(lost.id()));
        }
        Load load = new Load();
        planned.stream()
                .filter(claim -> !gone.contains(claim.item()))
                .forEach(claim -> load.add(claim.window(), claim.count()));
        return load.peakIn(need.window());
    }

    private void report(FindingCode code, FallbackChain chain, FallbackStep step, String predicate) {
        Workload workload = chain.workload();
        findings.accept(new Finding(
                code,
                workload.id(),
                "Fallback " + step.number() + " of " + workload.title() + " ("
                        + inputs.option(step.fallback().offering()).title() + ", "
                        + step.fallback().offering().region() + ") " + predicate,
                code == FindingCode.FALLBACK_QUOTA
                        ? null
                        : new Fix(
                                "Remove the step",
                                () -> new PutItem(workload.with(copy -> copy.fallbacks(
                                        Lists.splice(workload.fallbacks(), step.number() - 1, List.of())))))));
    }
}
