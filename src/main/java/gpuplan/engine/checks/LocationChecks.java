package gpuplan.engine.checks;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.schedule.CheckpointMove;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Whether runs at the same time share a network, and later runs are within reach of the checkpoint. */
final class LocationChecks extends CheckGroup {
    private final ResolvedWorkload resolved;
    private final Workload workload;

    LocationChecks(Scope scope, ResolvedWorkload workload) {
        super(scope, workload.id());
        this.resolved = workload;
        this.workload = workload.stated();
    }

    void runsSideBySideShareANetwork() {
        List<List<ResolvedRun>> spread =
                Lists.without(resolved.stages(), stage -> stage.size() == 1 || isOneCluster(stage));
        Optional<List<String>> apart = spread.stream()
                .map(LocationChecks::placesApart)
                .filter(places -> places.size() > 1)
                .findFirst();
        if (workload.needsOneNetwork() && apart.isPresent()) {
            report(
                    FindingCode.SPLIT_LOCATION,
                    "runs in " + Words.list(apart.get(), "and")
                            + " at once. Training needs all of its GPUs in one zone.");
        } else if (!spread.isEmpty()) {
            report(FindingCode.SPLIT_NETWORK, spreadText(spread.get(0)));
        }
    }

    /** Where only a zone is lacking, the sentence names the reservations to give one. */
    private String spreadText(List<ResolvedRun> stage) {
        List<ResolvedReservation> reservations = stage.stream()
                .map(ResolvedRun::reservation)
                .filter(Objects::nonNull)
                .toList();
        if (reservations.size() < stage.size() || !placesApart(stage).isEmpty() || !isOneMachine(stage)) {
            return "is spread over several runs at once, which may not share a network.";
        }
        List<String> titles =
                reservations.stream().map(schedule::titleOf).distinct().toList();
        return "spans "
                + (titles.size() == reservations.size()
                        ? Words.someOf(titles, 3)
                        : Words.count(reservations.size(), "reservation"))
                + ", which share a network only if they are in one zone. Enter the zone of each.";
    }

    private static boolean isOneMachine(List<ResolvedRun> stage) {
        return stage.stream().map(run -> run.offering().machine()).distinct().count() == 1;
    }

    private static boolean isOneCluster(List<ResolvedRun> stage) {
        return placesApart(stage).isEmpty()
                && stage.stream().noneMatch(run -> zoneOf(run).isEmpty())
                && isOneMachine(stage);
    }

    /** The providers, or else the regions, or else the known zones that runs side by side are in. */
    private static List<String> placesApart(List<ResolvedRun> stage) {
        return Stream.<Function<ResolvedRun, String>>of(
                        LocationChecks::providerOf, run -> run.offering().region(), LocationChecks::zoneOf)
                .map(place -> stage.stream()
                        .map(place)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList())
                .filter(places -> places.size() > 1)
                .findFirst()
                .orElse(List.of());
    }

    private static String providerOf(ResolvedRun run) {
        return run.reservation() == null
                ? run.option().provider().label()
                : run.reservation().providerName();
    }

    /** "" where it is unknown. */
    private static String zoneOf(ResolvedRun run) {
        return run.reservation() == null ? "" : run.reservation().zone();
    }

    void checkpointStaysInOneCloud() {
        for (CheckpointMove move : CheckpointMove.of(resolved)) {
            if (move.crossesClouds() && workload.checkpoints()) {
                String uncosted = " The totals leave that copy out until you give its Checkpoint size.";
                report(
                        FindingCode.CHECKPOINT_MOVE,
                        "stops on " + move.from().option().provider().label() + " and resumes on "
                                + move.to().option().provider().label() + " on "
                                + day(move.to().start()) + ", " + Hours.inDays(move.pause())
                                + " later. Its checkpoint must be copied across in that time."
                                + (move.isOfUnknownCost() ? uncosted : ""));
            }
        }
    }
}
