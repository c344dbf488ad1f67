package gpuplan.formats.finance;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Exposure;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.TokenLoad;
import gpuplan.model.catalog.Offering;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small picture of the calendar that needs no display. Its height is bounded, however large the plan. */
final class CalendarSvg {
    private static final double WIDTH = 700;
    private static final double LEFT = 180;
    private static final double SCALE_HEIGHT = 18;
    private static final double LANES_HEIGHT = 230;
    private static final double LOWEST_LANE = 23;
    private static final double TALLEST_ROW = 20;
    private static final double LOWEST_ROW_FOR_TEXT = 13;
    /** In a lane. This many are already thinner than a pixel, so further bars overlap them and cost no longer search. */
    private static final int MOST_ROWS = 500;

    private static final int MOST_LANES = 9;

    /** Fonts differ between readers, so labels are fitted by a generous average. */
    private static final double CHARACTER_WIDTH = 5;

    private static final int LONGEST_LABEL = 30;
    private static final Duration MARGIN = Duration.ofDays(3);
    private static final Duration FURTHEST_OUTSIDE = Duration.ofDays(31);

    private final Evaluation evaluation;
    private final ZoneId zone;
    private final Window period;
    private final List<Bar> bars = new ArrayList<>();
    private final Window shown;
    private final StringBuilder svg = new StringBuilder();

    /**
     * Something that is paid for over a time.
     *
     * @param style a class of the page's style sheet
     * @param used when work runs in it
     */
    private record Bar(
            BuyingOption option, String where, String label, Window window, String style, List<Window> used) {}

    private record Lane(Provider provider, String name, String detail) {}

    /** A bar in its row, with as much of its label as there is room for. */
    private record Placed(Bar bar, int row, String label, double labelX, boolean endsThere) {}

    private CalendarSvg(Report report) {
        evaluation = report.evaluation();
        zone = report.zone();
        period = report.plan().period().in(zone);
        addPurchases(report.exposure());
        addRuns();
        Window reach =
                new Window(period.start().minus(FURTHEST_OUTSIDE), period.end().plus(FURTHEST_OUTSIDE));
        Window busy = Stream.concat(
                        bars.stream()
                                .filter(bar -> bar.option().purchaseModel().suppliesGpus())
                                .map(Bar::window),
                        Stream.of(Window.of(evaluation.inputs().now(), Duration.ofHours(1))))
                .filter(reach::overlaps)
                .reduce(period, Window::span)
                .intersect(reach);
        shown = new Window(busy.start().minus(MARGIN), busy.end().plus(MARGIN));
    }

    static String of(Report report) {
        return new CalendarSvg(report).draw();
    }

    private void addPurchases(Exposure exposure) {
        for (Exposure.Purchase purchase : exposure.purchases()) {
            Optional<ResolvedReservation> reservation =
                    evaluation.schedule().supply().find(purchase.item().id());
            List<Window> used = reservation.stream()
                    .flatMap(held -> evaluation.schedule().runsOn(held).stream())
                    .flatMap(run -> run.counted().stream())
                    .toList();
            if (purchase.status() != Status.CANCELLED || reservation.isEmpty()) {
                for (Window window : reservation.map(ResolvedReservation::held).orElse(List.of(purchase.term()))) {
                    bars.add(new Bar(
                            purchase.option(),
                            reservation.map(held -> where(held.offering())).orElse(""),
                            purchase.title(),
                            window,
                            purchase.status() == Status.DRAFT || purchase.status() == Status.QUOTED
                                    ? "draft"
                                    : "booked",
                            window.intersect(used)));
                }
            }
        }
    }

    private void addRuns() {
        evaluation.schedule().workloads().stream()
                .flatMap(workload -> workload.runs().stream())
                .filter(run -> run.reservation() == null)
                .forEach(run -> bars.add(new Bar(
                        run.option(),
                        where(run.offering()),
                        run.workload().title(),
                        run.window(),
                        "run",
                        List.of(run.window()))));
        evaluation.plan().tokenWorkloads().stream()
                .filter(work -> !work.way().isProvisioned())
                .forEach(work -> bars.add(new Bar(
                        evaluation.inputs().catalog().rules().option(work.way().option()),
                        "",
                        work.title(),
                        TokenLoad.of(evaluation.plan(), work).dates(),
                        "run",
                        List.of())));
    }

