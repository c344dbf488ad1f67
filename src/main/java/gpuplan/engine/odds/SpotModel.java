package gpuplan.engine.odds;

import gpuplan.model.catalog.SpotObservations;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Spot as alternating spells with GPUs and gaps without, each of an exponentially distributed length. */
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
        double withoutRestarts = interval == 0
                ? workHours
                : spell
                        * (Math.floor(workHours / interval) * Math.expm1(interval / spell)
                                + Math.expm1(workHours % interval / spell));
        return Math.min(
                Limits.HOURS.doubleValue(),
                withoutRestarts * Math.exp(restartHours.value().doubleValue() / spell));
    }

    /** The mean hours on the clock: the paid hours, and the gaps in which the work waits for spot to return. */
    public double expectedElapsedHours(double workHours) {
        return Math.min(
                Limits.HOURS.doubleValue(),
                expectedPaidHours(workHours) * (1 + gapHours.value().doubleValue() / meanSpellHours()));
    }

    /** Random spells and gaps, beginning with a spell at {@code start}. */
    public static SpotSupply supply(double start, double meanSpellHours, double meanGapHours, RandomGenerator random) {
        return new SpotSupply() {
            private double from = start;
            private double until = start + spell();

            private double spell() {
                return Double.isInfinite(meanSpellHours) ? meanSpellHours : meanSpellHours * random.nextExponential();
            }

            @Override
            public double nextAvailable(double time) {
                while (until <= time) {
                    from = until + meanGapHours * random.nextExponential();
                    until = from + spell();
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
