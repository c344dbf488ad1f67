package gpuplan.engine.billing;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Apportionment.Source;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.TokenLoad;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Provider;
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
    private final Provider provider;

    public TokenBill(PlanningInputs inputs, Prices prices, TokenWorkload work) {
        this.inputs = inputs;
        this.prices = prices;
        this.work = work;
        this.provider = inputs.rules().tokenProvider();
        this.load = TokenLoad.of(inputs.plan(), work);
    }

    /** A line of the cost, and the time over which it accrues. */
    private record Accrual(String label, Formula formula, Window window) {}

    public List<ItemCost.Line> lines() {
        return accruals().stream()
                .map(accrual -> new ItemCost.Line(accrual.label(), accrual.formula()))
                .toList();
    }

    private List<Accrual> accruals() {
        if (load.dates().isEmpty()) {
            Formula unknown = new Formula.Unknown("Tokens at an unknown time");
            return List.of(new Accrual("It has no time between its dates", unknown, load.dates()));
        }
        List<TokenRate> rates = work.way().rates();
        if (work.way().isProvisioned()) {
            Price price = prices.tokenRate(work, rates.get(0)).orElse(null);
            Formula units = new Formula.UnitHours(
                    requireNonNull(work.units()), load.paid().length(), price);
            return List.of(new Accrual(work.way().label(), units, load.paid()));
        }
        return Stream.concat(tokens(work.inputTokens(), rates.get(0)), tokens(work.outputTokens(), rates.get(1)))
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
                    String label = rate.label() + (whole ? "" : ", " + Dates.range(window, ZoneOffset.UTC));
                    return new Accrual(label, new Formula.Tokens(share, stretch.price()), window);
                });
    }

    public Total total() {
        return Formula.sum(accruals().stream().map(Accrual::formula).toList());
    }

    ItemCost cost() {
        Apportionment shares = new Apportionment();

        // Where a unit's throughput is unknown, so is its idle time, and none is claimed.
        BigDecimal use = load.use().map(BigDecimal.ONE::min).orElse(BigDecimal.ONE);
        Window paid = load.paid();
        Flow used = Flow.of(load.dates(), use);
        Flow idle = Flow.of(paid, BigDecimal.ONE).plus(Flow.of(load.dates(), use.negate()));
        for (Accrual accrual : accruals()) {
            Source source = Source.of(inputs, work.id(), provider, accrual.formula(), null, unavoidableUntil());
            if (load.dates().isEmpty()) {
                shares.charge(source, key(Charge.USED), source.period().start());
            } else {
                BigDecimal seconds = Hours.seconds(accrual.window().length());
                shares.spread(source, key(Charge.USED), accrual.window(), used::over, seconds, false);
                shares.spread(source, key(Charge.IDLE), accrual.window(), idle::over, seconds, false);
            }
        }
        return ItemCost.of(work.id(), lines(), shares);
    }

    /** Booked units are owed to the end of the running term, and draft units not at all. */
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
        Offering offering = new Offering(work.way().option(), work.model(), "");
        return LedgerKey.of(work, work, provider.id(), offering, work.status().id(), charge);
    }
}
