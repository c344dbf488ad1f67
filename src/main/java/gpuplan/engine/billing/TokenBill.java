package gpuplan.engine.billing;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.TokenLoad;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Ratios;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/** Costs a token workload: its tokens, or its units of throughput with the unused part as idle. */
public final class TokenBill {
    private final PlanningInputs inputs;
    private final Prices prices;
    private final TokenWorkload work;
    private final TokenLoad load;

    public TokenBill(PlanningInputs inputs, Prices prices, TokenWorkload work) {
        this.inputs = inputs;
        this.prices = prices;
        this.work = work;
        this.load = TokenLoad.of(inputs.plan(), work);
    }

    /** A line of the cost, and the time over which it accrues. */
    private record Accrual(ItemCost.Line line, Window window) {}

    public List<ItemCost.Line> lines() {
        return accruals().stream().map(Accrual::line).toList();
    }

    private List<Accrual> accruals() {
        if (load.dates().isEmpty()) {
            return List.of(new Accrual(
                    new ItemCost.Line(
                            "It has no time between its dates", new Formula.Unknown("Tokens at an unknown time")),
                    load.dates()));
        }
        if (work.way().isProvisioned()) {
            Formula units = new Formula.UnitHours(
                    requireNonNull(work.units()),
                    load.paid().length(),
                    prices.tokenRate(work, work.way().rates().get(0)).orElse(null));
            return List.of(new Accrual(new ItemCost.Line(work.way().label(), units), load.paid()));
        }
        return Stream.concat(
                        tokens(work.inputTokens(), work.way().rates().get(0)),
                        tokens(work.outputTokens(), work.way().rates().get(1)))
                .toList();
    }

    /** Tokens are spread evenly over their dates, so each price has the share of them that falls in its time. */
    private Stream<Accrual> tokens(BigDecimal count, TokenRate rate) {
        Window dates = load.dates();
        return prices.ratesOf(work, rate, dates).stream()
                .filter(any -> count.signum() > 0)
                .map(stretch -> {
                    Window window = stretch.window();
                    boolean whole = window.equals(dates);
                    BigDecimal share = whole
                            ? count
                            : Ratios.of(count.multiply(Hours.seconds(window.length())), Hours.seconds(dates.length()));
                    return new Accrual(
                            new ItemCost.Line(
                                    rate.label() + (whole ? "" : ", " + Dates.range(window, ZoneOffset.UTC)),
                                    new Formula.Tokens(share, stretch.price())),
                            window);
                });
    }

    public Total total() {
        return Formula.sum(lines().stream().map(ItemCost.Line::formula).toList());
    }

    ItemCost cost() {
        Apportionment shares = new Apportionment();
        List<Accrual> accruals = accruals();
        // Where a unit's throughput is unknown, so is its idle time, and none is claimed.
        BigDecimal use = load.use().map(BigDecimal.ONE::min).orElse(BigDecimal.ONE);
        Window paid = load.paid();
        Flow used = Flow.of(load.dates(), use);
        Flow idle = new Flow.Builder()
                .add(paid, BigDecimal.ONE)
                .add(load.dates(), use.negate())
                .build();
        for (Accrual accrual : accruals) {
            Apportionment.Source source = Apportionment.Source.of(
                    inputs,
                    work.id(),
                    inputs.catalog().rules().tokenProvider(),
                    accrual.line().formula(),
                    null,
                    unavoidableUntil());
            if (load.dates().isEmpty()) {
                shares.charge(source, key(Charge.USED), source.period().start());
            } else {
                BigDecimal seconds = Hours.seconds(accrual.window().length());
                shares.spread(source, key(Charge.USED), accrual.window(), used::over, seconds, false);
                shares.spread(source, key(Charge.IDLE), accrual.window(), idle::over, seconds, false);
            }
        }
        return ItemCost.of(work.id(), accruals.stream().map(Accrual::line).toList(), shares);
    }

    /** Booked units are owed to the end of the term that is running. Nobody knows yet whether draft units were bought. */
    private Instant unavoidableUntil() {
        if (!work.way().isProvisioned()) {
            return inputs.now();
        }
        return work.status() == Status.BOOKED
                ? load.paidThrough(Instants.earlier(inputs.now(), load.dates().end()))
                        .end()
                : Instant.MIN;
    }

    private LedgerKey key(Charge charge) {
        return new LedgerKey(
                work.costCenter(),
                work.team(),
                work.id(),
                work.id(),
                inputs.catalog().rules().tokenProvider().id(),
                new Offering(work.way().option(), work.model(), ""),
                work.status().id(),
                charge);
    }
}
