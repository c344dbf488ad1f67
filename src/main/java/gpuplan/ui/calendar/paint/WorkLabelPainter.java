package gpuplan.ui.calendar.paint;

import static gpuplan.ui.calendar.paint.Labels.GAP;
import static gpuplan.ui.calendar.paint.Labels.LINE_HEIGHT;

import gpuplan.ui.calendar.geometry.Figure;
import gpuplan.ui.calendar.geometry.Patch;
import gpuplan.ui.calendar.paint.Pen.Face;
import gpuplan.ui.calendar.words.WorkLabel;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.paint.Color;

/** Finds the best place for a label: on its shape, in a caption, or beside it. Sizes are in pixels. */
final class WorkLabelPainter extends Painter {

    private static final double INDENT = 6;
    private static final double WIDEST_BESIDE = 236;

    /** Where the last label beside a shape ended, by the bottom of its row. */
    private final Map<Double, Double> labelledUpTo = new HashMap<>();

    /** The part in view of a rectangle inside a shape, on the canvas. */
    private record Room(double left, double top, double width, double height) {

        double textWidth() {
            return width - INDENT - 5;
        }

        int lines() {
            return (int) Math.max(1, (height - 3) / LINE_HEIGHT);
        }
    }

    /** How much of a label a room holds, the most first. */
    private enum Fit {
        EVERYTHING,
        SOME_DETAILS,
        NAME,
        NAME_IN_TWO_LINES,
        NOT_THE_NAME
    }

    WorkLabelPainter(Pen pen, Frame frame) {
        super(pen, frame);
    }

    /** Labels work in a reservation, and says whether its whole name can be read. */
    boolean paintInside(Figure figure) {
        WorkLabel label = frame.data().labelOf(figure);
        Room room = bestRoom(figure, label).orElse(null);
        if (room == null) {
            return false;
        }
        write(figure, label, room);
        return fitOf(label, room) != Fit.NOT_THE_NAME;
    }

    void paintLone(Figure figure) {
        WorkLabel label = frame.data().labelOf(figure);
        Patch bounds = figure.bounds();
        Instant roomFrom = figure.bars().get(0).roomFrom();
        if (figure.caption() != null) {
            paintCaption(
                    figure,
                    frame.x(roomFrom) + GAP,
                    wallAfter(new Patch(
                            bounds.window(), bounds.top(), figure.caption().bottom())));
            return;
        }
        Room room = bestRoom(figure, label).orElse(null);
        Fit fit = room == null ? Fit.NOT_THE_NAME : fitOf(label, room);
        if (room != null && fit == Fit.EVERYTHING) {
            write(figure, label, room);
        } else if (room != null && fit.compareTo(Fit.NAME) <= 0) {
            writeName(figure, label.title(), room, room.top() + room.height() / 2);
            paintBeside(bounds, roomFrom, "", palette.ink(), label.details(), false);
        } else {
            String title = shortened(label, WIDEST_BESIDE * 0.75, Face.NAME);
            paintBeside(bounds, roomFrom, title, palette.ink(), label.details(), false);
        }
    }

    /**
     * One line between two walls, such as "Nightly evals  8 GPUs · 4 h each night · 90 runs · $19,814". It starts with
     * its shape, or earlier if it would not fit from there.
     */
    void paintCaption(Figure figure, double leftWall, double rightWall) {
        Patch caption = figure.caption();
        if (caption != null) {
            WorkLabel label = frame.data().labelOf(figure);
            double whole = widthOf(label.title(), label.details().get(0), false);
            double right = Math.min(rightWall, axis.right() - 12);
            double left = Math.max(
                    Math.max(leftWall, axis.left() + GAP),
                    Math.min(frame.x(caption.window().start()), right - whole - 1));
            double y = frame.y(caption.top()) + caption.height() / 2 + 1;
            String title = shortened(label, right - left, Face.NAME);
            double x = left + GAP + pen.labels.write(title, left, y, Face.NAME, palette.ink(), palette.paper());
            pen.labels.note(Pen.firstFitting(label.details(), right - x, Face.SMALL), x, y);
        }
    }

    /** Among rooms that hold as much, the leftmost keeps the label still while the view pans. */
    private Optional<Room> bestRoom(Figure figure, WorkLabel label) {
        return figure.rooms().stream()
                .filter(room -> room.window().overlaps(axis.visible()))
                .map(this::inView)
                .filter(room -> room.height() >= LINE_HEIGHT)
                .min(Comparator.comparing((Room room) -> fitOf(label, room))
                        .thenComparing(room -> fitOf(label, room) == Fit.NOT_THE_NAME ? -room.width() : room.left())
                        .thenComparing(room -> -room.height()));
    }

    private Room inView(Patch patch) {
        double left = Math.max(axis.left(), frame.x(patch.window().start()));
        double right = Math.min(axis.right(), frame.x(patch.window().end()));
        return new Room(left, frame.y(patch.top()) + 1, right - left, Math.max(LINE_HEIGHT, patch.height() - 1));
    }

    private static Fit fitOf(WorkLabel label, Room room) {
        if (Pen.width(label.title(), Face.NAME) > room.textWidth()) {
            return breakIn(label.title(), room) > 0 ? Fit.NAME_IN_TWO_LINES : Fit.NOT_THE_NAME;
        }
        String details = detailsIn(label, room);
        return details.isEmpty()
                ? Fit.NAME
                : details.equals(label.details().get(0)) ? Fit.EVERYTHING : Fit.SOME_DETAILS;
    }

    /** The longest details that fit under the name or, in a room of one line, after it. */
    private static String detailsIn(WorkLabel label, Room room) {
        double taken = room.lines() > 1 ? 0 : Pen.width(label.title(), Face.NAME) + GAP;
        return Pen.firstFitting(label.details(), room.textWidth() - taken, Face.SMALL);
    }

