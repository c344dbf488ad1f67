package gpuplan.engine.checks;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.RunChange;
import gpuplan.model.demand.Run;
import gpuplan.model.edit.PutItem;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Whether each occurrence of a recurring job runs within its own window. One finding stands for all of a run's. */
final class SeriesChecks extends CheckGroup {
    private final ResolvedWorkload resolved;

    SeriesChecks(Scope scope, ResolvedWorkload workload) {
        super(scope, workload.id());
        this.resolved = workload;
    }

    void everyRunTakesAnOccurrence() {
        List<ResolvedRun> idle = resolved.runs().stream()
                .filter(run -> run.stretches().isEmpty())
                .toList();
        if (!idle.isEmpty()) {
            report(
                    FindingCode.RUNS_OVERLAP,
                    "has a run from " + dayAndTime(idle.get(0).start()) + " with no occurrence of its own to take.",
                    removal(resolved, idle));
        }
    }

    void occurrencesKeepTheirWindows() {
        for (List<ResolvedRun> stage : resolved.stages()) {
            ResolvedRun run = stage.get(0);
            List<Integer> early =
                    turns(run, (running, window) -> running.start().isBefore(window.start()));
            List<Integer> late = turns(run, (running, window) -> running.end().isAfter(window.end()));
            if (!early.isEmpty()) {
                Instant opens = run.occurrences().get(early.get(0)).window().start();
                Instant start = run.stretches().get(early.get(0)).start();
                report(
                        FindingCode.STARTS_TOO_EARLY,
                        "starts on " + dayAndTime(start) + ", " + Hours.inDays(Duration.between(start, opens))
                                + " before that occurrence may" + others(early) + ".",
                        startOnTime(stage, early.get(0)));
            } else if (!late.isEmpty()) {
                Instant due = run.occurrences().get(late.get(0)).window().end();
                Instant end = run.stretches().get(late.get(0)).end();
                report(
                        FindingCode.MISSES_DEADLINE,
                        "ends " + Hours.inDays(Duration.between(due, end)) + " after it is due on " + dayAndTime(due)
                                + others(late) + ".",
                        startOnTime(stage, late.get(0)));
            }
        }
    }

    /** The positions of a run's occurrences that fail a test. Those that are over can no longer be mended. */
    private List<Integer> turns(ResolvedRun run, BiPredicate<Window, Window> fails) {
        return IntStream.range(0, run.stretches().size())
                .filter(turn -> run.stretches().get(turn).end().isAfter(now)
                        && fails.test(
                                run.stretches().get(turn),
                                run.occurrences().get(turn).window()))
                .boxed()
                .toList();
    }

    private static String others(List<Integer> turns) {
        return turns.size() == 1 ? "" : ", and likewise on " + Words.count(turns.size() - 1L, "later day");
    }

    /** Starts each coming occurrence as its window opens, if they all fit then. Those that have begun stay. */
    private @Nullable Fix startOnTime(List<ResolvedRun> stage, int faulty) {
        ResolvedRun run = stage.get(0);
        int from = IntStream.range(0, run.stretches().size())
                .filter(turn -> !run.stretches().get(turn).start().isBefore(now)
                        && !run.occurrences().get(turn).window().start().isBefore(now))
                .findFirst()
                .orElse(-1);
        if (from < 0
                || from > faulty + 1
                || run.occurrences().stream()
                        .skip(from)
                        .anyMatch(turn -> turn.window().length().compareTo(run.longestStretch()) < 0)) {
            return null;
        }
        Instant opens = run.occurrences().get(from).window().start();
        Instant cut = run.stretches().get(from).start();
        return new Fix(
                "Start each at " + Dates.clock(opens, zone),
                () -> new PutItem(RunChange.of(resolved, stage::contains, each -> moved(each, cut, opens))));
    }

    private static List<Run> moved(ResolvedRun run, Instant cut, Instant start) {
        List<Run> parts = run.splitAt(cut);
        Run rest = parts.get(parts.size() - 1).startingAt(start);
        return parts.size() == 1 ? List.of(rest) : List.of(parts.get(0), rest);
    }
}
