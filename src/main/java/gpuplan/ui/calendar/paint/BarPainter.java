package gpuplan.ui.calendar.paint;

import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.paint.Pen.Face;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.paint.Color;

/** Paints reservations as containers, with their runs inside and the rest hatched as paid idle time. */
final class BarPainter extends Painter {
    private static final double THINNEST = 4;
    private static final double GAP = 8;
    private static final double LOWEST_FOR_TEXT = 14;
    private static final double LOWEST_FOR_TWO_LINES = 38;

    private final Schedule schedule;
    /** Where the last label beside a bar ended, by the bottom of its row. */
    private final Map<Double, Double> labelledUpTo = new HashMap<>();

    BarPainter(Pen pen, Frame frame) {
        super(pen, frame);
        this.schedule = frame.evaluation().schedule();
    }

    void paint(Lane lane) {
        Color color = palette.of(lane.option().provider());
        List<Bar> visible = lane.bars().stream().filter(this::isInView).toList();
        for (Bar bar : visible) {
            if (bar instanceof Bar.Block block) {
                paintBlock(block, color);
            } else if (bar instanceof Bar.Work work) {
                paintWork(work);
            }
        }
        for (Bar bar : visible) {
            if (bar instanceof Bar.Block block) {
                Status status = block.reservation().status();
                Color ink = status == Status.CANCELLED ? palette.muted() : color;
                boolean dashed = status == Status.DRAFT || status == Status.CANCELLED;
                pen.outline(ink, left(bar), top(bar), width(bar), bar.height(), 1.4, dashed);
            }
            if (frame.data().faulty().contains(bar.id())) {
                pen.alert(left(bar) + width(bar), top(bar) + 1);
            }
        }
    }

    private boolean isInView(Bar bar) {
        return frame.shows(bar.top(), bar.bottom()) && left(bar) < axis.right() && left(bar) + width(bar) > axis.left();
    }

    private double left(Bar bar) {
        return frame.x(bar.window().start());
    }

    private double width(Bar bar) {
        return Math.max(THINNEST, frame.x(bar.window().end()) - left(bar));
    }

    private double top(Bar bar) {
        return frame.y(bar.top());
    }

    /** The left of a bar's visible part, where its text starts. */
    private double textLeft(Bar bar) {
        return Math.max(left(bar), axis.left());
    }

    private double textRight(Bar bar) {
        return Math.min(left(bar) + width(bar), axis.right());
    }

    private void paintBlock(Bar.Block block, Color color) {
        ResolvedReservation reservation = block.reservation();
        pen.fill(palette.paper(), left(block), top(block), width(block), block.height());
        boolean cancelled = reservation.status() == Status.CANCELLED;
        for (Window paid : cancelled ? reservation.usable() : reservation.held()) {
            double from = Math.max(frame.x(paid.start()), textLeft(block) + 2);
            double to = Math.min(frame.x(paid.end()), textRight(block) - 2);
            pen.fill(
                    palette.hatch(),
                    from,
                    top(block) + Bar.Block.HEADING,
                    Math.max(0, to - from),
                    block.height() - Bar.Block.HEADING - Bar.Block.INSET);
        }
        Color ink = cancelled ? palette.muted() : color;
        String cost = frame.evaluation().ledger().item(reservation.id()).total().whole();
        String status = Unconfirmed.is(reservation, schedule.now())
                ? "Bought?"
                : reservation.status().label();
        String nodes = status + " · " + Words.count(reservation.stated().nodes(), "node");
        boolean alone = schedule.supply().pieces(reservation).size() == 1;
        if (alone && width(block) < CalendarLayout.NARROW) {
            String contents = schedule.runsOn(reservation).stream()
                    .map(run -> run.workload().title())
                    .distinct()
                    .limit(3)
                    .collect(Collectors.joining(", "));
            paintBeside(
                    block,
                    nodes + " · " + reservation.lengthText(),
                    Face.SMALL_STRONG,
                    ink,
                    (contents.isEmpty() ? "Empty" : contents) + " · " + cost);
            return;
        }
        List<String> headings = reservation.stated().extendsId() != null
                ? List.of(
                        status + " extension · " + reservation.lengthText(),
                        "+" + reservation.lengthText(),
                        "+" + reservation.window().length().toDays() + " d",
                        "+")
                : List.of(nodes + " · " + reservation.lengthText(), nodes, status);
        paintHeading(block, headings, ink, cost);
    }

    /** Paints the first of the headings that fits, and then the cost and the name if there is room left. */
    private void paintHeading(Bar.Block block, List<String> headings, Color ink, String cost) {
        double middle = top(block) + Bar.Block.HEADING / 2 + 1;
        double x = textLeft(block) + Math.min(7, width(block) / 6);
        double right = textRight(block) - Math.min(7, width(block) / 6);
        if (block.reservation().status() == Status.BOOKED && right - x > 10) {
            pen.padlock(ink, x, middle);
            x += 13;
        }
        double room = right - x;
        String heading = headings.stream()
                .filter(text -> Pen.width(text, Face.SMALL_STRONG) <= room)
                .findFirst()
                .orElse("");
        x += pen.text(heading, x, middle, Face.SMALL_STRONG, ink) + GAP;
        if (Pen.width(cost, Face.SMALL) <= right - x) {
            pen.textEndingAt(cost, right, middle, Face.SMALL, palette.muted());
            String name = block.reservation().stated().name();
            if (Pen.width(name + cost, Face.SMALL) + GAP <= right - x) {
                pen.note(name, x, middle);
            }
        }
    }

