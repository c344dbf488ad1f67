package gpuplan.engine.fit;

import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.evaluation.WorkErrors;
import gpuplan.model.money.Total;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A lab of 64 H100s for the quarter, on 10 February. All that can be bought is p5.48xlarge in Ohio, at $55.04 on demand. */
class FitTest {
    static final String LAB =
            "'reservations':[{'id':'own','option':'own-capacity','machine':'hgx','region':'lab','nodes':8,"
                    + "'start':'2027-01-01T00:00:00Z','end':'2027-04-01T00:00:00Z','provider':'Lab','accelerator':'H100',"
                    + "'status':'booked','fee':300000,'gpus':64}]";
    private static final String OHIO = "'clouds':['aws','own'],'regions':['us-east-2']";
    private static final String COULD = "'priority':'could'";
    private static final String ASK =
            h100s("ask", 32, 72, "'name':'DPO sweep','earliestStart':'2027-02-15','deadline':'2027-02-19'");

    /** All of the lab from 1 February until the quarter ends. */
    private static final int ALL_HOURS = 59 * 24;

    /** 4 nodes for 72 h on demand. */
    private static final String ON_DEMAND = "$15,851.52";

    private static Fit fit(String workloads, String... more) {
        String[] fields =
                Stream.concat(Stream.of(LAB, OHIO, workloads), Stream.of(more)).toArray(String[]::new);
        return Fit.of(evaluateAt(at("02-10T00:00"), plan(fields)), "ask");
    }

    private static String pool(int hours, String... more) {
        return "{'id':'pool','name':'Research pool','kind':'batch','accelerator':'H100','minGpus':8,'gpus':64,'gpuHours':"
                + 64 * hours + "," + runs(run("own", "02-01T00:00", "'gpus':64,'hours':" + hours)) + ","
                + String.join(",", more) + "}";
    }

    private static String job(String id, int gpus, int hours, String start, String... more) {
        return h100s(id, gpus, hours, runs(run("own", start)), String.join(",", more));
    }

    private static List<Way> of(Fit fit, Way.Kind kind) {
        return fit.ways().stream().filter(way -> way.kind() == kind).toList();
    }

    private static Way best(Fit fit) {
        return fit.best().orElseThrow();
    }

    @Test
    void idleTimeIsFreeAndNobodyIsAskedToMove() {
        Fit fit = fit(workloads(ASK, job("other", 32, 500, "02-12T00:00", COULD)));
        assertThat(fit.answer().sentence()).isEqualTo("Yes, at no extra cost, in idle time on Lab.");
        assertThat(best(fit).window()).isEqualTo(new Window(at("02-15T00:00"), at("02-18T00:00")));
        assertThat(fit.ways()).extracting(Way::kind).containsOnly(Way.Kind.IDLE, Way.Kind.BUY);
    }

    @Test
    void aPoolMakesRoomAndMakesItUpInIdleTime() {
        Fit fit = fit(workloads(ASK, pool(1000, COULD)));
        assertThat(best(fit).text().title()).isEqualTo("Make room on Lab");
        assertThat(best(fit).text().detail())
                .isEqualTo(
                        "Research pool gives up 32 GPUs for 3 days. It makes up 2,304 GPU-hours in idle time and still finishes by 31 Mar.");
        assertThat(errors(best(fit).after())).isEmpty();
        assertThat(fit.reply()).isEqualTo("""
                DPO sweep: 32 × H100 for 72 h, 15 Feb to 19 Feb
                Yes, at no extra cost, if Research pool gives up 32 GPUs for 3 days.
                It would run on Lab, from 15 Feb, 00:00 UTC to 18 Feb, 00:00 UTC (guaranteed).
                """);

        // The pool's 1,000 h end on 14 March at 16:00, and the deadline is the end of 19 February.
        Way late = Lists.last(fit.ways());
        assertThat(late.kind()).isEqualTo(Way.Kind.LATE);
        assertThat(late.window().start()).isEqualTo(at("03-14T16:00"));
        assertThat(late.lateBy()).isEqualTo(Duration.ofDays(25).plusHours(16));
        assertThat(late.plan().workload("ask").orElseThrow().deadline())
                .isEqualTo(Moment.of(LocalDate.of(2027, 2, 19)));
        assertThat(errors(late.after())).singleElement().asString().startsWith("misses-deadline");
    }

