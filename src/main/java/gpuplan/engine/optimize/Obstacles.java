package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.compare.Matrix;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Objection;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.sizing.Schedule;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Quota;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Says why a job is left out of a layout, and what would admit it, by trying it again with one limit after another lifted. */
final class Obstacles {
    private static final long AMPLE = 1_000_000_000_000L;
    private static final int MOST_DAYS_LATER = 256;

    private final Problem problem;
    private final Layout asItIs;
    private final Layout withMoney;
    private final Layout withMoneyAndQuota;

    Obstacles(Layout layout) {
        problem = layout.problem;
        asItIs = layout;
        withMoney = new Layout(problem, layout.lots());
        withMoneyAndQuota = new Layout(problem, layout.lots());
        withMoney.raiseBudgets(AMPLE);
        withMoneyAndQuota.raiseBudgets(AMPLE);
        problem.resources().stream()
                .filter(Resource::isCeiling)
                .forEach(ceiling ->
                        withMoneyAndQuota.free(ceiling.index()).add(Span.ALWAYS.start(), Span.ALWAYS.end(), AMPLE));
    }

    LeftOut explain(Job job) {
        Schedule schedule = problem.leeway().start().schedule();
        Optional<String> awaited = job.workload.after().stream()
                .filter(id -> problem.leeway()
                        .fixed()
                        .schedule()
                        .find(id)
                        .map(fixed -> !fixed.isPlaced())
                        .orElseGet(() -> job.before.stream()
                                .anyMatch(before -> before.workload.id().equals(id) && !asItIs.isPlaced(before))))
                .findFirst();
        if (awaited.isPresent()) {
            return new LeftOut(
                    job.workload,
                    Code.DEPENDENCY_ORDER,
                    "It follows " + schedule.progress(awaited.get()).workload().title() + ", which has no GPUs.",
                    List.of());
        }
        Span window = asItIs.windowOf(job, List.of());
        Optional<List<String>> money = needs(withMoney, job, window);
        if (money.isPresent()) {
            return new LeftOut(
                    job.workload,
                    Code.OVER_BUDGET,
                    "The budget does not reach.",
                    List.of(
                            money.get().isEmpty()
                                    ? "A longer search"
                                    : Words.capitalized(Words.list(money.get(), "and"))));
        }
        Optional<List<String>> quota = needs(withMoneyAndQuota, job, window);
        List<String> remedies = Stream.concat(quota.stream(), laterDeadline(job, window).stream())
                .map(parts -> Words.capitalized(Words.list(parts, "and")))
                .toList();
        if (quota.isPresent()) {
            return new LeftOut(job.workload, Code.OVER_QUOTA, "Quota is short throughout its dates.", remedies);
        }
        if (!remedies.isEmpty() && window.start() > job.dates.start()) {
            return new LeftOut(
                    job.workload,
                    Code.MISSES_DEADLINE,
                    "Too little time is left after the work that it follows.",
                    remedies);
        }
        Objection nearest = problem
                .leeway()
                .start()
                .market()
                .allOffers(new Demand(
                        job.workload.withRuns(List.of()),
                        Schedule.workOf(schedule.situation(), job.workload.withRuns(List.of())),
                        Instant.ofEpochSecond(window.start())))
                .stream()
                .filter(offer -> offer.pledge() == null)
                .min(Matrix.NEAREST_TO_WORKING)
                .flatMap(offer -> offer.objections().stream().findFirst())
                .orElse(
                        job.routes.isEmpty()
                                ? new Objection(Code.NOT_OFFERED, "Nothing that it runs on is sold with a price.")
                                : new Objection(
                                        Code.MISSES_DEADLINE,
                                        "It cannot finish in time for its deadline, or for fixed work that follows it."));
        return new LeftOut(job.workload, nearest.code(), nearest.sentence(), remedies);
    }

    private Optional<List<String>> laterDeadline(Job job, Span window) {
        IntFunction<Optional<List<String>>> needs =
                days -> needs(withMoney, job, new Span(window.start(), window.end() + days * Span.DAY));
        if (job.spansItsDates()
                || window.end()
                        < problem.leeway()
                                .start()
                                .plan()
                                .deadlineOf(job.workload)
                                .getEpochSecond()
                || needs.apply(MOST_DAYS_LATER).isEmpty()) {
            return Optional.empty();
        }
        int days = MOST_DAYS_LATER;
        for (int step = MOST_DAYS_LATER / 2; step > 0; step /= 2) {
            days -= needs.apply(days - step).isPresent() ? step : 0;
        }
        String deadline = "a deadline of "
                + Dates.lastDay(
                        Instant.ofEpochSecond(window.end() + days * Span.DAY),
                        problem.leeway().situation().zone());
        return needs.apply(days)
                .map(more -> Stream.concat(Stream.of(deadline), more.stream()).toList());
    }

    /** What placing it on a relaxed layout takes beyond the real limits; empty if it cannot be placed even there. */
    private Optional<List<String>> needs(Layout relaxed, Job job, Span window) {
        if (!new Inserter(relaxed, new Random(0)).insert(job, window, 0)) {
            return Optional.empty();
        }
        List<String> needs = new ArrayList<>();
        for (Resource ceiling : relaxed.equals(withMoneyAndQuota) ? problem.resources() : List.<Resource>of()) {
            long lacking = relaxed.lotsOf(job).stream()
                    .flatMap(lot -> lot.claims.stream())
                    .filter(claim -> claim.resource() == ceiling.index())
                    .mapToLong(claim -> AMPLE - relaxed.free(claim.resource()).leastIn(claim.start(), claim.end()))
                    .max()
                    .orElse(0);
            if (ceiling.isCeiling() && lacking > 0) {
                needs.add(more(ceiling, lacking));
            }
        }
        for (int index = 0; index < problem.budgets().size(); index++) {
            Problem.Budget budget = problem.budgets().get(index);
            double lacking = AMPLE - relaxed.budgetLeft(index);
            if (lacking >= 0.01) {
                needs.add(new Money(BigDecimal.valueOf(Math.ceil(lacking + Math.max(0, -budget.left()) - 0.001)))
                                .whole()
                        + " more budget" + (budget.costCenter().isEmpty() ? "" : " for " + budget.costCenter()));
            }
        }
        relaxed.rollBack(0);
        return Optional.of(needs);
    }

    private String more(Resource ceiling, long lacking) {
        Quota quota = ceiling.quota();
        return quota == null
                ? Words.count(lacking, "more node") + " under the provider's limit on "
                        + requireNonNull(ceiling.cappedOption()).title()
                : Words.number(lacking) + " more " + quota.accelerator() + " GPUs of "
                        + problem.leeway()
                                .situation()
                                .catalog()
                                .rules()
                                .option(quota.option())
                                .title() + " quota in " + quota.region();
    }
}
