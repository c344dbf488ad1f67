package gpuplan.providers.bills;

import gpuplan.formats.bills.FocusRules.Described;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillLine;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Machine;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the charges and lines of any provider's rows. */
public final class RowCharges {
    private RowCharges() {}

    public static List<Machine> machinesOf(String provider, Catalog catalog) {
        return catalog.machines().stream()
                .filter(machine -> machine.provider().id().equals(provider))
                .toList();
    }

    /** Whether a row of this kind pays for hours, as opposed to a fee, a credit or tax. */
    public static boolean paysForHours(Kind kind) {
        return kind == Kind.USAGE || kind == Kind.UNUSED;
    }

    public static Described withoutHours(BillCharge charge) {
        return new Described(charge, null);
    }

    /** The line that counts a row. */
    public static BillLine line(
            Described what,
            Window during,
            @Nullable BigDecimal quantity,
            @Nullable BigDecimal billed,
            @Nullable BigDecimal effective) {
        BigDecimal perUnit = what.gpuHoursPerUnit();
        BigDecimal gpuHours = perUnit == null || quantity == null ? null : quantity.multiply(perUnit);
        return new BillLine(
                what.charge(), during, quantity == null ? BigDecimal.ZERO : quantity, gpuHours, billed, effective, 1);
    }

    /** Money of a row that another line counts, such as its credit. */
    public static BillLine part(
            BillCharge charge, Window during, @Nullable BigDecimal billed, @Nullable BigDecimal effective) {
        return new BillLine(charge, during, BigDecimal.ZERO, null, billed, effective, 0);
    }

    /** An id without the path or ARN before it. */
    public static String lastPart(String id) {
        return id.substring(id.lastIndexOf('/') + 1);
    }

    /** The first text that is not empty; "" if all are. */
    public static String firstOf(String... texts) {
        for (String text : texts) {
            if (!text.isEmpty()) {
                return text;
            }
        }
        return "";
    }
}
