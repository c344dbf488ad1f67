package gpuplan.cli;

import gpuplan.cli.text.TextTable;
import gpuplan.engine.accounts.CreditUse;
import gpuplan.engine.accounts.SpendProgress;
import gpuplan.engine.evaluation.DealFigures;
import gpuplan.engine.evaluation.DealLine;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Credit;
import gpuplan.model.supply.SpendCommitment;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the cost command says of credits, spend commitments and contracts. */
final class DealReport {
    private DealReport() {}

    /** One credit. {@code usedInPeriod} goes by the day of the bill. */
    record Balance(
            String id,
            String cloud,
            Money amount,
            LocalDate expires,
            Money usedInPeriod,
            Money expiresUnused,
            Money leftAfterPeriod,
            Optional<Instant> runsOutAt,
            boolean complete) {
        static Balance of(CreditUse use) {
            Credit credit = use.stated();
            return new Balance(
                    credit.id(),
                    credit.cloud().id(),
                    new Money(credit.amount()),
                    credit.expires(),
                    use.usedInPeriod(),
                    DealFigures.expiringUnused(use),
                    DealFigures.leftAfterPeriod(use),
                    use.runsOutAt(),
                    use.complete());
        }
    }

    /** One spend commitment. A term that ended before the period has no shortfall here: that was an earlier plan's. */
    record Promise(
            String id,
            String cloud,
            Money amount,
            LocalDate to,
            Money spentBefore,
            Money otherSpend,
            Money planned,
            @Nullable Money shortfall,
            boolean endsInPeriod,
            @Nullable LocalDate actBy,
            boolean complete) {
        static Promise of(SpendProgress progress) {
            SpendCommitment stated = progress.stated();
            Money shortfall = progress.isOver() ? null : progress.shortfall();
            return new Promise(
                    stated.id(),
                    stated.cloud().id(),
                    new Money(stated.amount()),
                    stated.to(),
                    progress.spentBefore(),
                    progress.otherSpend(),
                    progress.planned(),
                    shortfall,
                    progress.endsInPeriod(),
                    shortfall == null || shortfall.signum() == 0 ? null : progress.actBy(),
                    progress.complete());
        }
    }

    /** "" for a plan that has none of them. */
    static String text(Evaluation evaluation) {
        String period = evaluation.plan().period().noun(evaluation.zone());
        TextTable credits = new TextTable(1);
        credits.row("Credit", "Used in the " + period, "Terms", "Outlook");
        List<CreditUse> uses = DealFigures.creditsOf(evaluation);
        uses.forEach(use ->
                row(credits, DealLine.of(evaluation, use), use.usedInPeriod().exact()));

        TextTable promises = new TextTable(1);
        promises.row("Spend commitment", "Projected spend", "Terms", "Outlook");
        List<SpendProgress> terms = DealFigures.spendCommitmentsOf(evaluation);
        terms.forEach(term -> row(
                promises,
                DealLine.of(evaluation, term),
                new Total(term.spentBy(term.counted().end()), term.complete()).exact()));

        TextTable contracts = new TextTable(1);
        contracts.row("Contract", "Paid ahead", "Terms", "Outlook");
        List<ResolvedReservation> held = DealFigures.contractsOf(evaluation);
        held.forEach(contract -> row(
                contracts,
                DealLine.of(evaluation, contract),
                DealFigures.paidAhead(evaluation.ledger().item(contract.id())).exact()));

        return (uses.isEmpty() ? "" : "\n" + credits)
                + (terms.isEmpty() ? "" : "\n" + promises)
                + (held.isEmpty() ? "" : "\n" + contracts);
    }

    private static void row(TextTable table, DealLine line, String amount) {
        table.row(line.title(), amount, line.terms(), line.outlook());
    }
}
