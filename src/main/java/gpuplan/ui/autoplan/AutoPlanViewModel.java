package gpuplan.ui.autoplan;

import gpuplan.app.autoplan.AutoPlan;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.JobTrim;
import gpuplan.engine.optimize.Proposal;
import gpuplan.engine.optimize.explain.Change;
import gpuplan.engine.optimize.explain.InTheWay;
import gpuplan.engine.optimize.explain.LeftOut;
import gpuplan.engine.optimize.explain.Trimmed;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.plan.Plan;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The auto-plan screen's state: its options, the latest search, and the goal that is picked. */
final class AutoPlanViewModel {
    private static final String NOTHING_TO_PLAN = "Add workloads first. They are what it plans.";

    /** The plan and the time as they are now, which may differ from those that the search started from. */
    private final Supplier<PlanningInputs> present;

    private Options options;
    private boolean optionsChosen;
    private @Nullable AutoPlan search;
    private String refusal = NOTHING_TO_PLAN;
    private int picked;

    /** One entry in the list beside the calendar. {@code subject} is an item's id, or "" for the whole proposal. */
    record Line(
            String subject,
            String kind,
            String title,
            String details,
            String why,
            boolean trouble,
            Optional<JobTrim> trim) {
        Line(String subject, String kind, String title, String details, boolean trouble) {
            this(subject, kind, title, details, "", trouble, Optional.empty());
        }
    }

    AutoPlanViewModel(Evaluation plan, Supplier<PlanningInputs> present) {
        this.present = present;
        this.options = Options.suitedTo(plan);
    }

    Options options() {
        return options;
    }

    void choose(Options chosen) {
        options = chosen;
        optionsChosen = true;
    }

    /** Options that the user has not touched follow the plan. */
    void suitOptionsTo(Evaluation plan) {
        options = optionsChosen ? options : Options.suitedTo(plan);
    }

    /** Makes a new search, for the caller to run. It is empty if the plan is refused, and the status then says why. */
    Optional<AutoPlan> newSearch(Evaluation plan) {
        search = null;
        picked = 0;
        refusal = NOTHING_TO_PLAN;
        try {
            if (!plan.plan().workloads().isEmpty()) {
                search =
                        new AutoPlan(plan, options.goals(), options.effort(), Duration.ofSeconds(options.seconds()), 1);
            }
        } catch (InvalidValueException tooLarge) {
            refusal = tooLarge.reason();
        }
        return search();
    }

    Optional<AutoPlan> search() {
        return Optional.ofNullable(search);
    }

    /** Whether there is a search whose proposals still suit the plan and the time. */
    boolean isFresh() {
        PlanningInputs inputs = present.get();
        return search != null && search.startedFrom(inputs.plan()) && !search.isOutdatedAt(inputs.now());
    }

    List<Goal> goals() {
        return search == null ? options.goals() : search.goals();
    }

    int picked() {
        return picked;
    }

    void pick(int goal) {
        picked = goal;
    }

    /** The picked goal's proposal. */
    Optional<Proposal> proposal() {
        return search().flatMap(latest -> latest.proposal(goals().get(picked)));
    }

    boolean canAccept() {
        return isFresh()
                && proposal()
                        .filter(made -> !made.plan().equals(present.get().plan()))
                        .isPresent();
    }

    String status() {
        AutoPlan latest = search;
        if (latest == null) {
            return refusal;
        }
        if (!isFresh()) {
            return (latest.startedFrom(present.get().plan()) ? "Time has moved on" : "The plan has changed")
                    + " since. Plan again.";
        }
        if (latest.isRunning()) {
            return latest.isStopped() ? "Stopping…" : "Searching…";
        }
        if (!latest.goals().equals(options.goals())) {
            return "The options have changed. Plan again.";
        }
        List<Optional<Plan>> plans = latest.goals().stream()
                .map(goal -> latest.proposal(goal).map(Proposal::plan))
                .distinct()
                .toList();
        boolean onePlan = plans.size() == 1 && plans.get(0).isPresent();
        return (onePlan ? "All three goals gave this plan." : "The calendar shows the proposal.")
                + " Chances rest on What-if's assumptions.";
    }

    /** A proposal's jobs that could be trimmed, cautions, work in the goal's way, left-out work, trimmed pools, notes, changes and warnings, in that order. */
    static List<Line> linesOf(Proposal proposal) {
        List<Line> lines = new ArrayList<>();
        for (JobTrim trim : proposal.jobTrims()) {
            lines.add(new Line(
                    trim.job().id(), "Your choice", trim.job().title(), trim.text(), "", false, Optional.of(trim)));
        }
        proposal.cautions().forEach(caution -> lines.add(new Line("", "Caution", "Before you accept", caution, true)));
        for (InTheWay each : proposal.exposed()) {
            lines.add(
                    new Line(each.workload().id(), "In the way", each.workload().title(), each.text(), true));
        }
        for (LeftOut each : proposal.leftOut()) {
            lines.add(new Line(each.workload().id(), "Left out", each.workload().title(), each.text(), true));
        }
        for (Trimmed pool : proposal.trimmed()) {
            lines.add(new Line(pool.workload().id(), "Trimmed", pool.workload().title(), pool.text(), true));
        }
        if (!proposal.notes().isEmpty()) {
            lines.add(new Line("", "Note", "About the figures", String.join("\n", proposal.notes()), false));
        }
        for (Change change : proposal.changes()) {
            lines.add(new Line(
                    change.subject(),
                    change.kind().label(),
                    change.title(),
                    change.details(),
                    change.why(),
                    false,
                    Optional.empty()));
        }
        for (Finding warning : proposal.evaluation().findings(Severity.WARNING)) {
            if (warning.code() != FindingCode.UNPLACED && !isListedAsTrimmed(warning, proposal)) {
                lines.add(new Line(warning.subject(), "Warning", "In the proposal", warning.message(), true));
            }
        }
        return lines;
    }

    private static boolean isListedAsTrimmed(Finding warning, Proposal proposal) {
        return warning.code() == FindingCode.WORK_LEFT
                && proposal.trimmed().stream()
                        .anyMatch(pool -> pool.workload().id().equals(warning.subject()));
    }
}
