package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.validation.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** So many nodes over a stretch of time. */
record Shape(int nodes, long start, long end) {
    /** The least that a site sells which holds some pieces where they are; null if it sells nothing that does. */
    static @Nullable Shape covering(Site site, List<Piece> pieces) {
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (Piece piece : pieces) {
            first = Math.min(first, piece.start());
            last = Math.max(last, piece.held());
        }
        long peak = Piece.peak(pieces);
        int nodes = site.nodesFor((int) Math.min(peak, Limits.GPUS));
        long start = site.startBy(first);
        boolean extension = site.kind() == Site.Kind.EXTENSION;
        if ((long) nodes * site.machine().gpus() < peak
                || (!extension && (start < site.firstStart() || start > first))
                || (extension && last <= requireNonNull(site.room()).usableEnd())) {
            return null;
        }
        return SaleableShapes.shortestFor(site.terms(), Instant.ofEpochSecond(start), Duration.ofSeconds(last - start))
                .map(sold -> new Shape(nodes, start, sold.end().getEpochSecond()))
                .orElse(null);
    }

    double nodeHours() {
        return nodes * (double) (end - start) / Span.HOUR;
    }
}
