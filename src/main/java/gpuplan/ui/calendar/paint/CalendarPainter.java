package gpuplan.ui.calendar.paint;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.Offering;
import gpuplan.model.rules.Terms;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.DateScale;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.paint.Pen.Face;
import gpuplan.ui.controls.Theme;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** Paints a frame: the time scale, the clouds and lanes, and then what lies on them. */
public final class CalendarPainter extends Painter {
    private static final double MONTH_ROW = 22;
    private static final double NAME_LEFT = 44;

    private final DateScale scale;

    public CalendarPainter(GraphicsContext graphics, Frame frame, Theme theme) {
        super(new Pen(graphics, Palette.of(theme)), frame);
        scale = new DateScale(axis, frame.zone());
    }

    /** Gives where the labels on the lanes lie, for whatever is drawn over the canvas to keep clear of. */
    public List<Rectangle2D> paint() {
        double width = axis.right() - axis.left();
        // Clearing the whole canvas also lets JavaFX drop the commands of frames that it has not drawn yet.
        pen.graphics.clearRect(0, 0, pen.graphics.getCanvas().getWidth(), frame.height());
        pen.fill(palette.paper(), 0, 0, axis.right(), frame.height());
        List<LocalDate> ticks = scale.ticks();
        pen.clipped(
                axis.left(), Frame.HEADER_HEIGHT, width, frame.height() - Frame.HEADER_HEIGHT, () -> paintGrid(ticks));
        pen.clipped(
                0,
                Frame.HEADER_HEIGHT,
                axis.right(),
                frame.laneRoom(),
                () -> frame.layout().groups().forEach(this::paintGroup));
        new CoveragePainter(pen, frame).paint();
        pen.clipped(axis.left(), Frame.HEADER_HEIGHT, width, frame.laneRoom(), () -> {
            paintContents();
            pen.labels.flush();
        });
        pen.fill(palette.band(), 0, 0, axis.right(), Frame.HEADER_HEIGHT);
        pen.note("Cloud, machine, region", MARGIN, Frame.HEADER_HEIGHT / 2);
        pen.clipped(axis.left(), 0, width, frame.height(), () -> paintScale(ticks));
        pen.across(palette.rule(), 0, axis.right(), Frame.HEADER_HEIGHT - 1);
        pen.down(palette.rule(), axis.left() - 1, 0, frame.height());
        paintTodayInFoot();
        frame.chain().ifPresent(chain -> new ChainPainter(pen, frame, chain).paint());
        return pen.labels.written();
    }

    private void paintTodayInFoot() {
        Instant now = frame.evaluation().now();
        if (axis.visible().contains(now)) {
            double left = Math.max(axis.left(), axis.x(now) - 1);
            pen.fill(palette.accent(), left, frame.lanesBottom(), axis.x(now) + 1 - left, frame.height());
        }
    }

    private double x(LocalDate day) {
        return axis.x(day.atStartOfDay(frame.zone()).toInstant());
    }

    private void paintGrid(List<LocalDate> ticks) {
        Window period = frame.evaluation().plan().period().in(frame.zone());
        pen.fill(palette.outside(), 0, 0, Math.max(0, frame.x(period.start())), frame.height());
        pen.fill(palette.outside(), frame.x(period.end()), 0, axis.right() + 400, frame.height());
        ticks.forEach(day -> pen.down(palette.grid(), x(day), 0, frame.height()));
    }

    private void paintYears() {
        int last = axis.visible().end().atZone(frame.zone()).getYear();
        for (int year = axis.visible().start().atZone(frame.zone()).getYear(); year <= last; year++) {
            LocalDate first = LocalDate.of(year, 1, 1);
            double left = Math.max(axis.left(), x(first));
            double room = Math.min(axis.right(), x(first.plusYears(1))) - left - 10;
            pen.text(
                    Pen.firstFitting(List.of(Integer.toString(year)), room, Face.STRONG),
                    left + 6,
                    MONTH_ROW / 2 + 1,
                    Face.STRONG,
                    palette.ink());
            pen.down(palette.rule(), x(first), 0, MONTH_ROW);
        }
    }

