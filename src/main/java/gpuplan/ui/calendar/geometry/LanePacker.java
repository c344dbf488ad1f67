package gpuplan.ui.calendar.geometry;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stacks one lane's reservations and runs into rows, so that nothing overlaps. */
final class LanePacker {
    private static final double PADDING = 8;
    private static final double ROW_GAP = 6;
    private static final double RUN_HEIGHT = 22;
    private static final double THINNEST_READABLE_RUN = 20;
    private static final double LOWEST_BODY = 26;
    private static final double TALLEST_BODY = 200;
    private static final double LABEL_ROOM = 220;
    private static final double THREE_LINES = 62;
    private static final double TWO_LINES = 44;

    private final Schedule schedule;
    private final TimeAxis axis;
    private final List<Row> rows = new ArrayList<>();

    /**
     * Bars that are placed in a row together: a reservation with its extensions and runs, or a lone run.
     *
     * @param extent the time that the bars take in their row, with any room for a label after {@code end}
     * @param barsAt makes the bars, given the row's top in pixels and the end of the piece before
     */
    private record Piece(Window extent, Instant end, double height, BiFunction<Double, Instant, List<Bar>> barsAt) {}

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
        Stream.concat(
                        firstPieces.stream().map(this::reservation),
                        loneRuns.stream().map(this::loneRun))
                .sorted(Comparator.comparing(piece -> piece.extent().start()))
                .forEach(this::place);
        BuyingOption option = schedule.inputs().option(offering);
        double content = rows.stream().mapToDouble(row -> row.height + ROW_GAP).sum() - ROW_GAP;
        double height = Math.max(option.purchaseModel().reserves() ? THREE_LINES : TWO_LINES, content + 2 * PADDING);
        List<Bar> bars = new ArrayList<>();
        double rowTop = top + Math.floor((height - content) / 2);
        for (Row row : rows) {
            Instant roomFrom = Instant.EPOCH;
            for (Piece piece : row.pieces) {
                bars.addAll(piece.barsAt().apply(rowTop + row.height - piece.height(), roomFrom));
                roomFrom = piece.end();
            }
            rowTop += row.height + ROW_GAP;
        }
        Machine machine = firstPieces.isEmpty()
                ? schedule.inputs().catalog().machine(offering).orElse(null)
                : firstPieces.get(0).machine();
        return new Lane(offering, option, machine, top, height, List.copyOf(bars));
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

    private Piece loneRun(ResolvedRun run) {
        return new Piece(
                withLabel(run.window()),
                run.end(),
                RUN_HEIGHT,
                (top, roomFrom) -> List.of(new Bar.Work(run, top, RUN_HEIGHT, roomFrom)));
    }

    private Window withLabel(Window window) {
        return new Window(window.start(), window.end().plus(axis.lengthOf(LABEL_ROOM)));
    }

    /** A run's height is its share of the reservation's GPUs, so that the gaps between runs are the idle time. */
    private Piece reservation(ResolvedReservation first) {
        List<ResolvedReservation> pieces = schedule.supply().pieces(first);
        List<ResolvedRun> runs = schedule.runsOn(first).stream()
                .sorted(Comparator.comparing((ResolvedRun run) -> run.start()).thenComparing(run -> -run.gpus()))
                .toList();
        long[] offsets = stack(runs);
        long gpus = Math.max(
                Math.max(1, first.gpus()),
                IntStream.range(0, offsets.length)
                        .mapToLong(index -> offsets[index] + runs.get(index).gpus())
                        .max()
                        .orElse(0));
        long fewest = runs.stream().mapToLong(ResolvedRun::gpus).min().orElse(gpus);
        double bySize = LOWEST_BODY + Math.min(28, gpus / 4.0);
        double body = Math.round(Math.min(TALLEST_BODY, Math.max(bySize, THINNEST_READABLE_RUN * gpus / fewest)));
        Window held = first.life().span(pieces.get(pieces.size() - 1).window());
        Window extent = runs.stream().map(ResolvedRun::window).reduce(held, Window::span);
        double height = Bar.Block.HEADING + body + Bar.Block.INSET;
        return new Piece(
                axis.widthOf(held) < CalendarLayout.NARROW ? withLabel(extent) : extent,
                extent.end(),
                height,
                (top, roomFrom) -> {
                    List<Bar> bars = new ArrayList<>();
                    pieces.forEach(piece -> bars.add(new Bar.Block(piece, top, height, roomFrom)));
                    for (int index = 0; index < offsets.length; index++) {
                        ResolvedRun run = runs.get(index);
                        bars.add(new Bar.Work(
                                run,
                                top + Bar.Block.HEADING + body * offsets[index] / gpus,
                                body * run.gpus() / gpus,
                                roomFrom));
                    }
                    return bars;
                });
    }

    /** Each run's offset in GPUs from the top of its reservation: the first gap that is free at the run's start. */
    private static long[] stack(List<ResolvedRun> byStart) {
        long[] offsets = new long[byStart.size()];
        NavigableMap<Long, ResolvedRun> running = new TreeMap<>();
        for (int index = 0; index < offsets.length; index++) {
            ResolvedRun run = byStart.get(index);
            running.values().removeIf(other -> !other.end().isAfter(run.start()));
            long offset = 0;
            for (Map.Entry<Long, ResolvedRun> taken : running.entrySet()) {
                if (offset + run.gpus() <= taken.getKey()) {
                    break;
                }
                offset = taken.getKey() + taken.getValue().gpus();
            }
            offsets[index] = offset;
            running.put(offset, run);
        }
        return offsets;
    }
}
