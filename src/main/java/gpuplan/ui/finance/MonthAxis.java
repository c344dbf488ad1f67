package gpuplan.ui.finance;

import gpuplan.model.time.Dates;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.chart.ValueAxis;

/** An axis of days from the period's first, with a tick where each month begins. */
final class MonthAxis extends ValueAxis<Number> {
    /** On a longer axis, a day and a month could be in either of two years. */
    private static final int DAYS_IN_A_LEAP_YEAR = 366;

    private LocalDate firstDay = LocalDate.EPOCH;

    MonthAxis() {
        super(0, 1);
        setMinorTickVisible(false);
    }

    void show(LocalDate first, int days) {
        firstDay = first;
        setUpperBound(days);
        invalidateRange();
        requestAxisLayout();
    }

    @Override
    protected List<Number> calculateTickValues(double length, Object range) {
        return IntStream.range(0, (int) getUpperBound())
                .filter(day -> day == 0 || firstDay.plusDays(day).getDayOfMonth() == 1)
                .<Number>mapToObj(day -> day)
                .toList();
    }

    @Override
    protected String getTickMarkLabel(Number day) {
        if (getUpperBound() > DAYS_IN_A_LEAP_YEAR) {
            return Dates.month(YearMonth.from(firstDay.plusDays(day.longValue())));
        }
        return Dates.day(
                firstDay.plusDays(day.longValue()).atStartOfDay(ZoneOffset.UTC).toInstant(), ZoneOffset.UTC);
    }

    @Override
    protected List<Number> calculateMinorTickMarks() {
        return List.of();
    }

    @Override
    protected Object getRange() {
        return getUpperBound();
    }

    @Override
    protected void setRange(Object range, boolean animate) {
        // Only an auto-ranging axis is asked to take a range, and this one has its own.
    }
}
