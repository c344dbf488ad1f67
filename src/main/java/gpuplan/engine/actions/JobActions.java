package gpuplan.engine.actions;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.Platform;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import java.util.List;
import java.util.Set;

/** Starting a job: once for each of its runs, and once for all the parts that span several reservations. */
record JobActions(Launches launches) {
    /** A job on one of these names a single reservation. */
    private static final Set<Platform> MANAGED_JOBS = Set.of(Platform.SAGEMAKER, Platform.VERTEX, Platform.CLOUD_BATCH);

    List<Action> all() {
        List<ResolvedRun> toStart = launches.chains(ResolvedRun::onlyReprices).stream()
                .map(chain -> chain.get(0))
                .filter(launches::isAhead)
                .toList();
        return Launches.startedTogether(toStart).stream()
                .map(parts -> parts.size() == 1 ? launches.launch(parts.get(0)) : across(parts))
                .toList();
    }

    private Action across(List<ResolvedRun> parts) {
        ResolvedRun first = parts.get(0);
        Workload job = first.workload();
        Window window =
                parts.stream().map(ResolvedRun::window).reduce(Window::span).orElseThrow();
        String how = MANAGED_JOBS.contains(job.platform())
                ? "Each command starts a job of its own, so check that your platform can join them into one. "
                : "Start the nodes of each, and then one job on all of them. ";
        return launches.entry(
                first,
                first.start(),
                "Launch " + job.title() + " across " + Words.count(parts.size(), "reservation"),
                launches.machinesOf(parts) + ", " + Dates.range(window, launches.zone()) + ". " + how
                        + launches.warnings(parts),
                launches.subjectOf(parts));
    }
}
