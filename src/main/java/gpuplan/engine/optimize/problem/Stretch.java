package gpuplan.engine.optimize.problem;

import gpuplan.model.time.EpochSpan;
import gpuplan.model.time.Load;
import java.util.List;

/** So many GPUs from one moment until another, in epoch seconds. */
public record Stretch(long start, long end, int gpus) {
    /** The steps of a load that have any GPUs, widened to whole seconds. */
    public static List<Stretch> of(List<Load.Step> load) {
        return load.stream()
                .filter(step -> step.count() > 0 && !step.window().isEmpty())
                .map(step -> {
                    EpochSpan span = EpochSpan.around(step.window());
                    return new Stretch(span.start(), span.end(), (int) step.count());
                })
                .toList();
    }

    /** The part of some stretches that lies at a moment or later. */
    public static List<Stretch> from(long moment, List<Stretch> stretches) {
        return stretches.stream()
                .filter(stretch -> stretch.end > moment)
                .map(stretch -> new Stretch(Math.max(moment, stretch.start), stretch.end, stretch.gpus))
                .toList();
    }

    public static double gpuSeconds(List<Stretch> stretches) {
        double sum = 0;
        for (Stretch stretch : stretches) {
            sum += stretch.gpuSeconds();
        }
        return sum;
    }

    public long length() {
        return end - start;
    }

    public double gpuSeconds() {
        return (double) gpus * length();
    }
}
