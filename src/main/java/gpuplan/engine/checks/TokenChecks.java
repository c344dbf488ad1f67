package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Prices;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.TokenOffer;
import gpuplan.engine.schedule.PlanningInputs;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whether a token workload is paid for in a way that suits it. */
final class TokenChecks {
    private final TokenWorkload work;
    private final TokenOffer planned;
    private final PlanningInputs inputs;

    /** Only the tokens that are still to come can be paid for in another way, so those are what is compared. */
    private final List<TokenOffer> offers;

    private final @Nullable Money costAhead;
    private final Consumer<Finding> findings;

    TokenChecks(PlanningInputs inputs, Prices prices, TokenWorkload work, Consumer<Finding> findings) {
        Optional<TokenWorkload> ahead = TokenSwitch.ahead(inputs, work);
        this.inputs = inputs;
        this.work = work;
        this.planned = TokenOffer.asPlanned(inputs, prices, work);
        this.offers = ahead.map(rest -> TokenOffer.all(inputs, prices, rest)).orElse(List.of());
        this.costAhead = ahead.map(
                        rest -> TokenOffer.asPlanned(inputs, prices, rest).cost())
                .orElse(null);
        this.findings = findings;
    }

    void run() {
        planned.objections().stream()
                .filter(objection -> objection.code() != FindingCode.NO_PRICE)
                .forEach(objection -> findings.accept(new Finding(
                        objection,
                        work.id(),
                        objection.code() == FindingCode.UNKNOWN_THROUGHPUT ? null : switchToBest())));
        if (work.way().isProvisioned()) {
            checkUnits(requireNonNull(work.units()));
        } else {
            Money cost = costAhead;
            offers.stream()
                    .filter(best -> best.isEligible() && cost != null && cost.exceeds(requireNonNull(best.cost())))
                    .findFirst()
                    .ifPresent(best -> report(
                            FindingCode.TOKENS_COULD_COST_LESS,
                            "would cost "
                                    + requireNonNull(cost)
                                            .minus(requireNonNull(best.cost()))
                                            .whole() + " less another way (" + Words.uncapitalized(best.title())
                                    + "). Beyond that, the levers are the model, shorter prompts and caching.",
                            switchToBest()));
        }
    }

    private void checkUnits(int units) {
        TokenLoad load = planned.load();
        load.unitsNeeded()
                .filter(needed -> needed != units)
                .ifPresent(needed -> report(
                        needed > units ? FindingCode.TOO_FEW_UNITS : FindingCode.TOO_MANY_UNITS,
                        "has " + Words.count(units, "unit") + ", and its " + (load.isPeakAssumed() ? "assumed " : "")
                                + "peak of " + Words.number(load.peakPerMinute(), 0) + " tokens a minute needs "
                                + needed + (needed > units ? ". The rest is throttled." : "."),
                        work.status() == Status.BOOKED
                                ? null
                                : new Fix(
                                        "Use " + Words.count(needed, "unit"),
                                        () -> TokenSwitch.to(inputs, work.paidBy(work.way(), needed)))));
        BigDecimal breakEven = planned.breakEvenUse();
        if (breakEven != null
                && load.useOfTheTerm()
                        .filter(use -> use.compareTo(breakEven) < 0)
                        .isPresent()) {
            report(
                    FindingCode.BELOW_BREAK_EVEN,
                    "costs more than it would on demand. " + planned.useText(),
                    switchToBest());
        }
        if (work.way().termMonths() > 0) {
            report(
                    FindingCode.RENEWS_ITSELF,
                    "is costed to " + Dates.full(LocalDate.ofInstant(load.paid().end(), ZoneOffset.UTC))
                            + ". Unless it is deleted then, it renews for "
                            + Words.count(work.way().termMonths(), "month") + ".",
                    null);
        }
    }

    private @Nullable Fix switchToBest() {
        return offers.stream()
                .filter(TokenOffer::isEligible)
                .findFirst()
                .filter(best -> best.work().way() != work.way()
                        || !Objects.equals(best.work().units(), work.units()))
                .map(best -> new Fix(
                        "Switch to " + Words.uncapitalized(best.title()), () -> TokenSwitch.to(inputs, best.work())))
                .orElse(null);
    }

    private void report(FindingCode code, String predicate, @Nullable Fix fix) {
        findings.accept(new Finding(code, work.id(), work.title() + " " + predicate, fix));
    }
}
