package gpuplan.engine.risk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QuotaUseTest {
    @Test
    void itsPeaksAreThoseOfCountingHourByHour() {
        Random random = new Random(1);
        long[] gpus = new long[500];
        QuotaUse use = QuotaUse.NONE;
        for (int change = 0; change < 300; change++) {
            int start = random.nextInt(400);
            int end = start + 1 + random.nextInt(100);
            assertThat(use.peakIn(start, end))
                    .isEqualTo(Arrays.stream(gpus, start, end).max().orElseThrow());
            long free = Arrays.stream(gpus, start, end).min().orElseThrow();
            long more = random.nextInt(3) == 0 ? -free : random.nextInt(64);
            use = use.plus(start, end, more);
            for (int hour = start; hour < end; hour++) {
                gpus[hour] += more;
            }
        }
    }
}
