package gpuplan.engine.status;

import gpuplan.engine.risk.SimulationResult;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A status in short lines with no columns, so that it reads in any font and width. */
final class WeeklyUpdate {
    private static final int MOST_DEADLINES = 5;
    private static final Set<Decision.Kind> SAYING_THEIR_AMOUNT =
            Set.of(Decision.Kind.UNMATCHED, Decision.Kind.SHORTFALL);

    private WeeklyUpdate() {}

    static String of(PlanStatus status) {
        LocalDate today = status.today();
        List<String> lines = new ArrayList<>(
                List.of(status.evaluation().plan().name() + ": " + status.when(), status.headline() + ".", ""));
        for (KeyFigure figure : List.of(status.forecast(), status.spent(), status.unavoidable(), status.idleAhead())) {
            lines.add("- " + figure.title() + ": " + figure.amount().whole() + " ("
                    + Words.uncapitalized(figure.note()).replace(" · ", "; ") + ")");
        }
        Optional.ofNullable(status.evaluation().totals().budget())
                .ifPresent(budget -> lines.add("- Budget: " + budget.whole()));
        Optional.ofNullable(status.figures().approved())
                .ifPresent(approved -> lines.add("- Approved: " + approved.whole()));
        status.gaps().ifPresent(lines::add);
        lines.add("");
        lines.add(status.decisions().isEmpty() ? "Nothing needs deciding this week." : "To decide this week:");
        for (Decision decision : status.decisions()) {
            String amount = decision.amountText();
            // A line that stands for several decisions names them only in its sentence.
            String words = status.allDecisions().contains(decision) ? decision.claim() : decision.message();
            boolean said =
                    amount.isEmpty() || (SAYING_THEIR_AMOUNT.contains(decision.kind()) && words.contains(amount));
            lines.add("- " + decision.dueText(today) + (said ? "" : ", " + amount.replace("Unknown", "amount unknown"))
                    + ": " + words);
        }
        List<Deadline> troubled =
                Lists.without(status.deadlines(), deadline -> deadline.outlook() == Deadline.Outlook.ON_TIME);
        if (!troubled.isEmpty()) {
            lines.addAll(List.of("", "Deadlines to watch:"));
            troubled.stream()
                    .limit(MOST_DEADLINES)
                    .forEach(deadline -> lines.add("- " + deadline.workload().title() + ", due "
                            + Days.text(deadline.due(), today) + ": " + outlookOf(deadline, today)));
            if (troubled.size() > MOST_DEADLINES) {
                lines.add("- and " + Words.number(troubled.size() - (long) MOST_DEADLINES) + " more");
            }
        }
        return String.join("\n", lines) + "\n";
    }

    private static String outlookOf(Deadline deadline, LocalDate today) {
        Double onTime = deadline.onTime();
        LocalDate finishes = deadline.finishes();
        if (deadline.outlook() == Deadline.Outlook.AT_RISK && onTime != null) {
            return SimulationResult.percent(onTime) + " likely to be on time";
        }
        if (deadline.outlook() == Deadline.Outlook.BLOCKED) {
            return "at risk. " + deadline.ifRefused() + ".";
        }
        if (deadline.outlook() == Deadline.Outlook.IN_DOUBT) {
            return "unknown until a purchase is confirmed";
        }
        return deadline.outlook() == Deadline.Outlook.LATE && finishes != null
                ? "late, finishing on " + Days.text(finishes, today)
                : Words.uncapitalized(deadline.badge());
    }
}
