package gpuplan.app.listings;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Moves the work on a reservation that a listing has cut in two. A run that goes on past the cut carries on in the next part. */
record CarriedOnRuns(String fromId, Reservation next) {

    static Edit edit(Schedule before, String fromId, Reservation next) {
        CarriedOnRuns carried = new CarriedOnRuns(fromId, next);
        return Edit.all(before.workloads().stream()
                .filter(workload -> workload.runs().stream().anyMatch(carried::moves))
                .map(workload -> new PutItem(workload.stated().withRuns(carried.runsOf(workload))))
                .toList());
    }

    private boolean moves(ResolvedRun run) {
        return fromId.equals(run.stated().reservation()) && run.end().isAfter(next.start());
    }

    /** In the order listed, which is the order in which a service's runs fill. */
    private List<Run> runsOf(ResolvedWorkload workload) {
        return workload.runsAsListed().stream()
                .flatMap(run -> moves(run) || isPartOfOneThatMoves(run, workload)
                        ? partsOf(run).stream()
                        : Stream.of(run.stated()))
                .toList();
    }

    /** The parts of a job that spans reservations start together, so each is cut where one is. */
    private boolean isPartOfOneThatMoves(ResolvedRun run, ResolvedWorkload workload) {
        Requirement requirement = workload.stated().requirement();
        return !requirement.spansItsDates()
                && !(requirement instanceof Requirement.Pool)
                && run.end().isAfter(next.start())
                && workload.runs().stream()
                        .anyMatch(other -> moves(other) && other.stated().isBeside(run.stated()));
    }

    private List<Run> partsOf(ResolvedRun run) {
        Instant cut = next.start();
        UnaryOperator<Run> later = rest -> moves(run) ? rest.movedTo(next.id()) : rest;
        if (!run.start().isBefore(cut)) {
            return List.of(later.apply(run.stated()));
        }
        List<Run> parts = run.splitAt(cut);
        return Lists.concat(
                run.repeats() ? endingAtTheCut(run, parts.get(0)) : List.of(parts.get(0)),
                parts.stream().skip(1).map(later).toList());
    }

    /** An occurrence has one run, so one that is under way counts up to the cut, and its rest shows as idle time. */
    private List<Run> endingAtTheCut(ResolvedRun series, Run begun) {
        Instant cut = next.start();
        int ended = (int) series.stretches().stream()
                .filter(stretch -> !stretch.end().isAfter(cut))
                .count();
        Instant start = series.stretches().get(ended).start();
        if (!start.isBefore(cut)) {
            return List.of(begun);
        }
        Run underWay = begun.startingAt(start).taking(1).lasting(Hours.of(Duration.between(start, cut)));
        return ended == 0 ? List.of(underWay) : List.of(begun.unfinished().taking(ended), underWay.recording(null));
    }
}
