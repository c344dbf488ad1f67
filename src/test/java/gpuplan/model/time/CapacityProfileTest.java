package gpuplan.model.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CapacityProfileTest {
    @Test
    void theLeastFreeIsThatOfCountingSecondBySecond() {
        Random random = new Random(1);
        long[] free = new long[500];
        CapacityProfile profile = new CapacityProfile(0);
        for (int change = 0; change < 300; change++) {
            int start = random.nextInt(400);
            int end = start + 1 + random.nextInt(100);
            assertThat(profile.leastIn(start, end))
                    .isEqualTo(Arrays.stream(free, start, end).min().orElseThrow());
            long more = random.nextInt(5) - 2L;
            profile.add(start, end, more);
            for (int second = start; second < end; second++) {
                free[second] += more;
            }
        }
    }

    @Test
    void aCopyChangesAloneAndItsGapsLieAroundWhatIsTaken() {
        CapacityProfile original = new CapacityProfile(8);
        CapacityProfile copy = original.copy();
        copy.add(10, 20, -4);
        EpochSpan all = new EpochSpan(0, 30);
        assertThat(copy.gaps(all, 5)).containsExactly(new EpochSpan(0, 10), new EpochSpan(20, 30));
        assertThat(copy.gaps(all, 4)).containsExactly(all);
        assertThat(original.gaps(all, 8)).containsExactly(all);
    }
}
