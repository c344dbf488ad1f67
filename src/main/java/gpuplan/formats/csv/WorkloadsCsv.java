package gpuplan.formats.csv;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.typed.TypedFrequency;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The workloads as a sheet of requests, with when each runs and what it costs. */
public final class WorkloadsCsv {
    private WorkloadsCsv() {}

    public static CsvSheet<?> sheet(Evaluation evaluation) {
        return new CsvSheet<>(evaluation.schedule().workloads())
                .column("Name", row -> row.title())
                .column("Team", row -> row.stated().team())
                .column("Cost center", row -> row.stated().costCenter())
                .column("Kind", row -> row.stated().kind().id())
                .column("GPU type", row -> row.stated().accelerator())
                .column("GPUs", row -> row.stated().gpus())
                .column("Hours", row -> row.stated().hours())
                .column("Earliest start", row -> iso(row.stated().earliestStart()))
                .column("Deadline", row -> iso(row.stated().deadline()))
                .column("Priority", row -> row.stated().priority().id())
                .column("Checkpoints", row -> row.stated().checkpoints() ? "yes" : "no")
                .column("After", row -> titles(row.stated().after(), evaluation))
                .column("Id", row -> row.id())
                .column("Start", row -> row.window().map(Window::start))
                .column("Finish", row -> row.window().map(runs -> Instants.roundUp(runs.end(), ChronoUnit.SECONDS)))
                .column("Cost (USD)", row -> evaluation.costOf(row).ifComplete())
                .column("GPU-hours", row -> row.stated().gpuHours())
                .column("Min GPUs", row -> pool(row).map(Requirement.Pool::minGpus))
                .column("Standing", row -> pool(row).map(pool -> pool.standing() ? "yes" : "no"))
                .column("Frequency", row -> frequency(row.stated()))
                .column("Ramp", row -> ramp(row.stated()))
                .column("Also runs on", row -> String.join(" or ", row.stated().alsoRunsOn()))
                .column("Assurance", row -> row.stated().assurance().id());
    }

    private static Optional<Requirement.Pool> pool(ResolvedWorkload row) {
        return row.stated().requirement() instanceof Requirement.Pool pool ? Optional.of(pool) : Optional.empty();
    }

    /** A job says "once", so that a name such as "Nightly evals" does not make it repeat when it is read back. */
    private static String frequency(Workload workload) {
        Recurrence repeats = workload.repeats();
        return repeats != null ? TypedFrequency.text(repeats) : workload.hours() != null ? "once" : "";
    }

    private static String ramp(Workload workload) {
        return workload.ramp().stream()
                .map(step -> step.gpus() + " from " + step.from().iso())
                .collect(Collectors.joining("; "));
    }

    private static String titles(List<String> ids, Evaluation evaluation) {
        return ids.stream().map(evaluation::titleOf).collect(Collectors.joining("; "));
    }

    private static @Nullable String iso(@Nullable Moment moment) {
        return moment == null ? null : moment.iso();
    }
}
