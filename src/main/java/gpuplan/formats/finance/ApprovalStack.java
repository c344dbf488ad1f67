package gpuplan.formats.finance;

import gpuplan.engine.evaluation.GpuStack.Tile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The work in one bar of the approver's calendar, in pixels. Each workload is as high as its share of the GPUs. */
public final class ApprovalStack {
    private static final int SHADES = 3;
    private static final double CHARACTER_WIDTH = 4.4;
    private static final double LOWEST_TILE_FOR_TEXT = 8;

    /** The part of a labelled bar's height that ticks take, so that none crosses the label. */
    private static final double UNDER_THE_LABEL = 0.22;

    public final List<Box> boxes = new ArrayList<>();
    public final List<Name> names = new ArrayList<>();

    private final ApprovalCalendar calendar;
    private final ApprovalBar bar;
    private final double bottom;

    /** The style is a class of the page's style sheet. */
    public record Box(String style, double x, double y, double width, double height) {}

    /** A workload's name, centred on {@code y}. */
    public record Name(double x, double y, String text) {}

    ApprovalStack(ApprovalCalendar calendar, ApprovalCalendar.Placed placed, double top) {
        this.calendar = calendar;
        this.bar = placed.bar();
        this.bottom = top + calendar.heightOf(placed);
        boolean ownRows = placed.rows() > 1;
        double height = ownRows ? (placed.rows() - 1) * calendar.rowHeight : calendar.heightOf(placed);
        for (int index = 0; index < bar.work().size(); index++) {
            ApprovalBar.Work work = bar.work().get(index);
            String style = work.repeats() ? "tick" : "work shade" + index % SHADES;
            boolean squeezed = work.isComb() && bar.work().size() == 1 && !ownRows && calendar.hasRoomForLabels();
            List<Box> own = boxesOf(work.tiles(), style, squeezed ? height * UNDER_THE_LABEL : height);
            boxes.addAll(own);
            if (ownRows && bar.work().size() > 1 && !work.repeats()) {
                name(work.name(), own);
            }
        }
        boxes.addAll(boxesOf(bar.excess(), "excess", height));
    }

    private List<Box> boxesOf(List<Tile> tiles, String style, double height) {
        double perGpu = height / bar.gpus();
        return tiles.stream()
                .filter(tile -> tile.window().overlaps(calendar.shown))
                .map(tile -> new Box(
                        style,
                        calendar.x(tile.window().start()),
                        bottom - tile.to() * perGpu,
                        calendar.widthOf(tile.window()),
                        (tile.to() - tile.from()) * perGpu))
                .toList();
    }

    /** Puts a name in the widest strip of its boxes that is high enough, if at least its beginning fits there. */
    private void name(String name, List<Box> own) {
        List<Box> inOrder = own.stream()
                .filter(box -> box.height() >= LOWEST_TILE_FOR_TEXT)
                .sorted(Comparator.comparingDouble(Box::x))
                .toList();
        IntStream.range(0, inOrder.size())
                .mapToObj(first -> stripOf(inOrder.subList(first, inOrder.size())))
                .max(Comparator.comparingDouble(Box::width))
                .ifPresent(strip -> names.add(new Name(
                        strip.x() + 3,
                        strip.y() + strip.height() / 2,
                        ApprovalCalendar.fitted(name, strip.width(), CHARACTER_WIDTH))));
    }

    /** The first box, drawn out to the right through those that touch it for as long as a name would fit. */
    private static Box stripOf(List<Box> boxes) {
        Box strip = boxes.get(0);
        for (Box next : boxes.subList(1, boxes.size())) {
            double top = Math.max(strip.y(), next.y());
            double height = Math.min(strip.y() + strip.height(), next.y() + next.height()) - top;
            if (Math.abs(next.x() - strip.x() - strip.width()) < 0.5 && height >= LOWEST_TILE_FOR_TEXT) {
                strip = new Box(strip.style(), strip.x(), top, next.x() + next.width() - strip.x(), height);
            }
        }
        return strip;
    }
}
