package gpuplan.engine.fit;

import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluateAt;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.RandomDeals;
import gpuplan.RandomPlans;
import gpuplan.Seeds;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.WorkErrors;
import gpuplan.engine.schedule.ElapsedUse;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Instants;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What every way must keep, on busy labs that are drawn from a seed and on plans that are full of errors. */
class FitPropertiesTest {
    private static final Instant NOW = at("02-10T09:17");

    @Test
    void onABusyLab() {
        Set<Way.Kind> kinds = new HashSet<>();
        for (int seed = 0; seed < Seeds.count(12); seed++) {
            Random random = new Random(new Random(seed).nextLong());
            Plan plan = busyLab(random);
            kinds.addAll(check(
                    random.nextInt(4) == 0 ? new RandomDeals(seed, 30_000).withAccounts(plan) : plan, "ask", seed));
        }
        assertThat(kinds).contains(Way.Kind.MAKE_ROOM, Way.Kind.BUY, Way.Kind.LATE);
    }

    @Test
    void onAnyValidPlan() {
        for (int seed = 0; seed < Seeds.count(3); seed++) {
            Plan plan = new RandomPlans(seed).withEveryKind();
            if (!plan.workloads().isEmpty()) {
                check(plan, Lists.last(plan.workloads()).id(), seed);
            }
        }
    }

    /** Four lanes of 16 GPUs, each filled with one workload after another until about the middle of March. */
    private static Plan busyLab(Random random) {
        List<String> workloads = new ArrayList<>();
        for (int lane = 0; lane < 4; lane++) {
            int day = 25 + random.nextInt(10);
            for (String previous = ""; day < 70; ) {
                int days = 3 + random.nextInt(18);
                String id = "w" + workloads.size();
                int kind = random.nextInt(6);
                String run = Fixtures.run(
                        "own",
                        dayOf(day).toString().substring(5) + "T00:00",
                        kind == 0 ? "'gpus':16,'hours':" + 24 * days : "'gpus':16");
                String after = previous.isEmpty() || random.nextInt(4) > 0 ? "" : ",'after':['" + previous + "']";
                workloads.add(workload(id, kind, 16, day, days, random.nextInt(20), random)
                        + ",'priority':'"
                        + List.of("must", "should", "could", "could").get(random.nextInt(4))
                        + "','pinned':" + (random.nextInt(8) == 0) + after + "," + Fixtures.runs(run) + "}");
                previous = id;
                day += days;
            }
        }
        workloads.add(workload(
                        "ask",
                        random.nextInt(6),
                        8 << random.nextInt(3),
                        38 + random.nextInt(15),
                        1 + random.nextInt(6),
                        random.nextInt(4),
                        random)
                + ",'priority':'" + (random.nextInt(4) == 0 ? "should" : "must") + "'}");
        return Fixtures.plan(FitTest.LAB, "'budget':310000", Fixtures.workloads(workloads.toArray(String[]::new)));
    }

    /** A pool, a service, a recurring job or else a job, without its closing brace. */
    private static String workload(String id, int kind, int gpus, int day, int days, int slack, Random random) {
        String demand = switch (kind) {
            case 0 -> "'kind':'batch','minGpus':8,'gpuHours':" + gpus * 24 * days;
            case 1 -> "'kind':'development'";
            case 2 -> "'kind':'batch','hours':20,'repeats':{'rule':'FREQ=DAILY'}";
            default -> "'hours':" + 24 * days;
        };
        return "{'id':'" + id + "','accelerator':'H100','gpus':" + gpus + "," + demand + ",'checkpoints':"
                + random.nextBoolean() + ",'earliestStart':'" + dayOf(day) + "','deadline':'"
                + dayOf(day + days - 1 + (kind == 1 || kind == 2 ? 0 : slack)) + "'";
    }

    private static LocalDate dayOf(int day) {
        return LocalDate.ofYearDay(2027, day);
    }

