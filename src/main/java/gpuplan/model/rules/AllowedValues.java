package gpuplan.model.rules;

import gpuplan.model.util.Lists;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** The whole numbers that a provider sells, such as node counts or lengths in hours, as ascending runs of even steps. */
public record AllowedValues(List<Range> runs) {
    /** {@code from}, {@code from + step} and so on, up to and including {@code to}. */
    public record Range(long from, long to, long step) {
        public Range {
            if (from < 1 || to < from || step < 1 || (to - from) % step != 0) {
                throw new IllegalArgumentException("steps of " + step + " do not lead from " + from + " to " + to);
            }
        }
    }

    public AllowedValues {
        runs = List.copyOf(runs);
    }

    public static AllowedValues upTo(long most) {
        return new AllowedValues(List.of(new Range(1, most, 1)));
    }

    public long least() {
        return runs.get(0).from();
    }

    public long most() {
        return Lists.last(runs).to();
    }

    public boolean has(long value) {
        return atLeast(value).equals(OptionalLong.of(value));
    }

    /** The smallest rung not below {@code value}; empty above the top. */
    public OptionalLong atLeast(long value) {
        for (Range run : runs) {
            if (value <= run.to()) {
                long steps = Math.max(0, (value - run.from() + run.step() - 1) / run.step());
                return OptionalLong.of(run.from() + steps * run.step());
            }
        }
        return OptionalLong.empty();
    }

    /** The largest rung not above {@code value}; empty below the bottom. */
    public OptionalLong atMost(long value) {
        for (int index = runs.size() - 1; index >= 0; index--) {
            Range run = runs.get(index);
            if (value >= run.from()) {
                return OptionalLong.of(Math.min(run.to(), value - (value - run.from()) % run.step()));
            }
        }
        return OptionalLong.empty();
    }

    /** Every rung, from the bottom up. */
    public LongStream rungs() {
        return runs.stream()
                .flatMapToLong(
                        run -> LongStream.iterate(run.from(), rung -> rung <= run.to(), rung -> rung + run.step()));
    }
}
