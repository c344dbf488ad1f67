package gpuplan.engine.optimize.explain;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Market;
import gpuplan.engine.optimize.problem.Budget;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Need;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.search.Inserter;
import gpuplan.engine.optimize.search.PlanFromSolution;
import gpuplan.engine.optimize.search.Solution;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Money;
import gpuplan.model.supply.Quota;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Finds what would admit a workload and its unplaced forerunners, by placing them with one limit after another lifted.
 */
final class Remedies {
    private static final int MOST_DAYS_LATER = 256;

    /** No remedy is worked out for a workload that follows a longer chain of left-out work than this. */
    private static final int MOST_MISSING_IN_A_ROW = 25;

    private final Problem problem;

    /** By workload index, the length of the longest chain of unplaced workloads that leads to it. */
    private final int[] missingInARow;

    private final Solution asItIs;
    private final Solution withMoney;
    private final Solution withoutLimits;
    private final Map<MovableWorkload, Optional<double[]>> lackingAlone = new HashMap<>();

    /**
     * One way to admit a workload.
     *
     * @param code the error of the limit that it lifts
     * @param parts the changes that it takes together, such as "$12,000 more budget"
     */
    record Remedy(FindingCode code, List<String> parts) {
        String text() {
            return Words.capitalized(Words.list(parts, "and"));
        }
    }

    Remedies(Solution solution) {
        problem = solution.problem;
        asItIs = solution.copy();
        missingInARow = new int[problem.workloads().size()];
        for (MovableWorkload workload : problem.workloads()) {
            missingInARow[workload.index] = workload.forerunners.stream()
                    .filter(before -> !asItIs.isPlaced(before))
                    .mapToInt(before -> missingInARow[before.index] + 1)
                    .max()
                    .orElse(0);
        }
        withMoney = solution.withAmpleBudgets();
        withoutLimits = solution.withAmpleBudgets();
        for (int resource = 0; resource < problem.resources().size(); resource++) {
            if (problem.resources().get(resource).limit() != null) {
                withoutLimits.free(resource).add(EpochSpan.ALWAYS.start(), EpochSpan.ALWAYS.end(), Solution.AMPLE);
            }
        }
    }

    boolean isWithinReach(MovableWorkload workload) {
        return missingInARow[workload.index] <= MOST_MISSING_IN_A_ROW;
    }

    boolean lacksOnlyMoney(MovableWorkload workload) {
        return lackingInAll(workload) > 0 && !fitsAsItIs(workload);
    }

    boolean fitsAsItIs(MovableWorkload workload) {
        return trying(asItIs, List.of(workload), 0, () -> true).isPresent();
    }

    /** More budget. Empty if money alone is no help, and a remedy with no parts if no money is lacking. */
    Optional<Remedy> money(MovableWorkload workload) {
        List<MovableWorkload> rivals = rivalsOf(workload);
        List<String> titles = rivals.stream().map(rival -> rival.stated.title()).toList();
        String sharing = " (of which "
                + (titles.size() > 3 ? Words.count(titles.size(), "other workload") : Words.list(titles, "and"))
                + " would take a part first)";
        return trying(withMoney, Lists.plus(rivals, workload), 0, () -> moreBudget(withMoney))
                .map(parts -> rivals.isEmpty() || parts.isEmpty() ? parts : List.of(Words.list(parts, "and") + sharing))
                .or(() -> trying(withMoney, List.of(workload), 0, () -> moreBudget(withMoney)))
                .map(parts -> new Remedy(FindingCode.OVER_BUDGET, parts));
    }

    /**
     * Other left-out work that the next search would spend the money on first: that of a higher priority, and cheaper
     * work of the same priority.
     */
    private List<MovableWorkload> rivalsOf(MovableWorkload workload) {
        List<MovableWorkload> rivals = new ArrayList<>();
        double[] own = lackingAlone(workload).orElse(null);
        if (own == null) {
            return rivals;
        }
        double[] asked = own.clone();
        Set<MovableWorkload> chain = Set.copyOf(problem.withForerunners(List.of(workload)));
        List<MovableWorkload> others = problem.workloads().stream()
                .filter(other -> !asItIs.isWhole(other) && !chain.contains(other) && other.worth >= workload.worth)
                .filter(other -> isWithinReach(other) && lackingAlone(other).isPresent())
                .sorted(Comparator.comparingDouble(this::lackingInAll))
                .toList();
        for (MovableWorkload other : others) {
            double[] lacking = lackingAlone(other).orElseThrow();
            double[] within = other.worth > workload.worth ? asked : own;
            if (IntStream.range(0, own.length).allMatch(budget -> lacking[budget] <= within[budget])
                    && !missing(List.of(other)).contains(workload)) {
                rivals.add(other);
                Arrays.setAll(asked, budget -> asked[budget] + lacking[budget]);
            }
        }
        return rivals;
    }

