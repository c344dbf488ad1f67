package gpuplan.engine.actions;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.TokenLoad;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Buying and renewing long-term discounts, and having each provider watch the spend. */
final class MoneyActions {
    /** Assumed. */
    private static final Duration TIME_TO_DECIDE_ON_RENEWAL = Duration.ofDays(30);

    private static final Duration NOTICE_BEFORE_THROUGHPUT_RENEWS = Duration.ofDays(1);

    private final Evaluation evaluation;
    private final PlanningInputs inputs;
    private final List<Action> actions = new ArrayList<>();

    private MoneyActions(Evaluation evaluation) {
        this.evaluation = evaluation;
        this.inputs = evaluation.inputs();
    }

    static List<Action> of(Evaluation evaluation) {
        MoneyActions money = new MoneyActions(evaluation);
        evaluation.plan().commitments().forEach(money::commitment);
        evaluation.plan().tokenWorkloads().stream()
                .filter(work -> work.way().isProvisioned())
                .forEach(money::throughput);
        // Whether a GPU cloud has budget alerts is not known.
        evaluation.inputs().rules().clouds().stream()
                .filter(cloud -> !cloud.sellsContracts())
                .forEach(money::budgetAlert);
        return money.actions;
    }

    private void commitment(Commitment commitment) {
        Instant end = commitment.term().end();
        if (!commitment.isInForce(inputs.zone()) || !end.isAfter(inputs.now())) {
            return;
        }
        BuyingOption option = inputs.rules().option(commitment.option());
        Subject subject = new Subject.Committed(commitment, option);
        String id = commitment.id();
        String what = option.title() + ", "
                + (commitment.hourly() != null
                        ? Money.rateText(commitment.hourly()) + " an hour"
                        : commitment.nodes() + " × " + commitment.machine() + " in " + commitment.region())
                + " for " + Words.count(commitment.years(), "year") + ". ";
        Total wholeTerm = Total.of(evaluation
                .ledger()
                .commitment(id)
                .map(use -> use.commitment().wholeTerm().amount())
                .orElse(null));
        boolean midnight = option.commitmentTerms().startsAtMidnight();
        Action buy = Action.of(
                        ActionKind.BOOK,
                        id,
                        midnight ? commitment.start().minus(Duration.ofHours(12)) : commitment.start(),
                        "Buy " + commitment.title(),
                        what
                                + (midnight
                                        ? "Its term starts at the next midnight, "
                                                + Dates.zoneName(option.billingZone()) + ". "
                                        : "Its term starts when it is bought. ")
                                + option.cancellation().summary(),
                        id,
                        subject)
                .worth(wholeTerm);
        actions.add(commitment.isLocked() ? buy.asSettled() : buy);
        actions.add(Action.of(
                        ActionKind.RENEWS,
                        id,
                        end.minus(TIME_TO_DECIDE_ON_RENEWAL),
                        "Decide whether to renew " + commitment.title(),
                        what + "It ends on " + Dates.full(LocalDate.ofInstant(end, inputs.zone()))
                                + ", and what it covers then goes back to the full rate. Check whether it is set to renew itself.",
                        id,
                        subject)
                .worth(wholeTerm));
    }

    private void throughput(TokenWorkload work) {
        TokenLoad load = TokenLoad.of(inputs.plan(), work);
        Instant end = load.paid().end();
        boolean booked = work.status() == Status.BOOKED;
        if (load.dates().isEmpty() || (!booked && !end.isAfter(inputs.now()))) {
            return;
        }
        Subject subject =
                new Subject.Throughput(work, evaluation.inputs().rules().tokenProvider());
        String id = work.id();
        int term = work.way().termMonths();
        ItemCost cost = evaluation.ledger().item(id);
        String what = Words.count(requireNonNull(work.units()), "model unit") + " of " + work.model()
                + (term == 0 ? ", with no term. " : ", for " + Words.count(term, "month") + " at a time. ");
        Action buy = Action.of(
                        ActionKind.BOOK,
                        id,
                        load.dates().start(),
                        "Buy Provisioned Throughput for " + work.title(),
                        what + "It is billed by the hour from its creation."
                                + (term == 0
                                        ? ""
                                        : " Units with a term must be requested from AWS first, and cannot be deleted during it."),
                        id,
                        subject)
                .worth(cost.total());
        actions.add(booked ? buy.asSettled() : buy);
        if (term == 0) {
            actions.add(Action.of(
                    ActionKind.RELEASE,
                    id,
                    end,
                    "Delete the Provisioned Throughput for " + work.title(),
                    what + "It is billed until it is deleted.",
                    id,
                    subject));
            return;
        }
        for (int number = 1; ; number++) {
            Instant renews = load.dates()
                    .start()
                    .atZone(ZoneOffset.UTC)
                    .plusMonths((long) number * term)
                    .toInstant();
            boolean last = !renews.isBefore(end);
            if (last || renews.isAfter(inputs.now())) {
                Action action = Action.of(
                        last ? ActionKind.RELEASE : ActionKind.RENEWS,
                        last ? id : id + "/" + number,
                        renews.minus(NOTICE_BEFORE_THROUGHPUT_RENEWS),
                        last
                                ? "Stop the Provisioned Throughput for " + work.title() + " from renewing"
                                : "Provisioned Throughput renews for " + work.title(),
                        what + "It renews itself on " + Dates.dayAndTime(renews, inputs.zone())
                                + (last
                                        ? ", and the plan pays for no further term. It cannot be deleted during a term, so arrange its end with AWS before then."
                                        : ". The plan counts that next term."),
                        id,
                        subject);
                Window next = new Window(
                        renews, renews.atZone(ZoneOffset.UTC).plusMonths(term).toInstant());
                actions.add(last ? action : action.worth(ActionAmounts.of(cost.rows(), next)));
            }
            if (last) {
                return;
            }
        }
    }

    private void budgetAlert(Provider provider) {
        Window period = inputs.billingPeriod(provider);
        Total expensed = evaluation
                .ledger()
                .expensedInPeriod(key -> key.cloud().equals(provider.id())
                        && key.charge() != Charge.CREDIT
                        && key.charge() != Charge.SHORTFALL);
        boolean credited = evaluation.plan().credits().stream()
                .anyMatch(credit -> credit.cloud().equals(provider));
        if (!period.end().isAfter(inputs.now())
                || (expensed.complete() && expensed.known().signum() == 0)) {
            return;
        }
        actions.add(Action.of(
                        ActionKind.BUDGET_ALERT,
                        provider.id(),
                        Instants.later(inputs.plan().period().in(inputs.zone()).start(), inputs.now()),
                        "Set a budget alert at " + provider.label(),
                        "The plan expenses " + (expensed.isUnknown() ? "an unknown amount" : expensed.exact())
                                + " there in the period"
                                + (credited ? ", before credits, so have the alert leave those out" : "")
                                + ". An alert stops nothing, and it watches the whole account unless you filter it.",
                        "",
                        new Subject.Spending(provider, expensed, period))
                .tickLapsingWith(period.start().toString()));
    }
}
