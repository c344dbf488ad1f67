package gpuplan.engine.odds;

import gpuplan.model.catalog.SpotObservations;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Spot as alternating spells with GPUs and gaps without, whose lengths come in {@link Bursts}. */
public record SpotModel(
        SourcedEstimate reclaimsPerDay,
        SourcedEstimate gapHours,
        SourcedEstimate checkpointHours,
        SourcedEstimate restartHours) {
    private static final double HOURS_PER_DAY = 24;

    /** The reclaim rate and gap length that reproduce an observation's share of time and mean spell. */
    public record Fit(SourcedEstimate reclaimsPerDay, SourcedEstimate gapHours) {
        public static Optional<Fit> of(SpotObservations.Obtainability seen) {
            double share = seen.shareOfTime().doubleValue();
            return Optional.ofNullable(seen.meanSpellHours())
                    .map(BigDecimal::doubleValue)
                    .filter(spell -> spell > 0 && share > 0)
                    .map(spell ->
                            new Fit(derived(HOURS_PER_DAY / spell, seen), derived(spell * (1 - share) / share, seen)));
        }

        private static SourcedEstimate derived(double value, SpotObservations.Obtainability seen) {
            return new SourcedEstimate(BigDecimal.valueOf(value), SourcedEstimate.Source.DERIVED, seen.to());
        }
    }

    /** The mean hours between reclaims; infinite if there are none. */
    public double meanSpellHours() {
        return HOURS_PER_DAY / reclaimsPerDay.value().doubleValue();
    }

    /**
     * The mean hours paid for to get some work done. Each stretch between checkpoints is retried until a spell outlasts
     * it, and each reclaim adds a restart, which may itself be cut short.
     */
    public double expectedPaidHours(double workHours) {
        double spell = meanSpellHours();
        if (Double.isInfinite(spell)) {
            return workHours;
        }
        double interval = checkpointHours.value().doubleValue();
        double paid = interval == 0
                ? workHours * spell / Bursts.OBSERVED.average(spell, mean -> mean * chanceOfRestarting(mean))
                : Math.floor(workHours / interval) * paidForOneStretch(interval)
                        + paidForOneStretch(workHours % interval);
        return Math.min(Limits.HOURS.doubleValue(), paid);
    }

    /** A spell's mean length, divided by the mean number of stretches of these hours that it completes. */
    private double paidForOneStretch(double hours) {
        double spell = meanSpellHours();
        return hours == 0
                ? 0
                : Math.min(
                        Limits.HOURS.doubleValue(),
                        spell
                                / Bursts.OBSERVED.average(
                                        spell, mean -> chanceOfRestarting(mean) / Math.expm1(hours / mean)));
    }

    /** The chance that an exponential spell of this mean length outlasts a restart. */
    private double chanceOfRestarting(double meanHours) {
        return Math.exp(-restartHours.value().doubleValue() / meanHours);
    }

    /** The mean hours on the clock: the paid hours, and the gaps in which the work waits for spot to return. */
    public double expectedElapsedHours(double workHours) {
        return Math.min(
                Limits.HOURS.doubleValue(),
                expectedPaidHours(workHours) * (1 + gapHours.value().doubleValue() / meanSpellHours()));
    }

    /** Random spells and gaps. Spot was granted at {@code start}, so that falls within a spell. */
    public static SpotSupply supply(double start, double meanSpellHours, double meanGapHours, RandomGenerator random) {
        return supply(start, meanSpellHours, meanGapHours, Bursts.OBSERVED, random);
    }

    static SpotSupply supply(
            double start, double meanSpellHours, double meanGapHours, Bursts bursts, RandomGenerator random) {
        return new SpotSupply() {
            private double from = start;
            private double until = start + bursts.drawRest(meanSpellHours, random);

            @Override
            public double nextAvailable(double time) {
                while (until <= time) {
                    from = until + bursts.draw(meanGapHours, random);
                    until = from + bursts.draw(meanSpellHours, random);
                }
                return Math.max(time, from);
            }

            @Override
            public double reclaimedAfter(double time) {
                return until;
            }
        };
    }
}
