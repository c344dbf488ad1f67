package gpuplan.providers.booking;

import gpuplan.engine.evaluation.Evaluation;

public final class Kueue {
    private Kueue() {}

    public static String write(Evaluation evaluation) {
        return gpuplan.providers.gcp.Kueue.write(evaluation);
    }
}
