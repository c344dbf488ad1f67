package gpuplan.engine.frontier;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.WorkErrors;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.WholeWork;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one budget buys: a plan, as the ordinary engine has checked and priced it. {@code start} is the plan as it stands. */
public record Point(Money budget, Evaluation evaluation, Evaluation start) {
    /** The most workloads that a phrase names. */
    private static final int MOST_NAMED = 6;

    /** Work that gets only a part of its GPU-hours, the past included. */
    public record Trimmed(Workload workload, BigDecimal gpuHours, BigDecimal of) {}

    public Total expensed() {
        return evaluation.totals().expensed();
    }

    /** Whether even buying nothing more costs more than the budget. */
    public boolean isBelowFloor() {
        return expensed().known().exceeds(budget);
    }

    /** Those placed, each on its workload's own accelerator, the past included. */
    public BigDecimal gpuHours() {
        return Bought.in(evaluation.schedule()).total();
    }

    public List<Workload> unplaced() {
        return evaluation.schedule().unplaced();
    }

    public List<Trimmed> trimmed() {
        return evaluation.schedule().workloads().stream()
                .filter(workload -> workload.isPlaced() && workload.hasWorkLeft())
                .map(workload -> new Trimmed(
                        workload.stated(),
                        gpuHoursOf(workload.id()),
                        new WholeWork(evaluation.schedule(), workload.stated()).gpuHours()))
                .toList();
    }

    private BigDecimal gpuHoursOf(String id) {
        return Bought.gpuHoursOf(evaluation.schedule(), id);
    }

    /** The workloads that were placed already, and here start or run somewhere that they did not. */
    public List<Workload> moved() {
        return movers().map(ResolvedWorkload::stated).toList();
    }

    private Stream<ResolvedWorkload> movers() {
        return evaluation.schedule().workloads().stream()
                .filter(each -> asItStands(each).isPlaced() && !newRunsOf(each).isEmpty());
    }

    private ResolvedWorkload asItStands(ResolvedWorkload workload) {
        return start.schedule().workload(workload.id());
    }

    private List<ResolvedRun> newRunsOf(ResolvedWorkload workload) {
        return Lists.without(
                workload.runs(), run -> asItStands(workload).runs().stream().anyMatch(was -> isPartOf(run, was)));
    }

    private static boolean isPartOf(ResolvedRun run, ResolvedRun was) {
        boolean within = !run.start().isBefore(was.start()) && !run.end().isAfter(was.end());
        return was.offering().equals(run.offering())
                && Objects.equals(was.stated().reservation(), run.stated().reservation())
                && (was.start().equals(run.start()) || (within && Cuts.isDivisible(run.workload())));
    }

    /** Such as "Evals (to GCP Spot)", or "the rest of Pretrain (to paid time)" for work that has begun. */
    private String moveOf(ResolvedWorkload workload) {
        List<String> places = newRunsOf(workload).stream()
                .map(run -> run.reservation() != null && !run.reservation().isStillToBeBought(start.now())
                        ? "paid time"
                        : run.option().title())
                .distinct()
                .toList();
        return (asItStands(workload).hasStarted(start.now()) ? "the rest of " : "") + workload.title() + " (to "
                + Words.someOf(places, 2) + ")";
    }

    /** The highest priority that lacks GPU-hours which it has at another point. */
    public Optional<Priority> highestLossAgainst(Point above) {
        return losersAgainst(above).map(each -> each.stated().priority()).findFirst();
    }

    private Stream<ResolvedWorkload> losersAgainst(Point other) {
        return evaluation.schedule().workloads().stream()
                .filter(each -> gpuHoursOf(each.id()).compareTo(other.gpuHoursOf(each.id())) < 0)
                .sorted(Comparator.comparing(
                                (ResolvedWorkload each) -> each.stated().priority())
                        .thenComparing(each -> gpuHoursOf(each.id()).subtract(other.gpuHoursOf(each.id()))));
    }

