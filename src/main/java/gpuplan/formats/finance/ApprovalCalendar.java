package gpuplan.formats.finance;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Exposure;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.TokenLoad;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lays out the calendar of the approver's page, which {@code src/main/jte/calendar.jte} draws as SVG. Lengths are in
 * pixels. The height is bounded, however large the plan.
 */
public final class ApprovalCalendar {
    public static final double WIDTH = 700;
    public static final double LEFT = 180;
    public static final double SCALE_HEIGHT = 18;
    public static final double LOWEST_LANE = 23;
    private static final double LANES_HEIGHT = 230;
    private static final double TALLEST_ROW = 20;
    private static final double LOWEST_ROW_FOR_TEXT = 13;
    /** So many rows in a lane are thinner than a pixel, so further bars overlap them and need no longer search. */
    private static final int MOST_ROWS = 500;

    private static final int MOST_LANES = 9;

    /** Fonts differ between readers, so labels are fitted by a generous average. */
    private static final double CHARACTER_WIDTH = 5;

    private static final int LONGEST_LABEL = 30;
    private static final Duration MARGIN = Duration.ofDays(3);
    private static final Duration FURTHEST_OUTSIDE = Duration.ofDays(31);

    private final Evaluation evaluation;
    private final ZoneId zone;

    private final List<Bar> bars = new ArrayList<>();
    public final Window shown;
    public final List<Lane> lanes;
    public final double rowHeight;

    /**
     * Something that is paid for over a time.
     *
     * @param style a class of the page's style sheet
     * @param used the times at which work runs in the bar
     */
    public record Bar(
            BuyingOption option, String where, String label, Window window, String style, List<Window> used) {}

    private record Heading(Provider provider, String name, String detail) {}

    public record Lane(Provider provider, String name, String detail, List<Placed> bars) {
        public double height(double rowHeight) {
            int rows = 1 + bars.stream().mapToInt(Placed::row).max().orElse(0);
            return Math.max(LOWEST_LANE, 3 + rowHeight * rows);
        }
    }

    /** A bar in its row, with as much of its label as fits. The label starts at {@code labelX}, or ends there. */
    public record Placed(Bar bar, int row, String label, double labelX, boolean endsThere) {}

    /** The start of a month on the scale. The label is "" where it would not fit. */
    public record MonthMark(double x, String label) {}

    ApprovalCalendar(Report report) {
        evaluation = report.evaluation();
        zone = report.zone();
        Window period = report.plan().period().in(zone);
        addPurchases(report.exposure());
        addRuns(report.rules());
        Window reach =
                new Window(period.start().minus(FURTHEST_OUTSIDE), period.end().plus(FURTHEST_OUTSIDE));
        Window busy = Stream.concat(
                        bars.stream()
                                .filter(bar -> bar.option().purchaseModel().suppliesGpus())
                                .map(Bar::window),
                        Stream.of(Window.of(evaluation.now(), Duration.ofHours(1))))
                .filter(reach::overlaps)
                .reduce(period, Window::span)
                .intersect(reach);
        shown = new Window(busy.start().minus(MARGIN), busy.end().plus(MARGIN));
        List<Lane> labelledBeside = pack(true);
        lanes = rowHeightOf(labelledBeside) < LOWEST_ROW_FOR_TEXT ? pack(false) : labelledBeside;
        rowHeight = rowHeightOf(lanes);
    }

    public boolean hasRoomForLabels() {
        return rowHeight >= LOWEST_ROW_FOR_TEXT;
    }

    public double height() {
        return SCALE_HEIGHT + (lanes.isEmpty() ? 2 * LOWEST_LANE : heightOf(lanes, rowHeight));
    }

    private void addPurchases(Exposure exposure) {
        for (Exposure.Purchase purchase : exposure.purchases()) {
            Optional<ResolvedReservation> reservation =
                    evaluation.schedule().supply().find(purchase.item().id());
            List<Window> used = reservation.stream()
                    .flatMap(held -> evaluation.schedule().runsOn(held).stream())
                    .flatMap(run -> run.counted().stream())
                    .toList();
            String where = reservation.map(held -> where(held.offering())).orElse("");
            String style = purchase.status() == Status.DRAFT || purchase.status() == Status.QUOTED ? "draft" : "booked";
            if (purchase.status() != Status.CANCELLED || reservation.isEmpty()) {
                for (Window time : reservation.map(ResolvedReservation::held).orElse(List.of(purchase.term()))) {
                    bars.add(new Bar(purchase.option(), where, purchase.title(), time, style, time.intersect(used)));
                }
            }
        }
    }

    private void addRuns(Rulebook rules) {
        for (ResolvedWorkload workload : evaluation.schedule().workloads()) {
            String title = workload.title();
            for (ResolvedRun run : Lists.without(workload.runs(), each -> each.reservation() != null)) {
                bars.add(new Bar(
                        run.option(), where(run.offering()), title, run.window(), "run", List.of(run.window())));
            }
        }
        for (TokenWorkload work : evaluation.plan().tokenWorkloads()) {
            if (!work.way().isProvisioned()) {
                Window dates = TokenLoad.of(evaluation.plan(), work).dates();
                bars.add(new Bar(rules.option(work.way().option()), "", work.title(), dates, "run", List.of()));
            }
        }
    }

