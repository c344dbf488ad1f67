package gpuplan.ui.overview;

import gpuplan.engine.status.Phase;
import gpuplan.engine.status.SpendLines;
import gpuplan.model.money.Money;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The spend chart's lines and names. Time is in days from the period's start, and spend in dollars since then.
 *
 * @param complete whether the forecast leaves nothing unpriced out, as {@code approvedComplete} says of the baseline
 */
record OutlookViewModel(SpendLines spend, Phase phase, boolean complete, boolean approvedComplete) {
    private static final int MOST_DAYS_NAMED_BY_WEEK = 45;

    record Point(int day, double dollars) {}

    /** The name at a line's right end. */
    record End(String style, String name, double dollars, boolean complete) {}

    int days() {
        return spend.forecast().size();
    }

    /** With nothing spent or planned there is nothing to draw. */
    boolean isEmpty() {
        return Stream.of(spend.forecast(), spend.approved())
                .flatMap(List::stream)
                .allMatch(dollars -> dollars == 0);
    }

    private DoubleStream amounts() {
        return DoubleStream.concat(
                budget().stream(),
                Stream.of(spend.forecast(), spend.approved(), spend.low(), spend.high())
                        .flatMap(List::stream)
                        .mapToDouble(Double::doubleValue));
    }

    double highest() {
        return amounts().reduce(0, Math::max);
    }

    /** Below zero only after a refund. */
    double lowest() {
        return amounts().reduce(0, Math::min);
    }

    OptionalDouble budget() {
        Money budget = spend.budget();
        return budget == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(budget.dollars().doubleValue());
    }

    OptionalInt today() {
        return phase == Phase.DURING ? OptionalInt.of(spend.daysPast()) : OptionalInt.empty();
    }

    /** By style, in the order of drawing. The line is solid as far as bills reach. */
    Map<String, List<Point>> lines() {
        Map<String, List<Point>> lines = new LinkedHashMap<>();
        lines.put("approved", points(spend.approved(), 0, spend.approved().size()));
        lines.put("forecast", points(spend.forecast(), spend.daysBilled(), days()));
        lines.put("actual", points(spend.forecast(), 0, spend.daysBilled()));
        lines.values().removeIf(List::isEmpty);
        return lines;
    }

    /** What the solid and the dashed line are, by style; nothing without bills. */
    Map<String, String> legend() {
        Map<String, String> names = new LinkedHashMap<>();
        if (spend.daysBilled() > 0) {
            names.put("elapsed", spend.billsAlone() ? "Actual" : "Bills, and the plan where there are none");
            if (spend.daysBilled() < days()) {
                names.put("planned", "Forecast");
            }
        }
        return names;
    }

    /** The outline of the trials' range: along its top, and back along its foot. Empty until they have run. */
    List<Point> band() {
        List<Point> outline = new ArrayList<>(points(spend.low(), 0, spend.low().size()));
        Collections.reverse(outline);
        outline.addAll(0, points(spend.high(), 0, spend.high().size()));
        return outline;
    }

    private static List<Point> points(List<Double> atEndOfDay, int from, int to) {
        return from >= to
                ? List.of()
                : IntStream.rangeClosed(from, to)
                        .mapToObj(day -> new Point(day, day == 0 ? 0 : atEndOfDay.get(day - 1)))
                        .toList();
    }

    /** The highest first. */
    List<End> ends() {
        List<End> ends = new ArrayList<>();
        budget().ifPresent(budget -> ends.add(new End("budget", "Budget", budget, true)));
        ends.add(new End(
                "forecast",
                spend.daysBilled() >= days() && spend.billsAlone() ? "Actual" : "Forecast",
                Lists.last(spend.forecast()),
                complete));
        if (!spend.approved().isEmpty()) {
            ends.add(new End("approved", "Approved", Lists.last(spend.approved()), approvedComplete));
        }
        ends.sort(Comparator.comparingDouble(End::dollars).reversed());
        return ends;
    }

    /** The names along the foot, by day: of months, or in a short period of every seventh day. */
    Map<Integer, String> dates() {
        Map<Integer, String> names = new TreeMap<>();
        for (int day = 0; day < days(); day++) {
            LocalDate date = spend.firstDay().plusDays(day);
            YearMonth month = YearMonth.from(date);
            boolean first = date.getDayOfMonth() == 1;
            if (days() > MOST_DAYS_NAMED_BY_WEEK && first) {
                names.put(day, days() > 366 ? Dates.month(month) : Dates.monthName(month));
            } else if (day == 0 || (days() <= MOST_DAYS_NAMED_BY_WEEK && day % 7 == 0)) {
                names.put(day, Dates.day(date.atStartOfDay(ZoneOffset.UTC).toInstant(), ZoneOffset.UTC));
            }
        }
        return names;
    }

    /** Moves heights, given from the top down, until they are {@code gap} apart and none is below {@code floor}. */
    static double[] apart(double[] wanted, double gap, double floor) {
        double[] heights = wanted.clone();
        for (int each = 1; each < heights.length; each++) {
            heights[each] = Math.max(heights[each], heights[each - 1] + gap);
        }
        for (int each = heights.length - 1; each >= 0; each--) {
            heights[each] = Math.min(heights[each], each == heights.length - 1 ? floor : heights[each + 1] - gap);
        }
        return heights;
    }
}
