package gpuplan.exchange.export;

import gpuplan.engine.evaluation.Dimension;

/**
 * The choices that an export can take. A format ignores those that do not apply to it.
 *
 * @param dimension what the summary is grouped by
 */
public record ExportOptions(Dimension dimension) {
    public static final ExportOptions USUAL = new ExportOptions(Dimension.COST_CENTER);
}
