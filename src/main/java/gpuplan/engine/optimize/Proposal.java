package gpuplan.engine.optimize;

import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Severity;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.risk.Risk;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Priority;
import gpuplan.model.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An auto-planned plan, as the ordinary engine has checked and priced it.
 *
 * @param start the plan that it was made from
 * @param solved false if the solver could not be loaded, which leaves a weaker search and bound
 */
public record Proposal(
        Goal goal,
        Evaluation start,
        Evaluation evaluation,
        Standing standing,
        Risk risk,
        List<LeftOut> leftOut,
        boolean solved) {
    public Plan plan() {
        return evaluation.plan();
    }

    public List<Change> changes() {
        return Change.between(start, evaluation);
    }

    /** The {@code must} work whose chance of being on time stays below the goal's, the least likely first. */
    public List<Risk.Fate> shortOfGoal() {
        return mustWork(risk)
                .filter(fate -> fate.onTime() < goal.leastOnTime())
                .sorted(Comparator.comparingDouble(Risk.Fate::onTime))
                .toList();
    }

    /** The lowest chance that any placed {@code must} workload has of being on time. */
    public Optional<Double> leastOnTime() {
        return mustWork(risk).map(Risk.Fate::onTime).min(Comparator.naturalOrder());
    }

    static Stream<Risk.Fate> mustWork(Risk risk) {
        return risk.workloads().stream().filter(fate -> fate.chain().workload().priority() == Priority.MUST);
    }

    /** What the user should know before accepting it, as sentences. */
    public List<String> cautions() {
        List<String> cautions = new ArrayList<>();
        if (!solved) {
            cautions.add("The solver's native library could not be loaded, so the search and its bound are weaker.");
        }
        if (!shortOfGoal().isEmpty()) {
            cautions.add("No fallback or reservation that was found brings "
                    + Words.list(
                            shortOfGoal().stream()
                                    .limit(4)
                                    .map(fate ->
                                            fate.chain().workload().title() + " (" + Risk.percent(fate.onTime()) + ")")
                                    .toList(),
                            "and")
                    + (shortOfGoal().size() > 4
                            ? ", or " + Words.count(shortOfGoal().size() - 4L, "other") + ","
                            : "") + " to the chance asked for.");
        }
        evaluation.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR && finding.code() != Code.UNPLACED)
                .limit(3)
                .forEach(finding -> cautions.add("Among what is fixed: " + finding.message()));
        return cautions;
    }
}
