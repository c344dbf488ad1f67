package gpuplan.engine.billing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.TokenLoad;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.TokenWorkload;
import gpuplan.model.rules.Cloud;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.IntStream;

/** Costs a token workload: its tokens, or its units of throughput with the unused part as idle. */
public final class TokenBill {
    private final Situation situation;
    private final Prices prices;
    private final TokenWorkload work;
    private final TokenLoad load;

    public TokenBill(Situation situation, Prices prices, TokenWorkload work) {
        this.situation = situation;
        this.prices = prices;
        this.work = work;
        this.load = TokenLoad.of(situation.plan(), work);
    }

    public List<ItemCost.Line> lines() {
        if (load.dates().isEmpty()) {
            return List.of(new ItemCost.Line(
                    "It has no time between its dates", new Formula.Unknown("Tokens at an unknown time")));
        }
        if (work.way().isProvisioned()) {
            return List.of(new ItemCost.Line(work.way().label(), unitsFor(load.paid())));
        }
        List<BigDecimal> counts = List.of(work.inputTokens(), work.outputTokens());
        return IntStream.range(0, counts.size())
                .filter(index -> counts.get(index).signum() > 0)
                .mapToObj(index -> {
                    TokenRate rate = work.way().rates().get(index);
                    return new ItemCost.Line(
                            rate.label(),
                            new Formula.Tokens(
                                    counts.get(index),
                                    prices.tokenRate(work, rate).orElse(null)));
                })
                .toList();
    }

    public Total total() {
        return Formula.sum(lines().stream().map(ItemCost.Line::formula).toList());
    }

    private Formula unitsFor(Window window) {
        return new Formula.UnitHours(
                requireNonNull(work.units()),
                window.length(),
                prices.tokenRate(work, work.way().rates().get(0)).orElse(null));
    }

    ItemCost cost() {
        Apportionment shares = new Apportionment();
        List<ItemCost.Line> lines = lines();
        // Where a unit's throughput is unknown, so is its idle time, and none is claimed.
        BigDecimal use = load.use().map(BigDecimal.ONE::min).orElse(BigDecimal.ONE);
        Window paid = load.paid();
        Flow used = Flow.of(load.dates(), use);
        Flow idle = new Flow.Builder()
                .add(paid, BigDecimal.ONE)
                .add(load.dates(), use.negate())
                .build();
        for (ItemCost.Line line : lines) {
            Apportionment.Source source = new Apportionment.Source(
                    line.formula(),
                    null,
                    Cloud.AWS.billingZone(),
                    situation.billingPeriod(Cloud.AWS),
                    requireNonNullElse(line.formula().scaledDollars(), BigDecimal.ONE));
            if (load.dates().isEmpty()) {
                shares.charge(source, account(Charge.USED), source.period().start());
                continue;
            }
            BigDecimal weightPerSecond = source.weight().divide(Hours.seconds(paid.length()), MathContext.DECIMAL128);
            shares.spread(source, account(Charge.USED), paid, used::over, weightPerSecond, false);
            shares.spread(source, account(Charge.IDLE), paid, idle::over, weightPerSecond, false);
        }
        Total committed = work.status() == Status.BOOKED
                ? Total.of(unitsFor(load.paidThrough(
                                Instants.earlier(situation.now(), load.dates().end())))
                        .amount())
                : Total.ZERO;
        return ItemCost.of(work.id(), lines, committed, shares);
    }

    private Account account(Charge charge) {
        return new Account(
                work.costCenter(),
                work.team(),
                work.id(),
                work.id(),
                Cloud.AWS.id(),
                new Offering(work.way().option(), work.model(), ""),
                work.status().id(),
                charge);
    }
}
