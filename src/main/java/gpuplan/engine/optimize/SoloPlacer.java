package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.sizing.Splits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Offers a task a run, a stay in a room or new reservations of its own on one route. */
final class SoloPlacer {
    /** A new reservation can begin a day before its work, and be rounded up by a week. */
    private static final long MARGIN = 8 * Span.DAY;

    private static final long HALF_HOUR = Span.HOUR / 2;

    private final Layout layout;
    private final Map<Need, List<Long>> splits = new HashMap<>();

    private record Need(int site, long seconds) {}

    SoloPlacer(Layout layout) {
        this.layout = layout;
    }

    /** The stretches in which a site has room for so many GPUs. */
    List<Span> gaps(Site site, int gpus, Span within) {
        if (site.kind() == Site.Kind.ROOM) {
            return layout.free(requireNonNull(site.room()).resource()).gaps(within, gpus);
        }
        List<Span> gaps = List.of(within);
        long nodes = Math.max(site.nodesFor(gpus), site.machine().nodesFor(gpus));
        for (Site.Draw ceiling : site.ceilings()) {
            gaps = layout.free(ceiling.resource()).gaps(gaps, nodes * ceiling.perNode());
        }
        return gaps;
    }

    /** {@code late} takes the last place in place of the first. */
    void offer(Task task, Route route, boolean late, Choice choice) {
        Site site = route.site();
        Piece whole = task.piece(route, task.startFrom(task.window().start()));
        if (!task.holds(whole)) {
            return;
        }
        if (site.kind() == Site.Kind.EXTENSION) {
            offerAt(task, whole.startingAt(task.startFrom(firstStartInExtension(site, whole))), choice);
        } else {
            Span window = task.window();
            List<Span> gaps = gaps(
                    site,
                    whole.gpus(),
                    site.isPurchase() ? new Span(window.start() - MARGIN, window.end() + MARGIN) : window);
            for (int index = 0; index < gaps.size(); index++) {
                if (offerIn(gaps.get(late ? gaps.size() - 1 - index : index), task, whole, late, choice)) {
                    break;
                }
            }
        }
        for (ResolvedRun run : task.job().home) {
            if (run.offering().equals(site.offering())) {
                offerAt(task, whole.startingAt(run.window().start().getEpochSecond()), choice);
            }
        }
        for (Site.Draw credit : site.credits()) {
            for (Span spare : layout.free(credit.resource()).gaps(task.window(), 1)) {
                offerAt(task, whole.startingAt(task.startFrom(spare.start())), choice);
            }
        }
    }

    /** From when the extended reservation has room for a piece right up to its end. */
    long firstStartInExtension(Site site, Piece piece) {
        Site.Room room = requireNonNull(site.room());
        List<Span> gaps = piece.start() >= room.usableEnd()
                ? List.of()
                : layout.free(room.resource()).gaps(new Span(piece.start(), room.usableEnd()), piece.gpus());
        Span last = gaps.isEmpty() ? null : gaps.get(gaps.size() - 1);
        return last != null && last.end() == room.usableEnd()
                ? last.start()
                : Math.max(piece.start(), room.usableEnd());
    }

    private boolean offerIn(Span gap, Task task, Piece whole, boolean late, Choice choice) {
        Site site = whole.route().site();
        long first = task.startFrom(Math.max(whole.start(), gap.start()));
        long last =
                whole.start() + Math.min(gap.end() - whole.held(), task.window().end() - whole.until());
        if (last < first) {
            return false;
        }
        long start = late ? Math.max(first, Span.roundDown(last, Span.MINUTE)) : first;
        if (!site.isPurchase()) {
            return offerAt(task, whole.startingAt(start), choice);
        }
        long onTheClock = late && site.startStep() > 0 ? site.startBy(start) : site.startFrom(start);
        // Starting off the provider's clock can fit the same length, or be the only way to meet the dates.
        boolean offTheClock = onTheClock != start && offerAt(task, whole.startingAt(start), choice);
        return offerAt(task, whole.startingAt(onTheClock), choice) || offTheClock;
    }

    private boolean offerAt(Task task, Piece piece, Choice choice) {
        Site site = piece.route().site();
        if (!task.holds(piece)) {
            return false;
        }
        if (site.kind() == Site.Kind.BLOCK) {
            List<Piece> stages =
                    task.job().canResume() && site.startStep() > 0 && site.startBy(piece.start()) == piece.start()
                            ? datedParts(piece)
                            : List.of();
            boolean split = stages.size() > 1
                    && task.holds(stages.get(stages.size() - 1))
                    && choice.offer(site, sideBySide(stages), null);
            return choice.offer(site, sideBySide(List.of(piece)), null) || split;
        }
        boolean tooLong = piece.held() - piece.start() > site.longestRun();
        return (!tooLong || task.job().canResume())
                && choice.offer(site, tooLong ? requests(piece) : List.of(List.of(piece)), null);
    }

    private static Piece part(Piece whole, long start, long seconds, boolean first, boolean last) {
        long end = start + seconds;
        return new Piece(
                whole.route(),
                whole.gpus(),
                start,
                end,
                last ? end + whole.held() - whole.end() : end,
                last ? end + whole.until() - whole.end() : end,
                first && whole.movesData(),
                first && whole.first());
    }

    private static List<List<Piece>> requests(Piece whole) {
        long longest = whole.route().site().longestRun();
        List<List<Piece>> requests = new ArrayList<>();
        for (long start = whole.start(); start < whole.end(); start += longest) {
            requests.add(List.of(part(
                    whole,
                    start,
                    Math.min(longest, whole.end() - start),
                    start == whole.start(),
                    start + longest >= whole.end())));
        }
        return requests;
    }

    /** The cheapest reservations back to back; none if one alone is cheapest, or if the last would hold only the worst case. */
    private List<Piece> datedParts(Piece whole) {
        Site site = whole.route().site();
        long needed = Span.roundUp(whole.held() - whole.start(), HALF_HOUR);
        List<Long> lengths = splits.computeIfAbsent(
                new Need(site.index(), needed), any -> Splits.cheapest(site.terms(), Duration.ofSeconds(needed)));
        if (lengths.size() < 2) {
            return List.of();
        }
        List<Piece> parts = new ArrayList<>();
        long start = whole.start();
        long left = whole.end() - whole.start();
        for (long hours : lengths) {
            if (left <= 0) {
                return List.of();
            }
            long unusable =
                    site.terms().closing().plus(site.terms().shortfall()).toSeconds();
            long seconds = Math.min(left, hours * Span.HOUR - unusable);
            parts.add(part(whole, start, seconds, parts.isEmpty(), parts.size() == lengths.size() - 1));
            start += hours * Span.HOUR;
            left -= seconds;
        }
        return parts;
    }

    /** A reservation for each stage, or several where it needs more nodes than one holds. */
    private static List<List<Piece>> sideBySide(List<Piece> stages) {
        List<List<Piece>> groups = new ArrayList<>();
        for (Piece stage : stages) {
            Site site = stage.route().site();
            for (int left = stage.gpus(); left > 0; ) {
                int gpus = (int) Math.min(
                        left, (long) site.nodesFor(left) * site.machine().gpus());
                groups.add(List.of(stage.using(gpus, left == stage.gpus())));
                left -= gpus;
            }
        }
        return groups;
    }
}
