package gpuplan.engine.fit;

import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.fitting.GpuSteps;
import gpuplan.engine.schedule.CheckpointMove;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * What happens to one workload, in words.
 *
 * @param givenUp the GPUs that it no longer has where it had them
 * @param movedTo the places in which it does more than it did
 * @param late how long after its deadline it finishes
 */
record EffectWording(
        Schedule before,
        ResolvedWorkload was,
        ResolvedWorkload is,
        List<Load.Step> givenUp,
        List<String> movedTo,
        BigDecimal lost,
        Duration delay,
        Duration late) {

    /** To the hour, unless it is shorter. */
    static String length(Duration length) {
        return Hours.inDays(
                length.toHours() == 0
                        ? length
                        : Duration.ofHours(length.plusMinutes(30).toHours()));
    }

    private static String gpuHours(BigDecimal amount) {
        return Words.count(
                amount.setScale(0, RoundingMode.HALF_UP).max(BigDecimal.ONE).longValue(), "GPU-hour");
    }

    private boolean isJob() {
        return Demand.isOneAfterAnother(was.stated().requirement());
    }

    String clause() {
        return was.title() + " " + (isJob() ? ofAJob() : was.stated().repeats() != null ? ofASeries() : ofAShare());
    }

    private String ofAJob() {
        if (!is.isPlaced()) {
            return "is left out";
        }
        Duration shift = Duration.between(
                was.window().orElseThrow().start(), is.window().orElseThrow().start());
        Duration pause = pausesOf(is).minus(pausesOf(was));
        if (shift.toMinutes() != 0) {
            return "starts " + length(shift.abs()) + (shift.isNegative() ? " sooner" : " later");
        }
        if (pause.toMinutes() > 0) {
            return "pauses for " + length(pause);
        }
        if (lost.signum() > 0) {
            return "stops on "
                    + Dates.lastDay(
                            is.window().orElseThrow().end(), before.inputs().zone());
        }
        return movedTo.isEmpty() ? "runs at other times" : "moves to " + Words.someOf(movedTo, 2);
    }

    private static Duration pausesOf(ResolvedWorkload job) {
        List<Window> running =
                Window.joined(job.runs().stream().map(ResolvedRun::window).toList());
        return job.window().orElseThrow().length().minus(Window.totalLength(running));
    }

    private String ofASeries() {
        int skipped = was.occurrencesTaken().size() - is.occurrencesTaken().size();
        long moved = was.runs().stream()
                .flatMap(run -> run.stretches().stream())
                .distinct()
                .filter(stretch ->
                        givenUp.stream().anyMatch(step -> step.window().overlaps(stretch)))
                .count();
        return skipped > 0
                ? "skips " + Words.count(skipped, "occurrence")
                : "moves " + Words.count(moved, "occurrence");
    }

    /** A pool or a service. */
    private String ofAShare() {
        List<Window> windows = givenUp.stream().map(Load.Step::window).toList();
        boolean pauses = is.runs().stream()
                .flatMap(run -> run.demand().stream())
                .noneMatch(step -> windows.stream().anyMatch(step.window()::overlaps));
        int most = GpuSteps.peakOf(givenUp);
        String upTo = givenUp.stream().allMatch(step -> step.count() == most) ? "" : "as many as ";
        return (pauses ? "pauses" : "gives up " + upTo + Words.count(most, "GPU")) + " for "
                + length(Window.totalLength(windows)) + (Window.joined(windows).size() > 1 ? " in all" : "");
    }

    /** Such as "Research pool pauses for 3 days. It makes up 2,304 GPU-hours in idle time and still finishes by 31 Mar." */
    String text(BigDecimal inIdleTime, BigDecimal bought, List<String> boughtOn) {
        List<String> then = new ArrayList<>();
        if (inIdleTime.signum() > 0 && !isJob()) {
            then.add("makes up " + gpuHours(inIdleTime) + " in idle time");
        }
        if (bought.signum() > 0) {
            then.add("buys " + gpuHours(bought) + " on " + Words.someOf(boughtOn, 2));
        }
        Instant due = before.plan().deadlineOf(was.stated());
        if (Request.canFinishLate(was.stated())
                && lost.signum() == 0
                && is.window().stream().noneMatch(window -> window.end().isAfter(due))) {
            String deadline = Dates.lastDay(due, before.inputs().zone());
            then.add(
                    isJob() && delay.toMinutes() > 0
                            ? "finishes " + length(delay) + " later, still by " + deadline
                            : "still finishes by " + deadline);
        }
        boolean unpricedCopy = unpricedCopies(is) > unpricedCopies(was);
        return clause() + "."
                + (then.isEmpty() ? "" : " It " + Words.list(then, "and") + ".")
                + (late.isZero()
                        ? ""
                        : " It finishes on "
                                + Dates.lastDay(
                                        is.window().orElseThrow().end(),
                                        before.inputs().zone()) + ".")
                + (unpricedCopy ? " Copying its checkpoint is not costed, because its size is unknown." : "");
    }

    private static long unpricedCopies(ResolvedWorkload workload) {
        return CheckpointMove.of(workload).stream()
                .filter(CheckpointMove::isOfUnknownCost)
                .count();
    }

    /** Such as "Research pool loses 2,304 GPU-hours"; "" if it does all of its work in time. */
    String harm() {
        List<String> harms = new ArrayList<>();
        if (lost.signum() > 0) {
            harms.add("loses " + gpuHours(lost));
        }
        if (!late.isZero()) {
            harms.add("misses its deadline by " + length(late));
        }
        return harms.isEmpty() ? "" : was.title() + " " + Words.list(harms, "and");
    }
}
