package gpuplan.engine.billing;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.time.Hours;
import gpuplan.model.util.Ratios;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How commitments cover the use of one clock hour. Hours with the same use and the same commitments share one instance.
 * Commitments and kinds of use are known by their positions in {@link CommitmentAllocation}'s lists.
 */
final class CoveredHour {
    /** Fewer unit-seconds than this are left over from a rounded share, and count as none. */
    private static final BigDecimal DUST = new BigDecimal("1e-15");

    /** By kind of use: its unit-seconds, and those that nothing has covered yet. */
    private final List<BigDecimal> wanted;

    private final BigDecimal[] left;
    private final boolean[] inDoubt;

    /** By commitment, and then by kind of use: the share covered, or null for none. */
    private final @Nullable BigDecimal[][] shares;

    private final BigDecimal[] spare;
    private final BigDecimal[] doubtful;

    /**
     * One kind of use that a commitment may cover.
     *
     * @param takes what one unit-hour takes of the commitment: 1 node, or a rate in dollars; null if that is unknown
     */
    record Claim(int kind, @Nullable BigDecimal takes) {}

    CoveredHour(List<BigDecimal> wanted, int commitments) {
        this.wanted = wanted;
        this.left = wanted.toArray(BigDecimal[]::new);
        this.inDoubt = new boolean[left.length];
        this.shares = new BigDecimal[commitments][left.length];
        this.spare = Collections.nCopies(commitments, BigDecimal.ZERO).toArray(BigDecimal[]::new);
        this.doubtful = spare.clone();
    }

    /**
     * Lets a commitment cover the use that earlier commitments have left. Use with no committed rate takes an unknown
     * part of a savings plan, so what this commitment and later ones have to spare is then in doubt.
     *
     * @param size what the commitment gives in the hour: node-seconds, or dollars an hour times seconds
     * @param claims in the order in which the commitment covers them
     */
    void apply(int commitment, BigDecimal size, List<Claim> claims) {
        BigDecimal rest = size;
        boolean unknown = false;
        for (Claim claim : claims) {
            int kind = claim.kind();
            unknown |= inDoubt[kind];
            BigDecimal taken = left[kind];
            if (taken.signum() == 0) {
                continue;
            }
            if (claim.takes() == null) {
                unknown = true;
                inDoubt[kind] = true;
            } else if (taken.multiply(claim.takes()).compareTo(rest) <= 0) {
                rest = rest.subtract(taken.multiply(claim.takes()));
            } else {
                taken = Ratios.of(rest, claim.takes()).min(taken);
                rest = BigDecimal.ZERO;
            }
            shares[commitment][kind] = Ratios.of(taken, wanted.get(kind));
            BigDecimal uncovered = left[kind].subtract(taken);
            left[kind] = uncovered.compareTo(DUST) < 0 ? BigDecimal.ZERO : uncovered;
        }
        if (rest.compareTo(DUST) > 0) {
            (unknown ? doubtful : spare)[commitment] = Ratios.of(rest, Hours.SECONDS_PER_HOUR);
        }
    }

    /** The share of one kind of use that a commitment covers, from 0 to 1. */
    BigDecimal share(int commitment, int kind) {
        return requireNonNullElse(shares[commitment][kind], BigDecimal.ZERO);
    }

    BigDecimal uncoveredShare(int kind) {
        return left[kind].signum() == 0 ? BigDecimal.ZERO : Ratios.of(left[kind], wanted.get(kind));
    }

    /** The units of one kind of use that nothing covers, as a mean over the hour. */
    BigDecimal uncoveredUnits(int kind) {
        return Ratios.of(left[kind], Hours.SECONDS_PER_HOUR);
    }

    /** What a commitment is known to leave unused, in nodes or in dollars an hour. */
    BigDecimal spare(int commitment) {
        return spare[commitment];
    }

    /** The part of a commitment that is either unused or goes to use whose committed rate is unknown. */
    BigDecimal doubtful(int commitment) {
        return doubtful[commitment];
    }
}