    private void paintMonths() {
        boolean first = true;
        for (YearMonth month : axis.visible().months(frame.zone())) {
            double left = Math.max(axis.left(), x(month.atDay(1)));
            double room = Math.min(axis.right(), x(month.plusMonths(1).atDay(1))) - left - 10;
            String year = first || month.getMonthValue() == 1 ? " " + month.getYear() : "";
            String full = month.getMonth().getDisplayName(TextStyle.FULL, Locale.US);
            String brief = month.getMonth().getDisplayName(TextStyle.SHORT, Locale.US);
            Stream.of(full + year, brief + year, brief)
                    .filter(name -> Pen.width(name, Face.STRONG) <= room)
                    .findFirst()
                    .ifPresent(name -> pen.text(name, left + 6, MONTH_ROW / 2 + 1, Face.STRONG, palette.ink()));
            pen.down(palette.rule(), x(month.atDay(1)), 0, MONTH_ROW);
            first = false;
        }
    }

    private void paintScale(List<LocalDate> ticks) {
        if (scale.countsInMonths()) {
            paintYears();
        } else {
            paintMonths();
        }
        pen.across(palette.grid(), axis.left(), axis.right(), MONTH_ROW);
        Rectangle2D today = todayTag();
        for (LocalDate day : ticks) {
            pen.down(palette.grid(), x(day), MONTH_ROW, Frame.HEADER_HEIGHT);
            String name = scale.labelOf(day);
            double right = x(day) + 4 + Pen.width(name, Face.SMALL);
            if (x(day) >= axis.left() - 2
                    && right < axis.right()
                    && (right < today.getMinX() - 2 || x(day) > today.getMaxX())) {
                pen.note(name, x(day) + 4, MONTH_ROW + 11);
            }
        }
        if (today.getWidth() > 0) {
            pen.fillRounded(palette.accent(), today.getMinX(), today.getMinY(), today.getWidth(), today.getHeight(), 4);
            pen.text(
                    todayText(),
                    today.getMinX() + 6,
                    today.getMinY() + today.getHeight() / 2,
                    Face.SMALL_STRONG,
                    palette.paper());
        }
    }

    /** Where today is named, among the days of the scale. Empty if today is out of view. */
    private Rectangle2D todayTag() {
        Instant now = frame.evaluation().now();
        if (!axis.visible().contains(now)) {
            return Rectangle2D.EMPTY;
        }
        double width = Pen.width(todayText(), Face.SMALL_STRONG) + 12;
        double left = Math.max(axis.left() + 2, Math.min(axis.right() - width - 4, axis.x(now) - width / 2));
        return new Rectangle2D(left, MONTH_ROW + 3, width, Frame.HEADER_HEIGHT - MONTH_ROW - 4);
    }

    private String todayText() {
        return "Today, " + Dates.day(frame.evaluation().now(), frame.zone());
    }

    private void paintGroup(CalendarLayout.Group group) {
        double top = frame.y(group.top());
        double middle = top + CalendarLayout.GROUP_HEIGHT / 2;
        pen.fill(palette.band(), 0, top, axis.right(), CalendarLayout.GROUP_HEIGHT);
        pen.across(palette.rule(), 0, axis.right(), top - 1);
        if (group.collapsed()) {
            pen.path(palette.muted(), 1.2, 17, middle - 4, 21, middle, 17, middle + 4);
        } else {
            pen.path(palette.muted(), 1.2, 15, middle - 2, 19, middle + 2, 23, middle - 2);
        }
        pen.fillRounded(palette.of(group.provider()), 30, middle - 4, 8, 8, 2);
        pen.textWithin(nameOf(group), NAME_LEFT, middle, axis.left() - NAME_LEFT - 8, Face.STRONG, palette.ink());
        if (hasRoomForItsTotal(group)) {
            pen.textEndingAt(
                    frame.data().expensedOn(group.provider()).whole(),
                    axis.left() - 8,
                    middle,
                    Face.SMALL,
                    palette.muted());
        }
        group.lanes().stream()
                .filter(lane -> frame.shows(lane.top(), lane.bottom()))
                .forEach(this::paintLaneLabel);
        visibleBands(group).forEach(new BandPainter(pen, frame)::paintLabel);
    }

    private static String nameOf(CalendarLayout.Group group) {
        return group.provider().isOwn() ? "Own" : group.provider().label();
    }

    private boolean hasRoomForItsTotal(CalendarLayout.Group group) {
        String expensed = frame.data().expensedOn(group.provider()).whole();
        return frame.data().dealsOf(group.provider()).isEmpty()
                && NAME_LEFT + Pen.width(nameOf(group), Face.STRONG) + Pen.width(expensed, Face.SMALL) + 16
                        <= axis.left();
    }

