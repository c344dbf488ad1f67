package gpuplan.ui.forms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class TypedTest {
    @Test
    void aPercentageFromZeroToAHundredBecomesAShare() {
        assertThat(Typed.share(new BigDecimal("12.5"))).isEqualByComparingTo("0.125");
        assertThat(Typed.share(BigDecimal.valueOf(100))).isEqualByComparingTo("1");
        assertThatThrownBy(() -> Typed.share(BigDecimal.valueOf(101))).isInstanceOf(InvalidValueException.class);
        assertThatThrownBy(() -> Typed.share(BigDecimal.valueOf(-1))).isInstanceOf(InvalidValueException.class);
    }
}
