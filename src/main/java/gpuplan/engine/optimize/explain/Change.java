package gpuplan.engine.optimize.explain;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One thing that a proposal does to the plan. {@code subject} is a workload's or a reservation's id. */
public record Change(String subject, Kind kind, String title, String details) {
    /** The first four kinds are changes to workloads, and the rest to drafts. */
    public enum Kind implements Keyword {
        PLACED,
        MOVED,
        UNPLACED,
        PROTECTED,
        DRAFTED,
        RESHAPED,
        REMOVED
    }

    public static List<Change> between(Evaluation before, Evaluation after) {
        List<Change> changes = new ArrayList<>();
        ZoneId zone = after.zone();
        for (ResolvedWorkload is : after.schedule().workloads()) {
            ResolvedWorkload was = before.schedule().workload(is.id());
            int steps =
                    is.stated().fallbacks().size() - was.stated().fallbacks().size();
            String added = steps > 0 ? Words.count(steps, "fallback") + " added" : "";
            if (!is.stated().runs().equals(was.stated().runs())) {
                boolean alike = is.isPlaced()
                        && was.isPlaced()
                        && where(before, was, false).equals(where(after, is, false));
                String details = Stream.of(
                                is.isPlaced() ? placement(after, is, alike) : "",
                                was.isPlaced() ? "Was " + placement(before, was, alike) : "",
                                added)
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(". "));
                Kind kind = !is.isPlaced() ? Kind.UNPLACED : was.isPlaced() ? Kind.MOVED : Kind.PLACED;
                changes.add(new Change(is.id(), kind, is.title(), details));
            } else if (steps > 0) {
                changes.add(new Change(is.id(), Kind.PROTECTED, is.title(), added));
            }
        }
        for (ResolvedReservation is : after.schedule().reservations()) {
            ResolvedReservation was = before.schedule().supply().find(is.id()).orElse(null);
            if (was == null || !was.stated().equals(is.stated())) {
                String details = is.describe(zone)
                        + costIn(after, is)
                        + (was == null
                                ? ""
                                : ". Was " + was.stated().nodes() + " for " + Dates.range(was.window(), zone)
                                        + costIn(before, was));
                changes.add(new Change(
                        is.id(), was == null ? Kind.DRAFTED : Kind.RESHAPED, after.titleOf(is.id()), details));
            }
        }
        before.schedule().reservations().stream()
                .filter(was -> after.schedule().supply().find(was.id()).isEmpty())
                .forEach(was -> changes.add(new Change(
                        was.id(), Kind.REMOVED, before.titleOf(was.id()), was.describe(zone) + costIn(before, was))));
        changes.sort(Comparator.comparing(Change::kind));
        return changes;
    }

    private static String costIn(Evaluation evaluation, ResolvedReservation reservation) {
        return " · " + evaluation.ledger().item(reservation.id()).total().whole();
    }

    private static String placement(Evaluation evaluation, ResolvedWorkload workload, boolean exactly) {
        Total cost = evaluation.costOf(workload);
        return where(evaluation, workload, exactly) + (cost.isUnknown() ? "" : " · " + cost.whole());
    }

    /**
     * Each run's place and dates. {@code exactly} adds times and drafts' names, for a move that would not show
     * otherwise.
     */
    private static String where(Evaluation evaluation, ResolvedWorkload workload, boolean exactly) {
        ZoneId zone = evaluation.zone();
        List<String> runs = new ArrayList<>();
        String lastPlace = "";
        for (ResolvedRun run : workload.runs()) {
            ResolvedReservation reservation = run.reservation();
            String place = reservation != null && reservation.status() != Status.DRAFT
                    ? evaluation.schedule().titleOf(reservation)
                    : run.option().title() + ", " + run.offering().machineInRegion();
            runs.add((place.equals(lastPlace) ? "" : place + ", ")
                    + (exactly && reservation != null && reservation.status() == Status.DRAFT
                            ? "draft " + Words.quoted(reservation.id()) + ", "
                            : "")
                    + (run.gpus() < workload.stated().gpus() ? run.gpus() + " GPUs, " : "")
                    + (exactly
                            ? Dates.dayAndTime(run.start(), zone) + " to " + Dates.dayAndTime(run.end(), zone)
                            : Dates.range(run.window(), zone)));
            lastPlace = place;
        }
        return String.join("; ", runs);
    }
}
