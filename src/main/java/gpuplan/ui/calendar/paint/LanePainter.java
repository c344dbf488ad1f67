package gpuplan.ui.calendar.paint;

import static gpuplan.ui.calendar.paint.Labels.GAP;
import static java.util.Objects.requireNonNull;

import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.Container;
import gpuplan.ui.calendar.geometry.Figure;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.geometry.Patch;
import gpuplan.ui.calendar.paint.Pen.Face;
import gpuplan.ui.calendar.words.ReservationHeading;
import gpuplan.ui.calendar.words.WorkLabel;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.paint.Color;
import javafx.scene.paint.Paint;

/** Paints a lane: its reservations with their work stacked inside and their idle time hatched, and its other work. */
final class LanePainter extends Painter {

    /** The pixels between a reservation's edge and its work. */
    private static final double WALL = 3;

    private static final double PADLOCK_WIDTH = 14;

    /** The pixels that a heading's GPUs and price take. */
    private static final double ROOM_FOR_DETAILS = 150;

    private final FigurePainter figures;
    private final WorkLabelPainter workLabels;

    LanePainter(Pen pen, Frame frame) {
        super(pen, frame);
        figures = new FigurePainter(pen, frame);
        workLabels = new WorkLabelPainter(pen, frame);
    }

    void paint(Lane lane) {
        for (Container container : lane.containers()) {
            if (frame.shows(container.first().top(), container.first().bottom())) {
                paint(container);
            }
        }
        for (Figure figure : lane.lone()) {
            Patch bounds = figure.bounds();
            if (frame.shows(bounds.top(), bounds.bottom() + Labels.LINE_HEIGHT) && isInView(bounds.window())) {
                figures.paintLone(figure);
                if (!hasATag(figure)) {
                    workLabels.paintLone(figure);
                }
                markIfFaulty(figure.workload().id(), figure.lastPatch());
            }
        }
    }

    /** Whether {@link FitPainter} names it, in the place of its label. */
    private boolean hasATag(Figure figure) {
        return frame.data().marks().stream()
                .anyMatch(mark -> mark.isRequest()
                        && mark.id().equals(figure.workload().id())
                        && !mark.gained()
                                .getOrDefault(figure.bars().get(0).run().index(), List.of())
                                .isEmpty());
    }

    private boolean isInView(Window dates) {
        return axis.x(dates.start()) < axis.right() && axis.x(dates.end()) + FigurePainter.THINNEST > axis.left();
    }

    private void paint(Container container) {
        List<Bar.Block> pieces = container.pieces().stream()
                .filter(piece -> isInView(piece.window()))
                .toList();
        List<Figure> work = container.figures().stream()
                .filter(figure -> isInView(figure.bounds().window()))
                .toList();
        Patch whole = new Patch(
                container.window(), container.first().top(), container.first().bottom());
        boolean narrow = axis.widthOf(whole.window()) < CalendarLayout.NARROW * frame.squeeze();
        double wall = Math.min(WALL, axis.widthOf(whole.window()) / 5);
        double left = frame.x(whole.window().start()) + wall;
        double right = frame.x(whole.window().end()) - wall;
        pieces.forEach(piece -> pen.fill(palette.paper(), left(piece), top(piece), width(piece), piece.height()));
        paintIdle(container, left, right);
        for (Figure figure : work) {
            // Strong hatching between the teeth of a comb would drown them.
            fill(figure.combs(), palette.paper(), left, right);
            fill(figure.combs(), palette.faintHatch(), left, right);
        }
        // Ticks are drawn wider than they are, so they go over their neighbours.
        work.stream()
                .filter(figure -> figure.workload().repeats() == null)
                .forEach(figure -> figures.paint(figure, left, right));
        work.stream()
                .filter(figure -> figure.workload().repeats() != null)
                .forEach(figure -> figures.paint(figure, left, right));
        if (container.gpusOver() > 0) {
            fill(container.excess(), palette.alarm(), left, right);
            fill(container.excess(), palette.crossHatch(), left, right);
            pen.fill(palette.danger(), left, frame.y(container.brim()) - 1, right - left, 2);
        }
        boolean named = false;
        for (Figure figure : work) {
            if (!narrow) {
                named |= workLabels.paintInside(figure) || figure.caption() != null;
                workLabels.paintCaption(figure, left + 5, right - 5);
            }
            markIfFaulty(figure.workload().id(), figure.lastPatch());
        }
        for (Bar.Block piece : pieces) {
            paintOutline(piece);
            if (!narrow) {
                paintHeading(container, piece, named || work.isEmpty());
            } else if (piece.reservation().status() == Status.BOOKED && width(piece) >= PADLOCK_WIDTH) {
                double x = left(piece) + Math.min(7, width(piece) / 2 - 4);
                pen.labels.badge(() -> pen.padlock(inkOf(piece), x, top(piece) + Bar.Block.HEADING / 2 + 1));
            }
        }
        if (narrow && !pieces.isEmpty() && (work.isEmpty() || !work.stream().allMatch(this::hasATag))) {
            paintBeside(container, whole);
        }
    }

