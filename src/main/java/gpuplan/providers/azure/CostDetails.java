package gpuplan.providers.azure;

import static java.math.BigDecimal.ZERO;

import gpuplan.formats.bills.BillFormat;
import gpuplan.formats.bills.BillPart;
import gpuplan.formats.bills.Columns;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillCharge.Kind;
import gpuplan.model.bills.BillLine;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.time.Window;
import gpuplan.providers.bills.RowCharges;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Azure's cost details. The actual file has commitments' payments and gives what is billed; the amortized one has their
 * use and gives what is effective. Both have all other rows, which must count once.
 */
final class CostDetails implements BillFormat.Merging {
    private static final BillCharge DIFFERENCE = BillCharge.builder(Kind.OTHER)
            .description("The actual file less the amortized file, outside commitments")
            .build();

    /** Half a cent, in any currency. */
    private static final BigDecimal NEGLIGIBLE = new BigDecimal("0.005");

    @Override
    public Optional<RowReader> open(Columns columns, Catalog catalog) {
        return CostDetailsReader.open(columns, catalog);
    }

    @Override
    public List<BillLine> merge(List<BillPart> parts) {
        List<BillPart> actual = new ArrayList<>();
        List<BillPart> amortized = new ArrayList<>();
        List<BillPart> either = new ArrayList<>();
        for (BillPart part : parts) {
            if (has(part, line -> isCovered(line) && !isZero(line.effective()))) {
                addTo(amortized, part);
            } else if (has(part, line -> !line.charge().commitmentId().isEmpty())) {
                addTo(actual, part);
            } else {
                either.add(part);
            }
        }
        if (!actual.isEmpty() && !amortized.isEmpty()) {
            return merged(actual, amortized, either);
        }
        List<BillPart> kept = new ArrayList<>(actual.isEmpty() ? amortized : actual);
        for (BillPart part : either) {
            // With no commitments, the two files have the same rows.
            if (kept.stream().noneMatch(other -> repeat(part, other) && haveTheSameSums(part, other))) {
                addTo(kept, part);
            }
        }
        List<BillLine> lines = linesOf(kept);
        if (!actual.isEmpty()) {
            return lines.stream()
                    .map(line -> line.charge().commitmentId().isEmpty() ? line : costing(line, line.billed(), null))
                    .toList();
        }
        // A file that has payments as well as their use has been merged already.
        boolean hasPayments = lines.stream().anyMatch(line -> isFee(line) && !isZero(line.billed()));
        return lines.stream()
                .map(line -> isCovered(line) && !hasPayments ? costing(line, null, line.effective()) : line)
                .toList();
    }

    /** A part with no commitment in it belongs to the other export than the parts whose rows it repeats. */
    private static List<BillLine> merged(List<BillPart> actual, List<BillPart> amortized, List<BillPart> undecided) {
        List<BillPart> left = new ArrayList<>(undecided);
        List<BillPart> alone = new ArrayList<>();
        while (!left.isEmpty()) {
            BillPart next = left.stream()
                    .filter(part -> repeatsAny(part, actual) || repeatsAny(part, amortized))
                    .findFirst()
                    .orElse(left.get(0));
            left.remove(next);
            addTo(repeatsAny(next, amortized) ? actual : next.repeats().isEmpty() ? alone : amortized, next);
        }
        List<BillLine> lines = new ArrayList<>(linesOf(amortized));
        lines.removeIf(CostDetails::isFee);
        linesOf(actual).stream().filter(CostDetails::isFee).forEach(lines::add);
        // Files taken at different times differ, and the bill must still add up to the actual one.
        BigDecimal difference = billed(linesOf(actual)).subtract(billed(lines));
        if (difference.abs().compareTo(NEGLIGIBLE) >= 0) {
            Window whole =
                    lines.stream().map(BillLine::during).reduce(Window::span).orElseThrow();
            lines.add(RowCharges.part(DIFFERENCE, whole, difference, ZERO));
        }
        lines.addAll(linesOf(alone));
        return lines;
    }

    private static void addTo(List<BillPart> export, BillPart part) {
        for (BillPart other : export) {
            if (repeat(part, other)) {
                throw BillPart.twoDeliveries(part.file(), other.file());
            }
        }
        export.add(part);
    }

    private static boolean repeatsAny(BillPart part, List<BillPart> export) {
        return export.stream().anyMatch(other -> repeat(part, other));
    }

    private static boolean repeat(BillPart one, BillPart other) {
        return one.repeats().contains(other.file()) || other.repeats().contains(one.file());
    }

    private static boolean haveTheSameSums(BillPart one, BillPart other) {
        return billed(one.lines()).subtract(billed(other.lines())).abs().compareTo(NEGLIGIBLE) < 0;
    }

    private static boolean has(BillPart part, Predicate<BillLine> test) {
        return part.lines().stream().anyMatch(test);
    }

    private static boolean isFee(BillLine line) {
        return line.charge().kind() == Kind.COMMITMENT_FEE;
    }

    /** Whether a commitment pays for it, used or not. */
    private static boolean isCovered(BillLine line) {
        return !isFee(line) && !line.charge().commitmentId().isEmpty();
    }

    private static boolean isZero(@Nullable BigDecimal amount) {
        return amount == null || amount.signum() == 0;
    }

    private static List<BillLine> linesOf(List<BillPart> parts) {
        return parts.stream().flatMap(part -> part.lines().stream()).toList();
    }

    private static BigDecimal billed(List<BillLine> lines) {
        return lines.stream().map(BillLine::billed).filter(Objects::nonNull).reduce(ZERO, BigDecimal::add);
    }

    private static BillLine costing(BillLine line, @Nullable BigDecimal billed, @Nullable BigDecimal effective) {
        return new BillLine(
                line.charge(), line.during(), line.quantity(), line.gpuHours(), billed, effective, line.rows());
    }
}
