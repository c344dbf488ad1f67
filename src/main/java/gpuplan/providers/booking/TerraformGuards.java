package gpuplan.providers.booking;

import gpuplan.providers.tools.Hcl;
import gpuplan.providers.tools.Quoting;
import java.util.Collection;
import java.util.stream.Collectors;

/**
 * The blocks that keep Terraform from destroying or replacing a purchase.
 *
 * <p>Terraform destroys whatever its state holds and its files no longer describe. So a purchase that the file still
 * offers is {@linkplain #frozen frozen}, and one that it knows of but no longer offers is
 * {@linkplain #releasing released} from the state. A purchase that it has never heard of stops Terraform's plan, by
 * its {@linkplain #receipts receipt} or by {@linkplain #onlyKnownNames its name in turn_on}.
 */
final class TerraformGuards {
    /** The first with {@code removed} blocks. */
    static final String REQUIRED_VERSION = ">= 1.7";

    private static final String RECEIPTS = "gpuplan_bought";
    private static final String RELEASED_RECEIPTS = "terraform_data.gpuplan_released";

    private TerraformGuards() {}

    /**
     * Once it is bought, no edit of the plan changes the resource, and leaving its name out of {@code turn_on} is an
     * error.
     */
    static Hcl frozen() {
        return new Hcl("lifecycle").set("prevent_destroy", true).refer("ignore_changes", "all");
    }

    /** A name that the file does not know is either misspelt or an earlier purchase that it would destroy. */
    static Hcl onlyKnownNames(Collection<TerraformAddress> known) {
        String names = known.stream()
                .map(address -> Quoting.hcl(address.name()))
                .distinct()
                .collect(Collectors.joining(", "));
        return new Hcl("validation")
                .refer("condition", "length(setsubtract(var.turn_on, [" + names + "])) == 0")
                .set(
                        "error_message",
                        "A name in turn_on is not in this file. If an earlier export bought it, run \"state rm\" on its addresses before you take the name out.");
    }

    /**
     * {@code prevent_destroy} protects a resource only while its block is in the file. Every export has this one block,
     * with an instance for each purchase made, so a file that lacks a purchase cannot be applied. The block needs no
     * provider and creates nothing in a cloud.
     */
    static String receipts(Collection<TerraformAddress> offered) {
        String addresses =
                offered.stream().map(address -> Quoting.hcl(address.toString())).collect(Collectors.joining(", "));
        return "\n"
                + Quoting.comment(
                        "A receipt in the state for each purchase. It stops any later file that would lose track of that purchase.")
                + new Hcl("resource", "terraform_data", RECEIPTS)
                        .refer(
                                "for_each",
                                "toset([for address in [" + addresses
                                        + "] : address if contains(var.turn_on, split(\".\", address)[1])])")
                        .with(new Hcl("lifecycle").set("prevent_destroy", true))
                        .text();
    }

    /**
     * Takes each purchase and its receipt out of the state, and leaves the purchase as it is at the provider. An
     * address that the state lacks is ignored.
     */
    static String releasing(Collection<TerraformAddress> released) {
        if (released.isEmpty()) {
            return "";
        }
        StringBuilder blocks = new StringBuilder("\n")
                .append(
                        Quoting.comment(
                                "These are booked, past, or no longer in the plan. If an earlier export bought one, Terraform forgets it and leaves it in place."));
        for (TerraformAddress address : released) {
            String key = "[" + Quoting.hcl(address.toString()) + "]";
            // A removed block cannot name one instance, so the receipt moves to a resource that is removed whole.
            blocks.append(forgetting(address.toString()))
                    .append(new Hcl("moved")
                            .refer("from", "terraform_data." + RECEIPTS + key)
                            .refer("to", RELEASED_RECEIPTS + key)
                            .text())
                    .append("\n");
        }
        return blocks.append(forgetting(RELEASED_RECEIPTS)).toString();
    }

    private static String forgetting(String address) {
        return new Hcl("removed")
                .refer("from", address)
                .with(new Hcl("lifecycle").set("destroy", false))
                .text();
    }
}