    private static String where(Offering offering) {
        return offering.machineLabel() + ", " + offering.region();
    }

    /** One lane for each offering if that fits, else for each option, else for each cloud. */
    private Map<Heading, List<Bar>> byLane() {
        List<Function<Bar, Heading>> groupings = List.of(
                bar -> new Heading(bar.option().provider(), bar.option().title(), bar.where()),
                bar -> new Heading(bar.option().provider(), bar.option().title(), ""),
                bar -> new Heading(
                        bar.option().provider(), bar.option().provider().label(), ""));
        Comparator<Heading> order = Comparator.comparing(Heading::provider)
                .thenComparing(Heading::name)
                .thenComparing(Heading::detail);
        Map<Heading, List<Bar>> grouped = Map.of();
        for (Function<Bar, Heading> grouping : groupings) {
            grouped = bars.stream()
                    .filter(bar -> bar.window().overlaps(shown))
                    .sorted(Comparator.comparing(bar -> bar.window().start()))
                    .collect(Collectors.groupingBy(grouping, () -> new TreeMap<>(order), Collectors.toList()));
            if (grouped.size() <= MOST_LANES) {
                break;
            }
        }
        return grouped;
    }

    /** A label goes inside its bar, or else beside it, where it takes up room in the row. */
    private List<Lane> pack(boolean besideToo) {
        List<Lane> packed = new ArrayList<>();
        byLane().forEach((heading, own) -> {
            List<Double> rowEnds = new ArrayList<>();
            List<Placed> placed = new ArrayList<>();
            for (Bar bar : own) {
                double left = x(bar.window().start());
                double right = x(bar.window().end());
                String whole = bar.label().replaceAll("\\s+", " ");
                int fits = (int) ((right - left - 6) / CHARACTER_WIDTH);
                String beside = Report.cut(whole, LONGEST_LABEL);
                double labelWidth = beside.length() * CHARACTER_WIDTH + 4;
                boolean inside = !besideToo || fits >= beside.length();
                boolean after = right + labelWidth <= WIDTH;
                double from = inside || after ? left : left - labelWidth;
                int row = IntStream.range(0, rowEnds.size())
                        .filter(index -> rowEnds.get(index) <= from + 0.01)
                        .findFirst()
                        .orElse(rowEnds.size() < MOST_ROWS ? rowEnds.size() : placed.size() % MOST_ROWS);
                if (row == rowEnds.size()) {
                    rowEnds.add(0.0);
                }
                rowEnds.set(row, !inside && after ? right + labelWidth + 4 : right);
                placed.add(
                        inside
                                ? new Placed(bar, row, fits < 6 ? "" : Report.cut(whole, fits), left + 4, false)
                                : new Placed(bar, row, beside, after ? right + 4 : left - 4, !after));
            }
            int longest = (int) ((LEFT - 20) / CHARACTER_WIDTH);
            packed.add(new Lane(
                    heading.provider(),
                    Report.cut(heading.name(), longest),
                    Report.cut(heading.detail(), longest),
                    placed));
        });
        return packed;
    }

    private static double rowHeightOf(List<Lane> packed) {
        double rowHeight = TALLEST_ROW;
        while (heightOf(packed, rowHeight) > LANES_HEIGHT) {
            rowHeight *= 0.97;
        }
        return rowHeight;
    }

    private static double heightOf(List<Lane> packed, double rowHeight) {
        return packed.stream().mapToDouble(lane -> lane.height(rowHeight)).sum();
    }

    public double x(Instant instant) {
        double share = (double) Duration.between(shown.start(), instant).toSeconds()
                / shown.length().toSeconds();
        return LEFT + (WIDTH - LEFT) * Math.max(0, Math.min(1, share));
    }

    public double widthOf(Window window) {
        return Math.max(1, x(window.end()) - x(window.start()));
    }

    public List<MonthMark> months() {
        List<MonthMark> marks = new ArrayList<>();
        double labelledUpTo = 0;
        for (YearMonth month : shown.months(zone)) {
            Window window = Window.of(month, zone);
            double left = x(window.start());
            double labelWidth = Dates.month(month).length() * CHARACTER_WIDTH + 14;
            boolean fits = left >= labelledUpTo
                    && left + labelWidth <= WIDTH
                    && (shown.contains(window.start()) || x(window.end()) - left >= labelWidth);
            marks.add(new MonthMark(left, fits ? Dates.month(month) : ""));
            labelledUpTo = fits ? left + labelWidth : labelledUpTo;
        }
        return marks;
    }

    public static String rounded(double pixels, int decimals) {
        return String.format(Locale.ROOT, "%." + decimals + "f", pixels);
    }
}