    private static String where(Offering offering) {
        return offering.machine().replaceFirst("^Standard_", "") + ", " + offering.region();
    }

    /** By offering if that fits, else by option, else by cloud. */
    private Map<Lane, List<Bar>> lanes() {
        List<Function<Bar, Lane>> groupings = List.of(
                bar -> new Lane(bar.option().provider(), bar.option().title(), bar.where()),
                bar -> new Lane(bar.option().provider(), bar.option().title(), ""),
                bar -> new Lane(bar.option().provider(), bar.option().provider().label(), ""));
        Map<Lane, List<Bar>> lanes = new TreeMap<>(
                Comparator.comparing(Lane::provider).thenComparing(Lane::name).thenComparing(Lane::detail));
        for (Function<Bar, Lane> grouping : groupings) {
            lanes.clear();
            bars.stream()
                    .filter(bar -> bar.window().overlaps(shown))
                    .sorted(Comparator.comparing(bar -> bar.window().start()))
                    .forEach(bar -> lanes.computeIfAbsent(grouping.apply(bar), lane -> new ArrayList<>())
                            .add(bar));
            if (lanes.size() <= MOST_LANES) {
                break;
            }
        }
        return lanes;
    }

    private String draw() {
        Map<Lane, List<Bar>> lanes = lanes();
        Map<Lane, List<Placed>> packed = pack(lanes, true);
        if (rowHeight(packed) < LOWEST_ROW_FOR_TEXT) {
            packed = pack(lanes, false);
        }
        double rowHeight = rowHeight(packed);
        double height = SCALE_HEIGHT + (lanes.isEmpty() ? 2 * LOWEST_LANE : heightOf(packed, rowHeight));
        svg.append(String.format(
                Locale.ROOT,
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %.0f %.0f' role='img' aria-label='The calendar of reservations and runs'>",
                WIDTH,
                height));
        drawScale(height);
        double top = SCALE_HEIGHT;
        for (Map.Entry<Lane, List<Placed>> lane : packed.entrySet()) {
            drawLane(lane.getKey(), lane.getValue(), top, rowHeight);
            top += heightOf(lane.getValue(), rowHeight);
        }
        if (lanes.isEmpty()) {
            text("muted", 8, SCALE_HEIGHT + LOWEST_LANE, "Nothing is placed in these months.");
        }
        return svg.append("</svg>").toString();
    }

    /** A label goes inside its bar, or else beside it, where it takes up room in the row. */
    private Map<Lane, List<Placed>> pack(Map<Lane, List<Bar>> lanes, boolean besideToo) {
        Map<Lane, List<Placed>> packed = new LinkedHashMap<>();
        lanes.forEach((lane, own) -> {
            List<Double> rowEnds = new ArrayList<>();
            List<Placed> placed = new ArrayList<>();
            for (Bar bar : own) {
                double left = x(bar.window().start());
                double right = x(bar.window().end());
                String whole = bar.label().replaceAll("\\s+", " ");
                int fits = (int) ((right - left - 6) / CHARACTER_WIDTH);
                String beside = Markup.cut(whole, LONGEST_LABEL);
                double room = beside.length() * CHARACTER_WIDTH + 4;
                boolean inside = !besideToo || fits >= beside.length();
                boolean after = right + room <= WIDTH;
                double from = inside || after ? left : left - room;
                int row = IntStream.range(0, rowEnds.size())
                        .filter(index -> rowEnds.get(index) <= from + 0.01)
                        .findFirst()
                        .orElse(rowEnds.size() < MOST_ROWS ? rowEnds.size() : placed.size() % MOST_ROWS);
                if (row == rowEnds.size()) {
                    rowEnds.add(0.0);
                }
                rowEnds.set(row, !inside && after ? right + room + 4 : right);
                placed.add(
                        inside
                                ? new Placed(bar, row, fits < 6 ? "" : Markup.cut(whole, fits), left + 4, false)
                                : new Placed(bar, row, beside, after ? right + 4 : left - 4, !after));
            }
            packed.put(lane, placed);
        });
        return packed;
    }

