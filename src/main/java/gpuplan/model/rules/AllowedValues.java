package gpuplan.model.rules;

import gpuplan.model.util.Lists;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** The whole numbers that a provider sells, such as node counts or lengths in hours, as ascending ranges of even steps. */
public record AllowedValues(List<Range> ranges) {
    /** {@code from}, {@code from + step} and so on, up to and including {@code to}. */
    public record Range(long from, long to, long step) {
        public Range {
            if (from < 1 || to < from || step < 1 || (to - from) % step != 0) {
                throw new IllegalArgumentException("steps of " + step + " do not lead from " + from + " to " + to);
            }
        }
    }

    public AllowedValues {
        ranges = List.copyOf(ranges);
    }

    public long least() {
        return ranges.get(0).from();
    }

    public long most() {
        return Lists.last(ranges).to();
    }

    public boolean has(long value) {
        return atLeast(value).equals(OptionalLong.of(value));
    }

    /** The smallest allowed value not below {@code value}; empty above the top. */
    public OptionalLong atLeast(long value) {
        for (Range range : ranges) {
            if (value <= range.to()) {
                long steps = Math.max(0, (value - range.from() + range.step() - 1) / range.step());
                return OptionalLong.of(range.from() + steps * range.step());
            }
        }
        return OptionalLong.empty();
    }

    /** The largest allowed value not above {@code value}; empty below the bottom. */
    public OptionalLong atMost(long value) {
        for (int index = ranges.size() - 1; index >= 0; index--) {
            Range range = ranges.get(index);
            if (value >= range.from()) {
                return OptionalLong.of(Math.min(range.to(), value - (value - range.from()) % range.step()));
            }
        }
        return OptionalLong.empty();
    }

    /** Every allowed value, from the bottom up. */
    public LongStream all() {
        return ranges.stream()
                .flatMapToLong(range ->
                        LongStream.iterate(range.from(), each -> each <= range.to(), each -> each + range.step()));
    }
}
