package gpuplan.engine.status;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.money.Total;
import gpuplan.model.text.Keyword;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Something that only the plan's owner can settle.
 *
 * @param subject the id of the item that it is about, a cost center's name, or {@link Finding#WHOLE_PLAN}
 * @param due in the plan's time zone
 * @param amount the money at stake; null where there is none, and unknown where it has no price
 * @param claim one short sentence, such as "Pretrain will outlast its block by 51 h."
 * @param sentence what follows from it
 */
public record Decision(
        Kind kind,
        String subject,
        LocalDate due,
        @Nullable Total amount,
        String claim,
        String sentence,
        Remedy remedy) {

    /** Decisions that fall due on the same day are listed in this order. */
    public enum Kind implements Keyword {
        OUTLASTS,
        PERHAPS_BOUGHT,
        UNPLACED,
        ERROR,
        OVER_BUDGET,
        APPROVE,
        BOOK,
        FALLBACK,
        CANCEL,
        RENEW,
        CREDIT,
        SHORTFALL,
        UNMATCHED,
        CLOSE,
        NEXT_PLAN
    }

    /** What is at stake in whether an item was bought: its whole cost, which for a commitment is its whole term. */
    public static Total costOfDraft(Evaluation evaluation, String id) {
        return evaluation
                .ledger()
                .commitment(id)
                .map(use -> Total.of(use.commitment().wholeTerm().amount()))
                .orElseGet(() -> evaluation.ledger().item(id).total());
    }

    public String message() {
        return (claim + " " + sentence).strip();
    }

    /** Negative once it is overdue. */
    public long daysLeft(LocalDate today) {
        return ChronoUnit.DAYS.between(today, due);
    }

    /** "Overdue", "Today", or such as "By 13 Feb". */
    public String dueText(LocalDate today) {
        long days = daysLeft(today);
        return days < 0 ? "Overdue" : days == 0 ? "Today" : "By " + Days.text(due, today);
    }

    /** To the dollar; "Unknown", or "" where no money is at stake. */
    public String amountText() {
        return amount == null ? "" : amount.whole();
    }
}
