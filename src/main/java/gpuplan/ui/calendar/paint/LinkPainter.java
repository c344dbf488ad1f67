package gpuplan.ui.calendar.paint;

import static java.util.Objects.requireNonNull;

import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.paint.Pen.Face;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import javafx.scene.paint.Color;

/** Paints deadlines, and the arrows from each workload to those that follow it. */
final class LinkPainter extends Painter {
    private static final Comparator<Bar> BY_END =
            Comparator.comparing(bar -> bar.window().end());
    private static final double ROOM_FOR_A_DATE = 72;

    private final Plan plan;

    LinkPainter(Pen pen, Frame frame) {
        super(pen, frame);
        this.plan = frame.evaluation().plan();
    }

    /** Work that spans its dates, or repeats through them, ends at its deadline by definition. */
    private static boolean hasDeadlineMark(Workload workload) {
        return workload.deadline() != null && !workload.requirement().spansItsDates() && workload.repeats() == null;
    }

    void paintDeadlines(Lane lane) {
        for (Bar bar : lane.bars()) {
            if (bar instanceof Bar.Work work
                    && frame.shows(bar.top(), bar.bottom())
                    && hasDeadlineMark(work.run().workload())
                    && Collections.max(frame.layout().barsOf(bar.id()), BY_END)
                            .window()
                            .equals(bar.window())) {
                paintDeadline(lane, work);
            }
        }
    }

    /**
     * The diamond lies on the run's lower edge or, past the end of its reservation or under a label, on the reservation's lower edge, so
     * that it covers no name. A dotted line leads to it from the run.
     */
    private void paintDeadline(Lane lane, Bar.Work work) {
        Instant deadline = plan.deadlineOf(work.run().workload());
        double x = frame.x(deadline);
        boolean selected = frame.isSelected(work.id());
        boolean late = work.window().end().isAfter(deadline);
        if (!selected && !late && wouldClutter(lane, work, deadline)) {
            return;
        }
        Color color = late ? palette.danger() : selected ? palette.accent() : palette.ink();
        double led = paintLead(work, x, selected ? color : palette.muted());
        double y = work.run().reservation() != null && pen.labels.covers(x, led - 3)
                ? frame.y(containerOf(work).bottom())
                : led;
        pen.labels.badge(() -> {
            pen.diamond(palette.paper(), x, y, 6);
            pen.diamond(color, x, y, 4.5);
        });
        boolean lowestRow = lane.bottom() - work.bottom() < 16;
        if (!lowestRow || lane.bars().stream().anyMatch(other -> isNear(other, work, x, x + ROOM_FOR_A_DATE))) {
            return;
        }
        String due = "Due " + Dates.lastDay(deadline, frame.zone());
        double width = Pen.width(due, Face.SMALL);
        if (x + 10 + width < axis.right() - 10 && pen.labels.hasRoom(x + 10, y + 2, width)) {
            pen.labels.write(due, x + 10, y + 2, Face.SMALL, selected ? color : palette.muted(), palette.paper());
        }
    }

    /** A mark that lies on other work would seem to be that work's, and a pool's last run says little about its deadline. */
    private boolean wouldClutter(Lane lane, Bar.Work work, Instant deadline) {
        if (work.run().workload().gpuHours() != null) {
            return true;
        }
        Window lead = Window.between(work.window().end(), deadline);
        double y = work.bottom() - 2;
        return work.run().reservation() != null
                && lane.bars().stream()
                        .anyMatch(other -> other instanceof Bar.Work
                                && other.top() <= y
                                && y < other.bottom()
                                && other.window().overlaps(lead));
    }

