package gpuplan.engine.optimize;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Market;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Money;
import gpuplan.model.supply.Quota;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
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

/** Finds what would admit a job and the forerunners that it lacks, by placing them beside the rest with one limit after another lifted. */
final class Remedies {
    private static final int MOST_DAYS_LATER = 256;

    /** Behind a longer chain of work that is left out too, what would admit a job is not worked out. */
    private static final int MOST_MISSING_IN_A_ROW = 25;

    private final Problem problem;

    /** By job index, the longest chain of unplaced jobs that leads to it. */
    private final int[] missingInARow;

    private final Layout asItIs;
    private final Layout withMoney;
    private final Layout withMoneyAndCeilings;
    private final Map<Job, Optional<double[]>> lackingAlone = new HashMap<>();

    /**
     * One way to admit a job.
     *
     * @param parts all of which it takes, such as "$12,000 more budget"
     * @param code of the limit that it lifts
     */
    record Remedy(FindingCode code, List<String> parts) {
        String text() {
            return Words.capitalized(Words.list(parts, "and"));
        }
    }

    Remedies(Layout layout) {
        problem = layout.problem;
        asItIs = layout.copy();
        missingInARow = new int[problem.jobs().size()];
        for (Job job : problem.jobs()) {
            missingInARow[job.index] = job.before.stream()
                    .filter(before -> !asItIs.isPlaced(before))
                    .mapToInt(before -> missingInARow[before.index] + 1)
                    .max()
                    .orElse(0);
        }
        withMoney = layout.withAmpleBudgets();
        withMoneyAndCeilings = layout.withAmpleBudgets();
        problem.resources().stream()
                .filter(resource -> resource.limit() != null)
                .forEach(ceiling -> withMoneyAndCeilings
                        .free(ceiling.index())
                        .add(Span.ALWAYS.start(), Span.ALWAYS.end(), Layout.AMPLE));
    }

    boolean isWithinReach(Job job) {
        return missingInARow[job.index] <= MOST_MISSING_IN_A_ROW;
    }

    boolean lacksOnlyMoney(Job job) {
        return lackingAlone(job)
                        .filter(lacking -> Arrays.stream(lacking).sum() > 0)
                        .isPresent()
                && !fitsAsItIs(job);
    }

    boolean fitsAsItIs(Job job) {
        return trying(asItIs, List.of(job), 0, () -> true).isPresent();
    }

    /** Empty if money alone is no help, and without parts if none is lacking. */
    Optional<Remedy> money(Job job) {
        List<Job> rivals = rivalsOf(job);
        List<String> titles =
                rivals.stream().map(rival -> rival.workload.title()).toList();
        String sharing = " (of which "
                + (titles.size() > 3 ? Words.count(titles.size(), "other workload") : Words.list(titles, "and"))
                + " would take a part first)";
        return trying(withMoney, Lists.plus(rivals, job), 0, () -> {
                    List<String> parts = moreBudget(withMoney);
                    return new Remedy(
                            FindingCode.OVER_BUDGET,
                            rivals.isEmpty() || parts.isEmpty() ? parts : List.of(Words.list(parts, "and") + sharing));
                })
                .or(() -> trying(
                        withMoney, List.of(job), 0, () -> new Remedy(FindingCode.OVER_BUDGET, moreBudget(withMoney))));
    }

    /** The work that is left out too and that the next search would spend the money on: what ranks higher, or as high and costs less. */
    private List<Job> rivalsOf(Job job) {
        List<Job> rivals = new ArrayList<>();
        double[] own = lackingAlone(job).orElse(null);
        if (own == null) {
            return rivals;
        }
        double[] asked = own.clone();
        Set<Job> chain = Set.copyOf(problem.withForerunners(List.of(job)));
        List<Job> others = Lists.without(
                problem.jobs(),
                other -> asItIs.isPlaced(other)
                        || chain.contains(other)
                        || other.worth < job.worth
                        || !isWithinReach(other)
                        || lackingAlone(other).isEmpty());
        for (Job other : others.stream()
                .sorted(Comparator.comparingDouble(
                        each -> Arrays.stream(lackingAlone(each).orElseThrow()).sum()))
                .toList()) {
            double[] lacking = lackingAlone(other).orElseThrow();
            double[] within = other.worth > job.worth ? asked : own;
            if (IntStream.range(0, own.length).allMatch(budget -> lacking[budget] <= within[budget])
                    && !missing(List.of(other)).contains(job)) {
                rivals.add(other);
                Arrays.setAll(asked, budget -> asked[budget] + lacking[budget]);
            }
        }
        return rivals;
    }

    private Optional<double[]> lackingAlone(Job job) {
        return lackingAlone.computeIfAbsent(
                job,
                any -> trying(
                        withMoney,
                        List.of(job),
                        0,
                        () -> IntStream.range(0, problem.budgets().size())
                                .mapToDouble(budget -> lacking(withMoney, budget))
                                .toArray()));
    }

    private static double lacking(Layout relaxed, int budget) {
        return Math.max(0, Layout.AMPLE - relaxed.budgetLeft(budget));
    }

    /** More quota, or more of what a provider caps. */
    Optional<Remedy> ceilings(Job job) {
        return trying(withMoneyAndCeilings, List.of(job), 0, () -> moreOfLimits(withMoneyAndCeilings, job))
                .filter(remedy -> !remedy.parts().isEmpty());
    }

