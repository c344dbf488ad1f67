package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.Stretch;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongBinaryOperator;

/**
 * A count of GPUs over time, as steps in order and without gaps, in which rectangles of GPUs and time are sought.
 *
 * @param steps each has 0 GPUs or more
 */
record Outline(List<Stretch> steps) {
    /** Combines two profiles at each moment of a span. The result is held to what a count of GPUs can be. */
    static Outline of(CapacityProfile one, CapacityProfile other, EpochSpan within, LongBinaryOperator combined) {
        List<Stretch> steps = new ArrayList<>();
        if (within.length() > 0) {
            Iterator<CapacityProfile.Level> others =
                    other.levelsIn(within.start(), within.end()).iterator();
            CapacityProfile.Level beside = others.next();
            for (CapacityProfile.Level level : one.levelsIn(within.start(), within.end())) {
                for (long from = level.start(); from < level.end(); from = Math.min(level.end(), beside.end())) {
                    beside = beside.end() <= from ? others.next() : beside;
                    long gpus = Math.min(Limits.GPUS, Math.max(0, combined.applyAsLong(level.free(), beside.free())));
                    steps.add(new Stretch(from, Math.min(level.end(), beside.end()), (int) gpus));
                }
            }
        }
        return new Outline(steps);
    }

    /**
     * Every rectangle under the outline that can be made neither wider nor longer. Under 8 GPUs for a day and then 16
     * for a day, those are 16 for the second day and 8 for both.
     */
    List<Stretch> rectangles() {
        List<Stretch> found = new ArrayList<>();
        Deque<Stretch> open = new ArrayDeque<>();
        for (Stretch step : steps) {
            long start = step.start();
            while (!open.isEmpty() && open.element().gpus() > step.gpus()) {
                Stretch wider = open.pop();
                found.add(new Stretch(wider.start(), step.start(), wider.gpus()));
                start = wider.start();
            }
            if (step.gpus() > (open.isEmpty() ? 0 : open.element().gpus())) {
                open.push(new Stretch(start, step.end(), step.gpus()));
            }
        }
        open.forEach(
                last -> found.add(new Stretch(last.start(), Lists.last(steps).end(), last.gpus())));
        return found;
    }

    /** The same counts as a profile, which has no GPUs before the first step or after the last. */
    CapacityProfile profile() {
        CapacityProfile profile = new CapacityProfile(0);
        steps.forEach(step -> profile.add(step.start(), step.end(), step.gpus()));
        return profile;
    }
}
