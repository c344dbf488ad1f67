package gpuplan.ui.calendar.geometry;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a scenario does to one workload on the calendar.
 *
 * @param words such as "Pretrain ends 4 Feb"
 * @param outlines when each changed run would run, level with the planned bar that it replaces
 * @param removed the planned bars that change and have no outline
 */
public record ScenarioChange(String words, List<Patch> outlines, List<Patch> removed) {

    private static final double LANE_MARGIN = 8;

    /** Empty if the scenario leaves the workload's runs alone, or if none of them is on the calendar. */
    public static Optional<ScenarioChange> of(ResolvedWorkload planned, Schedule scenario, CalendarLayout layout) {
        List<ResolvedRun> then = scenario.find(planned.id()).stream()
                .flatMap(workload -> workload.runs().stream())
                .filter(run -> !run.asked().isEmpty())
                .toList();
        List<Bar.Work> bars = layout.barsOf(planned.id()).stream()
                .filter(Bar.Work.class::isInstance)
                .map(Bar.Work.class::cast)
                .toList();
        List<Bar.Work> changed = Lists.without(bars, bar -> bar.run().asked().isEmpty() || isAmong(bar.run(), then));

        IdentityHashMap<Bar.Work, List<Window>> dates = new IdentityHashMap<>();
        for (ResolvedRun run : Lists.without(then, each -> isAmong(each, planned.runs()))) {
            barFor(run, planned, changed, bars)
                    .ifPresent(bar -> dates.computeIfAbsent(bar, first -> new ArrayList<>())
                            .add(spanOf(run.asked())));
        }
        if (changed.isEmpty() && dates.isEmpty()) {
            return Optional.empty();
        }
        List<Patch> outlines = new ArrayList<>();
        for (Bar.Work bar : bars) {
            List<Window> own = new ArrayList<>(dates.getOrDefault(bar, List.of()));
            own.sort(Comparator.comparing(Window::start));
            Window.joined(own).forEach(window -> outlines.add(new Patch(window, bar.top(), bar.bottom())));
        }
        List<Patch> removed = Lists.without(changed, dates::containsKey).stream()
                .map(bar -> bar.outline().bounds())
                .toList();
        String change = scenario.find(planned.id()).isEmpty()
                ? "is dropped"
                : changeFrom(planned.runs(), then, scenario.inputs().zone());
        return Optional.of(new ScenarioChange(planned.title() + " " + change, outlines, removed));
    }

    /** For a workload that only the scenario has. Each run is outlined across its reservation, or else its lane. */
    public static ScenarioChange adding(ResolvedWorkload added, CalendarLayout layout) {
        List<Patch> outlines = new ArrayList<>();
        for (ResolvedRun run : Lists.without(added.runs(), each -> each.asked().isEmpty())) {
            Window dates = spanOf(run.asked());
            layout.barsOf(homeOf(run)).stream()
                    .findFirst()
                    .map(block -> new Patch(dates, block.top(), block.bottom()))
                    .or(() -> layout.lane(run.offering())
                            .map(lane -> new Patch(dates, lane.top() + LANE_MARGIN, lane.bottom() - LANE_MARGIN)))
                    .ifPresent(outlines::add);
        }
        return new ScenarioChange(added.title() + " is added", outlines, List.of());
    }

    private static boolean isAmong(ResolvedRun run, List<ResolvedRun> runs) {
        return runs.stream()
                .anyMatch(other -> sharePlace(run, other) && other.asked().equals(run.asked()));
    }

    private static boolean sharePlace(ResolvedRun one, ResolvedRun other) {
        return one.offering().equals(other.offering()) && homeOf(one).equals(homeOf(other));
    }

    /** The id of a run's reservation; "" on pay-as-you-go. */
    private static String homeOf(ResolvedRun run) {
        return run.reservation() == null ? "" : run.reservation().firstPieceId();
    }

    /**
     * The nearest bar in the run's own reservation or lane, and for choice one that changes. A run that moves to a new
     * place has no bar there, and takes the nearest that changes. Empty if its place is folded away.
     */
    private static Optional<Bar.Work> barFor(
            ResolvedRun run, ResolvedWorkload planned, List<Bar.Work> changed, List<Bar.Work> bars) {
        boolean staysPut =
                planned.runs().stream().anyMatch(other -> sharePlace(run, other) && FigureCutter.isDrawn(other));
        Comparator<Bar.Work> nearest = Comparator.comparing(
                bar -> Duration.between(bar.run().start(), run.start()).abs());
        return Stream.of(changed, bars)
                .flatMap(some ->
                        some.stream().filter(bar -> !staysPut || sharePlace(run, bar.run())).min(nearest).stream())
                .findFirst();
    }

    /** The first that differs of its place, its last day, its first day and its GPU-hours. */
    private static String changeFrom(List<ResolvedRun> planned, List<ResolvedRun> then, ZoneId zone) {
        if (then.isEmpty()) {
            return "has no GPUs";
        }
        List<Load.Step> before = askedBy(planned);
        List<Load.Step> after = askedBy(then);
        String firstDay = Dates.day(spanOf(after).start(), zone);
        String lastDay = Dates.lastDay(spanOf(after).end(), zone);
        List<ResolvedRun> elsewhere = Lists.without(
                then, run -> planned.stream().anyMatch(other -> other.offering().equals(run.offering())));
        if (!elsewhere.isEmpty()) {
            ResolvedRun last = Collections.max(elsewhere, Comparator.comparing(ResolvedRun::end));
            return (elsewhere.size() == then.size() ? "moves to " : "moves partly to ")
                    + last.option().title()
                    + (last.offering().region().equals(Offering.ANY_REGION)
                            ? ""
                            : ", " + last.offering().region()) + ", to " + lastDay;
        }
        if (before.isEmpty() || !lastDay.equals(Dates.lastDay(spanOf(before).end(), zone))) {
            return "ends " + lastDay;
        }
        if (!firstDay.equals(Dates.day(spanOf(before).start(), zone))) {
            return "starts " + firstDay;
        }
        BigDecimal more = Load.hoursOf(after).subtract(Load.hoursOf(before));
        return more.abs().compareTo(BigDecimal.ONE) < 0
                ? "still ends " + lastDay
                : "gets " + Words.number(more.abs(), 0) + (more.signum() > 0 ? " more" : " fewer") + " GPU-hours";
    }

    private static List<Load.Step> askedBy(List<ResolvedRun> runs) {
        return runs.stream().flatMap(run -> run.asked().stream()).toList();
    }

    private static Window spanOf(List<Load.Step> steps) {
        return steps.stream().map(Load.Step::window).reduce(Window::span).orElseThrow();
    }
}