    /** A plan says little about use outside its period, so the hatching is faint there. */
    private void paintIdle(Container container, double leftWall, double rightWall) {
        Window period = frame.evaluation().plan().period().in(frame.zone());
        double start = frame.x(period.start());
        double end = frame.x(period.end());
        fill(container.idle(), palette.faintHatch(), leftWall, Math.min(rightWall, start));
        fill(container.idle(), palette.hatch(), Math.max(leftWall, start), Math.min(rightWall, end));
        fill(container.idle(), palette.faintHatch(), Math.max(leftWall, end), rightWall);
    }

    private void fill(List<Patch> patches, Paint paint, double leftWall, double rightWall) {
        for (Patch patch : leftWall < rightWall ? patches : List.<Patch>of()) {
            if (patch.window().overlaps(axis.visible())) {
                double from = Math.max(
                        Math.max(leftWall, axis.left()), frame.x(patch.window().start()));
                double to = Math.min(
                        Math.min(rightWall, axis.right()),
                        frame.x(patch.window().end()));
                pen.fill(paint, from, frame.y(patch.top()), Math.max(0, to - from), patch.height());
            }
        }
    }

    private void paintOutline(Bar.Block piece) {
        Status status = piece.reservation().status();
        boolean dashed = status == Status.DRAFT || status == Status.CANCELLED;
        pen.outline(inkOf(piece), left(piece), top(piece), width(piece), piece.height(), 1.4, dashed);
        markIfFaulty(piece.id(), new Patch(piece.window(), piece.top(), piece.bottom()));
    }

    private Color inkOf(Bar.Block piece) {
        ResolvedReservation reservation = piece.reservation();
        return reservation.status() == Status.CANCELLED
                ? palette.muted()
                : palette.of(reservation.option().provider());
    }

    private void markIfFaulty(String id, Patch shape) {
        if (frame.data().isFaulty(id)) {
            double x = Math.max(
                    frame.x(shape.window().start()) + FigurePainter.THINNEST,
                    frame.x(shape.window().end()));
            pen.labels.badge(() -> pen.alert(Math.min(x, axis.right() - 20), frame.y(shape.top()) + 1));
        }
    }

    /** Where the work has no room for its own name, that name matters more than the word "Booked". */
    private void paintHeading(Container container, Bar.Block piece, boolean workIsNamed) {
        ReservationHeading heading = frame.data().headingOf(piece.reservation());
        Color ink = inkOf(piece);
        double middle = top(piece) + Bar.Block.HEADING / 2 + 1;
        double inset = Math.min(7, width(piece) / 5);
        double x = Math.max(left(piece), axis.left()) + inset;
        double right = Math.min(left(piece) + width(piece), axis.right() - 6) - inset;
        if (piece.reservation().status() == Status.BOOKED && right - x > 10) {
            double at = x;
            pen.labels.badge(() -> pen.padlock(ink, at, middle));
            x += PADLOCK_WIDTH;
        }
        boolean leading = piece.equals(container.first());
        if (leading && container.gpusOver() > 0) {
            // The name comes first, because the cross-hatching already shows that it is overfull.
            double name =
                    heading.saysOnlyBooked() ? 0 : Pen.width(Lists.last(heading.leads()), Face.SMALL_STRONG) + GAP;
            String warning = Pen.firstFitting(overfullTexts(container), right - x - name, Face.SMALL_STRONG);
            right -= warning.isEmpty() ? 0 : Pen.width(warning, Face.SMALL_STRONG) + GAP;
            pen.labels.write(warning, right + GAP, middle, Face.SMALL_STRONG, palette.danger(), palette.paper());
        }
        right = paintNotice(piece, x + Pen.width(Lists.last(heading.leads()), Face.SMALL_STRONG) + GAP, right, middle);
        String lead = Pen.firstFitting(heading.leads(), right - x, Face.SMALL_STRONG);
        if (heading.saysOnlyBooked() && !workIsNamed) {
            lead = Pen.shortened(namesIn(container), right - x, Face.SMALL_STRONG);
        } else if (heading.saysOnlyBooked() && axis.widthOf(piece.window()) < 3 * CalendarLayout.NARROW) {
            lead = "";
        } else if (lead.isEmpty()) {
            lead = Pen.shortened(heading.leads().get(heading.leads().size() - 1), right - x, Face.SMALL_STRONG);
        }
        x += lead.isEmpty() ? 0 : pen.labels.write(lead, x, middle, Face.SMALL_STRONG, ink, palette.paper()) + GAP;
        pen.labels.note(Pen.firstFitting(heading.details(), right - x, Face.SMALL), x, middle);
    }

