package gpuplan.model.plan;

import java.math.BigDecimal;

/**
 * A cost that recurs in each month of the period, such as storage or support.
 *
 * @param monthly dollars; negative for a credit
 */
public record OtherCost(String id, String name, BigDecimal monthly, String costCenter, String notes) implements Item {
    public OtherCost {
        Require.name("id", id);
        Require.text("name", name);
        monthly = Require.between("monthly", monthly, Limits.AMOUNT.negate(), Limits.AMOUNT);
        Require.text("costCenter", costCenter);
        Require.length("notes", notes, Limits.NOTES_LENGTH);
    }
}
