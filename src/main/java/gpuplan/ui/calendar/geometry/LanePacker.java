package gpuplan.ui.calendar.geometry;

import gpuplan.engine.evaluation.GpuStack;
import gpuplan.engine.evaluation.GpuStack.Layer;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Requirement;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Packs one lane's reservations and runs into rows, so that nothing overlaps. All sizes are in pixels.
 * {@link PackedLanes} lists what a lane depends on.
 */
final class LanePacker {

    private static final double PADDING = 8;
    private static final double ROW_GAP = 6;
    private static final double RUN_HEIGHT = 22;
    private static final double STAIRCASE_HEIGHT = 40;
    private static final double TICK_HEIGHT = 18;
    private static final double THINNEST_READABLE_RUN = 22;
    private static final double LOWEST_BODY = 32;
    private static final double TALLEST_BODY = 200;
    private static final double LABEL_ROOM = 250;
    private static final double CAPTION_ROOM = 420;
    private static final double THREE_LINES = 62;
    private static final double TWO_LINES = 44;

    private final Schedule schedule;
    private final TimeAxis axis;
    private final List<Row> rows = new ArrayList<>();
    private final List<Bar> bars = new ArrayList<>();
    private final List<Container> containers = new ArrayList<>();
    private final List<Figure> lone = new ArrayList<>();

    /**
     * What is placed in a row as a whole: a reservation with its extensions and runs, or a figure by itself.
     *
     * @param extent the time that it takes in its row, with any room for a label after {@code end}
     * @param addAt adds it to the lane, given its top and the end of the piece before
     */
    private record Piece(Window extent, Instant end, double height, BiConsumer<Double, Instant> addAt) {}

    private static final class Row {
        final List<Piece> pieces = new ArrayList<>();
        Instant freeFrom = Instant.EPOCH;
        double height;
    }

    LanePacker(Schedule schedule, TimeAxis axis) {
        this.schedule = schedule;
        this.axis = axis;
    }

    Lane pack(Offering offering, List<ResolvedReservation> firstPieces, List<ResolvedRun> loneRuns, double top) {
        List<ResolvedRun> drawn =
                loneRuns.stream().filter(FigureCutter::isDrawn).toList();
        Stream.concat(
                        firstPieces.stream().map(this::reservation),
                        FigureCutter.group(drawn, run -> run, axis).stream().map(this::loneFigure))
                .sorted(Comparator.comparing(piece -> piece.extent().start()))
                .forEach(this::place);
        BuyingOption option = schedule.inputs().option(offering);
        double content = rows.stream().mapToDouble(row -> row.height + ROW_GAP).sum() - ROW_GAP;
        double height = Math.max(option.purchaseModel().reserves() ? THREE_LINES : TWO_LINES, content + 2 * PADDING);
        double rowTop = top + Math.floor((height - content) / 2);
        for (Row row : rows) {
            Instant roomFrom = Instant.EPOCH;
            for (Piece piece : row.pieces) {
                piece.addAt().accept(rowTop + row.height - piece.height(), roomFrom);
                roomFrom = piece.end();
            }
            rowTop += row.height + ROW_GAP;
        }
        Machine machine = firstPieces.isEmpty()
                ? schedule.inputs().catalog().machine(offering).orElse(null)
                : firstPieces.get(0).machine();
        return new Lane(
                offering, option, machine, top, height, List.copyOf(bars), List.copyOf(containers), List.copyOf(lone));
    }

    private void place(Piece piece) {
        Row row = rowFreeAt(piece.extent().start());
        row.pieces.add(piece);
        row.height = Math.max(row.height, piece.height());
        row.freeFrom = piece.extent().end();
    }

    private Row rowFreeAt(Instant start) {
        for (Row row : rows) {
            if (!row.freeFrom.isAfter(start)) {
                return row;
            }
        }
        Row added = new Row();
        rows.add(added);
        return added;
    }

    private Piece loneFigure(List<ResolvedRun> runs) {
        GpuStack stack = GpuStack.of(runs, schedule.inputs().zone());
        List<Layer> layers = new ArrayList<>(stack.layers());
        layers.sort(Comparator.comparing(layer -> layer.run().start()));
        List<GpuStack.Tile> tiles = new ArrayList<>();
        layers.forEach(layer -> tiles.addAll(layer.tiles()));
        Window dates = tiles.stream()
                .map(GpuStack.Tile::window)
                .reduce(Window::span)
                .orElse(runs.get(0).window());
        boolean series = runs.get(0).repeats();
        boolean captioned = series || tiles.size() > FigureCutter.MOST_STEPS;
        boolean level = tiles.stream().allMatch(tile -> tile.gpus() == stack.height());
        double body = !level ? STAIRCASE_HEIGHT : captioned ? TICK_HEIGHT : RUN_HEIGHT;
        Window extent =
                captioned ? dates.span(Window.of(dates.start(), axis.lengthOf(CAPTION_ROOM))) : withLabel(dates);
        return new Piece(extent, dates.end(), captioned ? body + Figure.CAPTION : body, (top, roomFrom) -> {
            Figure figure = new FigureCutter(axis, top + body, body / stack.height(), roomFrom)
                    .figure(layers, captioned ? top + body : null);
            lone.add(figure);
            bars.addAll(figure.bars());
        });
    }

