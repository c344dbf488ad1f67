package gpuplan.formats.focus;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.billing.PeriodSplit;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.model.money.Total;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What commitments invoice month by month. The ledger bills that on the rows that use them, and FOCUS on a purchase row of its own. */
final class Instalments {
    private Instalments() {}

    /** One row for each commitment and month in which any of it is paid as it passes. Their amounts add up to those that the ledger bills there. */
    static List<LedgerRow> of(Ledger ledger) {
        Map<List<Object>, List<LedgerRow>> byMonth = new LinkedHashMap<>();
        for (LedgerRow row : ledger.rows()) {
            if (isPaidByInstalment(ledger, row)) {
                byMonth.computeIfAbsent(List.of(ledger.commitmentOf(row), row.month()), any -> new ArrayList<>())
                        .add(row);
            }
        }
        return byMonth.values().stream()
                .map(rows -> instalment(ledger, rows))
                .flatMap(Optional::stream)
                .toList();
    }

    /** Whether a row is a commitment's hours, used or not. */
    static boolean isPaidByInstalment(Ledger ledger, LedgerRow row) {
        return row.key().charge() != Charge.PURCHASE
                && !ledger.commitmentOf(row).isEmpty();
    }

    private static Optional<LedgerRow> instalment(Ledger ledger, List<LedgerRow> rows) {
        CommitmentUse use = ledger.commitment(ledger.commitmentOf(rows.get(0))).orElseThrow();
        ResolvedCommitment commitment = use.commitment();
        BigDecimal share = commitment.stated().payment().shareAsItPasses();
        PeriodSplit billed = rows.stream()
                .map(LedgerRow::billed)
                .filter(Objects::nonNull)
                .reduce(PeriodSplit.ZERO, PeriodSplit::plus);
        if (share.signum() == 0 && billed.equals(PeriodSplit.ZERO)) {
            return Optional.empty();
        }
        YearMonth month = rows.get(0).month();
        Window during = Window.of(month, commitment.option().provider().billingZone())
                .intersect(commitment.stated().term());
        boolean known = rows.stream().allMatch(row -> row.billed() != null);
        return Optional.of(new LedgerRow(
                month,
                commitment.key(Charge.PURCHASE),
                null,
                BigDecimal.ZERO,
                null,
                known || !billed.equals(PeriodSplit.ZERO) ? billed : null,
                known ? PeriodSplit.ZERO : null,
                Total.ZERO,
                during,
                use.period(),
                List.of(new Formula.Part(share, commitment.owedFor(during.length()))),
                BigDecimal.ONE,
                null,
                null));
    }
}
