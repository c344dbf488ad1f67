package gpuplan.app.offers;

import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.engine.commitments.Repetition;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import java.time.LocalDate;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HowMuchToCommitTest {
    @ParameterizedTest
    @ValueSource(ints = {0, Limits.MONTHS + 1})
    void monthsBeyondTheLimitAreRefused(int months) {
        assertThatThrownBy(() -> HowMuchToCommit.USUAL.repeating(true, months))
                .isInstanceOfSatisfying(
                        InvalidValueException.class,
                        refused -> assertThat(refused.field()).isEqualTo("months"));
    }

    @Test
    void aStartBeyondTheLastYearIsRefused() {
        assertThatThrownBy(() -> new HowMuchToCommit(Repetition.USUAL, Optional.of(LocalDate.MAX)))
                .isInstanceOfSatisfying(
                        InvalidValueException.class,
                        refused -> assertThat(refused.field()).isEqualTo("from"));
    }

    @Test
    void aOneOffJobRepeatsOnlyIfTheUserSaysSo() {
        PlanningInputs inputs = evaluate(workloads(h100s("w", 8, 2160, runs(run(VIRGINIA, "01-01T00:00")))))
                .inputs();
        HowMuchToCommit.Answer usual = HowMuchToCommit.USUAL.answer(inputs);
        assertThat(usual.assumption()).contains("counts only for its own hours");
        assertThat(usual.candidates())
                .isNotEmpty()
                .allMatch(each -> each.worthwhile().isEmpty());

        HowMuchToCommit.Answer repeated =
                HowMuchToCommit.USUAL.repeating(true, 12).answer(inputs);
        assertThat(repeated.assumption()).contains("one-off jobs too, repeats for 12 months");
        assertThat(repeated.candidates().get(0).worthwhile().orElseThrow().size())
                .isEqualByComparingTo("34.6752");
    }
}
