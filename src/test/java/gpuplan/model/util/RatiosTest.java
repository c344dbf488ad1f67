package gpuplan.model.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RatiosTest {
    @Test
    void everyShortCutGivesWhatLongDivisionDoes() {
        Random random = new Random(1);
        for (int trial = 0; trial < 5000; trial++) {
            BigDecimal whole = BigDecimal.valueOf(1 + random.nextInt(100_000), random.nextInt(5));
            BigDecimal other = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(12));
            for (BigDecimal part : List.of(other, whole.multiply(other), whole.setScale(9), whole.negate())) {
                assertThat(Ratios.of(part, whole)).isEqualByComparingTo(part.divide(whole, MathContext.DECIMAL128));
            }
        }
    }
}