    private double lackingInAll(MovableWorkload workload) {
        return lackingAlone(workload).stream().flatMapToDouble(Arrays::stream).sum();
    }

    /** By budget, the dollars that are lacking for a workload and its forerunners; empty if money is no help. */
    private Optional<double[]> lackingAlone(MovableWorkload workload) {
        Supplier<double[]> byBudget = () -> IntStream.range(0, problem.budgets().size())
                .mapToDouble(withMoney::lacking)
                .toArray();
        return lackingAlone.computeIfAbsent(workload, any -> trying(withMoney, List.of(workload), 0, byBudget));
    }

    /** More quota, or more of what a provider caps. */
    Optional<Remedy> higherLimits(MovableWorkload workload) {
        return trying(withoutLimits, List.of(workload), 0, () -> moreOfLimits(withoutLimits, workload))
                .filter(remedy -> !remedy.parts().isEmpty());
    }

    private Remedy moreOfLimits(Solution relaxed, MovableWorkload workload) {
        Map<Integer, Long> lacking = new TreeMap<>();
        for (MovableWorkload missing : missing(List.of(workload))) {
            relaxed.placementsOf(missing).stream()
                    .flatMap(placement -> placement.claims.stream())
                    .forEach(claim -> {
                        long least = relaxed.free(claim.resource()).leastIn(claim.start(), claim.end());
                        lacking.merge(claim.resource(), Solution.AMPLE - least, Math::max);
                    });
        }
        FindingCode code = FindingCode.OVER_PROVIDER_LIMIT;
        List<String> parts = new ArrayList<>();
        for (Map.Entry<Integer, Long> lack : lacking.entrySet()) {
            QuotaUsage.Limit limit = problem.resources().get(lack.getKey()).limit();
            if (limit != null && lack.getValue() > 0) {
                parts.add(more(limit, lack.getValue()));
                code = limit.quota() != null ? FindingCode.OVER_QUOTA : code;
            }
        }
        parts.addAll(moreBudget(relaxed));
        return new Remedy(code, parts);
    }

    Optional<Remedy> laterDeadlines(MovableWorkload workload) {
        return fewestDays(MOST_DAYS_LATER, days -> trying(withMoney, List.of(workload), days, () -> days))
                .flatMap(days -> trying(withMoney, List.of(workload), days, () -> deadlinesNeeded(workload)))
                .filter(remedy -> !remedy.parts().isEmpty());
    }

    private Remedy deadlinesNeeded(MovableWorkload workload) {
        List<String> parts = new ArrayList<>();
        for (MovableWorkload each : missing(List.of(workload))) {
            long end = withMoney.spanOf(each).end();
            if (end > each.dates.end()) {
                parts.add("a deadline of " + Dates.lastDay(Instant.ofEpochSecond(end), zone())
                        + (each.equals(workload) ? "" : " for " + each.stated.title()));
            }
        }
        parts.addAll(moreBudget(withMoney));
        return new Remedy(FindingCode.MISSES_DEADLINE, parts);
    }

    /** A later first day, for a service, which a later deadline cannot help. */
    Optional<Remedy> laterStart(MovableWorkload workload) {
        if (!(workload.need instanceof Need.Service service) || workload.isBegun() || workload.candidates.isEmpty()) {
            return Optional.empty();
        }
        ZonedDateTime firstDay =
                Instant.ofEpochSecond(workload.dates.start()).atZone(zone()).truncatedTo(ChronoUnit.DAYS);
        int lastDay = (int) ChronoUnit.DAYS.between(
                firstDay, Instant.ofEpochSecond(workload.dates.end() - 1).atZone(zone()));
        IntFunction<Optional<Remedy>> startingAfter = days -> {
            EpochSpan window = new EpochSpan(firstDay.plusDays(days).toEpochSecond(), workload.dates.end());
            boolean placed = place(withMoney, Lists.without(missing(List.of(workload)), workload::equals), 0)
                    && withMoney.windowOf(workload, List.of()).start() <= window.start()
                    && new Inserter(withMoney, new Random(0)).insertFrom(workload, service, window);
            List<String> parts = new ArrayList<>(
                    List.of("a start on " + Dates.day(window.window().start(), zone())));
            // The ledger would cost the service over all of its present dates, so the search's arithmetic has to do.
            parts.addAll(moreBudget(withMoney, any -> 0));
            withMoney.rollBack(0);
            return placed ? Optional.of(new Remedy(FindingCode.TOO_LATE_TO_BOOK, parts)) : Optional.empty();
        };
        return fewestDays(lastDay, startingAfter);
    }

