package gpuplan.engine.frontier;

import gpuplan.engine.evaluation.Evaluation;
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
        return evaluation.schedule().workloads().stream()
                .filter(workload -> {
                    List<ResolvedRun> were =
                            start.schedule().workload(workload.id()).runs();
                    return !were.isEmpty()
                            && workload.runs().stream()
                                    .anyMatch(run -> were.stream()
                                            .noneMatch(was -> was.offering().equals(run.offering())
                                                    && Objects.equals(
                                                            was.stated().reservation(),
                                                            run.stated().reservation())
                                                    && (was.start().equals(run.start())
                                                            || (Cuts.isDivisible(run.workload())
                                                                    && !run.start()
                                                                            .isBefore(was.start())
                                                                    && !run.end()
                                                                            .isAfter(was.end())))));
                })
                .map(ResolvedWorkload::stated)
                .toList();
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
            sentences.add("The paid time that this frees goes to " + Words.someOf(gains, MOST_NAMED) + ".");
        }
        Set<String> movedAbove = above == null
                ? Set.of()
                : above.moved().stream().map(Workload::id).collect(Collectors.toSet());
        List<String> moves = moved().stream()
                .filter(each -> !movedAbove.contains(each.id()))
                .map(Workload::title)
                .filter(title -> !gains.contains(title))
                .toList();
        if (!moves.isEmpty()) {
            sentences.add("Moves " + Words.someOf(moves, MOST_NAMED) + (above == null ? "." : " to spend less."));
        }
        return sentences;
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