    private void paintWork(Bar.Work work) {
        ResolvedRun run = work.run();
        ResolvedReservation reservation = run.reservation();
        Color tint = palette.tint(run.option().provider());
        if (reservation == null) {
            pen.fillRounded(tint, left(work), top(work), width(work), work.height(), 3);
            paintLoneLabel(work);
            return;
        }
        if (!run.outside().isZero()) {
            Color alarm = palette.paper().interpolate(palette.danger(), 0.14);
            pen.fill(alarm, left(work), top(work), width(work), work.height() - 1);
            pen.outline(palette.danger(), left(work), top(work), width(work), work.height() - 1, 1, true);
        }
        Window container = schedule.supply()
                .reservation(reservation.firstPieceId())
                .window()
                .span(schedule.supply().lastPiece(reservation).window());
        for (Window counted : run.counted()) {
            double from = Math.max(frame.x(counted.start()), frame.x(container.start()) + 2);
            double width = Math.max(1, Math.min(frame.x(counted.end()), frame.x(container.end()) - 2) - from);
            pen.fill(palette.paper(), from, top(work), width, work.height());
            pen.fill(
                    tint,
                    from + 1,
                    top(work),
                    Math.max(1, width - 1 - (counted.end().equals(run.end()) ? 1 : 0)),
                    Math.max(1, work.height() - 1));
        }
        if (axis.widthOf(container) >= CalendarLayout.NARROW && work.height() >= LOWEST_FOR_TEXT) {
            paintInnerLabel(work);
        }
    }

    private void paintInnerLabel(Bar.Work work) {
        ResolvedRun run = work.run();
        double x = textLeft(work) + GAP;
        double right = run.counted().stream()
                .mapToDouble(counted -> frame.x(counted.end()))
                .max()
                .orElse(textRight(work));
        double room = Math.min(textRight(work), right) - x - 4;
        String gpus = sizeOf(run);
        String size = gpus + " · " + lengthOf(run);
        boolean twoLines = work.height() >= LOWEST_FOR_TWO_LINES;
        double y = twoLines ? top(work) + 13 : top(work) + work.height() / 2;
        double name = pen.textWithin(run.workload().title(), x, y, room, Face.NAME, palette.ink());
        if (name == 0 && twoLines && room + GAP + 4 >= LOWEST_FOR_TEXT) {
            pen.textUpward(
                    run.workload().title(),
                    textLeft(work) + (room + GAP + 4) / 2,
                    top(work) + work.height() - 4,
                    work.height() - 6,
                    Face.SMALL,
                    palette.ink());
        }
        double indent = twoLines ? 0 : name + GAP;
        Stream.of(size, gpus)
                .filter(text -> name > 0 && Pen.width(text, Face.SMALL) <= room - indent)
                .findFirst()
                .ifPresent(text -> pen.note(text, x + indent, twoLines ? y + 15 : y));
    }

    private static String sizeOf(ResolvedRun run) {
        return (run.stated().finished() ? "Finished · " : "") + run.gpusText();
    }

    private static String lengthOf(ResolvedRun run) {
        return run.speed() == null ? "unknown length" : Hours.text(run.runningTime());
    }

    private void paintLoneLabel(Bar.Work work) {
        ResolvedRun run = work.run();
        String name = run.workload().title();
        String cost = run.workload().runs().size() == 1
                ? frame.evaluation().ledger().item(work.id()).total().whole()
                : lengthOf(run);
        String details = sizeOf(run) + " · " + cost;
        double middle = top(work) + work.height() / 2;
        double x = textLeft(work) + 6;
        double room = textRight(work) - x - 4;
        if (Pen.width(name, Face.NAME) > room) {
            paintBeside(work, name, Face.NAME, palette.ink(), details);
            return;
        }
        double used = pen.text(name, x, middle, Face.NAME, palette.ink()) + GAP;
        if (used + Pen.width(details, Face.SMALL) <= room) {
            pen.note(details, x + used, middle);
        } else {
            paintBeside(work, "", Face.NAME, palette.ink(), details);
        }
    }

    /** To the right of a bar, or to its left where the view's edge is in the way. */
    private void paintBeside(Bar bar, String lead, Face face, Color ink, String details) {
        boolean stacked = bar instanceof Bar.Block;
        double leadWidth = lead.isEmpty() ? 0 : Math.min(stacked ? 204 : 116, Pen.width(lead, face));
        double indent = stacked || lead.isEmpty() ? 0 : leadWidth + GAP;
        double width = Math.min(stacked ? 204 : 260, Math.max(leadWidth, indent + Pen.width(details, Face.SMALL)));
        double x = left(bar) + width(bar) + GAP;
        double roomRight = axis.right() - x - 12;
        double roomLeft = left(bar)
                - 2 * GAP
                - Math.max(labelledUpTo.getOrDefault(bar.bottom(), axis.left()), frame.x(bar.roomFrom()));
        boolean leftward = width > roomRight && roomLeft > roomRight;
        double room = leftward ? roomLeft : roomRight;
        width = width <= room ? width : Math.min(leadWidth, Math.max(0, room));
        x = leftward ? left(bar) - GAP - width : x;
        labelledUpTo.put(bar.bottom(), x + width);
        double middle = top(bar) + bar.height() / 2;
        // Cleared first, or an arrow that passes would strike the words through.
        pen.fill(palette.paper(), x - 3, middle - (stacked ? 16 : 8), width + 6, stacked ? 32 : 16);
        pen.textWithin(lead, x, stacked ? middle - 8 : middle, Math.min(leadWidth, width), face, ink);
        pen.noteWithin(details, x + indent, stacked ? middle + 8 : middle, width - indent + 1);
    }

    void paintSelection(Bar bar) {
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
        pen.fillRounded(palette.accent(), x - 3, top, 6, 16, 3);
        pen.fillRounded(palette.paper(), x - 2, top + 1, 4, 14, 2);
    }
}
