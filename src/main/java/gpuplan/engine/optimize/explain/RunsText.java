package gpuplan.engine.optimize.explain;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.demand.Requirement;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/**
 * Words where and when some of a workload's runs are.
 *
 * @param exactly adds times and drafts' names, for a move that would not show otherwise
 */
record RunsText(Evaluation evaluation, boolean exactly) {
    /** A pool can have dozens of runs. The calendar shows them all. */
    private static final int MOST_RUNS = 6;

    /** Such as "Main block, 64 GPUs, 1 Feb to 8 Feb; 24 GPUs, 8 Feb to 15 Feb". A place is not named twice in a row. */
    String of(List<ResolvedRun> runs) {
        int shown = runs.size() > MOST_RUNS + 1 && !exactly ? MOST_RUNS : runs.size();
        List<String> parts = new ArrayList<>();
        String lastPlace = "";
        for (ResolvedRun run : runs.subList(0, shown)) {
            String place = placeOf(run);
            parts.add((place.equals(lastPlace) ? "" : place + ", ") + draftOf(run) + sizeOf(run) + datesOf(run));
            lastPlace = place;
        }
        if (shown < runs.size()) {
            parts.add("and " + Words.count(runs.size() - shown, "more run"));
        }
        return String.join("; ", parts);
    }

    private String placeOf(ResolvedRun run) {
        ResolvedReservation reservation = run.reservation();
        return reservation != null && reservation.status() != Status.DRAFT
                ? evaluation.schedule().titleOf(reservation)
                : run.option().title() + ", " + run.offering().machineInRegion();
    }

    private String draftOf(ResolvedRun run) {
        ResolvedReservation reservation = run.reservation();
        return exactly && reservation != null && reservation.status() == Status.DRAFT
                ? "draft " + Words.quoted(reservation.id()) + ", "
                : "";
    }

    /** Nothing where the workload's own size says it all. */
    private String sizeOf(ResolvedRun run) {
        Requirement requirement = run.workload().requirement();
        boolean whole = run.gpus() == requirement.gpus()
                && !(requirement instanceof Requirement.Pool)
                && (run.repeats() || run.isSteady())
                && (!requirement.spansItsDates() || run.workload().runs().size() == 1);
        String turns = run.repeats()
                ? Words.count(run.stretches().size(), "occurrence") + " at "
                        + Dates.clock(run.start(), evaluation.zone()) + ", "
                : "";
        return (whole ? "" : run.gpusText() + speedOf(run) + ", ") + turns;
    }

    /** A pool's GPU-hours are on its own accelerator, so on another its runs do not seem to add up. */
    private static String speedOf(ResolvedRun run) {
        BigDecimal factor = run.speedOrSame().factor();
        return run.workload().requirement() instanceof Requirement.Pool && factor.compareTo(BigDecimal.ONE) != 0
                ? " at " + Words.number(factor, 2) + "× the " + run.workload().accelerator() + "'s speed"
                : "";
    }

    private String datesOf(ResolvedRun run) {
        ZoneId zone = evaluation.zone();
        return exactly
                ? Dates.dayAndTime(run.start(), zone) + " to " + Dates.dayAndTime(run.end(), zone)
                : Dates.range(run.window(), zone);
    }
}