    /** A total that a long name leaves no room for, or that needs words, stands at the start of the dates. */
    private void paintTotal(CalendarLayout.Group group) {
        if (!hasRoomForItsTotal(group)) {
            pen.labels.write(
                    frame.data().expensedOn(group.provider()).whole()
                            + frame.data().dealsOf(group.provider()),
                    axis.left() + 8,
                    frame.y(group.top()) + CalendarLayout.GROUP_HEIGHT / 2,
                    Face.SMALL,
                    palette.muted(),
                    palette.band());
        }
    }

    /** A tall lane's label stays in view while the lane scrolls. */
    private void paintLaneLabel(Lane lane) {
        boolean threeLines = lane.option().purchaseModel().reserves();
        double top = Math.min(
                Math.max(frame.y(lane.top()), Frame.HEADER_HEIGHT), frame.y(lane.bottom()) - (threeLines ? 62 : 44));
        Offering offering = lane.offering();
        String option = lane.option().label();
        String contents =
                lane.machine() == null ? "unknown GPUs" : lane.machine().contents();
        boolean anywhere = offering.region().equals(Offering.ANY_REGION);
        String region = anywhere ? "" : offering.region() + " · ";
        if (threeLines) {
            paintRowLabel(top, offering.machineLabel(), region + contents, option);
        } else {
            paintRowLabel(top, offering.machineLabel(), (anywhere ? contents + " · " : region) + option);
        }
        pen.across(palette.grid(), 0, axis.right(), frame.y(lane.bottom()) - 1);
    }

    private void paintContents() {
        frame.layout().groups().forEach(this::paintTotal);
        frame.layout().groups().forEach(this::paintHorizons);

        LinkPainter links = new LinkPainter(pen, frame);
        links.paintDependencies(false);
        LanePainter bars = new LanePainter(pen, frame);
        List<Lane> visible = frame.layout().lanes().stream()
                .filter(lane -> frame.shows(lane.top(), lane.bottom()))
                .toList();
        visible.forEach(bars::paint);
        frame.layout()
                .groups()
                .forEach(group ->
                        visibleBands(group).forEach(band -> new BandPainter(pen, frame).paint(band, group.provider())));
        pen.fill(palette.accent(), frame.x(frame.evaluation().now()) - 1, 0, 2, frame.height());
        visible.forEach(links::paintDeadlines);
        links.paintDependencies(true);
        frame.scenario().ifPresent(scenario -> new ScenarioPainter(pen, frame, scenario).paint());
        frame.data().marks().forEach(new FitPainter(pen, frame)::paint);
        frame.selection()
                .flatMap(chosen -> frame.layout().bar(chosen.id(), chosen.run()))
                .ifPresent(bars::paintSelection);
    }

    /** Marks the last start that can be booked today in each lane. The provider's heading names the first in view. */
    private void paintHorizons(CalendarLayout.Group group) {
        PlanningInputs inputs = frame.evaluation().inputs();
        Color color = palette.of(group.provider());
        boolean named = false;
        for (Lane lane : group.lanes()) {
            Terms terms = inputs.terms(lane.offering());
            if (terms.longestLead() != null) {
                Instant last = terms.previousStart(inputs.now().plus(terms.longestLead()));
                double x = frame.x(last);
                if (frame.shows(lane.top(), lane.bottom())) {
                    pen.dottedDown(
                            color,
                            x,
                            Math.max(0, frame.y(lane.top())),
                            Math.min(frame.height(), frame.y(lane.bottom())));
                }
                if (!named && axis.visible().contains(last)) {
                    double middle = frame.y(group.top()) + CalendarLayout.GROUP_HEIGHT / 2;
                    pen.down(color, x, middle - 7, middle + 13);
                    pen.fill(color, x, middle - 7, 9, 7);
                    String words = lane.option().label() + " bookable through " + Dates.day(last, frame.zone());
                    double width = Pen.width(words, Face.SMALL);
                    DoubleStream.of(x - 6 - width, x + 15)
                            .filter(left -> left > axis.left() + 4 && pen.labels.hasRoom(left, middle, width))
                            .findFirst()
                            .ifPresent(
                                    left -> pen.labels.write(words, left, middle, Face.SMALL, color, palette.band()));
                    named = true;
                }
            }
        }
    }

    private Stream<Bar.Band> visibleBands(CalendarLayout.Group group) {
        return group.bands().stream()
                .filter(band -> frame.shows(band.top() - Bar.Band.MARGIN, band.bottom() + Bar.Band.MARGIN));
    }
}
