package gpuplan.formats.csv;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The workloads as a sheet of requests, with where each stands and what it costs. */
public final class WorkloadsCsv {
    private static final List<String> COLUMNS = List.of(
            "Name",
            "Team",
            "Cost center",
            "Kind",
            "GPU type",
            "GPUs",
            "Hours",
            "Earliest start",
            "Deadline",
            "Priority",
            "Checkpoints",
            "After",
            "Id",
            "Start",
            "Finish",
            "Cost (USD)");

    private WorkloadsCsv() {}

    public static CsvSheet sheet(Evaluation evaluation) {
        CsvSheet sheet = new CsvSheet(COLUMNS);
        for (ResolvedWorkload resolved : evaluation.schedule().workloads()) {
            Workload workload = resolved.stated();
            Optional<Window> window = resolved.window();
            Total cost = evaluation.costOf(resolved);
            sheet.row(
                    workload.title(),
                    workload.team(),
                    workload.costCenter(),
                    workload.kind().id(),
                    workload.accelerator(),
                    workload.gpus(),
                    workload.hours(),
                    iso(workload.earliestStart()),
                    iso(workload.deadline()),
                    workload.priority().id(),
                    workload.checkpoints() ? "yes" : "no",
                    workload.after().stream().map(evaluation::titleOf).collect(Collectors.joining("; ")),
                    workload.id(),
                    window.map(Window::start).orElse(null),
                    window.map(running -> Instants.roundUp(running.end(), ChronoUnit.SECONDS))
                            .orElse(null),
                    cost.complete() ? cost.known() : null);
        }
        return sheet;
    }

    private static @Nullable String iso(@Nullable Moment moment) {
        return moment == null ? null : moment.iso();
    }
}