    private static List<Way.Kind> check(Plan plan, String id, int seed) {
        Evaluation before = evaluateAt(NOW, plan);
        Fit fit = Fit.of(before, id);
        assertThat(fit.reply()).contains(fit.answer().sentence());
        for (Way way : fit.ways()) {
            String name = "seed " + seed + ", " + way.text();
            Evaluation after =
                    evaluateAt(NOW, Fixtures.read(Fixtures.fileOf(way.edit().applyTo(plan))));
            List<String> added = Lists.without(errors(after), errors(before)::contains);
            assertThat(added)
                    .as(name)
                    .allMatch(error -> error.startsWith("over-budget")
                            ? way.overBudget()
                            : error.startsWith("misses-deadline") && !way.isHarmless());
            plan.workloads()
                    .forEach(each -> assertThat(after.schedule()
                                    .workload(each.id())
                                    .stated()
                                    .deadline())
                            .as(name)
                            .isEqualTo(each.deadline()));
            assertThat(after.schedule().workload(id).hasWorkLeft()).as(name).isFalse();
            assertThat(costOf(after).minus(costOf(before)))
                    .as(name)
                    .isEqualTo(way.extraCost().known());
            assertThat(after.plan().reservations())
                    .as(name)
                    .containsAll(Lists.without(plan.reservations(), each -> !each.isLocked()));
            assertThat(way.window().start()).as(name).isAfterOrEqualTo(NOW);
            assertThat(way.onTime())
                    .as(name)
                    .isEqualTo(
                            way.kind() != Way.Kind.LATE && !WorkErrors.of(after).containsKey(id));
            if (way.kind() != Way.Kind.LATE) {
                assertThat(way.window().end()).as(name).isBeforeOrEqualTo(lastMomentOf(fit.request(), plan));
            }
            before.schedule()
                    .workloads()
                    .forEach(was -> checkOther(was, after.schedule().workload(was.id()), fit, way, name));
        }
        Optional<Money> least = fit.ways().stream()
                .filter(way -> way.isHarmless() && way.onTime())
                .map(way -> way.extraCost().known())
                .min(Comparator.naturalOrder());
        least.ifPresent(cost -> {
            assertThat(fit.ways().get(0).isHarmless()).isTrue();
            assertThat(fit.ways().get(0).extraCost().known()).isEqualTo(cost);
        });
        return fit.ways().stream().map(Way::kind).toList();
    }

    /** A recurring job's last occurrence opens by the deadline, and may end after it. */
    private static Instant lastMomentOf(Workload workload, Plan plan) {
        return workload.repeats() == null
                ? plan.deadlineOf(workload)
                : Lists.last(workload.repeats().occurrencesIn(plan.datesOf(workload), plan.timeZone()))
                        .window()
                        .end();
    }

    private static void checkOther(ResolvedWorkload was, ResolvedWorkload is, Fit fit, Way way, String name) {
        assertThat(ElapsedUse.of(is, NOW)).as(name).isEqualTo(ElapsedUse.of(was, NOW));
        Workload stated = was.stated();
        Affected affected = way.affected().stream()
                .filter(each -> each.id().equals(was.id()))
                .findFirst()
                .orElse(null);
        if (affected == null) {
            assertThat(was.id().equals(fit.request().id()) || is.stated().equals(stated))
                    .as(name)
                    .isTrue();
            return;
        }
        assertThat(stated.pinned()).as(name).isFalse();
        assertThat(stated.priority()).as(name).isGreaterThan(fit.request().priority());
        assertThat(stated.checkpoints() || stated.gpuHours() != null || !was.hasStarted(NOW))
                .as(name)
                .isTrue();
        assertThat(is.gpuHoursLeft().subtract(was.gpuHoursLeft()).doubleValue() > 0.1)
                .as(name)
                .isEqualTo(affected.effect() == Affected.Effect.LOST);
        Instant deadline = Instants.later(
                lastMomentOf(stated, fit.before().plan()),
                was.window().orElseThrow().end());
        assertThat(is.window().filter(window -> window.end().isAfter(deadline)).isPresent())
                .as(name)
                .isEqualTo(affected.missesDeadline());
    }

    private static Money costOf(Evaluation evaluation) {
        return evaluation
                .totals()
                .expensed()
                .plus(evaluation.totals().afterPeriod())
                .known();
    }
}