    @Test
    void pinnedWorkEqualWorkAndARunningJobWithNoCheckpointsStay() {
        for (String resident : List.of(
                pool(1000, COULD, "'pinned':true"),
                pool(1000, "'priority':'must'"),
                job("running", 64, 1000, "02-01T00:00", COULD))) {
            Fit fit = fit(workloads(ASK, resident));
            assertThat(of(fit, Way.Kind.MAKE_ROOM)).isEmpty();
            assertThat(best(fit).extraCost().exact()).isEqualTo(ON_DEMAND);
            assertThat(best(fit).affected()).isEmpty();
        }
    }

    @Test
    void workThatCannotBeMadeUpIsBoughtOrElseLost() {
        List<Way> ways = of(fit(workloads(ASK, pool(ALL_HOURS, COULD))), Way.Kind.MAKE_ROOM);
        assertThat(ways)
                .extracting(way -> way.affected().get(0).effect())
                .containsExactly(Affected.Effect.BOUGHT, Affected.Effect.LOST);
        assertThat(ways).extracting(way -> way.extraCost().exact()).containsExactly(ON_DEMAND, "$0.00");
        assertThat(ways.get(1).text().warning()).isEqualTo("Research pool loses 2,304 GPU-hours.");
    }

    @Test
    void aTrimmedPoolGetsBackOnlyWhatItGaveUp() {
        Way way = best(fit(workloads(ASK, pool(1000, COULD).replace("64000", "70000"))));
        assertThat(way.after().schedule().workload("pool").gpuHoursLeft()).isEqualByComparingTo("6000");
    }

    @Test
    void aRunningJobPausesAtItsCheckpoint() {
        Way way = best(fit(workloads(ASK, job("long", 64, 1000, "02-01T00:00", COULD, "'checkpoints':true"))));
        assertThat(way.text().detail()).isEqualTo("long pauses for 3 days. It finishes 3 days later, still by 31 Mar.");
        assertThat(way.after().schedule().workload("long").window())
                .contains(new Window(at("02-01T00:00"), at("03-17T16:00")));
    }

    @Test
    void whatFollowsMovedWorkMovesTooAndItsDeadlineCounts() {
        String first = job("first", 64, 120, "02-15T00:00", COULD, "'earliestStart':'2027-02-15','regions':['lab']");
        String next = job("next", 64, 48, "02-20T00:00", COULD, "'after':['first']", "'deadline':'2027-02-22'");
        Fit fit = fit(workloads(ASK, first, next));
        assertThat(best(fit).kind()).isEqualTo(Way.Kind.BUY);
        Way room = of(fit, Way.Kind.MAKE_ROOM).get(0);
        assertThat(room.affected()).extracting(Affected::delay).containsExactly(Duration.ofDays(3), Duration.ofDays(3));
        assertThat(room.text().warning()).isEqualTo("next misses its deadline by 2 days.");
        assertThat(WorkErrors.of(room.after())).containsOnlyKeys("next");
        assertThat(of(fit(workloads(ASK, first, next.replace("could", "must"))), Way.Kind.MAKE_ROOM))
                .isEmpty();
    }

    @Test
    void aPurchaseSaysWhatCreditsPayAndWhenItPassesTheBudget() {
        String full = workloads(ASK, job("running", 64, 1000, "02-01T00:00"));
        Fit fit = fit(
                full, "'budget':301000", "'credits':[{'id':'c','cloud':'aws','amount':10000,'expires':'2027-12-31'}]");
        assertThat(best(fit).extraCost().exact()).isEqualTo("$5,851.52");
        assertThat(best(fit).text().warning()).isEqualTo("The plan is then $4,852 over budget.");
        assertThat(best(fit).text().detail())
                .startsWith("4 × p5.48xlarge in us-east-2, a region that is new to the plan.");
        assertThat(fit.reply()).containsOnlyOnce("chance").contains("(4 × p5.48xlarge in us-east-2)");
        assertThat(fit.answer().sentence())
                .isEqualTo(
                        "Yes, for $5,852, on AWS On demand (75% chance of getting the GPUs, assumed), with $10,000 of credits, which leaves the plan $4,852 over budget.");
        assertThat(of(fit, Way.Kind.BUY))
                .extracting(Way::guarantee)
                .containsExactly(Guarantee.BEST_EFFORT, Guarantee.ONCE_BOOKED);
    }

