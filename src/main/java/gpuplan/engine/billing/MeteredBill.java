package gpuplan.engine.billing;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.sizing.Situation;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Cloud;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.YearMonth;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects an item's metered use: a line for each way in which it is paid for, and each month's arithmetic for its rows. */
final class MeteredBill {
    private final Situation situation;
    private final Apportionment shares;
    private final Map<Tariff, BigDecimal> unitSeconds = new LinkedHashMap<>();

    /**
     * One way of paying.
     *
     * @param billedShare the part that is invoiced as it passes, and was not paid up front
     */
    record Tariff(String label, String unit, @Nullable Price price, BigDecimal billedShare) {}

    MeteredBill(Situation situation, Apportionment shares) {
        this.situation = situation;
        this.shares = shares;
    }

    /** The label is for the part that no commitment covers. */
    void add(String label, Cloud cloud, Usage usage, Cover cover) {
        for (Cover.Portion portion : cover.portionsOf(usage)) {
            Discount by = portion.by();
            Tariff tariff = by == null
                    ? new Tariff(label, usage.meter().unit(), portion.price(), BigDecimal.ONE)
                    : new Tariff(
                            usage.meter().title() + " under " + by.commitment().title(),
                            usage.meter().unit(),
                            portion.price(),
                            by.commitment().payment().shareAsItPasses());
            add(
                    tariff,
                    cloud,
                    usage.account(),
                    usage.units(),
                    portion.share(),
                    usage.gpusPerUnit(),
                    by == null
                            ? null
                            : new Apportionment.Covering(by, usage.meter().price()));
        }
    }

    /** For a share of some units, both over time. */
    void add(Tariff tariff, Cloud cloud, Account account, Flow units, Flow share, int gpusPerUnit) {
        add(tariff, cloud, account, units, share, gpusPerUnit, null);
    }

    private void add(
            Tariff tariff,
            Cloud cloud,
            Account account,
            Flow units,
            Flow share,
            int gpusPerUnit,
            Apportionment.@Nullable Covering covering) {
        Window span = units.span()
                .flatMap(own -> share.span().map(own::intersect))
                .filter(both -> units.over(both, share).signum() > 0)
                .orElse(null);
        if (span == null) {
            return;
        }
        unitSeconds.merge(tariff, units.over(span, share), BigDecimal::add);
        BigDecimal gpus = BigDecimal.valueOf(Math.max(1, gpusPerUnit));
        for (YearMonth month : span.months(cloud.billingZone())) {
            Window inMonth = span.intersect(Window.of(month, cloud.billingZone()));
            BigDecimal used = units.over(inMonth, share);
            if (used.signum() > 0) {
                Formula formula = new Formula.Metered(used, tariff.unit(), tariff.price());
                // The ledger's rate is per node-hour, so a row without nodes has none.
                BigDecimal rate = tariff.price() == null || gpusPerUnit == 0
                        ? null
                        : tariff.price().dollars();
                Apportionment.Source source = new Apportionment.Source(
                        formula,
                        rate,
                        cloud.billingZone(),
                        situation.billingPeriod(cloud),
                        requireNonNullElse(formula.scaledDollars(), BigDecimal.ONE),
                        tariff.billedShare(),
                        covering);
                shares.spread(
                        source,
                        account,
                        inMonth,
                        part -> units.over(part, share).multiply(gpus),
                        source.weight().divide(used.multiply(gpus), MathContext.DECIMAL128),
                        gpusPerUnit > 0);
            }
        }
    }

    List<ItemCost.Line> lines() {
        return unitSeconds.entrySet().stream()
                .map(line -> new ItemCost.Line(
                        line.getKey().label(),
                        new Formula.Metered(
                                line.getValue(),
                                line.getKey().unit(),
                                line.getKey().price())))
                .toList();
    }

    /** For an item that has no other costs. */
    ItemCost cost(String id, Total committed) {
        return ItemCost.of(id, lines(), committed, shares);
    }
}
