package gpuplan.app.exports;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.progress.ProgressListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Exports a plan that has never been exported, from a new data folder. */
public final class FirstExport {
    private FirstExport() {}

    public static byte[] of(ExportFormat format, Evaluation evaluation, ExportOptions options) {
        try {
            Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target/exports")), format.id());
            ExportRoute route = new ExportRoute(folder, null, null, folder.resolve("export"));
            return Export.of(format, evaluation.inputs(), options, route, ProgressListener.NONE)
                    .content();
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    public static String terraform(Evaluation evaluation) {
        return new String(of(ExportFormat.TERRAFORM, evaluation, ExportOptions.USUAL), UTF_8);
    }
}