    /** The sentences of {@link #givesUp}, after one that says so if the budget is below the floor. */
    public List<String> against(@Nullable Point above) {
        String gap =
                "This is " + expensed().known().minus(budget).whole() + " below the floor, so no plan can meet it.";
        return Lists.concat(isBelowFloor() ? List.of(gap) : List.of(), givesUp(above));
    }

    public boolean lacksNothing() {
        return lacking().isEmpty();
    }

    /**
     * What it gives up against a larger budget, the highest priority first, such as "Leaves out Video pilot (could)."
     * and "Trims Research pool (could) to 12,000 of 40,000 GPU-hours." There is at least one sentence.
     *
     * @param above null to say all that it lacks
     */
    public List<String> givesUp(@Nullable Point above) {
        List<String> sentences = new ArrayList<>();
        List<String> losses =
                lossesOf(above == null ? lacking() : losersAgainst(above).toList());
        sentences.addAll(
                losses.isEmpty()
                        ? List.of(
                                above == null
                                        ? "All the work is placed."
                                        : lacksNothing() ? "Gives up no work." : "Gives up nothing more.")
                        : losses);
        List<String> gains = above == null
                ? List.of()
                : above.losersAgainst(this).map(ResolvedWorkload::title).toList();
        if (!gains.isEmpty()) {
            sentences.add("What this frees goes to " + Words.someOf(gains, MOST_NAMED) + ".");
        }
        Set<String> movedAbove = above == null
                ? Set.of()
                : above.moved().stream().map(Workload::id).collect(Collectors.toSet());
        List<String> moves = movers().filter(each -> !movedAbove.contains(each.id()) && !gains.contains(each.title()))
                .map(this::moveOf)
                .toList();
        if (!moves.isEmpty()) {
            sentences.add("Moves " + Words.someOf(moves, MOST_NAMED) + ".");
        }
        List<String> blocked = above == null ? blocked() : List.of();
        if (!blocked.isEmpty()) {
            sentences.add(
                    Words.someOf(blocked, MOST_NAMED) + " cannot run as planned, because of an error in the plan.");
        }
        return sentences;
    }

    /** The titles of the work that has all its GPUs here, and an error that no budget mends, as pinned work may. */
    private List<String> blocked() {
        WorkErrors errors = new WorkErrors(evaluation);
        return evaluation.schedule().workloads().stream()
                .filter(each ->
                        !errors.reasonFor(each.id()).isEmpty() && !errors.isInDoubt(each.id()) && !each.hasWorkLeft())
                .map(ResolvedWorkload::title)
                .toList();
    }

    /** All that it leaves out, trims and moves, in the words of {@link #against}. */
    public String summary() {
        return String.join(" ", against(null));
    }

    private List<ResolvedWorkload> lacking() {
        return evaluation.schedule().workloads().stream()
                .filter(ResolvedWorkload::hasWorkLeft)
                .sorted(Comparator.comparing(each -> each.stated().priority()))
                .toList();
    }

    private List<String> lossesOf(List<ResolvedWorkload> losers) {
        Map<String, List<String>> byVerb = new LinkedHashMap<>();
        for (ResolvedWorkload loser : losers) {
            String name = loser.title() + " (" + loser.stated().priority().id() + ")";
            Schedule schedule = evaluation.schedule();
            boolean stops = loser.isPlaced() && loser.runs().stream().allMatch(run -> run.endsBy(evaluation.now()));
            String part = Words.number(gpuHoursOf(loser.id()), 0) + " of "
                    + Words.number(new WholeWork(schedule, loser.stated()).gpuHours(), 0) + " GPU-hours";
            byVerb.computeIfAbsent(
                            !loser.isPlaced() ? "Leaves out " : stops ? "Stops " : "Trims ", any -> new ArrayList<>())
                    .add(!loser.isPlaced() ? name : name + (stops ? " at " : " to ") + part);
        }
        return byVerb.entrySet().stream()
                .map(group -> group.getKey() + Words.someOf(group.getValue(), MOST_NAMED) + ".")
                .toList();
    }
}
