package gpuplan.engine.schedule;

import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Requirement;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A job that resumes in another region or cloud than it stopped in, so that its checkpoint must follow it. */
public record CheckpointMove(ResolvedRun from, ResolvedRun to) {

    /** In order of time. Only a job carries a checkpoint from run to run. */
    public static List<CheckpointMove> of(ResolvedWorkload workload) {
        if (workload.runs().size() < 2 || !(workload.stated().requirement() instanceof Requirement.Job)) {
            return List.of();
        }
        List<ResolvedRun> stages = workload.stages().stream()
                .map(stage -> stage.get(0))
                .filter(run -> !Window.totalLength(run.counted()).isZero())
                .toList();
        return IntStream.range(1, stages.size())
                .mapToObj(index -> new CheckpointMove(stages.get(index - 1), stages.get(index)))
                .filter(move -> !move.from.location().equals(move.to.location()))
                .toList();
    }

    /** The time that there is for the copy. */
    public Duration pause() {
        return Window.between(/* start= */ from.end(), /* end= */ to.start()).length();
    }

    public boolean crossesClouds() {
        return !from.option().provider().equals(to.option().provider());
    }

    /** The checkpoint that a run leaves, as data in its region; null if its size is not known. */
    public static @Nullable DataLocation leftBy(ResolvedRun run) {
        BigDecimal gb = run.workload().checkpointGb();
        return gb == null
                ? null
                : new DataLocation(run.option().provider(), run.offering().region(), gb);
    }

    /** Whether a cloud charges an unknown amount for the copy. Own capacity charges nothing for data that leaves. */
    public boolean isOfUnknownCost() {
        return crossesClouds()
                && !from.option().provider().isOwn()
                && from.workload().checkpoints()
                && from.workload().checkpointGb() == null;
    }
}
