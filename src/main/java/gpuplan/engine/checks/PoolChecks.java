package gpuplan.engine.checks;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Requirement;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Load;
import java.util.List;

/** Whether a pool keeps within its widths. Hours that have run are left out: its widths may have been others then. */
final class PoolChecks extends CheckGroup {
    private final ResolvedWorkload resolved;
    private final Requirement.Pool pool;

    PoolChecks(Scope scope, ResolvedWorkload workload, Requirement.Pool pool) {
        super(scope, workload.id());
        this.resolved = workload;
        this.pool = pool;
    }

    void noRunIsTooNarrow() {
        List<ResolvedRun> narrow = resolved.runs().stream()
                .filter(run -> run.gpus() < pool.minGpus() && run.end().isAfter(now))
                .toList();
        if (!narrow.isEmpty()) {
            ResolvedRun first = narrow.get(0);
            report(
                    FindingCode.WRONG_GPU_COUNT,
                    "needs at least " + Words.count(pool.minGpus(), "GPU") + " in one place, but its run from "
                            + day(first.start()) + " has " + Words.number(first.gpus()) + ".",
                    narrow.stream().anyMatch(run -> run.hasStarted(now)) ? null : removal(resolved, narrow));
        }
    }

    void runsTogetherAreNotTooWide() {
        Load width = new Load();
        resolved.runs().forEach(run -> width.add(run.outside().isZero() ? run.demand() : run.asked()));
        width.steps().stream()
                .filter(step ->
                        step.count() > pool.gpus() && step.window().end().isAfter(now))
                // Runs that follow one another can overlap by the rounding of their hours.
                .filter(step -> step.window().length().toMinutes() > 0)
                .findFirst()
                .ifPresent(step -> report(
                        FindingCode.WRONG_GPU_COUNT,
                        "can use at most " + Words.count(pool.gpus(), "GPU") + " at once, but its runs give it "
                                + Words.number(step.count()) + " from "
                                + day(step.window().start()) + "."));
    }

    void floorStandsThroughout() {
        List<Load.Step> gaps = resolved.unmet();
        if (gaps.isEmpty()) {
            return;
        }
        Load.Step first = gaps.get(0);
        long given = pool.minGpus() - first.count();
        Offer cheapest = market.bestOffers(Demand.leftBy(schedule, resolved)).stream()
                .findFirst()
                .orElse(null);
        report(
                FindingCode.BELOW_FLOOR,
                "must always have " + Words.count(pool.minGpus(), "GPU") + ", but has "
                        + (given == 0 ? "none" : Words.number(given)) + " from " + Dates.range(first.window(), zone)
                        + (gaps.size() == 1 ? "" : ", and too few at " + Words.count(gaps.size() - 1L, "later time"))
                        + ".",
                cheapest == null ? null : placeOn(cheapest));
    }
}
