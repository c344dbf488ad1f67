package gpuplan.providers.listings;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.basics.Editable;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.supply.Payment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A savings plan, reserved instance or committed use discount, as its provider lists it. Text that it does not give
 * is "".
 *
 * @param years the term that it was sold for
 * @param end null where only the term is stated
 * @param hourly dollars an hour, for a savings plan
 * @param nodes 0 where it is not stated
 * @param rate dollars per node-hour, with any upfront payment spread over the term
 * @param gpus with {@code vcpus}, where the provider counts those in place of machines; otherwise 0
 * @param state the provider's own word for its {@code status}
 * @param fullListing for an order, which does not say what it is for: the command whose output does
 */
@Editable
public record ListedCommitment(
        String id,
        String name,
        String option,
        int years,
        Instant start,
        @Nullable Instant end,
        @Nullable BigDecimal hourly,
        String family,
        String machine,
        String region,
        int nodes,
        @Nullable BigDecimal rate,
        int gpus,
        int vcpus,
        Payment payment,
        String state,
        ListedStatus status,
        String fullListing)
        implements ListedCommitmentBuilder.With {

    /** Starts one that is held, paid monthly and of no size. */
    public static ListedCommitmentBuilder builder(String id, String option, int years, Instant start) {
        return ListedCommitmentBuilder.builder()
                .id(id)
                .name("")
                .option(option)
                .years(years)
                .start(start)
                .family("")
                .machine("")
                .region("")
                .payment(Payment.MONTHLY)
                .state("")
                .status(ListedStatus.HELD)
                .fullListing("");
    }

    /** Takes it to have been sold for 1 or for 3 years, whichever is nearer to its dates. */
    public static ListedCommitmentBuilder builder(String id, String option, Window term) {
        int years = term.length().compareTo(CommitmentTerms.lengthOf(2)) < 0 ? 1 : 3;
        return builder(id, option, years, term.start()).end(term.end());
    }

    /** Adds it in the state that its document gives, or skips it if that state is not understood. */
    public void addTo(ParseResult<ListedCommitment> found, JsonValue stated) {
        String word = stated.text().toLowerCase(Locale.ROOT).replace('_', ' ');
        ListedStatus meant = statusOf(word);
        if (meant == null) {
            found.unknownState(title(), word);
        } else {
            found.add(with(copy -> copy.state(word).status(meant)));
        }
    }

    /** Null for a state that is not understood. The clouds' words for their states do not clash. */
    private static @Nullable ListedStatus statusOf(String state) {
        return switch (state) {
            case "active", "queued", "payment-pending", "not yet active", "succeeded", "confirmedbilling" ->
                ListedStatus.HELD;
            case "creating", "created", "pendingbilling", "pendingresourcehold", "confirmedresourcehold" ->
                ListedStatus.NOT_YET;
            case "retired", "expired" -> ListedStatus.ENDED;
            case "returned", "pending-return", "cancelled" -> ListedStatus.CANCELLED;
            case "payment-failed", "queued-deleted", "failed", "billingfailed" -> ListedStatus.FAILED;
            default -> null;
        };
    }

    public String title() {
        return name.isEmpty() ? id : name;
    }

    /** Whether the provider gave back all that it had charged, as AWS does for a savings plan that is returned. */
    public boolean isReturned() {
        return state.equals("returned");
    }

    /** False for an order, which names neither a machine nor an hourly amount. */
    public boolean saysWhatItIsFor() {
        return hourly != null || !machine.isEmpty();
    }

    /** False if it was exchanged, split or ended early. Leap days and midnights make up to two days' difference. */
    public boolean runsItsTerm() {
        return end == null
                || Duration.between(start.plus(CommitmentTerms.lengthOf(years)), end)
                                .abs()
                                .toDays()
                        < 2;
    }
}
