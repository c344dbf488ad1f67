package gpuplan.engine.optimize;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** Improves a layout by taking a few related jobs out and placing them afresh, over and over. While it is hot it also accepts what is a little worse. */
final class Annealer {
    private static final int MOST_JOBS_AT_ONCE = 18;
    private static final double NOISE = 0.06;
    private static final double SHARE_OF_AIMED_STEPS = 0.8;

    /** Aims save money, and it is the other steps that try to admit more work. */
    private static final double SHARE_AIMED_WHILE_WORK_IS_LEFT_OUT = 0.3;

    /** The first and the last temperature, as shares of a job's mean cost. Much cooler, and a shared reservation is never broken up for a better one. */
    private static final double HOTTEST = 0.2;

    private static final double COLDEST = 0.003;

    /** The last part of a run only descends, which also settles the ties. */
    private static final double SHARE_OF_DESCENT = 0.1;

    private final Layout layout;
    private final Random random;
    private final Neighbours neighbours;
    private final Aims aims;
    private final Sequencer sequencer;

    /** The layout holds no jobs but those that it works {@code among}. */
    Annealer(Layout layout, List<Job> among, Random random) {
        this.layout = layout;
        this.random = random;
        this.neighbours = new Neighbours(layout, among, random);
        this.aims = new Aims(layout, neighbours, random);
        this.sequencer = new Sequencer(layout, random);
    }

    /** Gives the best lots that it saw. It cools over so many steps, or sooner if the time is short. */
    Layout run(long steps, Timer timer) {
        double meanCost = Lot.weightOf(layout.problem.jobs().stream()
                .mapToDouble(job -> job.usualCost)
                .average()
                .orElse(0));
        List<Lot> best = layout.lots();
        Layout.Score bestScore = layout.score();
        for (long step = 0; step < steps && neighbours.jobCount() > 0 && !timer.isUp(); step++) {
            double done = Math.max((double) step / steps, timer.shareUsed()) / (1 - SHARE_OF_DESCENT);
            double temperature = done >= 1 ? 0 : meanCost * HOTTEST * Math.pow(COLDEST / HOTTEST, done);
            Layout.Score before = layout.score();
            placeSomeAfresh();
            Layout.Score bar = new Layout.Score(
                    before.worth(), before.weight() + 1 + Math.round(temperature * random.nextExponential()));
            if (!layout.isWithinBudgets() || !layout.score().beats(bar)) {
                layout.rollBack(0);
            }
            layout.commit();
            if (layout.score().beats(bestScore)) {
                best = layout.lots();
                bestScore = layout.score();
            }
        }
        return new Layout(layout.problem, best);
    }

    private void placeSomeAfresh() {
        double share = neighbours.leavesWorkOut() ? SHARE_AIMED_WHILE_WORK_IS_LEFT_OUT : SHARE_OF_AIMED_STEPS;
        Optional<Aims.Aim> aim = random.nextDouble() < share ? aims.pick() : Optional.empty();
        Set<Job> jobs = aim.map(Aims.Aim::jobs).orElseGet(() -> neighbours.pick(1 + random.nextInt(MOST_JOBS_AT_ONCE)));
        List.copyOf(jobs).forEach(job -> jobs.addAll(layout.take(job)));
        double noise = random.nextBoolean() ? NOISE : 0;
        if (aim.isEmpty() || sequencer.tryOn(aim.get().route(), noise)) {
            sequencer.placeAll(neighbours.inSomeOrder(jobs), noise);
        } else {
            layout.rollBack(0);
        }
    }
}
