package gpuplan.engine.optimize;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Lots that stand or fall together, with the jobs that they hold whole. */
record Column(List<Lot> lots, Set<Job> jobs) {
    /** Everything that is joined to a placed job by a shared draft. */
    static Column around(Job job, Layout layout) {
        Set<Lot> lots = new LinkedHashSet<>();
        Set<Job> jobs = new LinkedHashSet<>(List.of(job));
        Deque<Job> open = new ArrayDeque<>(jobs);
        while (!open.isEmpty()) {
            for (Lot lot : layout.lotsOf(open.removeFirst())) {
                if (lots.add(lot)) {
                    lot.pieces.stream().map(Piece::job).filter(jobs::add).forEach(open::add);
                }
            }
        }
        return new Column(List.copyOf(lots), jobs);
    }

    long weight() {
        return lots.stream().mapToLong(lot -> lot.weight).sum();
    }

    long worth() {
        return jobs.stream().mapToLong(job -> job.worth).sum();
    }

    Span spanOf(Job job) {
        return Layout.spanOf(job, lots);
    }

    /** The same for columns that run the same work at the same times and places, at the same weight. */
    Set<List<Long>> key() {
        return lots.stream()
                .flatMap(lot -> lot.pieces.stream()
                        .map(piece -> List.of(
                                (long) piece.job().index,
                                (long) lot.site.index(),
                                piece.start(),
                                piece.end(),
                                lot.weight)))
                .collect(Collectors.toSet());
    }
}
