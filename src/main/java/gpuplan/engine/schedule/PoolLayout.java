package gpuplan.engine.schedule;

import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Lays out a pool. Each run does its GPUs × its hours × its speed of the work, whatever the others do. A run with no
 * hours does what the others leave.
 */
record PoolLayout(RunLayout layout, Requirement.Pool pool) {
    ResolvedWorkload resolve() {
        List<ResolvedRun> runs = new ArrayList<>();
        List<Integer> untilDone = new ArrayList<>();
        BigDecimal gpuSecondsLeft = pool.gpuHours().multiply(Hours.SECONDS_PER_HOUR);
        for (int index : layout.byStart()) {
            BigDecimal hours = layout.run(index).hours();
            if (hours == null) {
                untilDone.add(index);
            } else {
                ResolvedRun run = layout.lasting(index, Hours.toDuration(hours));
                runs.add(run);
                gpuSecondsLeft = gpuSecondsLeft.subtract(gpuSecondsDone(run));
            }
        }
        while (!untilDone.isEmpty()) {
            Run first = layout.run(untilDone.get(0));
            List<Integer> together = untilDone.stream()
                    .filter(index -> layout.run(index).start().equals(first.start()))
                    .toList();
            Duration length = timeFor(layout.isFinished() ? BigDecimal.ZERO : gpuSecondsLeft, together);
            for (int index : together) {
                ResolvedRun run =
                        layout.lasting(index, length.plus(layout.run(index).lost()));
                runs.add(run);
                gpuSecondsLeft = gpuSecondsLeft.subtract(gpuSecondsDone(run));
            }
            untilDone.removeAll(together);
        }
        runs.sort(Comparator.comparing(ResolvedRun::start).thenComparingInt(ResolvedRun::index));
        return layout.isFinished() ? ResolvedWorkload.done(layout.workload(), runs) : withLeft(runs, gpuSecondsLeft);
    }

    private ResolvedWorkload withLeft(List<ResolvedRun> runs, BigDecimal gpuSecondsLeft) {
        boolean covered = !runs.isEmpty() && atItsWidest(gpuSecondsLeft).compareTo(RunLayout.NEGLIGIBLE) < 0;
        BigDecimal left = covered ? BigDecimal.ZERO : gpuSecondsLeft;
        return new ResolvedWorkload(
                layout.workload(),
                List.copyOf(runs),
                atItsWidest(left),
                left.divide(Hours.SECONDS_PER_HOUR, 6, RoundingMode.HALF_UP),
                atItsWidest(gpuSecondsLeft.negate()),
                belowFloor(runs));
    }

    private static BigDecimal gpuSecondsDone(ResolvedRun run) {
        Duration useful = run.runningTime().minus(run.stated().lost());
        return Hours.seconds(useful).max(BigDecimal.ZERO).multiply(pace(run.gpus(), run.speedOrSame()));
    }

    /** The GPU-seconds of work done in each second. */
    private static BigDecimal pace(int gpus, Speed speed) {
        return speed.factor().multiply(BigDecimal.valueOf(gpus));
    }

    /** How long some runs take, side by side, over so much work. */
    private Duration timeFor(BigDecimal gpuSeconds, List<Integer> together) {
        BigDecimal pace = together.stream()
                .map(layout::run)
                .map(run -> pace(layout.gpusOf(run), layout.speedOf(run)))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        Duration time = Hours.ofSeconds(gpuSeconds.max(BigDecimal.ZERO).divide(pace, new MathContext(24)));
        return time.toSeconds() == 0 ? Duration.ZERO : time;
    }

    private Duration atItsWidest(BigDecimal gpuSeconds) {
        return Hours.ofSeconds(
                gpuSeconds.max(BigDecimal.ZERO).divide(BigDecimal.valueOf(pool.gpus()), MathContext.DECIMAL128));
    }

    private List<Load.Step> belowFloor(List<ResolvedRun> runs) {
        if (!pool.standing()) {
            return List.of();
        }
        Load shortfall = new Load();
        shortfall.add(layout.datesAhead(), pool.minGpus());
        runs.forEach(run -> run.attempted().forEach(stretch -> shortfall.add(stretch, -run.gpus())));
        return RunLayout.lacking(shortfall);
    }
}
