package gpuplan.app.offers;

import gpuplan.app.edits.EditResult;
import gpuplan.engine.commitments.CommitCurve;
import gpuplan.engine.commitments.CommitmentCandidates;
import gpuplan.engine.commitments.CommitmentDrafts;
import gpuplan.engine.commitments.Repetition;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Commitment;
import gpuplan.model.time.Moment;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * Asks for the best size of each commitment that could cover a plan's use. An {@link InvalidValueException} names the
 * field {@code months} or {@code from}.
 *
 * @param from the day on which a commitment would start; empty for as soon as the period and today allow
 */
public record HowMuchToCommit(Repetition repetition, Optional<LocalDate> from) {
    public static final HowMuchToCommit USUAL = new HowMuchToCommit(Repetition.USUAL, Optional.empty());

    public HowMuchToCommit {
        from.ifPresent(day -> Require.time("from", Moment.of(day)));
        int months = repetition.months();
        Require.that(
                months >= 1 && months <= Limits.MONTHS,
                "months",
                "Expected a number from 1 to " + Limits.MONTHS + ", but found " + months + ".");
    }

    /**
     * Every commitment that could be bought, as alternatives to each other.
     *
     * @param candidates the largest saving first, and those that lack a rate last
     * @param assumption what is taken to repeat; with no candidates, only what was left out, if anything
     */
    public record Answer(List<CommitCurve> candidates, String assumption) {}

    public HowMuchToCommit repeating(boolean allDemand, int months) {
        return new HowMuchToCommit(new Repetition(allDemand, months), from);
    }

    public Answer answer(PlanningInputs inputs) {
        CommitmentCandidates candidates = new CommitmentCandidates(inputs, repetition);
        List<CommitCurve> curves = candidates.all(from.orElse(null));
        return new Answer(curves, candidates.assumptionOf(curves));
    }

    /** Adds a curve's commitment as a draft, at a size above 0. */
    public static EditResult.Change add(Plan plan, CommitCurve curve, BigDecimal size) {
        Commitment draft = CommitmentDrafts.named(plan, curve.commitment().option(), curve.sized(size));
        return EditResult.Change.adding("Add commitment", draft)
                .telling(draft.title() + " is in the plan. It is a draft; nothing is bought.");
    }
}
