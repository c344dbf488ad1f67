package gpuplan.engine.actions;

import gpuplan.engine.accounts.CloudAccount;
import gpuplan.engine.accounts.CreditUse;
import gpuplan.engine.accounts.SpendProgress;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Credit;
import gpuplan.model.supply.SpendCommitment;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Using a credit before it expires, and making up a spend commitment's shortfall before it is billed. */
final class AccountActions {
    /** An assumption: the time that it takes to move work, or to have a credit extended. */
    private static final int DAYS_TO_USE_A_CREDIT = 30;

    private AccountActions() {}

    static List<Action> of(Evaluation evaluation) {
        PlanningInputs inputs = evaluation.inputs();
        List<Action> actions = new ArrayList<>();
        for (CloudAccount account : evaluation.ledger().accounts()) {
            account.credits().stream()
                    .filter(use -> use.unused().signum() > 0
                            && !use.valid().isEmpty()
                            && use.valid().end().isAfter(inputs.now()))
                    .forEach(use -> actions.add(expiry(inputs, use)));
            account.spendCommitments().stream()
                    .filter(progress -> !progress.isOver()
                            && progress.shortfall().signum() > 0
                            && progress.counted().end().isAfter(inputs.now()))
                    .forEach(progress -> actions.add(shortfall(inputs, progress)));
        }
        return actions;
    }

    private static Action expiry(PlanningInputs inputs, CreditUse use) {
        Credit credit = use.stated();
        String cloud = credit.cloud().label();
        String unused = (use.complete() ? "" : "up to ") + use.unused().exact();
        String left = "The plan uses " + use.used().exact() + " of its " + new Money(credit.amount()).exact()
                + ", and leaves " + unused;
        String detail = use.expiresInPeriod()
                ? left + " to expire unused. Work that moves to " + cloud
                        + " adds nothing up to that amount. Otherwise ask " + cloud + " for more time."
                : left + " for a later plan to use. If none will, ask " + cloud + " for more time.";
        Instant usual =
                Moment.of(credit.expires().minusDays(DAYS_TO_USE_A_CREDIT)).start(inputs.zone());
        return Action.of(
                        ActionKind.USE_CREDIT,
                        credit.id(),
                        Instants.later(Instants.later(usual, use.valid().start()), inputs.now()),
                        "Use or extend " + credit.title() + " by " + Dates.full(credit.expires()),
                        detail + " That is assumed to take " + DAYS_TO_USE_A_CREDIT + " days."
                                + (credit.paysUpfrontFees() ? "" : " The credit pays no upfront fee."),
                        credit.id(),
                        new Subject.Account(credit.cloud()))
                .worth(Total.of(use.unused()))
                .tickLapsingWith(credit.expires().toString());
    }

    private static Action shortfall(PlanningInputs inputs, SpendProgress progress) {
        SpendCommitment promise = progress.stated();
        String cloud = promise.cloud().label();
        String bound = progress.complete() ? "" : "up to ";
        return Action.of(
                        ActionKind.MEET_SPEND,
                        promise.id(),
                        Moment.of(progress.actBy()).end(inputs.zone()).minusSeconds(60),
                        "Act on a shortfall of " + bound + progress.shortfall().whole() + " in " + promise.title(),
                        progress.arithmetic() + " = " + progress.shortfall().exact() + ", which " + cloud
                                + " bills when the term ends on " + Dates.full(promise.to()) + ". "
                                + (progress.endsInPeriod()
                                        ? "Work that moves there adds nothing up to that amount. "
                                        : "That is after this plan, so a later plan's spend there will lower it. ")
                                + "Move work to " + cloud + ", or ask for new terms. " + progress.whyActBy(),
                        promise.id(),
                        new Subject.Account(promise.cloud()))
                .worth(Total.of(progress.shortfall()))
                .tickLapsingWith(promise.to() + "/"
                        + promise.amount().stripTrailingZeros().toPlainString());
    }
}