    /**
     * Marks a contract's last day for notice with a pennant, and names the day beside that or, if it is out of view, at
     * the end of the heading. The words lie between {@code left} and {@code right}. Gives where the others must end.
     */
    private double paintNotice(Bar.Block piece, double left, double right, double middle) {
        Reservation contract = piece.reservation().stated();
        String words = ReservationHeading.noticeOf(contract).orElse("");
        if (words.isEmpty()) {
            return right;
        }
        double mark = frame.x(Moment.of(requireNonNull(contract.noticeBy())).end(frame.zone()));
        Color ink = palette.ink();
        pen.dottedDown(ink, mark, top(piece), top(piece) + piece.height());
        pen.labels.badge(() -> pen.pennant(ink, mark, top(piece)));
        double width = Pen.width(words, Face.SMALL_STRONG);
        double beside = mark + GAP + width <= right ? mark + GAP : mark - GAP - width;
        double x = beside >= left + ROOM_FOR_DETAILS && mark <= right ? beside : right - width;
        if (x < left) {
            return right;
        }
        pen.labels.write(words, x, middle, Face.SMALL_STRONG, ink, palette.paper());
        return x - 2 * GAP;
    }

    private static List<String> overfullTexts(Container container) {
        String over = Words.count(container.gpusOver(), "GPU") + " over";
        return List.of("Overfull: " + over, over, Words.number(container.gpusOver()) + " over");
    }

    /** A reservation that is too narrow to write in is named after its work. */
    private void paintBeside(Container container, Patch whole) {
        ReservationHeading heading = frame.data().headingOf(container.first().reservation());
        String state = container.gpusOver() > 0
                ? overfullTexts(container).get(0)
                : heading.leads().get(0);
        List<String> details = Stream.concat(
                        heading.details().stream().map(facts -> state + " · " + facts), Stream.of(state))
                .toList();
        Window reach = container.figures().stream()
                .map(figure -> figure.bounds().window())
                .reduce(whole.window(), Window::span);
        workLabels.paintBeside(
                new Patch(reach, whole.top(), whole.bottom()),
                container.first().roomFrom(),
                container.figures().isEmpty() ? "Empty" : namesIn(container),
                palette.ink(),
                details,
                true);
    }

    private String namesIn(Container container) {
        return container.figures().stream()
                .map(frame.data()::labelOf)
                .map(WorkLabel::title)
                .distinct()
                .limit(3)
                .collect(Collectors.joining(", "));
    }

    private double left(Bar bar) {
        return frame.x(bar.window().start());
    }

    private double width(Bar bar) {
        return Math.max(FigurePainter.THINNEST, frame.x(bar.window().end()) - left(bar));
    }

    private double top(Bar bar) {
        return frame.y(bar.top());
    }

    void paintSelection(Bar bar) {
        if (bar instanceof Bar.Work work) {
            figures.paintSelection(work);
            return;
        }
        double margin = bar instanceof Bar.Block ? 3 : 1;
        pen.outline(
                palette.accent(),
                left(bar) - margin,
                top(bar) - margin,
                width(bar) + 2 * margin,
                bar.height() + 2 * margin,
                2,
                false);
        if (bar instanceof Bar.Block block) {
            boolean locked = block.reservation().stated().isLocked();
            if (!locked) {
                paintHandle(left(bar) - 2, bar);
            }
            if (!locked || ReservationEdits.extendsByPurchase(block.reservation())) {
                paintHandle(left(bar) + width(bar) + 2, bar);
            }
        }
    }

    private void paintHandle(double x, Bar bar) {
        double top = top(bar) + bar.height() / 2 - 8;
        pen.labels.badge(() -> {
            pen.fillRounded(palette.accent(), x - 3, top, 6, 16, 3);
            pen.fillRounded(palette.paper(), x - 2, top + 1, 4, 14, 2);
        });
    }
}
