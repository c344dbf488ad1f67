package gpuplan.engine.optimize;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.engine.optimize.bound.Spend;
import gpuplan.engine.optimize.explain.Change;
import gpuplan.engine.optimize.explain.InTheWay;
import gpuplan.engine.optimize.explain.LeftOut;
import gpuplan.engine.optimize.explain.Trimmed;
import gpuplan.engine.optimize.problem.StartedPart;
import gpuplan.engine.risk.FullCost;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Location;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An auto-planned plan, as the ordinary engine has checked and priced it.
 *
 * @param start the plan that it was made from
 * @param exposed the work that keeps it from the goal's chance that everything gets GPUs
 * @param regionCost what its further regions weigh in choosing between plans; it is in none of its figures
 * @param solved false if the solver could not be loaded, which leaves a weaker bound
 * @param cutShort whether the time limit ended the search, so that another run may give another proposal
 */
public record Proposal(
        Goal goal,
        Evaluation start,
        Evaluation evaluation,
        SolutionQuality quality,
        SimulationResult risk,
        List<LeftOut> leftOut,
        List<Trimmed> trimmed,
        List<InTheWay> exposed,
        Money regionCost,
        boolean solved,
        boolean cutShort) {
    public Plan plan() {
        return evaluation.plan();
    }

    public List<Change> changes() {
        return Change.between(start, evaluation);
    }

    /** The jobs that could be shortened a little, in place of paying for an extension or running out of GPUs. */
    public List<JobTrim> jobTrims() {
        return JobTrim.between(start, evaluation);
    }

    /** The regions in which work has still to run. */
    public List<Location> regions() {
        return evaluation
                .schedule()
                .runs()
                .filter(run -> !run.endsBy(evaluation.now()))
                .map(ResolvedRun::location)
                .distinct()
                .toList();
    }

    /** The pinned and started work whose GPUs from now on are fixed. The bound takes them as given. */
    public List<Workload> fixedWork() {
        return start.schedule().workloads().stream()
                .filter(workload -> StartedPart.staysAhead(workload, start.now()))
                .map(ResolvedWorkload::stated)
                .toList();
    }

    /** The {@code must} work whose chance of being on time stays below the goal's, the least likely first. */
    public List<SimulationResult.WorkloadOutcome> shortOfGoal() {
        return mustWork(risk)
                .filter(outcome -> !outcome.inDoubt() && outcome.onTime() < goal.leastOnTime())
                .sorted(Comparator.comparingDouble(SimulationResult.WorkloadOutcome::onTime))
                .toList();
    }

    /**
     * The lowest on-time chance among the {@code must} workloads: 0 if one is left out, and empty if there are none.
     */
    public Optional<Double> leastOnTime() {
        return mustsLeftOut().isEmpty()
                ? mustWork(risk).map(SimulationResult.WorkloadOutcome::onTime).min(Comparator.naturalOrder())
                : Optional.of(0.0);
    }

    /** {@link #leastOnTime} as a percent, or "unknown" where an unconfirmed purchase hides it. */
    public Optional<String> leastOnTimeText() {
        boolean unknown = mustWork(risk).anyMatch(SimulationResult.WorkloadOutcome::inDoubt)
                && mustWork(risk).allMatch(outcome -> outcome.inDoubt() || outcome.onTime() > 0);
        return leastOnTime().map(chance -> unknown ? "unknown" : percent(chance));
    }

    /** The cost of getting all of its work done. Work that it leaves out is not bought, and so is not in that. */
    public FullCost fullCost() {
        return risk.fullCost().withoutUnplaced();
    }

    /** Whether everything gets GPUs less often than the goal asks. */
    public boolean missesAllRan() {
        return risk.allRan() < goal.leastAllRan();
    }

    /** The work that keeps it from that chance: {@code must} work that is left out, and then the exposed. */
    public List<Workload> inTheWay() {
        return !missesAllRan()
                ? List.of()
                : Stream.concat(mustsLeftOut().stream(), exposed.stream().map(InTheWay::workload))
                        .toList();
    }

    public List<Workload> mustsLeftOut() {
        return leftOut.stream()
                .map(LeftOut::workload)
                .filter(workload -> workload.priority() == Priority.MUST)
                .toList();
    }

    static Stream<SimulationResult.WorkloadOutcome> mustWork(SimulationResult risk) {
        return risk.workloads().stream()
                .filter(outcome -> outcome.chain().workload().priority() == Priority.MUST);
    }

    /** An on-time chance as text. It rounds down, so that 84.9% never seems to meet a goal of 85%. */
    public static String percent(double chance) {
        return chance > 0 && chance < 0.01
                ? "<1%"
                : BigDecimal.valueOf(chance).movePointRight(2).setScale(0, RoundingMode.DOWN) + "%";
    }

    /** How much more the proposal costs than the starting plan; incomplete if either cost is. */
    public Total extraCost() {
        return quality.cost().minus(Spend.of(start).cost());
    }

    /** What the user should know before accepting it, as sentences. */
    public List<String> cautions() {
        return new Remarks(this).cautions();
    }

    /** Sentences that explain figures which seem to disagree, such as a P90 over the budget. */
    public List<String> notes() {
        return new Remarks(this).notes();
    }

    /**
     * This proposal, or a stricter goal's plan in its place if that admits as much and is cheaper, or as cheap and
     * safer.
     */
    public Proposal orBetter(Proposal stricter) {
        Proposal other = new Proposal(
                goal,
                start,
                stricter.evaluation,
                stricter.quality,
                stricter.risk,
                stricter.leftOut,
                stricter.trimmed,
                List.of(),
                stricter.regionCost,
                stricter.solved,
                cutShort || stricter.cutShort);
        int dearer = other.costWithRegions().compareTo(costWithRegions());
        boolean better = idsLeftOut().containsAll(other.idsLeftOut())
                && other.trimmed.stream().allMatch(this::trimsAsMuchOf)
                && (other.quality.cost().complete() || !quality.cost().complete())
                && other.shortOfGoal().size() <= shortOfGoal().size()
                && (!goal.keep() || other.moves() <= moves())
                && (dearer < 0 || (dearer == 0 && other.mustsOnTime() > mustsOnTime()));
        return better ? other : this;
    }

    private Money costWithRegions() {
        return quality.cost().known().plus(regionCost);
    }

    private boolean trimsAsMuchOf(Trimmed pool) {
        String id = pool.workload().id();
        return idsLeftOut().contains(id)
                || trimmed.stream()
                        .anyMatch(own ->
                                own.workload().id().equals(id) && own.gpuHours().compareTo(pool.gpuHours()) <= 0);
    }

    private Set<String> idsLeftOut() {
        return leftOut.stream().map(each -> each.workload().id()).collect(Collectors.toSet());
    }

    private long moves() {
        return changes().stream()
                .filter(change -> change.kind() == Change.Kind.MOVED)
                .count();
    }

    /** The expected number of {@code must} workloads that are on time. */
    private double mustsOnTime() {
        return mustWork(risk)
                .mapToDouble(SimulationResult.WorkloadOutcome::onTime)
                .sum();
    }

    /** Whether one of the proposal's dated drafts could be booked when it was made, but no longer can. */
    public boolean missesABookingAt(Instant now) {
        return evaluation.schedule().reservations().stream()
                .anyMatch(reservation -> reservation.purchaseModel().hasFixedDates()
                        && reservation.isTooLateToBook(now)
                        && !reservation.isTooLateToBook(start.now()));
    }
}
