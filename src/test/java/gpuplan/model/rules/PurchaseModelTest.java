package gpuplan.model.rules;

import static gpuplan.Fixtures.CATALOG;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An AWS block starts at 11:30 UTC, needs 30 minutes' notice, and goes on sale 56 days ahead. */
class PurchaseModelTest {
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");

    @ParameterizedTest
    @CsvSource({
        "aws-capacity-block, false, 2027-03-10T11:30:00Z",
        "aws-capacity-block, true, 2027-03-09T11:30:00Z",
        "aws-capacity-reservation, false, 2027-01-01T00:00:00Z",
        "aws-on-demand, false, 2027-03-10T06:00:00Z"
    })
    void paymentStartsWhenTheGpusMustBeHeld(String id, boolean cannotWait, Instant expected) {
        BuyingOption option = CATALOG.rules().option(id);
        Instant wanted = Instant.parse("2027-03-10T06:00:00Z");
        assertThat(option.purchaseModel().paymentStart(option.terms(), NOW, wanted, cannotWait))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "aws-capacity-block, 2027-03-10T11:30:00Z, 2027-01-13T11:30:00Z",
        "aws-capacity-block, 2027-01-10T11:30:00Z, 2027-01-01T00:00:00Z",
        "aws-spot, 2027-03-10T11:30:00Z, 2027-03-10T11:30:00Z"
    })
    void aRefusalIsKnownWhenTheGpusCanFirstBeAskedFor(String id, Instant paidFrom, Instant expected) {
        BuyingOption option = CATALOG.rules().option(id);
        assertThat(option.purchaseModel().refusalKnownAt(option.terms(), paidFrom, NOW))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"aws-capacity-block, 2027-03-09T11:00:00Z", "aws-on-demand, 2027-03-10T06:00:00Z"})
    void theLastOrderAllowsForTheProvidersClockAndNotice(String id, Instant expected) {
        BuyingOption option = CATALOG.rules().option(id);
        assertThat(option.purchaseModel().lastOrderFor(option.terms(), Instant.parse("2027-03-10T06:00:00Z")))
                .isEqualTo(expected);
    }
}
