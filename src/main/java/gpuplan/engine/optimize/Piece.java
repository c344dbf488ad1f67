package gpuplan.engine.optimize;

import java.util.List;

/**
 * One run of a job, in seconds since 1970.
 *
 * @param held until when it keeps its GPUs, in its worst case
 * @param until from when the job's next run, or the work that follows it, may start
 * @param movesData whether it pays for bringing the job's data to its region
 * @param first false for a job's further runs
 */
record Piece(Route route, int gpus, long start, long end, long held, long until, boolean movesData, boolean first) {
    Job job() {
        return route.job();
    }

    Piece startingAt(long other) {
        long shift = other - start;
        return new Piece(route, gpus, other, end + shift, held + shift, until + shift, movesData, first);
    }

    /** The part of this run that lies on one of several reservations. Only the part that {@code leads} pays any transfer. */
    Piece using(int fewer, boolean leads) {
        return new Piece(route, fewer, start, end, held, until, leads && movesData, leads && first);
    }

    double transfer() {
        return movesData ? route.transfer() : 0;
    }

    /** The most GPUs that some pieces hold at once. */
    static long peak(List<Piece> pieces) {
        long peak = 0;
        for (Piece piece : pieces) {
            peak = Math.max(peak, gpusAt(piece.start, pieces));
        }
        return peak;
    }

    static long gpusAt(long time, List<Piece> pieces) {
        long gpus = 0;
        for (Piece piece : pieces) {
            gpus += piece.start <= time && time < piece.held ? piece.gpus : 0;
        }
        return gpus;
    }
}
