package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.TokenOffer;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.TokenLoad;
import gpuplan.engine.schedule.TokenSwitch;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.money.Money;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether a token workload is paid for in a way that suits it. */
final class TokenChecks extends CheckGroup {
    private final TokenWorkload work;
    private final TokenOffer planned;

    /** The eligible ways to pay for the tokens that are still to come, best first. Past tokens cannot change. */
    private final List<TokenOffer> offers;

    private final @Nullable Money costAhead;

    TokenChecks(Scope scope, TokenWorkload work) {
        super(scope, work.id());
        Prices prices = market.prices();
        Optional<TokenWorkload> ahead = TokenSwitch.ahead(inputs, work);
        this.work = work;
        this.planned = TokenOffer.asPlanned(inputs, prices, work);
        this.offers = ahead.stream()
                .flatMap(rest -> TokenOffer.all(inputs, prices, rest).stream())
                .filter(TokenOffer::isEligible)
                .toList();
        this.costAhead = ahead.map(
                        rest -> TokenOffer.asPlanned(inputs, prices, rest).cost())
                .orElse(null);
    }

    void wayOfPayingSuitsTheTraffic() {
        for (Objection objection : planned.objections()) {
            if (objection.code() != FindingCode.NO_PRICE) {
                report(objection, objection.code() == FindingCode.UNKNOWN_THROUGHPUT ? null : switchToBest());
            }
        }
    }

    void noOtherWayCostsLess() {
        if (work.way().isProvisioned() || costAhead == null) {
            return;
        }
        for (TokenOffer offer : offers) {
            Money saving = costAhead.minus(requireNonNull(offer.cost()));
            if (saving.signum() > 0) {
                report(
                        FindingCode.TOKENS_COULD_COST_LESS,
                        "would cost " + saving.whole() + " less another way (" + Words.uncapitalized(offer.title())
                                + "). Beyond that, the levers are the model, shorter prompts and caching.",
                        switchToBest());
                return;
            }
        }
    }

    void unitsMatchThePeak() {
        if (!work.way().isProvisioned()) {
            return;
        }
        TokenLoad load = planned.load();
        int units = requireNonNull(work.units());
        int needed = load.unitsNeeded().orElse(units);
        if (needed != units) {
            Fix resize = new Fix(
                    "Use " + Words.count(needed, "unit"),
                    () -> TokenSwitch.to(inputs, work.paidBy(work.way(), needed)));
            report(
                    needed > units ? FindingCode.TOO_FEW_UNITS : FindingCode.TOO_MANY_UNITS,
                    "has " + Words.count(units, "unit") + ", and its " + (load.isPeakAssumed() ? "assumed " : "")
                            + "peak of " + Words.number(load.peakPerMinute(), 0) + " tokens a minute needs " + needed
                            + (needed > units ? ". The rest is throttled." : "."),
                    work.status() == Status.BOOKED ? null : resize);
        }
    }

    void throughputBreaksEven() {
        BigDecimal breakEven = planned.breakEvenUse();
        if (work.way().isProvisioned()
                && breakEven != null
                && planned.load().useOfTheTerm().orElse(breakEven).compareTo(breakEven) < 0) {
            report(
                    FindingCode.BELOW_BREAK_EVEN,
                    "costs more than it would on demand. " + planned.useText(),
                    switchToBest());
        }
    }

    void termDoesNotRenew() {
        int months = work.way().termMonths();
        if (months > 0) {
            LocalDate end = LocalDate.ofInstant(planned.load().paid().end(), ZoneOffset.UTC);
            report(
                    FindingCode.RENEWS_ITSELF,
                    "is costed to " + Dates.full(end) + ". Unless it is deleted then, it renews for "
                            + Words.count(months, "month") + ".");
        }
    }

    private @Nullable Fix switchToBest() {
        return offers.stream()
                .findFirst()
                .filter(best -> best.work().way() != work.way()
                        || !Objects.equals(best.work().units(), work.units()))
                .map(best -> new Fix(
                        "Switch to " + Words.uncapitalized(best.title()), () -> TokenSwitch.to(inputs, best.work())))
                .orElse(null);
    }
}