    private static double rowHeight(Map<Lane, List<Placed>> packed) {
        double rowHeight = TALLEST_ROW;
        while (heightOf(packed, rowHeight) > LANES_HEIGHT) {
            rowHeight *= 0.97;
        }
        return rowHeight;
    }

    private static double heightOf(Map<Lane, List<Placed>> packed, double rowHeight) {
        return packed.values().stream()
                .mapToDouble(lane -> heightOf(lane, rowHeight))
                .sum();
    }

    private static double heightOf(List<Placed> lane, double rowHeight) {
        return Math.max(
                LOWEST_LANE,
                3 + rowHeight * (1 + lane.stream().mapToInt(Placed::row).max().orElse(0)));
    }

    private double x(Instant instant) {
        double share = (double) Duration.between(shown.start(), instant).toSeconds()
                / shown.length().toSeconds();
        return LEFT + (WIDTH - LEFT) * Math.max(0, Math.min(1, share));
    }

    private void drawScale(double height) {
        rectangle("outside", LEFT, 0, x(period.start()) - LEFT, height);
        rectangle("outside", x(period.end()), 0, WIDTH - x(period.end()), height);
        double labelledUpTo = 0;
        for (YearMonth month : shown.months(zone)) {
            Window window = Window.of(month, zone);
            double left = x(window.start());
            double room = Dates.month(month).length() * CHARACTER_WIDTH + 14;
            rectangle("rule", left, 0, 0.6, height);
            if (left >= labelledUpTo
                    && left + room <= WIDTH
                    && (shown.contains(window.start()) || x(window.end()) - left >= room)) {
                text("strong", left + 4, SCALE_HEIGHT / 2, Dates.month(month));
                labelledUpTo = left + room;
            }
        }
        Instant now = evaluation.inputs().now();
        if (shown.contains(now)) {
            rectangle("today", x(now) - 0.6, SCALE_HEIGHT, 1.2, height - SCALE_HEIGHT);
        }
    }

    private void drawLane(Lane lane, List<Placed> placed, double top, double rowHeight) {
        svg.append(String.format(Locale.ROOT, "<g class='%s'>", lane.provider().id()));
        rectangle("rule", 0, top, WIDTH, 0.6);
        rectangle("used", 4, top + 4, 3, LOWEST_LANE - 7);
        int fits = (int) ((LEFT - 20) / CHARACTER_WIDTH);
        text("strong", 11, top + (lane.detail().isEmpty() ? LOWEST_LANE / 2 : 7.5), Markup.cut(lane.name(), fits));
        text("muted", 11, top + 17, Markup.cut(lane.detail(), fits));
        for (Placed one : placed) {
            Bar bar = one.bar();
            double y = top + 3 + one.row() * rowHeight;
            double height = rowHeight * 0.85;
            span(bar.style(), bar.window(), y, height);
            bar.used().forEach(window -> span("used", window, y + height * 0.84, height * 0.16));
            if (rowHeight >= LOWEST_ROW_FOR_TEXT) {
                text(one.endsThere() ? "end" : "label", one.labelX(), y + height * 0.44, one.label());
            }
        }
        svg.append("</g>\n");
    }

    private void span(String style, Window window, double y, double height) {
        if (window.overlaps(shown)) {
            rectangle(style, x(window.start()), y, Math.max(1, x(window.end()) - x(window.start())), height);
        }
    }

    private void rectangle(String style, double x, double y, double width, double height) {
        svg.append(String.format(
                Locale.ROOT,
                "<rect class='%s' x='%.1f' y='%.2f' width='%.1f' height='%.2f'/>",
                style,
                x,
                y,
                width,
                height));
    }

    /** Centred on {@code y}. */
    private void text(String style, double x, double y, String text) {
        if (!text.isEmpty()) {
            svg.append(String.format(
                    Locale.ROOT,
                    "<text class='%s' x='%.1f' y='%.1f'>%s</text>",
                    style,
                    x,
                    y + 3.1,
                    Markup.escaped(text)));
        }
    }
}
