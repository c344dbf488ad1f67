package gpuplan.engine.optimize;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Status;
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
public record Change(Kind kind, String subject, String title, String details) {
    /** The first four are of workloads, and the rest of drafts. */
    public enum Kind implements Keyword {
        PLACED,
        MOVED,
        UNPLACED,
        PROTECTED,
        DRAFTED,
        RESHAPED,
        REMOVED
    }

    static List<Change> between(Evaluation before, Evaluation after) {
        List<Change> changes = new ArrayList<>();
        ZoneId zone = after.situation().zone();
        for (Progress is : after.schedule().workloads()) {
            Progress was = before.schedule().progress(is.workload().id());
            int steps = is.workload().fallbacks().size()
                    - was.workload().fallbacks().size();
            String added = steps > 0 ? Words.count(steps, "fallback") + " added" : "";
            if (!is.workload().runs().equals(was.workload().runs())) {
                boolean alike = is.isPlaced()
                        && was.isPlaced()
                        && where(before, was, false).equals(where(after, is, false));
                String details = Stream.of(
                                is.isPlaced() ? placement(after, is, alike) : "",
                                was.isPlaced() ? "Was " + placement(before, was, alike) : "",
                                added)
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(". "));
                changes.add(new Change(
                        !is.isPlaced() ? Kind.UNPLACED : was.isPlaced() ? Kind.MOVED : Kind.PLACED,
                        is.workload().id(),
                        is.workload().title(),
                        details));
            } else if (steps > 0) {
                changes.add(new Change(
                        Kind.PROTECTED, is.workload().id(), is.workload().title(), added));
            }
        }
        for (Holding is : after.schedule().supply().holdings()) {
            Holding was = before.schedule().supply().find(is.id()).orElse(null);
            if (was == null || !was.reservation().equals(is.reservation())) {
                changes.add(new Change(
                        was == null ? Kind.DRAFTED : Kind.RESHAPED,
                        is.id(),
                        after.titleOf(is.id()),
                        is.describe(zone) + " · "
                                + after.ledger().item(is.id()).total().whole()
                                + (was == null
                                        ? ""
                                        : ". Was " + was.reservation().nodes() + " for "
                                                + Dates.range(was.window(), zone) + " · "
                                                + before.ledger()
                                                        .item(was.id())
                                                        .total()
                                                        .whole())));
            }
        }
        before.schedule().supply().holdings().stream()
                .filter(was -> after.schedule().supply().find(was.id()).isEmpty())
                .forEach(was -> changes.add(new Change(
                        Kind.REMOVED,
                        was.id(),
                        before.titleOf(was.id()),
                        was.describe(zone) + " · "
                                + before.ledger().item(was.id()).total().whole())));
        changes.sort(Comparator.comparing(Change::kind));
        return changes;
    }

    private static String placement(Evaluation evaluation, Progress progress, boolean exactly) {
        Total cost = evaluation.costOf(progress);
        return where(evaluation, progress, exactly) + (cost.isUnknown() ? "" : " · " + cost.whole());
    }

    /** Each run's place and dates. {@code exactly} adds the times and the drafts' names, for a move that would not show otherwise. */
    private static String where(Evaluation evaluation, Progress progress, boolean exactly) {
        ZoneId zone = evaluation.situation().zone();
        List<String> runs = new ArrayList<>();
        String lastPlace = "";
        for (Stay stay : progress.stays()) {
            Holding holding = stay.holding();
            String place = holding != null && holding.status() != Status.DRAFT
                    ? evaluation.schedule().titleOf(holding)
                    : stay.option().title() + ", " + stay.offering().machine() + " in "
                            + stay.offering().region();
            runs.add((place.equals(lastPlace) ? "" : place + ", ")
                    + (exactly && holding != null && holding.status() == Status.DRAFT
                            ? "draft " + Words.quoted(holding.id()) + ", "
                            : "")
                    + (stay.gpus() < progress.workload().gpus() ? stay.gpus() + " GPUs, " : "")
                    + (exactly
                            ? Dates.dayAndTime(stay.window().start(), zone) + " to "
                                    + Dates.dayAndTime(stay.window().end(), zone)
                            : Dates.range(stay.window(), zone)));
            lastPlace = place;
        }
        return String.join("; ", runs);
    }
}
