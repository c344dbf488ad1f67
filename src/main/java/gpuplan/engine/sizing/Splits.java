package gpuplan.engine.sizing;

import gpuplan.model.rules.AllowedValues;
import gpuplan.model.rules.Terms;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Divides work among reservations that follow one another, where that costs less than one or one is too short. */
public final class Splits {
    private Splits() {}

    /** The nominal hours of each part, longest first: the fewest hours that hold the work, in the fewest parts. */
    public static List<Long> cheapest(Terms terms, Duration work) {
        AllowedValues allowed = terms.hours();
        if (allowed == null) {
            return List.of();
        }
        Duration lostPerPart = terms.closing().plus(terms.shortfall());
        return allowed.ranges().size() == 1
                ? inEvenSteps(allowed, work, lostPerPart)
                : byCounting(allowed, work, lostPerPart);
    }

    /** Every length between the ends is sold, so only the number of parts is open. */
    private static List<Long> inEvenSteps(AllowedValues allowed, Duration work, Duration lostPerPart) {
        long step = allowed.ranges().get(0).step();
        for (long parts = 1; ; parts++) {
            long needed = Math.max(
                    parts * allowed.least(), SaleableShapes.hoursUp(work.plus(lostPerPart.multipliedBy(parts))));
            if (needed <= parts * allowed.most()) {
                long spare = (needed - parts * allowed.least() + step - 1) / step * step;
                List<Long> lengths = new ArrayList<>();
                for (long part = 0; part < parts; part++) {
                    long extra = Math.min(spare, allowed.most() - allowed.least());
                    lengths.add(allowed.least() + extra);
                    spare -= extra;
                }
                return lengths;
            }
        }
    }

    /** As in making change, finds the fewest lengths for each total in turn, until a total holds the work. */
    private static List<Long> byCounting(AllowedValues allowed, Duration work, Duration lostPerPart) {
        long[] lengths = allowed.all().toArray();
        long unit = Arrays.stream(lengths)
                .mapToObj(BigInteger::valueOf)
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .longValue();
        List<Integer> fewest = new ArrayList<>(List.of(0));
        List<Long> lastPart = new ArrayList<>(List.of(0L));
        for (int total = 1; ; total++) {
            int best = Integer.MAX_VALUE;
            long chosen = 0;
            for (long length : lengths) {
                int rest = (int) (total - length / unit);
                if (rest >= 0 && fewest.get(rest) < best) {
                    best = fewest.get(rest) + 1;
                    chosen = length;
                }
            }
            fewest.add(best);
            lastPart.add(chosen);
            if (chosen > 0
                    && Duration.ofHours(total * unit)
                                    .minus(lostPerPart.multipliedBy(best))
                                    .compareTo(work)
                            >= 0) {
                List<Long> parts = new ArrayList<>();
                for (int left = total; left > 0; left -= (int) (lastPart.get(left) / unit)) {
                    parts.add(lastPart.get(left));
                }
                parts.sort(Comparator.reverseOrder());
                return parts;
            }
        }
    }
}
