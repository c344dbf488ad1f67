package gpuplan.exchange.focus;

import gpuplan.engine.billing.Amount;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The part of a ledger row that is paid for in one way. FOCUS gives use under each commitment a row of its own, where the ledger has one for all of them.
 *
 * @param by the commitment that covers it; null for none
 * @param atOnDemand the same use without that commitment; empty for none
 * @param billed null without a price, like {@code effective}
 */
record Portion(
        LedgerRow row,
        @Nullable Discount by,
        List<Formula> formulas,
        List<Formula> atOnDemand,
        @Nullable Amount billed,
        @Nullable Amount effective) {
    /** Their amounts add up to the row's exactly. */
    static List<Portion> of(LedgerRow row) {
        Map<Optional<Discount>, List<Formula>> formulas = new LinkedHashMap<>();
        Map<Optional<Discount>, List<Formula>> atOnDemand = new HashMap<>();
        Map<Integer, LedgerRow.Covered> covered =
                row.covered().stream().collect(Collectors.toMap(LedgerRow.Covered::index, each -> each));
        for (int index = 0; index < row.formulas().size(); index++) {
            Formula formula = row.formulas().get(index);
            LedgerRow.Covered cover = covered.get(index);
            Optional<Discount> by = Optional.ofNullable(cover).map(LedgerRow.Covered::by);
            formulas.computeIfAbsent(by, any -> new ArrayList<>()).add(formula);
            if (cover != null && formula instanceof Formula.Metered use) {
                atOnDemand
                        .computeIfAbsent(by, any -> new ArrayList<>())
                        .add(new Formula.Metered(use.unitSeconds(), use.unit(), cover.without()));
            }
        }
        List<BigDecimal> weights = new ArrayList<>();
        List<BigDecimal> billedWeights = new ArrayList<>();
        formulas.forEach((by, own) -> {
            BigDecimal weight = exactly(own);
            weights.add(weight);
            billedWeights.add(weight.multiply(
                    by.map(discount -> discount.commitment().payment().shareAsItPasses())
                            .orElse(BigDecimal.ONE)));
        });
        List<Portion> portions = new ArrayList<>();
        formulas.forEach((by, own) -> portions.add(new Portion(
                row,
                by.orElse(null),
                own,
                atOnDemand.getOrDefault(by, List.of()),
                share(row.billed(), billedWeights, portions.size()),
                share(row.expensed(), weights, portions.size()))));
        return portions;
    }

    private static BigDecimal exactly(List<Formula> formulas) {
        return formulas.stream()
                .map(Formula::scaledDollars)
                .filter(Objects::nonNull)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static @Nullable Amount share(@Nullable Amount amount, List<BigDecimal> weights, int index) {
        return amount == null
                ? null
                : new Amount(
                        amount.before().split(weights).get(index),
                        amount.inPeriod().split(weights).get(index),
                        amount.after().split(weights).get(index));
    }

    /** At the user's prices, before any commitment; null if it is unknown. */
    @Nullable
    Money contracted() {
        if (by != null) {
            Total total = Formula.sum(atOnDemand);
            return total.complete() ? total.known() : null;
        }
        Amount amount = row.account().charge() == Charge.PURCHASE ? billed : effective;
        return amount == null ? null : amount.whole();
    }

    /** The contracted cost before the plan's discount on the list price. A price of the user's own claims no saving. */
    @Nullable
    Money listed() {
        Money contracted = contracted();
        List<Formula> priced = by == null ? formulas : atOnDemand;
        BigDecimal after = exactly(priced);
        if (contracted == null || after.signum() == 0) {
            return contracted;
        }
        BigDecimal before = BigDecimal.ZERO;
        for (Formula formula : priced) {
            Price price = formula.price();
            if (price != null) {
                before = before.add(exactly(List.of(formula))
                        .divide(BigDecimal.ONE.subtract(price.discount()), MathContext.DECIMAL128));
            }
        }
        return Money.ofRatio(contracted.dollars().multiply(before), after);
    }

    /** The oldest of the prices that it rests on. */
    Optional<Price> price() {
        return formulas.stream()
                .map(Formula::price)
                .filter(Objects::nonNull)
                .min(Comparator.comparing(Price::asOf, Comparator.nullsLast(Comparator.naturalOrder())));
    }
}
