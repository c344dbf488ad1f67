package gpuplan.app.edits;

import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.model.plan.Plan;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PastCorrectionTest {
    private static Plan storageAt(int dollarsAMonth) {
        return plan("'otherCosts':[{'id':'s','name':'Storage','monthly':" + dollarsAMonth + "}]");
    }

    private static Optional<EditResult.FollowUp> afterARise(String now) {
        return new PastCorrection(evaluateAt(at(now), storageAt(1000)).inputs(), storageAt(1500)).offer();
    }

    @Test
    void aMonthlyCostRaisedInFebruaryCanApplyFromFebruaryOnly() {
        EditResult.FollowUp offer = afterARise("02-10T00:00").orElseThrow();

        assertThat(offer.prompt()).startsWith("Only from Feb");
        Plan split = offer.second().edit().applyTo(storageAt(1500));
        assertThat(evaluate(split).totals().expensed().exact())
                .as("1,000 + 2 × 1,500")
                .isEqualTo("$4,000.00");
    }

    @Test
    void inItsFirstMonthTheOfferIsToUndo() {
        EditResult.FollowUp offer = afterARise("01-10T00:00").orElseThrow();

        assertThat(offer.second().edit().applyTo(storageAt(1500))).isEqualTo(storageAt(1000));
    }

    @Test
    void beforeThePeriodThereIsNoPastToCorrect() {
        assertThat(new PastCorrection(evaluate(storageAt(1000)).inputs(), storageAt(1500)).offer())
                .isEmpty();
    }
}
