package gpuplan.engine.checks;

import gpuplan.engine.eligibility.Code;
import gpuplan.engine.sizing.CheckpointMove;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.edit.Lists;
import gpuplan.model.plan.WorkKind;
import gpuplan.model.plan.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Whether a workload's runs are close enough together: side by side on one network, and one after another within reach of its checkpoint. */
final class LocationChecks {
    private final Progress progress;
    private final Workload workload;
    private final ZoneId zone;
    private final Consumer<Finding> findings;

    LocationChecks(Progress progress, ZoneId zone, Consumer<Finding> findings) {
        this.progress = progress;
        this.workload = progress.workload();
        this.zone = zone;
        this.findings = findings;
    }

    void run() {
        List<List<Stay>> spread = Lists.without(progress.stages(), stage -> stage.size() == 1 || isOneCluster(stage));
        boolean exchangesGradients = workload.kind() == WorkKind.TRAINING || workload.kind() == WorkKind.FINE_TUNING;
        Optional<List<String>> apart = spread.stream()
                .map(LocationChecks::placesApart)
                .filter(places -> places.size() > 1)
                .findFirst();
        if (exchangesGradients && apart.isPresent()) {
            report(
                    Code.SPLIT_LOCATION,
                    "runs in " + Words.list(apart.get(), "and")
                            + " at once. Training needs all of its GPUs in one zone.");
        } else if (!spread.isEmpty()) {
            report(Code.SPLIT_NETWORK, "is spread over several runs at once, which may not share a network.");
        }
        CheckpointMove.of(progress).stream()
                .filter(move -> move.crossesClouds() && workload.checkpoints())
                .forEach(this::reportMove);
    }

    private static boolean isOneCluster(List<Stay> stage) {
        return !zoneOf(stage.get(0)).isEmpty()
                && stage.stream()
                                .map(stay -> List.of(
                                        providerOf(stay),
                                        stay.offering().machine(),
                                        stay.offering().region(),
                                        zoneOf(stay)))
                                .distinct()
                                .count()
                        == 1;
    }

    /** The providers, or else the regions, or else the known zones that runs side by side are in. */
    private static List<String> placesApart(List<Stay> stage) {
        return Stream.<Function<Stay, String>>of(
                        LocationChecks::providerOf, stay -> stay.offering().region(), LocationChecks::zoneOf)
                .map(place -> stage.stream()
                        .map(place)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList())
                .filter(places -> places.size() > 1)
                .findFirst()
                .orElse(List.of());
    }

    private static String providerOf(Stay stay) {
        return stay.holding() == null || stay.holding().reservation().provider().isBlank()
                ? stay.option().cloud().label()
                : stay.holding().reservation().provider();
    }

    /** "" where it is unknown. */
    private static String zoneOf(Stay stay) {
        return stay.holding() == null ? "" : stay.holding().reservation().zone().strip();
    }

    private void reportMove(CheckpointMove move) {
        String resumes = "stops on " + move.from().option().cloud().label() + " and resumes on "
                + move.to().option().cloud().label() + " on "
                + Dates.day(move.to().window().start(), zone);

        report(
                Code.CHECKPOINT_MOVE,
                resumes + ", "
                        + Hours.inDays(move.pause()) + " later. Its checkpoint must be copied across in that time."
                        + (move.isOfUnknownCost()
                                ? " The totals leave that copy out until you give its Checkpoint size."
                                : ""));
    }

    private void report(Code code, String predicate) {
        findings.accept(new Finding(code, workload.id(), workload.title() + " " + predicate, null));
    }
}
