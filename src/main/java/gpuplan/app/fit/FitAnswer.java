package gpuplan.app.fit;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fit.Fit;
import gpuplan.engine.fit.Way;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import java.util.List;

/**
 * The ways to fit a request, ready to be previewed and taken.
 *
 * @param askedOf the plan that the answer holds for. A way replaces all workloads, so it must be applied to no other.
 * @param marks for each of the fit's ways, in their order
 */
public record FitAnswer(Plan askedOf, Fit fit, List<List<FitMark>> marks) {

    private static final int MOST_NAMED = 3;

    /** For a request that the plan does not have yet. */
    public static FitAnswer of(PlanningInputs inputs, Workload request) {
        return of(inputs.plan(), Fit.of(inputs, request));
    }

    /** For the work that one of the plan's workloads has left. */
    public static FitAnswer of(Evaluation evaluation, String id) {
        return of(evaluation.plan(), Fit.of(evaluation, id));
    }

    private static FitAnswer of(Plan plan, Fit fit) {
        return new FitAnswer(
                plan, fit, fit.ways().stream().map(way -> FitMark.of(fit, way)).toList());
    }

    public boolean isNew() {
        return askedOf.workload(fit.request().id()).isEmpty();
    }

    /** One step, which adds the request if it is new, places it and moves whatever gives way. */
    public Change taking(Way way) {
        String title = fit.request().title();
        List<String> others = way.affected().stream()
                .map(affected -> way.after().titleOf(affected.id()))
                .toList();
        boolean free = way.extraCost().complete() && way.extraCost().known().signum() == 0;
        String cost = free
                ? "at no extra cost"
                : way.extraCost().isUnknown()
                        ? "at a cost that is not known"
                        : "and the plan's cost changes by "
                                + way.extraCost().known().signed()
                                + (way.extraCost().complete() ? "" : " + ?");
        String news = title + " is planned on " + way.text().where() + ", " + cost + "."
                + (way.credits().signum() > 0 ? " Credits pay " + way.credits().whole() + "." : "")
                + (others.isEmpty() ? "" : " " + Words.someOf(others, MOST_NAMED) + " gave way.")
                + (way.text().warning().isEmpty() ? "" : " " + way.text().warning());
        return new Change(
                (isNew() ? "Add " : "Place ") + title,
                way.edit(),
                news,
                fit.request().id());
    }

    /** For a new request that no way can run. */
    public Change addingUnplaced() {
        return Change.adding("Add " + fit.request().title(), fit.request())
                .telling(fit.request().title() + " is added with no GPUs, and waits under Unplaced.");
    }
}
