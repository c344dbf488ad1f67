package gpuplan.app.fit;

import gpuplan.engine.fit.Affected;
import gpuplan.engine.fit.Fit;
import gpuplan.engine.fit.Way;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Offering;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where a way gives one workload GPUs that it did not have there before, for the calendar to point out.
 *
 * @param words such as "DPO sweep goes here"
 * @param gained by the position of each of the workload's runs in the way's plan, the stretches that are new
 */
public record FitMark(String id, String words, boolean isRequest, Map<Integer, List<Window>> gained) {

    /** A reservation's id, or "" on pay-as-you-go. */
    private record Place(Offering offering, String reservation) {

        static Place of(ResolvedRun run) {
            return new Place(
                    run.offering(),
                    run.reservation() == null ? "" : run.reservation().firstPieceId());
        }
    }

    /** The request's mark comes first. */
    public static List<FitMark> of(Fit fit, Way way) {
        return Stream.concat(
                        Stream.of(fit.request().id()), way.affected().stream().map(Affected::id))
                .distinct()
                .map(id -> between(
                        fit.before().schedule().workload(id),
                        way.after().schedule().workload(id),
                        id.equals(fit.request().id())))
                .toList();
    }

    private static FitMark between(ResolvedWorkload before, ResolvedWorkload after, boolean isRequest) {
        Map<Place, Load> change = new HashMap<>();
        after.runs()
                .forEach(run ->
                        change.computeIfAbsent(Place.of(run), any -> new Load()).add(run.asked()));
        for (ResolvedRun run : before.runs()) {
            Load load = change.computeIfAbsent(Place.of(run), any -> new Load());
            run.asked().forEach(step -> load.add(step.window(), -step.count()));
        }
        Map<Integer, List<Window>> gained = new HashMap<>();
        change.forEach((place, load) -> {
            List<Window> more = Window.joined(
                    Load.positive(load.steps()).stream().map(Load.Step::window).toList());
            after.runs().stream()
                    .filter(run -> Place.of(run).equals(place))
                    .forEach(run -> gained.put(
                            run.index(),
                            more.stream().filter(run.window()::overlaps).toList()));
        });
        return new FitMark(after.id(), after.title() + (isRequest ? " goes here" : " moves here"), isRequest, gained);
    }
}
