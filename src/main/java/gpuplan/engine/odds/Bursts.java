package gpuplan.engine.odds;

import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;

/**
 * How unevenly spot's spells and gaps are spread around their mean. Reclaims come in bursts: most spells are short, and
 * a few calm ones hold most of the time. Gaps are the same. Each length is exponential, of one kind or the other.
 *
 * @param longOnes the share of the spells or gaps that are of the long kind
 * @param timeInLongOnes the share of their total time that those hold
 */
record Bursts(double longOnes, double timeInLongOnes) {
    /** Fitted to replays of recorded H100 availability. The manual's page on risk has the method and the errors. */
    static final Bursts OBSERVED = new Bursts(0.25, 0.9);

    /** A random length, whose mean is {@code mean}. */
    double draw(double mean, RandomGenerator random) {
        return draw(mean, longOnes, random);
    }

    /** What is left of a spell at a moment that falls in one. A long spell is the likelier to hold that moment. */
    double drawRest(double mean, RandomGenerator random) {
        return draw(mean, timeInLongOnes, random);
    }

    private double draw(double mean, double chanceOfLong, RandomGenerator random) {
        if (Double.isInfinite(mean)) {
            return mean;
        }
        return (random.nextDouble() < chanceOfLong ? longMean(mean) : shortMean(mean)) * random.nextExponential();
    }

    /** The mean of some figure over all spells, given that figure for exponential spells of any mean length. */
    double average(double mean, DoubleUnaryOperator forExponential) {
        return longOnes * forExponential.applyAsDouble(longMean(mean))
                + (1 - longOnes) * forExponential.applyAsDouble(shortMean(mean));
    }

    private double longMean(double mean) {
        return mean * timeInLongOnes / longOnes;
    }

    private double shortMean(double mean) {
        return mean * (1 - timeInLongOnes) / (1 - longOnes);
    }
}
