package gpuplan.engine.checks;

import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedReservation;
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
import java.util.Set;

/** Whether each fallback could really catch its workload. */
final class FallbackChecks extends CheckGroup {
    /** By quota or stretch of idle time, the steps that would draw on it. The check on steps collects these. */
    private final Map<Quota, List<Step>> stepsByLimit = new LinkedHashMap<>();

    /** One step of one workload's chain. */
    private record Step(FallbackChain chain, FallbackStep step) {
        Workload workload() {
            return chain.workload();
        }

        Window paid() {
            return step.sized().paid().orElseThrow();
        }
    }

    FallbackChecks(Scope scope) {
        super(scope, Finding.WHOLE_PLAN);
    }

    void stepsCanCatchTheirWorkloads() {
        schedule.workloads().stream()
                .filter(workload -> !workload.stated().fallbacks().isEmpty())
                .flatMap(workload -> FallbackChain.of(market, workload).stream())
                .filter(chain -> !chain.isFinished())
                .forEach(this::checkSteps);
    }

    private void checkSteps(FallbackChain chain) {
        Offering before = chain.planned().offering();
        Instant startBefore = chain.planned().start();
        for (FallbackStep step : chain.steps()) {
            // Auto-plan's step is no fault of the user's once the GPUs that it backed are in hand.
            if (step.fallback().autoPlanned() && chain.chance().isSettled()) {
                continue;
            }
            Step subject = new Step(chain, step);
            if (!step.canBeTaken()) {
                FindingCode code = step.isTooLate() ? FindingCode.FALLBACK_TOO_LATE : FindingCode.FALLBACK_UNUSABLE;
                report(
                        code,
                        subject,
                        "cannot be taken. " + step.obstacles().get(0).sentence());
                continue;
            }
            Offer offer = step.sized();
            Window running = offer.running().orElseThrow();
            if (step.isTooLate()) {
                report(
                        FindingCode.FALLBACK_TOO_LATE,
                        subject,
                        "cannot be in time. What comes before it may not fail until "
                                + day(offer.demand().decidedAt()) + ", and it would then run from "
                                + Dates.range(running, zone) + ".");
            }
            market.offerings()
                    .staleSpot()
                    .objectionTo(offer.offering())
                    .ifPresent(
                            stale -> report(stale.code(), subject, "rests on a doubtful price. " + stale.sentence()));
            GpuMarket here = GpuMarket.of(inputs, offer.offering());
            boolean backsBooking = step.number() == 1 && chain.chance().isSettled();
            if (!backsBooking
                    && here.equals(GpuMarket.of(inputs, before))
                    && step.fallback().gpus() == null
                    && GpuMarket.weekOf(running.start().getEpochSecond())
                            == GpuMarket.weekOf(startBefore.getEpochSecond())) {
                report(
                        FindingCode.FALLBACK_SAME_MARKET,
                        subject,
                        "asks for " + here.text()
                                + " in the same week as the step before it, so the two tend to fail together.");
            }
            before = offer.offering();
            startBefore = running.start();
            for (Quota limit : step.limits(market)) {
                stepsByLimit.computeIfAbsent(limit, any -> new ArrayList<>()).add(subject);
            }
        }
    }

    void stepsFitTheirQuotas() {
        stepsByLimit.forEach((limit, steps) -> steps.forEach(step -> checkQuota(limit, step, steps)));
    }

    /** A step must fit by itself, and also beside the first step at the same time of every other workload. */
    private void checkQuota(Quota quota, Step subject, List<Step> steps) {
        boolean idleTime = subject.step().sized().idleIn() != null;
        List<QuotaUsage.Claim> planned =
                idleTime ? List.of() : market.quotaUsage().use(quota).claims();
        String limit = idleTime
                ? " and " + Words.number(quota.gpus()) + " are free."
                : " and your quota in " + quota.region() + " is " + Words.number(quota.gpus()) + ".";
        long alone = gpusNeeded(List.of(subject), planned, subject.paid());
        if (alone > quota.gpus()) {
            report(
                    FindingCode.FALLBACK_QUOTA,
                    subject,
                    "would take the plan to " + Words.count(alone, "GPU") + " at once," + limit);
            return;
        }
        Map<String, Step> rivals = new LinkedHashMap<>();
        steps.stream()
                .filter(other -> other.paid().overlaps(subject.paid()))
                .forEach(other -> rivals.putIfAbsent(other.workload().id(), other));
        rivals.remove(subject.workload().id());
        long together = gpusNeeded(Lists.plus(List.copyOf(rivals.values()), subject), planned, subject.paid());
        if (together > quota.gpus()) {
            List<String> names = rivals.values().stream()
                    .limit(3)
                    .map(other -> other.workload().title())
                    .toList();
            report(
                    FindingCode.FALLBACK_QUOTA,
                    subject,
                    "counts on " + (idleTime ? "idle time" : "quota") + " that " + Words.list(names, "and")
                            + " may need too. Together that is " + Words.count(together, "GPU") + "," + limit);
        }
    }

    /** The peak of some steps in a window, plus the peak of what the plan still uses once they have been taken. */
    private static long gpusNeeded(List<Step> taken, List<QuotaUsage.Claim> planned, Window window) {
        Load steps = new Load();
        Set<String> released = new HashSet<>();
        for (Step each : taken) {
            steps.add(each.paid(), each.step().gpusTaken());
            released.add(each.workload().id());
            ResolvedReservation lost = each.chain().planned().reservation();
            if (lost != null && !lost.stated().isLocked()) {
                released.add(lost.id());
            }
        }
        Load kept = new Load();
        planned.stream()
                .filter(claim -> claim.window().overlaps(window) && !released.contains(claim.item()))
                .forEach(claim -> kept.add(claim.window(), claim.count()));
        return steps.peakIn(window) + kept.peakIn(window);
    }

    private void report(FindingCode code, Step subject, String predicate) {
        Workload workload = subject.workload();
        int number = subject.step().number();
        Offering offering = subject.step().fallback().offering();
        String name = "Fallback " + number + " of " + workload.title() + " ("
                + inputs.option(offering).title() + ", " + offering.region() + ")";
        Fix removal = new Fix(
                "Remove the step",
                () -> new PutItem(workload.withFallbacks(Lists.splice(workload.fallbacks(), number - 1, List.of()))));
        add(new Finding(code, workload.id(), name + " " + predicate)
                .withFix(code == FindingCode.FALLBACK_QUOTA ? null : removal));
    }
}
