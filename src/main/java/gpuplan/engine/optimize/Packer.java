package gpuplan.engine.optimize;

import gpuplan.engine.schedule.ResolvedRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Offers a task a place in a draft that holds other work, side by side or one after another, growing the draft as needed. */
final class Packer {
    /** Work that lies further from a draft than this cannot gain by sharing it. */
    private static final long REACH = 14 * Span.DAY;

    /** Work in one draft is refused together, so no draft carries more than this. */
    private static final int MOST_PIECES = 8;

    private final Layout layout;

    Packer(Layout layout) {
        this.layout = layout;
    }

    /** {@code earliest} is the task in one run, as soon as it could start there. */
    void offer(Task task, Piece earliest, Lot lot, Choice choice) {
        Site site = lot.site;
        if (!task.holds(earliest)
                || lot.pieces.size() >= MOST_PIECES
                || (site.startStep() > 0
                        && (lot.shape.end() + REACH < earliest.start()
                                || lot.shape.start() - REACH > task.window().end()))
                || !mayShare(task.job(), lot)) {
            return;
        }
        double busy = nodeHoursOf(earliest);
        for (Piece piece : lot.pieces) {
            busy += nodeHoursOf(piece);
        }
        if (site.kind() == Site.Kind.BLOCK && !mayWin(busy, earliest, lot, choice)) {
            return;
        }
        Packing best = null;
        for (long start : starts(task, earliest, lot)) {
            Piece piece = earliest.startingAt(start);
            boolean promising = task.holds(piece)
                    && (site.kind() != Site.Kind.BLOCK || mayWin(leastNodeHours(piece, lot), earliest, lot, choice));
            Packing packing = promising ? Packing.of(site, lot.piecesAnd(piece)) : null;
            if (packing != null) {
                if (mayWin(packing.shape().nodeHours(), earliest, lot, choice)) {
                    choice.offer(site, List.of(packing.pieces()), lot);
                }
                if (best == null || packing.shape().nodeHours() < best.shape().nodeHours()) {
                    best = packing;
                }
            }
        }
        if (best != null && site.kind() == Site.Kind.BLOCK && site.startStep() > 0) {
            offerCompacted(task, earliest, best, lot, choice);
        }
    }

    private record Packing(List<Piece> pieces, Shape shape) {
        static @Nullable Packing of(Site site, List<Piece> pieces) {
            Shape shape = Shape.covering(site, pieces);
            return shape == null ? null : new Packing(pieces, shape);
        }
    }

    /** Of a draft with one more piece, even if sliding them together then saves a start on sale. */
    private static double leastNodeHours(Piece piece, Lot lot) {
        long first = piece.start();
        long last = piece.held();
        long gpus = piece.gpus() + Piece.gpusAt(piece.start(), lot.pieces);
        for (Piece other : lot.pieces) {
            first = Math.min(first, other.start());
            last = Math.max(last, other.held());
            gpus = Math.max(gpus, other.gpus());
        }
        return Math.ceil((double) gpus / lot.site.machine().gpus()) * (last - first - lot.site.startStep()) / Span.HOUR;
    }

    private static double nodeHoursOf(Piece piece) {
        return (double) piece.gpus()
                / piece.route().site().machine().gpus()
                * (piece.held() - piece.start())
                / Span.HOUR;
    }

    private static boolean mayWin(double nodeHours, Piece piece, Lot lot, Choice choice) {
        return !lot.site.credits().isEmpty()
                || Lot.weightOf((nodeHours - lot.shape.nodeHours()) * lot.site.rate() + piece.transfer() - 0.01)
                        < choice.toBeat();
    }

    private static boolean mayShare(Job job, Lot lot) {
        for (Piece piece : lot.pieces) {
            String account = piece.job().workload.account();
            if (piece.job().equals(job) || (!lot.site.terms().shareable() && !account.equals(job.workload.account()))) {
                return false;
            }
        }
        return true;
    }

    /** At either end of the draft, and beside, behind or in front of each piece in it. */
    private static long[] starts(Task task, Piece earliest, Lot lot) {
        long length = earliest.held() - earliest.start();
        long[] starts = new long[3 + 3 * lot.pieces.size() + task.job().home.size()];
        int count = 0;
        starts[count++] = earliest.start();
        starts[count++] = lot.shape.start();
        starts[count++] = Span.roundDown(earliest.start() + task.window().end() - earliest.until(), Span.MINUTE);
        for (Piece piece : lot.pieces) {
            starts[count++] = piece.start();
            starts[count++] = task.startFrom(piece.held());
            starts[count++] = Span.roundDown(piece.start() - length, Span.MINUTE);
        }
        for (ResolvedRun run : task.job().home) {
            starts[count++] = run.window().start().getEpochSecond();
        }
        return starts;
    }

    /** Slides all the pieces together, in their order, from each of the starts on sale that are nearest. */
    private void offerCompacted(Task task, Piece earliest, Packing loose, Lot lot, Choice choice) {
        List<Piece> inOrder = new ArrayList<>(loose.pieces());
        inOrder.sort(Comparator.comparingLong(Piece::start));
        List<Job> moving = new ArrayList<>();
        for (Piece piece : inOrder) {
            if (layout.lotsOf(piece.job()).size() != (piece.job().equals(task.job()) ? 0 : 1)) {
                return;
            }
            moving.add(piece.job());
        }
        for (long start : new long[] {loose.shape().start(), loose.shape().start() + lot.site.startStep()}) {
            List<Piece> packed = packedFrom(
                    start,
                    inOrder,
                    (long) loose.shape().nodes() * lot.site.machine().gpus(),
                    job -> job.equals(task.job()) && task.share() < 1 ? task.window() : layout.windowOf(job, moving));
            Packing packing = packed.isEmpty() ? null : Packing.of(lot.site, packed);
            if (packing != null && mayWin(packing.shape().nodeHours(), earliest, lot, choice)) {
                choice.offer(lot.site, List.of(packed), lot);
            }
        }
    }

    /** Empty if one of them would be late. */
    private static List<Piece> packedFrom(long first, List<Piece> inOrder, long gpus, Function<Job, Span> windows) {
        Profile free = new Profile(gpus);
        List<Piece> packed = new ArrayList<>(inOrder.size());
        for (Piece piece : inOrder) {
            Span window = windows.apply(piece.job());
            long from = Math.max(first, window.start());
            for (Piece earlier : packed) {
                from = piece.job().before.contains(earlier.job()) ? Math.max(from, earlier.until()) : from;
            }
            Piece moved = null;
            for (Span gap : free.gaps(new Span(from, Span.ALWAYS.end()), piece.gpus())) {
                Piece there = piece.startingAt(
                        piece.job().spansItsDates() ? gap.start() : Span.roundUp(gap.start(), Span.MINUTE));
                if (there.held() <= gap.end()) {
                    moved = there;
                    break;
                }
            }
            if (moved == null || moved.until() > window.end()) {
                return List.of();
            }
            free.add(moved.start(), moved.held(), -moved.gpus());
            packed.add(moved);
        }
        return packed;
    }
}
