package gpuplan.engine.status;

import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.ActionRules;
import gpuplan.engine.actions.Actions;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.risk.FullCost;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Provider;
import gpuplan.model.text.Words;
import gpuplan.model.usage.UsageHistory;
import gpuplan.model.util.Lists;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a plan stands today. {@link #of} gives all that is exact, and {@link #simulated} adds the chances.
 *
 * @param allDecisions every open decision, one for each subject, the soonest first
 * @param routineSteps the open actions of this week that are no decision
 * @param deadlines the riskiest first
 * @param risk null until the trials have run
 */
public record PlanStatus(
        Evaluation evaluation,
        StatusAmounts figures,
        List<Decision> allDecisions,
        List<Action> routineSteps,
        SpendLines spend,
        TeamHours teams,
        List<Deadline> deadlines,
        @Nullable SimulationResult risk) {
    private static final int DAYS_IN_A_WEEK = 7;

    /**
     * Costs the baseline again, so call it off the JavaFX thread.
     *
     * @param usage the scheduler's history, by accelerator
     */
    public static PlanStatus of(
            Evaluation evaluation, Map<String, UsageHistory> usage, Function<Provider, ActionRules> rulesOf) {
        PlanningInputs inputs = evaluation.inputs();
        List<Action> open = Lists.without(Actions.of(evaluation, rulesOf), action -> action.isDone(inputs.plan()));
        SpendLines spend = SpendLines.of(evaluation);
        StatusAmounts figures = StatusAmounts.of(evaluation, spend, open);
        List<Action> routine = open.stream()
                .filter(action -> !action.isDecision()
                        && isThisWeek(LocalDate.ofInstant(action.due(), inputs.zone()), inputs.today()))
                .toList();
        return new PlanStatus(
                evaluation,
                figures,
                Decisions.of(evaluation, open),
                routine,
                spend,
                TeamHours.of(evaluation, usage),
                Deadlines.of(evaluation),
                null);
    }

    /** Runs the usual trials, which can take seconds. */
    public PlanStatus simulated() {
        return with(new Simulation(evaluation).run(Simulation.USUAL_TRIALS, Simulation.USUAL_SEED));
    }

    /** The trials must be of this status's evaluation. */
    public PlanStatus with(SimulationResult trials) {
        SimulationResult.Spread cost = costIn(trials).spread();
        return new PlanStatus(
                evaluation,
                figures,
                allDecisions,
                routineSteps,
                spend.ending(cost.percentile(0.1), cost.p90()),
                teams,
                Deadlines.judged(deadlines, trials),
                trials);
    }

    /** The forecast leaves unplaced work out, so the costs that stand beside it do too. */
    private static FullCost costIn(SimulationResult trials) {
        return trials.fullCost().withoutUnplaced();
    }

    public boolean isSimulated() {
        return risk != null;
    }

    /** The cost of getting all the placed work done that 9 trials in 10 stay within; empty until they have run. */
    public Optional<Total> nineInTen() {
        return Optional.ofNullable(risk).map(trials -> costIn(trials).p90());
    }

    /** The share of the trials in which the placed work passes the budget; empty without a budget, or until they have run. */
    public Optional<Double> overBudget() {
        return Optional.ofNullable(risk).flatMap(trials -> costIn(trials).overBudget());
    }

    public Phase phase() {
        return Phase.of(evaluation.inputs());
    }

    public LocalDate today() {
        return evaluation.inputs().today();
    }

    /** Such as "On budget, with 1 deadline at risk". */
    public String headline() {
        return new StatusHeadline(this).sentence();
    }

    /** Such as "10 February, day 41 of 90". */
    public String when() {
        return new StatusHeadline(this).when();
    }

    public KeyFigure forecast() {
        return new FigureText(this).forecast();
    }

    /** What bills show; with none, what the plan has so far; and before the period, what is still to book. */
    public KeyFigure spent() {
        return new FigureText(this).spent();
    }

    public KeyFigure unavoidable() {
        return new FigureText(this).unavoidable();
    }

    public KeyFigure idleAhead() {
        return new FigureText(this).idleAhead();
    }

    /** Those due within a week, the soonest first. Many of one kind are folded into one. */
    public List<Decision> decisions() {
        return Decisions.folded(Lists.without(allDecisions, decision -> !isThisWeek(decision)), evaluation);
    }

    public List<Decision> later() {
        return Lists.without(allDecisions, this::isThisWeek);
    }

    public boolean isThisWeek(Decision decision) {
        return isThisWeek(decision.due(), today());
    }

    private static boolean isThisWeek(LocalDate due, LocalDate today) {
        return !due.isAfter(today.plusDays(DAYS_IN_A_WEEK));
    }

    /** Such as "3 decisions, and 4 later · 9 routine steps are under Actions, 1 overdue". Folded ones count singly. */
    public String agenda() {
        int later = later().size();
        int count = allDecisions.size() - later;
        int steps = routineSteps.size();
        long overdue = routineSteps.stream()
                .filter(step -> step.isOverdue(evaluation.inputs()))
                .count();
        String decisions = count > 0
                ? Words.count(count, "decision") + (later == 0 ? "" : ", and " + Words.number(later) + " later")
                : "Nothing to decide"
                        + (later == 0
                                ? ""
                                : " until " + Days.text(later().get(0).due(), today()));
        return steps == 0
                ? decisions
                : decisions + " · " + Words.count(steps, "routine step") + (steps == 1 ? " is" : " are")
                        + " under Actions" + (overdue == 0 ? "" : ", " + Words.number(overdue) + " overdue");
    }

    /** A sentence on why amounts are marked as incomplete; empty if the totals are complete. */
    public Optional<String> gaps() {
        List<String> gaps = evaluation.totals().gaps();
        return gaps.isEmpty()
                ? Optional.empty()
                : Optional.of("\"+ ?\" means incomplete: " + Words.list(gaps, "and") + ".");
    }

    /** A few lines of plain text, for chat or mail. */
    public String update() {
        return WeeklyUpdate.of(this);
    }
}