    @Test
    void aPoolAServiceAndARecurringJobCanAskToo() {
        String dates =
                "'id':'ask','accelerator':'H100','gpus':16,'earliestStart':'2027-02-15','deadline':'2027-02-24',";
        Map<String, Integer> gpuHours = Map.of(
                "'kind':'batch','gpuHours':1600", 1600,
                "'kind':'serving'", 16 * 240,
                "'kind':'batch','hours':4,'repeats':{'rule':'FREQ=DAILY','at':'02:00','withinHours':6}", 16 * 4 * 10);
        gpuHours.forEach((kind, needed) -> {
            Way way = best(fit(workloads("{" + dates + kind + "}", pool(1000, COULD))));
            assertThat(way.kind()).as(kind).isEqualTo(Way.Kind.MAKE_ROOM);
            assertThat(way.extraCost()).isEqualTo(Total.ZERO);
            assertThat(way.after().schedule().workload("ask").gpuHoursBy(at("04-01T00:00")))
                    .isEqualByComparingTo(needed.toString());
        });
    }

    @Test
    void aServiceCanStartLater() {
        String ask = "{'id':'ask','kind':'serving','accelerator':'H100','gpus':16,'earliestStart':'2027-02-15',"
                + "'ramp':[{'from':'2027-02-18','gpus':32}]}";
        Way late = Lists.last(
                fit(workloads(ask, job("running", 64, 480, "02-01T00:00"))).ways());
        assertThat(late.text().warning()).isEqualTo("Starts 21 Feb, 6 days late.");
        assertThat(late.extraCost()).isEqualTo(Total.ZERO);
    }

    @Test
    void aPurchaseThatAShortfallWouldCostAnywaySaysSo() {
        String promise =
                "'spendCommitments':[{'id':'edp','cloud':'aws','amount':50000,'from':'2027-01-01','to':'2027-03-31'}]";
        assertThat(fit(workloads(ASK, job("running", 64, 1000, "02-01T00:00")), promise)
                        .answer()
                        .sentence())
                .startsWith("Yes, at no extra cost, on AWS ")
                .endsWith("that a spend commitment would cost anyway.");
    }

    @Test
    void aRequestThatAnErrorWouldStopIsNotOnTime() {
        String tooWide = job("first", 72, 24, "02-12T00:00");

        Fit fit = fit(workloads(ASK.replace("'name'", "'after':['first'],'name'"), tooWide));

        assertThat(fit.ways()).isNotEmpty().noneMatch(Way::onTime);
        assertThat(fit.reply())
                .contains("Not as the plan stands: it would fit at no extra cost, but an error would stop it.")
                .contains("It follows first, which cannot run as planned.");
    }

    @Test
    void theReplySaysWhatCouldStillMakeItLate() {
        assertThat(fit(workloads(ASK.replace("'name'", "'after':['first'],'name'"), h100s("first", 8, 24)))
                        .reply())
                .contains("It follows first, which still lacks GPUs.");
    }

    @Test
    void aLateAnswerStillSaysThatItPassesTheBudget() {
        String full = job("running", 64, ALL_HOURS, "02-01T00:00");

        assertThat(fit(workloads(ASK.replace("02-19", "02-16"), full), "'budget':301000")
                        .answer()
                        .sentence())
                .startsWith("No:")
                .endsWith("for $15,852, which leaves the plan $14,852 over budget.");
    }

    @Test
    void aNoGivesItsReason() {
        assertThat(fit(workloads(ASK.replace("02-19", "02-16"))).answer().sentence())
                .isEqualTo(
                        "No: it needs 3 days from 15 Feb, which passes its deadline of 16 Feb; it can run 15 Feb to 17 Feb, 1 day late, at no extra cost.");
        assertThat(of(fit(workloads(ASK.replace("02-19", "02-16"))), Way.Kind.LATE))
                .hasSize(1);
        Fit unknown = fit(workloads(ASK.replace("H100", "Z9")));
        assertThat(unknown.ways()).isEmpty();
        assertThat(unknown.answer().sentence()).isEqualTo("No: nothing that is held or on sale has Z9.");
        assertThat(fit(workloads(job("ask", 8, 10, "02-15T00:00"))).answer().sentence())
                .isEqualTo("Nothing to fit: ask has GPUs for all of its work.");
        assertThat(fit(workloads(job("ask", 8, 100, "03-30T00:00"))).answer().rest())
                .contains("too short");
    }
}
