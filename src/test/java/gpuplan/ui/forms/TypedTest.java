package gpuplan.ui.forms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.time.LocalTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedTest {
    @Test
    void aPercentageFromZeroToAHundredBecomesAShare() {
        assertThat(Typed.share(new BigDecimal("12.5"))).isEqualByComparingTo("0.125");
        assertThat(Typed.share(BigDecimal.valueOf(100))).isEqualByComparingTo("1");
        assertThatThrownBy(() -> Typed.share(BigDecimal.valueOf(101))).isInstanceOf(InvalidValueException.class);
        assertThatThrownBy(() -> Typed.share(BigDecimal.valueOf(-1))).isInstanceOf(InvalidValueException.class);
    }

    @ParameterizedTest
    @CsvSource({
        "6pm,18:00",
        "6:30 P.M.,18:30",
        "12am,00:00",
        "12 pm,12:00",
        "noon,12:00",
        "18,18:00",
        "9.15,09:15",
        "1830,18:30",
        "18h30,18:30"
    })
    void aTimeOfDayIsReadOnEitherClock(String typed, LocalTime time) {
        assertThat(Typed.time(typed)).isEqualTo(time);
    }

    @ParameterizedTest
    @CsvSource({"13pm", "24:00", "25", "6:60", "6:5", "18:00:30", "evening"})
    void anythingElseIsNotATimeOfDay(String typed) {
        assertThatThrownBy(() -> Typed.time(typed)).hasMessageContaining("is not a time of day");
    }
}