    private Remedy moreOfLimits(Layout relaxed, Job job) {
        Map<Integer, Long> lacking = new TreeMap<>();
        for (Job missing : missing(List.of(job))) {
            relaxed.lotsOf(missing).stream().flatMap(lot -> lot.claims.stream()).forEach(claim -> {
                long least = relaxed.free(claim.resource()).leastIn(claim.start(), claim.end());
                lacking.merge(claim.resource(), Layout.AMPLE - least, Math::max);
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

    Optional<Remedy> laterDeadlines(Job job) {
        return fewestDays(MOST_DAYS_LATER, days -> trying(withMoney, List.of(job), days, () -> days))
                .flatMap(days -> trying(withMoney, List.of(job), days, () -> deadlinesNeeded(job)))
                .filter(remedy -> !remedy.parts().isEmpty());
    }

    private Remedy deadlinesNeeded(Job job) {
        List<String> parts = new ArrayList<>();
        for (Job each : missing(List.of(job))) {
            long end = withMoney.spanOf(each).end();
            if (end > each.dates.end()) {
                parts.add("a deadline of " + Dates.lastDay(Instant.ofEpochSecond(end), zone())
                        + (each.equals(job) ? "" : " for " + each.workload.title()));
            }
        }
        parts.addAll(moreBudget(withMoney));
        return new Remedy(FindingCode.MISSES_DEADLINE, parts);
    }

    /** For work that spans its dates, which more time cannot help. */
    Optional<Remedy> laterStart(Job job) {
        if (!job.spansItsDates() || job.routes.isEmpty()) {
            return Optional.empty();
        }
        ZonedDateTime firstDay =
                Instant.ofEpochSecond(job.dates.start()).atZone(zone()).truncatedTo(ChronoUnit.DAYS);
        int lastDay = (int) ChronoUnit.DAYS.between(
                firstDay, Instant.ofEpochSecond(job.dates.end() - 1).atZone(zone()));
        IntFunction<Optional<Remedy>> startingAfter = days -> {
            Span window = new Span(firstDay.plusDays(days).toEpochSecond(), job.dates.end());
            double share = (double) (window.length() - Task.HUNDREDTH + 1)
                    / job.routes.get(0).seconds();
            boolean placed = place(withMoney, missing(job.before), 0)
                    && withMoney.windowOf(job, List.of()).start() <= window.start()
                    && new Inserter(withMoney, new Random(0)).insertShare(job, share, window);
            List<String> parts = new ArrayList<>(
                    List.of("a start on " + Dates.day(window.window().start(), zone())));
            // The ledger would cost the service over all of its present dates, so the search's arithmetic has to do.
            parts.addAll(moreBudget(withMoney, any -> 0));
            withMoney.rollBack(0);
            return placed ? Optional.of(new Remedy(FindingCode.TOO_LATE_TO_BOOK, parts)) : Optional.empty();
        };
        return fewestDays(lastDay, startingAfter);
    }

    /** By bisection, from 1. */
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

    /** Reads something off a layout while some jobs and their forerunners are on it; empty if they do not fit. */
    private <T> Optional<T> trying(Layout layout, List<Job> jobs, int daysLater, Supplier<T> reading) {
        Optional<T> result = place(layout, missing(jobs), daysLater) ? Optional.of(reading.get()) : Optional.empty();
        layout.rollBack(0);
        return result;
    }

    private List<Job> missing(List<Job> jobs) {
        return Lists.without(problem.withForerunners(jobs), asItIs::isPlaced);
    }

    /** Each job leaves time for those that follow it, if it can. */
    private boolean place(Layout layout, List<Job> inOrder, int daysLater) {
        Map<Job, Long> dues = new HashMap<>();
        for (int index = inOrder.size() - 1; index >= 0; index--) {
            Job job = inOrder.get(index);
            dues.put(
                    job,
                    job.after.stream()
                            .filter(dues::containsKey)
                            .mapToLong(after -> dues.getOrDefault(after, 0L) - after.shortest)
                            .reduce(endOf(job, daysLater), Math::min));
        }
        Inserter inserter = new Inserter(layout, new Random(0));
        for (Job job : inOrder) {
            long start = layout.windowOf(job, List.of()).start();
            long due = dues.getOrDefault(job, 0L);
            long end = endOf(job, daysLater);
            boolean placed = LongStream.of(Math.min(due, job.dates.end()), due, end)
                    .distinct()
                    .anyMatch(until -> inserter.insert(job, new Span(start, until), 0));
            if (!placed) {
                return false;
            }
        }
        return true;
    }

    /** A later deadline is no help to work that spans its dates, or that fixed work follows sooner. */
    private long endOf(Job job, int daysLater) {
        long end = asItIs.windowOf(job, List.of()).end();
        long deadline =
                problem.leeway().inputs().plan().deadlineOf(job.workload).getEpochSecond();
        return job.spansItsDates() || end < deadline
                ? end
                : Math.min(end + daysLater * Span.DAY, problem.leeway().fixedFollowerStart(job.workload));
    }

    /** The search's arithmetic is approximate under commitments, and both it and the ledger's must be met. */
    private List<String> moreBudget(Layout relaxed) {
        if (problem.budgets().isEmpty()) {
            return List.of();
        }
        PlanningInputs inputs = problem.leeway().inputs().with(new Drafting(relaxed).plan());
        Market market = Market.of(inputs);
        List<Budget> left = Budget.leftBy(market, new Ledger(market.schedule(), market.prices()));
        return moreBudget(relaxed, budget -> -left.get(budget).left());
    }

    private List<String> moreBudget(Layout relaxed, IntToDoubleFunction overInLedger) {
        List<String> parts = new ArrayList<>();
        for (int index = 0; index < problem.budgets().size(); index++) {
            Budget budget = problem.budgets().get(index);
            double overAlready = Math.max(0, -budget.left());
            double lacking = Math.max(lacking(relaxed, index), overInLedger.applyAsDouble(index) - overAlready);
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
        return problem.leeway().inputs().zone();
    }
}
