package gpuplan.app.edits;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.checks.Fix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.model.edit.Edit;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Takes the fix that a finding offers. */
public final class ApplyFix {
    private ApplyFix() {}

    /** The result says what was done, what that costs, and whether it clears a price that the user entered or adds an error. */
    public static EditResult to(Evaluation before, Fix fix) {
        if (!fix.asksAbout().isEmpty()) {
            return new EditResult.AskIfBought(fix.asksAbout());
        }
        try {
            Edit edit = fix.edit().get();
            return EditResult.Change.of(fix.label(), edit).telling(news(fix, PlanImpact.of(before, edit)));
        } catch (InvalidValueException refused) {
            return new EditResult.Refusal("Nothing was changed. " + refused.reason());
        }
    }

    private static String news(Fix fix, PlanImpact impact) {
        List<String> sentences = new ArrayList<>(List.of("Applied " + Words.quoted(fix.label()) + ".", cost(impact)));
        if (dropsPrice(impact)) {
            sentences.add(ReservationEdits.PRICE_DROPPED);
        }
        impact.newErrors().stream().findFirst().map(Finding::message).ifPresent(sentences::add);
        return String.join(" ", sentences);
    }

    private static String cost(PlanImpact impact) {
        Total before = impact.before().totals().expensed();
        Total after = impact.after().totals().expensed();
        String expense =
                "The " + impact.after().plan().period().noun(impact.after().zone()) + "'s expense ";
        return expense + (after.equals(before) ? "stays " : "goes from " + before.whole() + " to ") + after.whole()
                + ".";
    }

    private static boolean dropsPrice(PlanImpact impact) {
        Map<String, Reservation> before = impact.before().plan().reservations().stream()
                .collect(Collectors.toMap(Reservation::id, reservation -> reservation));
        return impact.after().plan().reservations().stream()
                .anyMatch(after -> ReservationEdits.dropsPrice(before.getOrDefault(after.id(), after), after));
    }
}
