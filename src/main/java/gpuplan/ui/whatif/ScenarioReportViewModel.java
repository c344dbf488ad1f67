package gpuplan.ui.whatif;

import static java.util.Objects.requireNonNull;

import gpuplan.app.scenarios.TryScenario.Risks;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.risk.FullCost;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.risk.SimulationResult.WorkloadOutcome;
import gpuplan.engine.risk.WorkAtRisk;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.Workload;
import gpuplan.model.scenario.Lever;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The words and figures that set a scenario against its plan.
 *
 * @param risks the latest simulation, which may be of earlier levers; null before the first
 * @param levers the levers as they now stand
 */
record ScenarioReportViewModel(
        ScenarioResult result, @Nullable Risks risks, List<Lever> levers) {
    private static final int MOST_WORKLOADS_SHOWN = 60;
    private static final int MOST_PROBLEMS_SHOWN = 3;
    private static final int MOST_AT_RISK_SHOWN = 12;

    /** A workload's row. {@code onTime} is its share of the scenario's trials, from 0 to 1, and {@code note} says what that means, or is "". */
    record WorkloadRow(
            String title,
            String note,
            String due,
            String onTimeInPlan,
            double onTime,
            boolean hasError,
            boolean inDoubt,
            String fallback,
            Optional<String> fallbackShare) {}

    Measure.Version plan() {
        return new Measure.Version(result.plan(), risks == null ? null : risks.plan());
    }

    Measure.Version scenario() {
        return new Measure.Version(result.scenario(), risks == null ? null : risks.scenario());
    }

    /** Whether the simulation is of the levers and the plan as they stand. */
    boolean isFresh() {
        return risks != null
                && result.levers().equals(levers)
                && risks.scenario()
                        .evaluation()
                        .schedule()
                        .equals(result.scenario().schedule());
    }

    List<Measure> measures() {
        return Arrays.stream(Measure.values())
                .filter(measure -> measure.appliesTo(List.of(result.plan(), result.scenario())))
                .filter(measure ->
                        measure.isAlwaysShown() || !measure.text(plan()).equals(measure.text(scenario())))
                .toList();
    }

    List<String> problems() {
        return result.refusal().isEmpty()
                ? result.newErrors().stream()
                        .limit(MOST_PROBLEMS_SHOWN)
                        .map(Finding::message)
                        .toList()
                : List.of("These levers lead to no valid plan. " + result.refusal());
    }

    String trials() {
        if (risks == null || !isFresh()) {
            return "Simulating…";
        }
        int trials = risks.scenario().trials();
        return Words.count(trials, "trial") + (trials < Simulation.USUAL_TRIALS ? " so far" : "") + ", seed "
                + risks.scenario().seed() + ", on the odds under Assumptions";
    }

    /** The answer, with any caution about it. Like the methods after it, it needs {@link #risks}. */
    String verdict() {
        FullCost cost = requireNonNull(risks).scenario().fullCost();
        String unplaced = cost.unplaced().known().signum() == 0
                ? ""
                : " That includes " + cost.unplaced().known().whole() + " for unplaced work.";
        return (cost.sentence() + unplaced + " " + String.join(" ", cost.cautions())).strip();
    }

    /** The work that may not get done, or not on time, as far as it is shown. */
    List<WorkAtRisk> atRisk() {
        return requireNonNull(risks).scenario().atRisk().stream()
                .limit(MOST_AT_RISK_SHOWN)
                .toList();
    }

    String noteOnWorkAtRisk() {
        int all = requireNonNull(risks).scenario().atRisk().size();
        return all == 0
                ? "None: all of it was on time in every trial."
                : "With only the plan and its fallbacks."
                        + (all > MOST_AT_RISK_SHOWN
                                ? " The largest " + MOST_AT_RISK_SHOWN + " of " + Words.number(all) + "."
                                : "");
    }

    String noteOnWorkloads() {
        boolean cut = requireNonNull(risks).scenario().workloads().size() > MOST_WORKLOADS_SHOWN;
        return "Riskiest first." + (cut ? " The first " + MOST_WORKLOADS_SHOWN + " are shown." : "");
    }

    /** The riskiest first. */
    List<WorkloadRow> workloads() {
        Risks known = requireNonNull(risks);
        return known.scenario().workloads().stream()
                .sorted(Comparator.comparingDouble(WorkloadOutcome::onTime))
                .limit(MOST_WORKLOADS_SHOWN)
                .map(outcome -> rowOf(outcome, known))
                .toList();
    }

    private static WorkloadRow rowOf(WorkloadOutcome outcome, Risks risks) {
        PlanningInputs inputs = risks.scenario().evaluation().inputs();
        Workload workload = outcome.chain().workload();

        return new WorkloadRow(
                workload.title(),
                outcome.note(),
                dueOf(workload, inputs),
                risks.plan()
                        .of(workload.id())
                        .map(inPlan -> inPlan.inDoubt() ? "?" : inPlan.onTimeText())
                        .orElse("–"),
                outcome.onTime(),
                !outcome.error().isEmpty(),
                outcome.inDoubt(),
                likeliestFallback(outcome, inputs),
                outcome.likeliestFallback().map(outcome::shareOf).map(SimulationResult::percent));
    }

    /** A recurring job is due at the end of each occurrence's window, and not once. */
    private static String dueOf(Workload workload, PlanningInputs inputs) {
        return workload.repeats() != null
                ? "Each time"
                : Dates.lastDay(inputs.plan().deadlineOf(workload), inputs.zone());
    }

    private static String likeliestFallback(WorkloadOutcome outcome, PlanningInputs inputs) {
        FallbackStep step = outcome.likeliestFallback().orElse(null);
        if (step != null) {
            return step.title(inputs);
        }
        return outcome.onTime() == 1 ? "None needed" : outcome.chain().steps().isEmpty() ? "It has none" : "None helps";
    }
}
