package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import com.google.ortools.sat.BoolVar;
import com.google.ortools.sat.CpModel;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.CpSolverStatus;
import com.google.ortools.sat.LinearExpr;
import com.google.ortools.sat.LinearExprBuilder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The CP-SAT model that picks columns for some jobs, beside the rest of a layout: each job at most once, in order, and within every resource and budget. */
final class ColumnModel {
    private static final double MOST_SECONDS = 0.4;

    /** The solver is given weights in tenths of a cent. */
    private static final long WEIGHT_PER_UNIT = 1000;

    private final Layout rest;
    private final List<Column> columns;
    private final List<Column> present;
    private final CpModel model = new CpModel();
    private final List<BoolVar> picks = new ArrayList<>();
    private final Map<Job, List<Integer>> columnsOfJob = new LinkedHashMap<>();

    /** {@code present} are the columns that the jobs have now. */
    ColumnModel(Layout rest, Set<Job> jobs, List<Column> columns, List<Column> present) {
        this.rest = rest;
        this.columns = columns;
        this.present = present;
        jobs.forEach(job -> columnsOfJob.put(job, new ArrayList<>()));
        for (Column column : columns) {
            column.jobs().forEach(job -> columnsOf(job).add(picks.size()));
            BoolVar pick = model.newBoolVar("");
            model.addHint(pick, present.contains(column));
            // Making a column may have pushed other work aside, which is back in its place now.
            if (!column.jobs().stream().allMatch(job -> keepsItsWindow(column, job))) {
                model.addEquality(pick, 0);
            }
            picks.add(pick);
        }
        jobs.forEach(this::addJob);
        addResources();
        IntStream.range(0, rest.problem.budgets().size())
                .filter(budget -> Double.isFinite(rest.budgetLeft(budget)))
                .forEach(this::addBudget);
    }

    private List<Integer> columnsOf(Job job) {
        return requireNonNull(columnsOfJob.get(job));
    }

    private boolean keepsItsWindow(Column column, Job job) {
        Span window = rest.windowOf(job, List.of());
        Span span = column.spanOf(job);
        return span.start() >= window.start()
                && span.end() <= window.end()
                && job.before.stream().allMatch(before -> rest.isPlaced(before) || columnsOfJob.containsKey(before));
    }

    private LinearExprBuilder sum(Collection<Integer> among, ToLongFunction<Column> coefficient) {
        LinearExprBuilder sum = LinearExpr.newBuilder();
        among.forEach(index -> sum.addTerm(picks.get(index), coefficient.applyAsLong(columns.get(index))));
        return sum;
    }

    private LinearExprBuilder sumOfAll(ToLongFunction<Column> coefficient) {
        return sum(IntStream.range(0, columns.size()).boxed().toList(), coefficient);
    }

    private void addJob(Job job) {
        model.addLinearConstraint(
                sum(columnsOf(job), any -> 1), job.after.stream().anyMatch(rest::isPlaced) ? 1 : 0, 1);
        for (Job before : job.before) {
            if (columnsOfJob.containsKey(before)) {
                // Starting by any moment needs what it follows to be done by then.
                columnsOf(job).stream()
                        .map(index -> columns.get(index).spanOf(job).start())
                        .distinct()
                        .forEach(moment -> model.addLessOrEqual(
                                sum(columnsOf(job), column -> column.spanOf(job).start() <= moment ? 1 : 0),
                                sum(
                                        columnsOf(before),
                                        column -> column.spanOf(before).end() <= moment ? 1 : 0)));
            }
        }
    }

    /** Use can peak only where a claim begins or the rest of the layout leaves less. */
    private void addResources() {
        record Held(int column, Lot.Claim claim) {}
        Map<Integer, List<Held>> byResource = new TreeMap<>();
        for (int index = 0; index < columns.size(); index++) {
            for (Lot lot : columns.get(index).lots()) {
                for (Lot.Claim claim : lot.claims) {
                    byResource
                            .computeIfAbsent(claim.resource(), any -> new ArrayList<>())
                            .add(new Held(index, claim));
                }
            }
        }
        byResource.forEach((resource, held) -> {
            Profile free = rest.free(resource);
            long[] moments = held.stream()
                    .flatMapToLong(each ->
                            LongStream.of(each.claim().start(), each.claim().end()))
                    .distinct()
                    .sorted()
                    .toArray();
            for (int at = 0; at + 1 < moments.length; at++) {
                Map<Integer, Long> taken = new TreeMap<>();
                for (Held each : held) {
                    if (each.claim().start() <= moments[at]
                            && moments[at] < each.claim().end()) {
                        taken.merge(each.column(), each.claim().amount(), Long::sum);
                    }
                }
                Map<Job, Long> mostByJob = new HashMap<>();
                taken.forEach((column, amount) ->
                        mostByJob.merge(columns.get(column).jobs().iterator().next(), amount, Math::max));
                long least = Math.max(0, free.leastIn(moments[at], moments[at + 1]));
                if (mostByJob.values().stream().mapToLong(Long::longValue).sum() > least) {
                    LinearExprBuilder use = LinearExpr.newBuilder();
                    taken.forEach((column, amount) -> use.addTerm(picks.get(column), amount));
                    model.addLessOrEqual(use, least);
                }
            }
        });
    }

    private void addBudget(int budget) {
        model.addLessOrEqual(
                sumOfAll(column -> Math.round(100
                        * column.lots().stream()
                                .mapToDouble(lot -> lot.charges[budget])
                                .sum())),
                Math.round(100 * rest.budgetLeft(budget)));
    }

    /** First as much work as can be admitted, and then the least weight. */
    List<Column> solve(Timer timer) {
        List<Column> picked = present;
        if (worthOf(present)
                < columnsOfJob.keySet().stream()
                        .filter(job -> !columnsOf(job).isEmpty())
                        .mapToLong(job -> job.worth)
                        .sum()) {
            model.maximize(sumOfAll(Column::worth));
            picked = solved(timer)
                    .filter(found -> worthOf(found) > worthOf(present))
                    .orElse(present);
            model.clearObjective();
        }
        model.addGreaterOrEqual(sumOfAll(Column::worth), worthOf(picked));
        model.minimize(sumOfAll(column -> column.weight() / WEIGHT_PER_UNIT));
        return solved(timer).orElse(picked);
    }

    private static long worthOf(List<Column> chosen) {
        return chosen.stream().mapToLong(Column::worth).sum();
    }

    private Optional<List<Column>> solved(Timer timer) {
        CpSolver solver = new CpSolver();
        solver.getParameters()
                .setNumWorkers(1)
                .setLinearizationLevel(2)
                .setCpModelProbingLevel(0)
                .setSymmetryLevel(0)
                .setMaxTimeInSeconds(Math.min(MOST_SECONDS, timer.left().toMillis() / 1000.0));
        CpSolverStatus status = solver.solve(model);
        return status == CpSolverStatus.OPTIMAL || status == CpSolverStatus.FEASIBLE
                ? Optional.of(IntStream.range(0, columns.size())
                        .filter(index -> solver.booleanValue(picks.get(index)))
                        .mapToObj(columns::get)
                        .toList())
                : Optional.empty();
    }
}
