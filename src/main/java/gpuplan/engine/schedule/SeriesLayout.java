package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Lays out a recurring job. A run takes the occurrence in whose window it starts, and each later one at the same local
 * time, up to the one that the next run takes. After this, a series is only a list of stretches.
 */
final class SeriesLayout {
    private final RunLayout layout;
    private final Requirement.Recurring job;
    private final ZoneId zone;
    private final List<Occurrence> occurrences;

    SeriesLayout(RunLayout layout, Requirement.Recurring job) {
        this.layout = layout;
        this.job = job;
        this.zone = layout.inputs().zone();
        this.occurrences = job.repeats().occurrencesIn(layout.inputs().plan().datesOf(layout.workload()), zone);
    }

    ResolvedWorkload resolve() {
        List<Integer> byStart = layout.byStart();
        List<ResolvedRun> runs = new ArrayList<>();
        BitSet taken = new BitSet();
        for (int position = 0; position < byStart.size(); position++) {
            Run run = layout.run(byStart.get(position));
            int first = occurrenceAt(run.start());
            int end = byStart.subList(position + 1, byStart.size()).stream()
                    .map(layout::run)
                    .filter(next -> !next.isBeside(run))
                    .findFirst()
                    .map(next -> occurrenceAt(next.start()))
                    .orElse(occurrences.size());
            end = Math.min(end, first + requireNonNullElse(run.occurrences(), occurrences.size()));
            taken.set(first, end);
            runs.add(taking(byStart.get(position), occurrences.subList(first, end)));
        }
        if (layout.isFinished()) {
            return ResolvedWorkload.done(layout.workload(), runs);
        }
        List<Load.Step> untaken = untaken(taken);
        Load unmet = new Load().add(untaken).add(cutShort(runs));
        Duration left = Window.totalLength(
                        untaken.stream().map(Load.Step::window).toList())
                .plus(Window.totalLength(
                        cutShort(runs).stream().map(Load.Step::window).toList()));
        return new ResolvedWorkload(
                layout.workload(),
                List.copyOf(runs),
                left,
                Load.hoursOf(unmet.steps()),
                Duration.ZERO,
                Load.positive(unmet.steps()));
    }

    /** The position of the last occurrence to have opened by a moment. A start before any has opened takes the first. */
    private int occurrenceAt(Instant start) {
        int opened = 0;
        while (opened < occurrences.size()
                && !occurrences.get(opened).window().start().isAfter(start)) {
            opened++;
        }
        return Math.max(0, opened - 1);
    }

    private ResolvedRun taking(int index, List<Occurrence> own) {
        Run run = layout.run(index);
        Duration each = run.hours() == null
                ? layout.speedOf(run).timeFor(job.length().length())
                : Hours.toDuration(run.hours());
        List<Window> stretches = job.repeats().startsOf(own, run.start(), zone).stream()
                .map(start -> Window.of(start, each))
                .toList();
        return layout.resolved(index, stretches, each.multipliedBy(own.size()), own);
    }

    /** The GPUs of each occurrence that no run takes and that can still run, from its first chance. */
    private List<Load.Step> untaken(BitSet taken) {
        Instant now = layout.inputs().now();
        Duration each = job.length().length();
        List<Load.Step> steps = new ArrayList<>();
        for (int index = taken.nextClearBit(0); index < occurrences.size(); index = taken.nextClearBit(index + 1)) {
            Occurrence occurrence = occurrences.get(index);
            if (occurrence.isStillOpen(now, each)) {
                steps.add(new Load.Step(
                        Window.of(Instants.later(now, occurrence.window().start()), each), job.gpus()));
            }
        }
        return steps;
    }

    /** The rest of each coming occurrence whose run states too few hours to finish it. */
    private List<Load.Step> cutShort(List<ResolvedRun> runs) {
        List<Load.Step> steps = new ArrayList<>();
        for (ResolvedRun run : runs) {
            if (run.stated().hours() == null) {
                continue;
            }
            Duration lacking = job.length()
                    .length()
                    .minus(run.speedOrSame()
                            .workIn(Hours.toDuration(run.stated().hours())));
            if (lacking.compareTo(RunLayout.NEGLIGIBLE) >= 0) {
                run.stretches().stream()
                        .filter(stretch ->
                                stretch.start().isAfter(layout.inputs().now()))
                        .forEach(stretch -> steps.add(new Load.Step(Window.of(stretch.end(), lacking), run.gpus())));
            }
        }
        return steps;
    }
}
