package gpuplan.engine.billing;

import gpuplan.engine.billing.Apportionment.Source;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Price;
import gpuplan.model.rules.Provider;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects an item's metered use, as a line for each way of paying and a formula for each month's rows. */
final class MeteredBill {
    private final PlanningInputs inputs;
    private final Apportionment shares;
    private final Map<Tariff, BigDecimal> unitSeconds = new LinkedHashMap<>();

    /**
     * One way of paying.
     *
     * @param billedShare the part that is invoiced as it passes, and was not paid up front
     * @param unavoidableUntil what it costs up to this moment counts as committed
     * @param covered null unless a commitment pays for it
     */
    record Tariff(
            String label,
            String unit,
            @Nullable Price price,
            BigDecimal billedShare,
            Instant unavoidableUntil,
            LedgerRow.@Nullable Covered covered) {}

    MeteredBill(PlanningInputs inputs, Apportionment shares) {
        this.inputs = inputs;
        this.shares = shares;
    }

    /** The label names the uncovered part. Hours under a booked commitment count as committed on that commitment. */
    void add(String label, Provider provider, Usage usage, CommitmentAllocation allocation, Instant unavoidableUntil) {
        Meter meter = usage.meter();
        Window span = usage.units().span().orElse(null);
        if (span == null) {
            return;
        }
        for (CommitmentAllocation.Portion portion : allocation.portionsOf(usage)) {
            ResolvedCommitment by = portion.by();
            Tariff tariff = by == null
                    ? new Tariff(label, meter.unit(), portion.price(), BigDecimal.ONE, unavoidableUntil, null)
                    : new Tariff(
                            meter.title() + " under " + by.stated().title(),
                            meter.unit(),
                            portion.price(),
                            by.stated().payment().shareAsItPasses(),
                            by.stated().isLocked() ? Instant.MIN : unavoidableUntil,
                            new LedgerRow.Covered(by, meter.price()));
            Window paid = by == null
                    ? span
                    : span.intersect(
                            CommitmentAllocation.inWholeHours(by.stated().term()));
            add(tariff, provider, usage.key(), paid, window -> portion.unitSeconds(usage, window), usage.gpusPerUnit());
        }
    }

    /** Adds use that lies within {@code span}. {@code unitSecondsIn} gives the amount of that use in any window. */
    void add(
            Tariff tariff,
            Provider provider,
            LedgerKey key,
            Window span,
            Function<Window, BigDecimal> unitSecondsIn,
            int gpusPerUnit) {
        // The plan before this one counted a commitment's hours whether or not it knew what would use them.
        Window period = inputs.countedPeriod(key.item(), provider);
        if (tariff.covered() != null) {
            period = period.intersect(inputs.countedPeriod(tariff.covered().by().id(), provider));
        }
        // The ledger's rate is per node-hour, so a row without nodes has none.
        BigDecimal rate = tariff.price() == null || gpusPerUnit == 0
                ? null
                : tariff.price().dollars();
        BigDecimal gpus = BigDecimal.valueOf(Math.max(1, gpusPerUnit));
        ZoneId zone = provider.billingZone();
        for (YearMonth month : span.months(zone)) {
            Window inMonth = span.intersect(Window.of(month, zone));
            BigDecimal used = unitSecondsIn.apply(inMonth);
            if (used.signum() > 0) {
                unitSeconds.merge(tariff, used, BigDecimal::add);
                Formula formula = new Formula.Metered(used, tariff.unit(), tariff.price());
                Source source = new Source(
                        formula, rate, zone, period, tariff.unavoidableUntil(), tariff.billedShare(), tariff.covered());
                Function<Window, BigDecimal> gpuSeconds =
                        part -> unitSecondsIn.apply(part).multiply(gpus);
                shares.spread(source, key, inMonth, gpuSeconds, used.multiply(gpus), gpusPerUnit > 0);
            }
        }
    }

    List<ItemCost.Line> lines() {
        List<ItemCost.Line> lines = new ArrayList<>();
        unitSeconds.forEach((tariff, used) ->
                lines.add(new ItemCost.Line(tariff.label(), new Formula.Metered(used, tariff.unit(), tariff.price()))));
        return lines;
    }

    /** For an item that has no other costs. */
    ItemCost cost(String id) {
        return ItemCost.of(id, lines(), shares);
    }
}
