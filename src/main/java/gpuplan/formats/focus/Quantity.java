package gpuplan.formats.focus;

import gpuplan.engine.pricing.Formula;
import gpuplan.model.time.Hours;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** How much of its pricing unit a charge is for. */
record Quantity(BigDecimal count, String unit) {
    static final String NODE_HOURS = "Node-Hours";
    private static final int DECIMALS = 6;

    /** A share of what some formulas price; empty if any is unknown, or they count different things. */
    static Optional<Quantity> of(List<Formula> formulas, BigDecimal share) {
        List<Quantity> parts =
                formulas.stream().flatMap(formula -> of(formula).stream()).toList();
        if (parts.size() < formulas.size()
                || parts.stream().map(Quantity::unit).distinct().count() != 1) {
            return Optional.empty();
        }
        return Optional.of(new Quantity(
                        parts.stream().map(Quantity::count).reduce(BigDecimal.ZERO, BigDecimal::add),
                        parts.get(0).unit())
                .times(share));
    }

    /** Rounded for the file. */
    Quantity times(BigDecimal share) {
        return new Quantity(count.multiply(share).setScale(DECIMALS, RoundingMode.HALF_UP), unit);
    }

    static Quantity hours(int units, Duration length, String unit) {
        return hours(Hours.seconds(length).multiply(BigDecimal.valueOf(units)), unit);
    }

    private static Quantity hours(BigDecimal unitSeconds, String unit) {
        return new Quantity(unitSeconds.divide(Hours.SECONDS_PER_HOUR, MathContext.DECIMAL128), unit);
    }

    private static Optional<Quantity> of(Formula formula) {
        if (formula instanceof Formula.NodeHours nodes) {
            return Optional.of(hours(nodes.nodes(), nodes.length(), NODE_HOURS));
        }
        if (formula instanceof Formula.UnitHours units) {
            return Optional.of(hours(units.units(), units.length(), "Unit-Hours"));
        }
        if (formula instanceof Formula.Metered metered) {
            return Optional.of(hours(
                    metered.unitSeconds(),
                    switch (metered.unit()) {
                        case "node-hours" -> NODE_HOURS;
                        case "h", "hours' worth" -> "Hours";
                        default -> metered.unit();
                    }));
        }
        if (formula instanceof Formula.Tokens tokens) {
            return Optional.of(new Quantity(tokens.count().movePointLeft(6), "1000000 Tokens"));
        }
        if (formula instanceof Formula.Transfer transfer) {
            return Optional.of(new Quantity(
                    transfer.bands().stream().map(Formula.Band::gb).reduce(BigDecimal.ZERO, BigDecimal::add), "GB"));
        }
        if (formula instanceof Formula.Monthly monthly) {
            return Optional.of(new Quantity(monthly.count(), "Months"));
        }
        if (formula instanceof Formula.Rounding) {
            return Optional.of(new Quantity(BigDecimal.ZERO, "Hours"));
        }
        return formula instanceof Formula.Part part ? of(List.of(part.whole()), part.share()) : Optional.empty();
    }
}
