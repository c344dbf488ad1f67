package gpuplan.engine.checks;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Requirement;
import gpuplan.model.text.Words;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.util.List;

/** Whether a service that spans its dates has the GPUs that it needs, from runs that may overlap. */
final class ServiceChecks extends CheckGroup {
    private static final Duration A_MINUTE = Duration.ofMinutes(1);

    private final ResolvedWorkload resolved;
    private final Requirement.Service service;
    private final List<ResolvedRun> runs;

    ServiceChecks(Scope scope, ResolvedWorkload workload, Requirement.Service service) {
        super(scope, workload.id());
        this.resolved = workload;
        this.service = service;
        this.runs = workload.runs();
    }

    /** A time with no run at all is work left, and not a wrong count. */
    void runsGiveTheGpusNeeded() {
        for (Load.Step gap : resolved.unmet()) {
            for (ResolvedRun run : runs) {
                Window tooFew = run.window().intersect(gap.window());
                if (!tooFew.isEmpty()) {
                    reportCount(tooFew, -gap.count());
                    return;
                }
            }
        }
        Load taken = new Load();
        runs.forEach(run -> taken.add(run.demand()));
        Window ahead = plan.datesOf(resolved.stated()).from(now);
        service.sizesIn(ahead, zone).forEach(size -> taken.add(size.window(), -size.count()));
        Load.positive(taken.stepsIn(ahead)).stream()
                .filter(excess -> excess.window().intersect(ahead).length().compareTo(A_MINUTE) > 0)
                .findFirst()
                .ifPresent(excess -> reportCount(excess.window().intersect(ahead), excess.count()));
    }

    private void reportCount(Window window, long excess) {
        List<Load.Step> need = excess < 0 ? service.demandIn(window, zone) : service.sizesIn(window, zone);
        long needed = need.get(0).count();
        report(
                FindingCode.WRONG_GPU_COUNT,
                "needs " + Words.count(needed, "GPU") + " at once from " + day(window.start())
                        + ", but its runs give it " + Words.number(needed + excess) + ".");
    }
}
