package gpuplan.engine.schedule;

import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Restates a workload that is over, so that it runs at the same instants in a plan with another time zone. */
final class FixedHours {
    private FixedHours() {}

    /** Empty if it never had any GPUs. {@code elsewhere} is the plan in the other zone. */
    static Optional<Workload> of(ResolvedWorkload over, Schedule elsewhere) {
        return asSeries(over, elsewhere).or(() -> asPool(over));
    }

    /** The same rule at the other zone's time of day. That fails if a weekday shifts, or only one zone's clocks change. */
    private static Optional<Workload> asSeries(ResolvedWorkload over, Schedule elsewhere) {
        Recurrence repeats = over.stated().repeats();
        Window dates = over.runs().stream()
                .flatMap(run -> run.occurrences().stream())
                .map(Occurrence::window)
                .reduce(Window::span)
                .orElse(null);
        if (repeats == null || dates == null) {
            return Optional.empty();
        }
        LocalTime at = LocalTime.ofInstant(dates.start(), elsewhere.inputs().zone());
        Workload series = over.stated().with(copy -> {
            copy.repeats(new Recurrence(repeats.rule(), at.truncatedTo(ChronoUnit.MINUTES), repeats.withinHours()));
            copy.earliestStart(Moment.of(dates.start())).deadline(Moment.of(dates.end()));
        });
        return Optional.of(series).filter(form -> useOf(elsewhere.layOut(form)).equals(useOf(over)));
    }

    private static List<List<Load.Step>> useOf(ResolvedWorkload workload) {
        return workload.runsAsListed().stream().map(ResolvedRun::demand).toList();
    }

    /** A finished pool, with a run for each stretch at one width. */
    private static Optional<Workload> asPool(ResolvedWorkload over) {
        Load width = new Load();
        over.runs().forEach(run -> width.add(run.demand()));
        Window dates = width.steps().stream()
                .map(Load.Step::window)
                .reduce(Window::span)
                .orElse(null);
        if (dates == null) {
            return Optional.empty();
        }
        List<Run> runs = new ArrayList<>();
        for (ResolvedRun run : over.runs()) {
            Run place = run.stated().unfinished().taking(null).recording(null);
            for (Load.Step step : run.demand()) {
                BigDecimal hours = Hours.of(step.window().length());
                Run stretch = place.startingAt(step.window().start()).using((int) step.count());
                runs.add(
                        step.window().end().equals(dates.end())
                                ? stretch.finishedAfter(hours)
                                : stretch.lasting(hours));
            }
        }
        return Optional.of(over.stated().with(copy -> {
            copy.hours(null).worstCaseHours(null).repeats(null).ramp(List.of()).shape(null);
            copy.gpuHours(Load.hoursOf(width.steps())).gpus((int) width.peakIn(dates));
            copy.earliestStart(Moment.of(dates.start())).deadline(Moment.of(dates.end()));
            copy.runs(runs);
        }));
    }
}
