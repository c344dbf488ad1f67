package gpuplan.exchange.export;

import gpuplan.engine.evaluation.Dimension;
import gpuplan.exchange.csv.CsvStyle;

/**
 * The choices that an export can take. A format ignores those that do not apply to it.
 *
 * @param dimension what sums are grouped by
 * @param scenario the name of the scenario that was applied to the plan, for a document to show; "" for none
 */
public record ExportOptions(Dimension dimension, CsvStyle csvStyle, String scenario) {
    public static final ExportOptions USUAL = new ExportOptions(Dimension.COST_CENTER);

    public ExportOptions(Dimension dimension) {
        this(dimension, CsvStyle.COMMA, "");
    }

    public ExportOptions in(CsvStyle style) {
        return new ExportOptions(dimension, style, scenario);
    }
}
