package gpuplan.engine.sizing;

import gpuplan.model.plan.DataLocation;
import gpuplan.model.rules.Cloud;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A job that resumes in another region or cloud than it stopped in, so that its checkpoint must follow it. */
public record CheckpointMove(Stay from, Stay to) {

    /** In order of time. Serving and development have no checkpoint. */
    public static List<CheckpointMove> of(Progress progress) {
        if (progress.stays().size() < 2 || !progress.workload().kind().isAmountOfWork()) {
            return List.of();
        }
        List<Stay> stages = progress.stages().stream()
                .map(stage -> stage.get(0))
                .filter(stay -> !Window.totalLength(stay.counted()).isZero())
                .toList();
        return IntStream.range(1, stages.size())
                .mapToObj(index -> new CheckpointMove(stages.get(index - 1), stages.get(index)))
                .filter(move -> move.crossesClouds()
                        || !move.from
                                .offering()
                                .region()
                                .equals(move.to.offering().region()))
                .toList();
    }

    /** The time that there is for the copy. */
    public Duration pause() {
        Instant stopped = from.window().end();
        Instant resumed = to.window().start();
        return Window.between(stopped, resumed).length();
    }

    public boolean crossesClouds() {
        return from.option().cloud() != to.option().cloud();
    }

    /** The checkpoint that a run leaves, as data in its region; null if its size is not known. */
    public static @Nullable DataLocation leftBy(Stay stay) {
        BigDecimal gb = stay.workload().checkpointGb();
        return gb == null
                ? null
                : new DataLocation(stay.option().cloud(), stay.offering().region(), gb);
    }

    /** Whether a cloud will charge for it, by an amount that is unknown. Own capacity charges nothing for data that leaves. */
    public boolean isOfUnknownCost() {
        return crossesClouds()
                && from.option().cloud() != Cloud.OWN
                && from.workload().checkpoints()
                && from.workload().checkpointGb() == null;
    }
}