    /** Dots from a run's end to {@code x}, and gives the y at which they arrive. */
    private double paintLead(Bar.Work work, double x, Color color) {
        double end = frame.x(work.window().end());
        if (work.run().reservation() == null) {
            double under = frame.y(work.bottom()) + 1;
            paintDots(color, end, x, under);
            return under;
        }
        double y = frame.y(work.bottom()) - 2;
        Bar block = containerOf(work);
        double beyond = Math.max(end, frame.x(block.window().end())) + 2;
        paintDots(color, end, Math.min(x, beyond), y);
        if (x <= beyond) {
            return y;
        }
        double lowest = Math.max(y, frame.y(block.bottom()) - Bar.Block.INSET - 2);
        pen.dottedDown(color, beyond, y, lowest);
        paintDots(color, beyond, x, lowest);
        return lowest;
    }

    private void paintDots(Color color, double left, double right, double y) {
        pen.dottedAcross(color, Math.max(left, axis.left()), Math.min(right, axis.right()), y);
    }

    private boolean isNear(Bar other, Bar work, double left, double right) {
        return other.top() <= work.middle()
                && work.middle() < other.bottom()
                && frame.x(other.window().start()) < right
                && frame.x(other.window().end()) > left;
    }

    /** The arrows of the selection and those that are out of order go over the bars; the rest go under them. */
    void paintDependencies(boolean prominent) {
        for (CalendarLayout.Link link : frame.layout().links()) {
            // An arrow also crosses the view when one end is above it and the other below.
            if (frame.shows(
                    Math.min(link.from().top(), link.to().top()),
                    Math.max(link.from().bottom(), link.to().bottom()))) {
                paintArrow(link.from(), link.to(), prominent);
            }
        }
    }

    private void paintArrow(Bar from, Bar to, boolean prominent) {
        boolean outOfOrder = to.window().start().isBefore(from.window().end());
        boolean selected = frame.isSelected(from.id()) || frame.isSelected(to.id());
        boolean sameRow = from.top() < to.bottom() && to.top() < from.bottom();
        if (prominent
                != (outOfOrder
                        || selected
                        || (sameRow
                                && from instanceof Bar.Work first
                                && first.run().reservation() != null))) {
            return;
        }
        Color color = outOfOrder ? palette.danger() : selected ? palette.accent() : palette.muted();
        double startX = frame.x(from.window().end());
        double endX = frame.x(to.window().start());
        if (sameRow && !outOfOrder) {
            if (endX - startX < 4 && !selected) {
                // Bars that touch already read as one after the other.
                return;
            }
            double y = frame.y(Math.min(from.bottom(), to.bottom()) - 10);
            pen.elbow(color, startX, y, endX - 2, y);
            paintHead(color, endX + 1, y, 1, 0);
            return;
        }
        // Along the foot of the first bar's row, under any label there, and then straight up or down onto the second.
        boolean lone = from instanceof Bar.Work source && source.run().reservation() == null;
        double startY = clamp(frame.y(Math.max(from.middle(), from.bottom() - (lone ? 3 : 7))));
        boolean downward = to.middle() >= from.middle();
        Bar target =
                to instanceof Bar.Work work && work.run().reservation() != null && !sameRow ? containerOf(work) : to;
        double endY = clamp(frame.y(downward ? target.top() : target.bottom()));
        pen.elbow(color, startX, startY, endX + 5, startY, endX + 5, endY - (downward ? 3 : -3));
        paintHead(color, endX + 5, endY, 0, downward ? 1 : -1);
    }

    private Bar containerOf(Bar.Work work) {
        return frame.layout()
                .barsOf(requireNonNull(work.run().reservation()).id())
                .get(0);
    }

    private double clamp(double y) {
        return Math.max(-20, Math.min(frame.height() + 20, y));
    }

    private void paintHead(Color color, double tipX, double tipY, int towardX, int towardY) {
        double x = Math.round(tipX) + 0.5;
        double y = Math.round(tipY) + 0.5;
        pen.graphics.setFill(color);
        pen.graphics.fillPolygon(
                new double[] {x, x - 6 * towardX - 3.5 * towardY, x - 6 * towardX + 3.5 * towardY},
                new double[] {y, y - 6 * towardY - 3.5 * towardX, y - 6 * towardY + 3.5 * towardX},
                3);
    }
}
