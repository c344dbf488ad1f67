package gpuplan.engine.optimize.explain;

import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Fallback;
import gpuplan.model.money.Total;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One thing that a proposal does to the plan.
 *
 * @param subject a workload's or a reservation's id
 * @param details with amounts before credits
 * @param why a sentence on what expiring credit or a shortfall takes of it; "" if they take nothing
 */
public record Change(String subject, Kind kind, String title, String details, String why) {
    private Change(String subject, Kind kind, String title, String details) {
        this(subject, kind, title, details, "");
    }

    /** The first six kinds are changes to workloads, and the rest to drafts. Started work is continued, never moved. */
    public enum Kind implements Keyword {
        PLACED,
        CONTINUED,
        MOVED,
        UNPLACED,
        PROTECTED,
        UNPROTECTED,
        DRAFTED,
        RESHAPED,
        REMOVED
    }

    public static List<Change> between(Evaluation before, Evaluation after) {
        List<Change> changes = new ArrayList<>();
        ZoneId zone = after.zone();
        for (ResolvedWorkload is : after.schedule().workloads()) {
            ResolvedWorkload was = before.schedule().workload(is.id());
            List<Fallback> had = was.stated().fallbacks();
            List<Fallback> has = is.stated().fallbacks();
            String steps = ofFallbacks(had, has);
            if (!is.stated().runs().equals(was.stated().runs())) {
                changes.add(ofRuns(before, after, is.id(), steps));
            } else if (!steps.isEmpty()) {
                Kind kind = had.containsAll(has) && !has.containsAll(had) ? Kind.UNPROTECTED : Kind.PROTECTED;
                changes.add(new Change(is.id(), kind, is.title(), steps));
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
        return after.ledger().accounts().isEmpty() ? changes : withReasons(changes, after);
    }

    /** Such as "2 fallbacks added"; "" if they are the same. */
    private static String ofFallbacks(List<Fallback> had, List<Fallback> has) {
        int added = Lists.without(has, had::contains).size();
        int removed = Lists.without(had, has::contains).size();
        if (removed == 0) {
            return added > 0 ? Words.count(added, "fallback") + " added" : had.equals(has) ? "" : "Fallbacks reordered";
        }
        return Words.count(removed, "fallback") + " from an earlier auto-plan "
                + (added == 0 ? "removed" : "replaced by " + Words.number(added));
    }

    private static List<Change> withReasons(List<Change> changes, Evaluation after) {
        Set<String> bought = changes.stream()
                .filter(change -> !Set.of(Kind.UNPLACED, Kind.PROTECTED, Kind.UNPROTECTED, Kind.REMOVED)
                        .contains(change.kind))
                .map(Change::subject)
                .collect(Collectors.toSet());
        Reliefs reliefs = new Reliefs(after, bought);
        return changes.stream()
                .map(change -> !bought.contains(change.subject)
                        ? change
                        : new Change(
                                change.subject,
                                change.kind,
                                change.title,
                                change.details,
                                after.schedule()
                                        .supply()
                                        .find(change.subject)
                                        .map(reliefs::whyOf)
                                        .orElseGet(() ->
                                                reliefs.whyOf(after.schedule().workload(change.subject)))))
                .toList();
    }

    private static Change ofRuns(Evaluation before, Evaluation after, String id, String fallbacks) {
        ResolvedWorkload was = before.schedule().workload(id);
        ResolvedWorkload is = after.schedule().workload(id);
        boolean started = was.hasStarted(before.now());
        List<ResolvedRun> gone = started ? notIn(is, was) : was.runs();
        List<ResolvedRun> come = started ? notIn(was, is) : is.runs();
        boolean alike = new RunsText(before, false).of(gone).equals(new RunsText(after, false).of(come));
        String details = Stream.of(
                        come.isEmpty() ? "" : placement(after, is, come, alike),
                        gone.isEmpty() ? "" : "Was " + placement(before, was, gone, alike),
                        fallbacks)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(". "));
        Kind kind =
                come.isEmpty() ? Kind.UNPLACED : started ? Kind.CONTINUED : was.isPlaced() ? Kind.MOVED : Kind.PLACED;
        return new Change(id, kind, is.title(), details);
    }

    /** The runs of one form of a workload that another form does not have. */
    private static List<ResolvedRun> notIn(ResolvedWorkload other, ResolvedWorkload workload) {
        return Lists.without(workload.runs(), run -> other.stated().runs().contains(run.stated()));
    }

    private static String costIn(Evaluation evaluation, ResolvedReservation reservation) {
        return " · " + evaluation.ledger().item(reservation.id()).total().whole();
    }

    /** Some of a workload's runs, and then the whole workload's cost. A trimmed pool first says how much it gets. */
    private static String placement(
            Evaluation evaluation, ResolvedWorkload workload, List<ResolvedRun> runs, boolean exactly) {
        BigDecimal asked = workload.stated().gpuHours();
        boolean trimmed = asked != null && workload.hasWorkLeft();
        String amount = asked == null
                ? ""
                : (trimmed ? Words.number(asked.subtract(workload.gpuHoursLeft()), 0) + " of " : "")
                        + Words.number(asked, 0) + " GPU-hours: ";
        Total cost = trimmed ? evaluation.ledger().costOfWorkload(workload.id()) : evaluation.costOf(workload);
        return amount
                + new RunsText(evaluation, exactly).of(runs)
                + (cost.isUnknown()
                        ? ""
                        : " · " + cost.whole() + (runs.size() < workload.runs().size() ? " in all" : "")
                                + shareOfReserved(evaluation, workload, cost));
    }

    /** The calendar prices whole reservations, with their idle time and other work. "" where the workload has all of them. */
    private static String shareOfReserved(Evaluation evaluation, ResolvedWorkload workload, Total cost) {
        List<ItemCost> reservations = workload.runs().stream()
                .map(ResolvedRun::reservation)
                .filter(Objects::nonNull)
                .flatMap(reservation -> evaluation.schedule().supply().pieces(reservation).stream())
                .map(ResolvedReservation::id)
                .distinct()
                .map(evaluation.ledger()::item)
                .toList();
        Total whole = Total.sum(reservations, ItemCost::total);
        Total share = Total.sum(
                reservations, each -> each.expensed(key -> key.workload().equals(workload.id())));

        return share.whole().equals(whole.whole())
                ? ""
                : (share.known().equals(cost.known()) ? ", its share of " : ", with its share of ") + whole.whole()
                        + " reserved";
    }
}
