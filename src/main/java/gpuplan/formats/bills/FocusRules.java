package gpuplan.formats.bills;

import gpuplan.model.bills.BillCharge;
import gpuplan.model.catalog.Catalog;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What one provider's FOCUS rows say, in its own words, of the machine and the way in which it was bought. */
public interface FocusRules {
    /** A charge, with the GPU-hours in each unit of PricingQuantity; null if it has none of its own. */
    record Described(BillCharge charge, @Nullable BigDecimal gpuHoursPerUnit) {}

    /** The columns that {@link #describe} reads. Its answer is reused for rows that agree in them and in the charge. */
    List<String> columns();

    /** An account's id as the provider writes it, from what a file has. */
    default String account(String stated) {
        return stated;
    }

    /**
     * Completes a charge, which has its kind, service, description, region, ids and unit from the standard columns.
     *
     * @param cell gives the text of one of {@link #columns}; "" if the file lacks it
     */
    Described describe(BillCharge charge, UnaryOperator<String> cell, Catalog catalog);
}