    /** The last space at which a title breaks into two lines that both fit; -1 if there is none. */
    private static int breakIn(String title, Room room) {
        int space = room.lines() > 1 ? title.lastIndexOf(' ') : -1;
        while (space > 0 && Pen.width(title.substring(0, space), Face.NAME) > room.textWidth()) {
            space = title.lastIndexOf(' ', space - 1);
        }
        return space > 0 && Pen.width(title.substring(space + 1), Face.NAME) <= room.textWidth() ? space : -1;
    }

    private void write(Figure figure, WorkLabel label, Room room) {
        Fit fit = fitOf(label, room);
        double middle = room.top() + room.height() / 2;
        double first = Math.min(middle - LINE_HEIGHT / 2, room.top() + 13);
        double x = room.left() + INDENT;
        Color tone = toneOf(figure);
        String title = label.title();
        if (fit == Fit.NOT_THE_NAME) {
            writeShortened(figure, label, room);
        } else if (fit == Fit.NAME_IN_TWO_LINES) {
            int space = breakIn(title, room);
            writeName(figure, title.substring(0, space), room, first);
            writeName(figure, title.substring(space + 1), room, first + LINE_HEIGHT);
        } else if (room.lines() > 1 && fit != Fit.NAME) {
            writeName(figure, title, room, first);
            pen.labels.write(detailsIn(label, room), x, first + LINE_HEIGHT, Face.SMALL, palette.onTint(), tone);
        } else {
            x += writeName(figure, title, room, middle) + GAP;
            pen.labels.write(detailsIn(label, room), x, middle, Face.SMALL, palette.onTint(), tone);
        }
    }

    /** Across, or upwards if more of the name fits that way. */
    private void writeShortened(Figure figure, WorkLabel label, Room room) {
        String across = shortened(label, room.textWidth(), Face.NAME);
        String upward = room.width() < LINE_HEIGHT ? "" : shortened(label, room.height() - 6, Face.SMALL);
        if (upward.length() > across.length() + 2) {
            pen.labels.writeUpward(
                    upward,
                    room.left() + room.width() / 2,
                    room.top() + room.height() - 3,
                    palette.ink(),
                    toneOf(figure));
        } else {
            writeName(figure, across, room, room.top() + room.height() / 2);
        }
    }

    private double writeName(Figure figure, String name, Room room, double y) {
        return pen.labels.write(name, room.left() + INDENT, y, Face.NAME, palette.ink(), toneOf(figure));
    }

    /** Such as "Atlas-2 de… 1/2". The part goes only when there is no room for anything before it. */
    private static String shortened(WorkLabel label, double room, Face face) {
        String name = Pen.shortened(label.name(), room - Pen.width(label.part(), face), face);
        return name.isEmpty() ? Pen.shortened(label.name(), room, face) : name + label.part();
    }

    /**
     * To the right of a shape, or to its left where the view's edge is in the way.
     *
     * @param roomFrom the end of the shape before it in its row
     * @param stacked whether the details go under the lead, and not after it
     */
    void paintBeside(Patch shape, Instant roomFrom, String lead, Color ink, List<String> details, boolean stacked) {
        double left = frame.x(shape.window().start());
        double after =
                Math.max(left + FigurePainter.THINNEST, frame.x(shape.window().end())) + GAP;
        double toTheEdge = Math.min(WIDEST_BESIDE, axis.right() - after - 12);
        double roomRight = Math.min(toTheEdge, wallAfter(shape) - after);
        double taken = Math.max(labelledUpTo.getOrDefault(shape.bottom(), axis.left()), frame.x(roomFrom));
        double roomLeft = Math.min(WIDEST_BESIDE, left - 2 * GAP - taken);
        double wanted = Math.min(WIDEST_BESIDE, widthOf(lead, details.get(0), stacked));
        boolean leftward = (wanted > toTheEdge || Pen.width(lead, Face.NAME) > roomRight) && roomLeft > roomRight;
        double room = leftward ? roomLeft : roomRight;
        String name = Pen.shortened(lead, room, Face.NAME);
        double indent = stacked || name.isEmpty() ? 0 : Pen.width(name, Face.NAME) + GAP;
        String facts = Pen.firstFitting(details, room - indent, Face.SMALL);
        double width = widthOf(name, facts, stacked);
        double x = leftward ? left - GAP - width : after;
        labelledUpTo.put(shape.bottom(), x + width);
        double middle = frame.y(shape.top()) + shape.height() / 2;
        pen.labels.write(name, x, stacked ? middle - 7 : middle, Face.NAME, ink, palette.paper());
        pen.labels.note(facts, x + indent, stacked ? middle + 7 : middle);
    }

    /** The room that the packer left for a label shrinks with the lanes, so the next shape in its row may be in the way. */
    private double wallAfter(Patch shape) {
        return frame.layout().laneAt(shape.top()).filter(any -> frame.squeeze() < 1).stream()
                .flatMap(lane -> lane.bars().stream())
                .filter(bar -> bar.top() < shape.bottom()
                        && bar.bottom() > shape.top()
                        && !bar.window().start().isBefore(shape.window().end()))
                .mapToDouble(bar -> frame.x(bar.window().start()) - GAP)
                .reduce(axis.right(), Math::min);
    }

    private static double widthOf(String lead, String details, boolean stacked) {
        double first = Pen.width(lead, Face.NAME);
        double second = Pen.width(details, Face.SMALL);
        return stacked ? Math.max(first, second) : first + second + (lead.isEmpty() || details.isEmpty() ? 0 : GAP);
    }
}
