package gpuplan.app.exports;

import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.formats.csv.CsvStyle;
import gpuplan.model.plan.Plan;
import java.time.Instant;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/**
 * The choices that an export can take. A format ignores those that do not apply to it.
 *
 * @param dimension what sums are grouped by
 * @param scenario the name of the scenario that was applied to the plan, for a document to show; "" for none
 * @param exportedAt by the real clock, which orders reminders even in a pinned plan; null for the plan's now
 * @param month the one that a journal is for; null for the last that has ended
 */
public record ExportOptions(
        Dimension dimension,
        CsvStyle csvStyle,
        String scenario,
        @Nullable Instant exportedAt,
        @Nullable YearMonth month) {
    public static final ExportOptions USUAL = new ExportOptions(Dimension.COST_CENTER);

    public ExportOptions(Dimension dimension) {
        this(dimension, CsvStyle.COMMA, "", null);
    }

    public ExportOptions(Dimension dimension, CsvStyle csvStyle, String scenario, @Nullable Instant exportedAt) {
        this(dimension, csvStyle, scenario, exportedAt, null);
    }

    public ExportOptions forMonth(@Nullable YearMonth other) {
        return new ExportOptions(dimension, csvStyle, scenario, exportedAt, other);
    }

    public ExportOptions in(CsvStyle style) {
        return new ExportOptions(dimension, style, scenario, exportedAt, month);
    }

    Instant exportedAtOrNow(Evaluation evaluation) {
        return exportedAt == null ? evaluation.now() : exportedAt;
    }

    public ExportOptions at(Instant moment) {
        return new ExportOptions(dimension, csvStyle, scenario, moment, month);
    }

    public static ExportOptions usualFor(Plan plan) {
        return new ExportOptions(Dimension.usualFor(plan));
    }
}
