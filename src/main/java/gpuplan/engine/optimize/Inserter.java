package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Finds the lightest way to add one job to a layout. With noise it overlooks some, so that repeated tries differ. */
final class Inserter {
    private static final long NO_LIMIT = Long.MAX_VALUE / 4;
    private static final int MOST_PARTS = 4;

    /** Moving work for less than this is not worth anybody's trouble. */
    private static final long SHORTEST_PART = 6 * Span.HOUR;

    private static final long TENTH_OF_AN_HOUR = Span.HOUR / 10;

    private final Layout layout;
    private final RandomGenerator random;
    private final SoloPlacer solo;
    private final Packer packer;

    /** A part of a task in a gap, with what it might save. */
    private record Part(Piece piece, double share, double saving) {}

    Inserter(Layout layout, RandomGenerator random) {
        this.layout = layout;
        this.random = random;
        this.solo = new SoloPlacer(layout);
        this.packer = new Packer(layout);
    }

    /** {@code noise} is a chance, from 0. */
    boolean insert(Job job, Span window, double noise) {
        // A place that is dear for one job alone can be the cheapest for several.
        if (happens(noise)
                && !job.routes.isEmpty()
                && insertOn(
                        job.routes.get((int) (job.routes.size() * Math.pow(random.nextDouble(), 3))), window, noise)) {
            return true;
        }
        Task task = Task.whole(job, window);
        return make(best(task, NO_LIMIT, noise)) || (noise > 0 && make(best(task, NO_LIMIT, 0)));
    }

    /** All of a job's work on one route, whatever another would cost. */
    boolean insertOn(Route route, Span window, double noise) {
        Task task = Task.whole(route.job(), window);
        Choice choice = new Choice(layout, NO_LIMIT);
        solo.offer(task, route, happens(3 * noise), choice);
        offerShared(task, route, choice);
        return make(choice.best());
    }

    /** Only a share of a job's work, in one run or in parts. */
    boolean insertShare(Job job, double share, Span window) {
        return make(best(new Task(job, share, window, true, List.of()), NO_LIMIT, 0));
    }

    private boolean make(Choice.@Nullable Move move) {
        if (move != null) {
            move.out().forEach(layout::remove);
            move.in().forEach(layout::add);
        }
        return move != null;
    }

    private boolean happens(double chance) {
        return chance > 0 && random.nextDouble() < chance;
    }

    private Choice.@Nullable Move best(Task task, long toBeat, double noise) {
        if (task.window().length() <= 0) {
            return null;
        }
        Choice choice = new Choice(layout, toBeat);
        for (Route route : task.job().routes) {
            if (task.leastWeight(route) < choice.toBeat() && !happens(noise)) {
                solo.offer(task, route, happens(3 * noise), choice);
            }
        }
        for (Route route : task.job().routes) {
            if (!layout.purchasesAt(route.site()).isEmpty() && !happens(noise)) {
                offerShared(task, route, choice);
            }
        }
        if (task.job().canResume() && task.visited().size() + 1 < MOST_PARTS && !happens(3 * noise)) {
            offerInParts(task, noise, choice);
        }
        return choice.best();
    }

    private void offerShared(Task task, Route route, Choice choice) {
        Piece earliest = task.piece(route, task.startFrom(task.window().start()));
        if (route.site().kind() == Site.Kind.EXTENSION) {
            earliest = earliest.startingAt(task.startFrom(solo.firstStartInExtension(route.site(), earliest)));
        }
        for (Lot lot : List.copyOf(layout.purchasesAt(route.site()))) {
            packer.offer(task, earliest, lot, choice);
        }
    }

    /** Puts some of the work in a gap that is too short for all of it, and the rest before or after that. */
    private void offerInParts(Task task, double noise, Choice choice) {
        List<Part> parts = parts(task, choice.toBeat(), noise);
        for (Part part : parts.subList(0, Math.min(parts.size(), task.visited().isEmpty() ? 2 : 1))) {
            Piece piece = part.piece();
            Site site = piece.route().site();
            Lot lot = requireNonNull(layout.pricing.covering(site, List.of(piece)));
            int mark = layout.mark();
            if (layout.addAndCheck(lot)) {
                double rest = task.share() - part.share();
                List<Site> visited = Lists.plus(task.visited(), site);
                Span later = new Span(piece.until(), task.window().end());
                Task after = new Task(task.job(), rest, later, task.last(), visited);
                choice.offerWith(lot, best(after, choice.toBeat() - lot.weight, noise));
                // The room for a worst case must come at the end.
                if (!task.last() || piece.route().slack().worstCase() == 0) {
                    Span earlier = new Span(task.window().start(), piece.start());
                    Task before = new Task(task.job(), rest, earlier, false, visited);
                    choice.offerWith(lot, best(before, choice.toBeat() - lot.weight, noise));
                }
            }
            layout.rollBack(mark);
        }
    }

    /** The most promising first. */
    private List<Part> parts(Task task, long toBeat, double noise) {
        List<Part> parts = new ArrayList<>();
        for (Route route : task.job().routes) {
            Site site = route.site();
            long gain = toBeat - task.leastWeight(route);
            if (site.isPurchase()
                    || gain <= 0
                    || (site.kind() == Site.Kind.RUN && site.ceilings().isEmpty())) {
                continue;
            }
            for (Span gap : solo.gaps(site, task.job().workload.gpus(), task.window())) {
                long start = task.startFrom(gap.start());
                long room = Math.min(
                        Math.min(gap.end(), task.window().end() - route.delay(gap.length())) - start,
                        site.longestRun());
                long seconds = Span.roundDown(Math.min(room, task.seconds(route) - Span.HOUR), TENTH_OF_AN_HOUR);
                if (seconds >= SHORTEST_PART && room < task.seconds(route)) {
                    double share = (double) seconds / route.seconds();
                    double saving = share * gain * (noise > 0 ? 0.5 + random.nextDouble() : 1);
                    parts.add(new Part(task.piece(route, start, seconds, 0), share, saving));
                }
            }
        }
        parts.sort(Comparator.comparingDouble(part -> -part.saving()));
        return parts;
    }
}