    private Window withLabel(Window window) {
        return new Window(window.start(), window.end().plus(axis.lengthOf(LABEL_ROOM)));
    }

    /** Under the heading comes a caption for each recurring job, and then the stack of work. */
    private Piece reservation(ResolvedReservation first) {
        List<ResolvedReservation> pieces = schedule.supply().pieces(first);
        GpuStack stack = GpuStack.in(schedule, first);
        List<List<Layer>> groups = FigureCutter.group(
                Lists.without(stack.layers(), layer -> !FigureCutter.isDrawn(layer.run())), Layer::run, axis);
        Window held = first.life().span(Lists.last(pieces).window());
        boolean narrow = axis.widthOf(held) < CalendarLayout.NARROW;
        List<List<Layer>> captioned = groups.stream()
                .filter(group -> !narrow && group.get(0).run().repeats())
                .sorted(Comparator.comparingLong(group -> -topOf(group)))
                .toList();
        double head = Bar.Block.HEADING + captioned.size() * Figure.CAPTION;
        double body = bodyFor(stack, groups);
        double height = head + body + Bar.Block.INSET;
        Window extent = groups.stream()
                .flatMap(List::stream)
                .map(layer -> layer.run().window())
                .reduce(held, Window::span);
        return new Piece(narrow ? withLabel(extent) : extent, extent.end(), height, (top, roomFrom) -> {
            FigureCutter cutter = new FigureCutter(axis, top + head + body, body / stack.height(), roomFrom);
            List<Figure> figures = new ArrayList<>();
            for (List<Layer> group : groups) {
                int line = captioned.indexOf(group);
                figures.add(
                        cutter.figure(group, line < 0 ? null : top + Bar.Block.HEADING - 2 + line * Figure.CAPTION));
            }
            List<GpuStack.Tile> excess = stack.excess();
            Container container = new Container(
                    pieces.stream()
                            .map(piece -> new Bar.Block(piece, top, height, roomFrom))
                            .toList(),
                    List.copyOf(figures),
                    cutter.patches(stack.idle()),
                    cutter.patches(excess),
                    cutter.y(stack.capacity()),
                    excess.stream()
                            .mapToLong(tile -> tile.to() - stack.capacity())
                            .max()
                            .orElse(0));
            containers.add(container);
            bars.addAll(container.pieces());
            figures.forEach(figure -> bars.addAll(figure.bars()));
        });
    }

    private static long topOf(List<Layer> layers) {
        return layers.stream()
                .flatMap(layer -> layer.tiles().stream())
                .mapToLong(GpuStack.Tile::to)
                .max()
                .orElse(0);
    }

    /** A larger reservation is taller, and so is one whose thinnest work would otherwise have no room for its name. */
    private static double bodyFor(GpuStack stack, List<List<Layer>> groups) {
        long gpus = stack.height();
        long fewest =
                groups.stream().mapToLong(LanePacker::gpusUnderLabel).min().orElse(gpus);
        double bySize = (LOWEST_BODY + Math.min(32, stack.capacity() / 6.0)) * gpus / stack.capacity();
        return Math.round(Math.min(TALLEST_BODY, Math.max(bySize, THINNEST_READABLE_RUN * gpus / fewest)));
    }

    /**
     * The GPUs that must be a line high: a service's floor, a pool's narrowest run within reason, and all of a job's. Ticks
     * need only half a line.
     */
    private static long gpusUnderLabel(List<Layer> group) {
        ResolvedRun first = group.get(0).run();
        long widest = group.stream().mapToLong(layer -> layer.run().gpus()).reduce(1, Math::max);
        if (first.workload().requirement() instanceof Requirement.Service) {
            return first.asked().stream()
                    .mapToLong(Load.Step::count)
                    .filter(count -> count > 0)
                    .reduce(widest, Math::min);
        }
        if (first.workload().requirement() instanceof Requirement.Pool) {
            long narrowest =
                    group.stream().mapToLong(layer -> layer.run().gpus()).reduce(widest, Math::min);
            return Math.max(narrowest, widest / 4);
        }
        return first.repeats() ? 2 * widest : widest;
    }
}
