package gpuplan.formats.csv;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.time.temporal.ChronoUnit;
import java.util.List;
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
                .column("Cost (USD)", row -> evaluation.costOf(row).ifComplete());
    }

    private static String titles(List<String> ids, Evaluation evaluation) {
        return ids.stream().map(evaluation::titleOf).collect(Collectors.joining("; "));
    }

    private static @Nullable String iso(@Nullable Moment moment) {
        return moment == null ? null : moment.iso();
    }
}
