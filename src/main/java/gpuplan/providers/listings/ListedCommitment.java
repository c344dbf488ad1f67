package gpuplan.providers.listings;

import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.supply.Payment;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A savings plan, reserved instance or committed use discount, as its provider lists it. Text that it does not give is "".
 *
 * @param years the term that it was sold for
 * @param end null where only the term is stated
 */
record ListedCommitment(
        String id,
        String name,
        String option,
        int years,
        Instant start,
        @Nullable Instant end,
        Size size,
        Payment payment,
        String state,
        ListedReservation.Hold hold) {

    /**
     * What is committed to.
     *
     * @param hourly dollars an hour, for a savings plan
     * @param nodes 0 where it is not stated
     * @param rate dollars per node-hour, with any upfront payment spread over the term
     * @param gpus for Google, which counts GPUs and vCPUs in place of machines; otherwise 0
     */
    record Size(
            @Nullable BigDecimal hourly,
            String family,
            String machine,
            String region,
            int nodes,
            @Nullable BigDecimal rate,
            int gpus,
            int vcpus) {
        static Size ofSpend(@Nullable BigDecimal hourly, String family, String region) {
            return new Size(hourly, family, "", region, 0, null, 0, 0);
        }

        static Size ofNodes(int nodes, String machine, String region, @Nullable BigDecimal rate) {
            return new Size(null, "", machine, region, nodes, rate, 0, 0);
        }
    }

    String title() {
        return name.isEmpty() ? id : name;
    }

    /** AWS gives back all that was charged for a savings plan once its return has gone through. */
    boolean isReturned() {
        return state.equals("returned");
    }

    ListedCommitment sized(Size other) {
        return new ListedCommitment(id, name, option, years, start, end, other, payment, state, hold);
    }

    /** False for one that was exchanged, split or ended early. Leap days and the provider's midnight make up to two days' difference. */
    boolean runsItsTerm() {
        return end == null
                || Duration.between(start, end)
                                .minus(CommitmentTerms.lengthOf(years))
                                .abs()
                                .toDays()
                        < 2;
    }
}