    /**
     * Bisects for the fewest days, from 1 to {@code most}, at which an attempt gives a result, and returns that result.
     */
    private static <T> Optional<T> fewestDays(int most, IntFunction<Optional<T>> attempt) {
        Optional<T> best = most < 1 ? Optional.empty() : attempt.apply(most);
        int tooFew = 0;
        int enough = most;
        while (best.isPresent() && enough - tooFew > 1) {
            int days = (tooFew + enough) / 2;
            Optional<T> found = attempt.apply(days);
            if (found.isPresent()) {
                best = found;
                enough = days;
            } else {
                tooFew = days;
            }
        }
        return best;
    }

    /** Places some workloads and their forerunners, takes a reading, and rolls back. Empty if they do not fit. */
    private <T> Optional<T> trying(
            Solution solution, List<MovableWorkload> workloads, int daysLater, Supplier<T> reading) {
        Optional<T> result =
                place(solution, missing(workloads), daysLater) ? Optional.of(reading.get()) : Optional.empty();
        solution.rollBack(0);
        return result;
    }

    private List<MovableWorkload> missing(List<MovableWorkload> workloads) {
        return Lists.without(
                problem.withForerunners(workloads),
                each -> asItIs.isWhole(each) || (asItIs.isPlaced(each) && !workloads.contains(each)));
    }

    /** Places workloads in order, each leaving time for its followers if it can. Returns whether they all fit. */
    private boolean place(Solution solution, List<MovableWorkload> inOrder, int daysLater) {
        Map<MovableWorkload, Long> dues =
                Problem.latestEnds(inOrder, each -> endOf(each, daysLater), each -> each.shortest);
        Inserter inserter = new Inserter(solution, new Random(0));
        for (MovableWorkload workload : inOrder) {
            long start = solution.windowOf(workload, List.of()).start();
            long due = dues.getOrDefault(workload, 0L);
            long end = endOf(workload, daysLater);
            boolean placed = LongStream.of(Math.min(due, workload.dates.end()), due, end)
                    .distinct()
                    .anyMatch(until -> inserter.insertWhole(workload, new EpochSpan(start, until), 0));
            if (!placed) {
                return false;
            }
        }
        return true;
    }

    /**
     * The latest end with a deadline so many days later. That is no help to work with fixed times, or if a follower starts sooner.
     */
    private long endOf(MovableWorkload workload, int daysLater) {
        long end = asItIs.windowOf(workload, List.of()).end();
        long deadline =
                problem.movable().inputs().plan().deadlineOf(workload.stated).getEpochSecond();
        return workload.need.fixedStart().isPresent() || end < deadline
                ? end
                : Math.min(end + daysLater * EpochSpan.DAY, problem.movable().fixedFollowerStart(workload.stated));
    }

    /** The budget that is lacking, by the search's arithmetic or the ledger's, whichever is more: both must be met. */
    private List<String> moreBudget(Solution relaxed) {
        if (problem.budgets().isEmpty()) {
            return List.of();
        }
        PlanningInputs inputs = problem.movable().inputs().with(new PlanFromSolution(relaxed).plan());
        Market market = Market.of(inputs);
        List<Budget> left = Budget.leftBy(market, new Ledger(market.schedule(), market.prices()));
        return moreBudget(relaxed, budget -> -left.get(budget).left());
    }

    private List<String> moreBudget(Solution relaxed, IntToDoubleFunction overInLedger) {
        List<String> parts = new ArrayList<>();
        for (int index = 0; index < problem.budgets().size(); index++) {
            Budget budget = problem.budgets().get(index);
            double overAlready = Math.max(0, -budget.left());
            double lacking = Math.max(relaxed.lacking(index), overInLedger.applyAsDouble(index) - overAlready);
            if (lacking >= 0.005) {
                parts.add(new Money(BigDecimal.valueOf(Math.ceil(lacking + overAlready - 0.001))).whole()
                        + " more budget" + (budget.costCenter().isEmpty() ? "" : " for " + budget.costCenter()));
            }
        }
        return parts;
    }

    private static String more(QuotaUsage.Limit limit, long lacking) {
        Quota quota = limit.quota();
        String option = limit.option().title();
        return quota == null
                ? Words.count(lacking, "more node") + " under the provider's limit on " + option
                : Words.number(lacking) + " more " + quota.accelerator() + " GPUs of " + option + " quota in "
                        + quota.region();
    }

    private ZoneId zone() {
        return problem.movable().inputs().zone();
    }
}
