package gpuplan.ui.overview;

import gpuplan.app.overview.FillIdleAhead;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.status.Deadline;
import gpuplan.engine.status.Decision;
import gpuplan.engine.status.KeyFigure;
import gpuplan.engine.status.PlanStatus;
import gpuplan.model.progress.ProgressListener;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which of a status's decisions and deadlines the Overview lists, and how loudly.
 *
 * @param canFill whether any paid idle time ahead can take work
 */
record OverviewViewModel(PlanStatus status, boolean canFill) {
    private static final int MOST_ROWS = 5;
    /** Every row is laid out, so a very large plan leaves the rest to Actions and What-if. */
    static final int MOST_ROWS_ASKED_FOR = 100;

    private static final int ROWS_IN_A_QUIET_WEEK = 2;
    private static final int DAYS_THAT_ARE_SOON = 3;

    enum Tone implements Keyword {
        BAD,
        SOON,
        PLAIN,
        GOOD
    }

    /** Takes long enough to belong in the background. */
    static OverviewViewModel of(PlanStatus status) {
        return new OverviewViewModel(
                status, FillIdleAhead.isPossible(status.evaluation().schedule()));
    }

    /** Runs the usual trials, and gives up as soon as they are not wanted. */
    Optional<OverviewViewModel> simulated(BooleanSupplier wanted) {
        ProgressListener watch = (step, share) -> {
            if (!wanted.getAsBoolean()) {
                throw new CancellationException();
            }
        };
        try {
            SimulationResult trials =
                    new Simulation(status.evaluation()).run(Simulation.USUAL_TRIALS, Simulation.USUAL_SEED, watch);
            return Optional.of(new OverviewViewModel(status.with(trials), canFill));
        } catch (CancellationException unwanted) {
            return Optional.empty();
        }
    }

    /** Whether these are the figures of that plan, its bills and its prices on the same day, though the clock may have moved on. */
    boolean isOf(PlanningInputs inputs) {
        PlanningInputs own = status.evaluation().inputs();
        return own.plan().equals(inputs.plan())
                && own.bills().equals(inputs.bills())
                && own.catalog().equals(inputs.catalog())
                && own.today().equals(inputs.today());
    }

    /** Each part of a figure's note, as a line of its own. The first is the one that may be alarming. */
    static List<String> notesOf(KeyFigure figure) {
        return Stream.of(figure.note().split(" · ", -1)).map(Words::capitalized).toList();
    }

    String decisionsHeading() {
        return status.decisions().isEmpty() && !status.later().isEmpty() ? "Decide next" : "Decide this week";
    }

    /** This week's first few, or in a quiet week the next ones. {@code all} gives every one, with none folded into another. */
    List<Decision> decisions(boolean all) {
        if (all) {
            return status.allDecisions().stream().limit(MOST_ROWS_ASKED_FOR).toList();
        }
        return status.decisions().isEmpty()
                ? status.later().stream().limit(ROWS_IN_A_QUIET_WEEK).toList()
                : status.decisions().stream().limit(MOST_ROWS).toList();
    }

    List<Deadline> deadlines(boolean all) {
        return status.deadlines().stream()
                .limit(all ? MOST_ROWS_ASKED_FOR : MOST_ROWS)
                .toList();
    }

    Tone toneOf(Decision decision) {
        long days = decision.daysLeft(status.today());
        return days <= 0 ? Tone.BAD : days <= DAYS_THAT_ARE_SOON ? Tone.SOON : Tone.PLAIN;
    }

    /** Only the trials can say that work is likely to be on time. */
    static Tone toneOf(Deadline deadline) {
        return switch (deadline.outlook()) {
            case LATE, BLOCKED, AT_RISK -> Tone.BAD;
            case NO_GPUS, IN_DOUBT -> Tone.SOON;
            case ON_TIME -> deadline.onTime() == null ? Tone.PLAIN : Tone.GOOD;
        };
    }

    /** Such as "24 Feb", with the year unless it is that of the period's start; a dash for no day. */
    String day(@Nullable LocalDate day) {
        if (day == null) {
            return "–";
        }
        return day.getYear() == status.spend().firstDay().getYear()
                ? Dates.day(day.atStartOfDay(ZoneOffset.UTC).toInstant(), ZoneOffset.UTC)
                : Dates.full(day);
    }

    /** Such as "1 error, 3 warnings"; "" for none. */
    String problems() {
        return Stream.of(Severity.ERROR, Severity.WARNING)
                .filter(severity -> status.evaluation().count(severity) > 0)
                .map(severity -> Words.count(status.evaluation().count(severity), severity.id()))
                .collect(Collectors.joining(", "));
    }
}
