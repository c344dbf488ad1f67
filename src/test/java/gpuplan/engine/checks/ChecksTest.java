package gpuplan.engine.checks;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.FLEX;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.codes;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.RandomPlans;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ChecksTest {
    private static final String WEEK = reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30");
    private static final String BOOKED_WEEK =
            reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30", "'status':'booked','fee':8000");
    private static final String IN_THE_BLOCK = runs(run("r", "02-01T11:30"));
    private static final String ULTRASERVER =
            "'option':'aws-capacity-block','machine':'u-p6e-gb200x36','region':'us-east-1-dfw-2a'";

    private static Arguments fix(String code, String label, String... fields) {
        return Arguments.of(code, label, plan(fields));
    }

    static Stream<Arguments> fixes() {
        return Stream.of(
                fix(
                        "illegal-duration",
                        "Extend to 21 days",
                        reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-17T11:30"))),
                fix(
                        "illegal-duration",
                        "Shorten to 90 days",
                        reservations(reservation("r", CALENDAR, 1, "01-10T00:00", "04-11T00:00"))),
                fix(
                        "illegal-clock-time",
                        "Move to 1 Feb, 11:30 UTC",
                        reservations(reservation("r", BLOCK, 1, "02-01T00:00", "02-08T00:00"))),
                fix(
                        "illegal-clock-time",
                        "End at 11:30 UTC",
                        reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-08T00:00"))),
                fix(
                        "illegal-node-count",
                        "Use 1 node",
                        reservations(reservation("r", ULTRASERVER, 2, "02-01T11:30", "02-08T11:30"))),
                fix(
                        "illegal-node-count",
                        "Use 8 nodes",
                        reservations(reservation(
                                "r",
                                "'option':'aws-future-reservation','machine':'g6.xlarge','region':'us-east-1'",
                                2,
                                "02-01T00:00",
                                "02-15T00:00"))),
                fix(
                        "illegal-node-count",
                        "Use 4 nodes",
                        reservations(reservation(
                                "r",
                                "'option':'gcp-calendar','machine':'tpu-v6e','region':'us-east1'",
                                2,
                                "02-01T00:00",
                                "02-15T00:00"))),
                fix(
                        "too-late-to-book",
                        "Move to 29 Dec, 00:00 UTC",
                        reservations(reservation("r", CALENDAR, 1, "2026-12-26T00:00", "01-02T00:00"))),
                fix(
                        "not-offered",
                        "Move to us-east-1",
                        reservations(reservation(
                                "r", BLOCK.replace("us-east-2", "eu-west-9"), 1, "02-01T11:30", "02-08T11:30"))),
                fix(
                        "illegal-extension",
                        "Make it separate",
                        reservations(
                                BOOKED_WEEK,
                                reservation("x", BLOCK, 2, "02-08T11:30", "02-09T11:30", "'extends':'r'"))),
                fix(
                        "outside-reservation",
                        "Extend to 9 days",
                        reservations(WEEK),
                        workloads(h100s("w", 8, 192, IN_THE_BLOCK))),
                fix(
                        "outside-reservation",
                        "Extend by 2 days",
                        reservations(BOOKED_WEEK),
                        workloads(h100s("w", 8, 192, IN_THE_BLOCK))),
                fix(
                        "outside-reservation",
                        "Start on 4 Feb, 07:00 UTC",
                        reservations(BOOKED_WEEK),
                        workloads(h100s("w", 8, 100, runs(run("r", "02-06T00:00"))))),
                fix(
                        "outside-reservation",
                        "Start on 1 Feb, 11:30 UTC",
                        reservations(WEEK),
                        workloads(h100s("w", 8, 100, runs(run("r", "02-01T00:00"))))),
                fix(
                        "reservation-overfull",
                        "Grow to 3 nodes",
                        reservations(WEEK),
                        workloads(h100s("w", 20, 100, IN_THE_BLOCK))),
                fix("paid-idle", "Shorten to 2 days", reservations(WEEK), workloads(h100s("w", 8, 47, IN_THE_BLOCK))),
                fix(
                        "paid-idle",
                        "Shrink to 1 node",
                        reservations(WEEK.replace("'nodes':1", "'nodes':4")),
                        workloads(h100s("w", 8, 167, IN_THE_BLOCK))),
                fix(
                        "odd-purchase-date",
                        "Clear the date",
                        reservations(WEEK.replace("}", ",'purchased':'2026-06-01'}"))),
                fix(
                        "run-too-long",
                        "Split into 3 requests",
                        workloads(h100s("w", 8, 380, "'checkpoints':true", runs(run(FLEX, "02-01T00:00"))))),
                fix(
                        "work-left",
                        "Run until done",
                        workloads(h100s("w", 8, 50, runs(run(ON_DEMAND, "02-01T00:00", "'hours':20"))))),
                fix(
                        "unplaced",
                        "Use idle time from 3 Feb",
                        reservations(BOOKED_WEEK),
                        workloads(h100s("a", 8, 48, IN_THE_BLOCK), h100s("w", 8, 100))),
                fix("unplaced", "Place on GCP Calendar mode, $12,480", workloads(h100s("w", 8, 300))),
                fix(
                        "starts-too-early",
                        "Move to 3 Feb",
                        reservations(WEEK),
                        workloads(h100s("w", 8, 160, "'earliestStart':'2027-02-03'", IN_THE_BLOCK))),
                fix(
                        "misses-deadline",
                        "Move to 29 Jan",
                        reservations(WEEK),
                        workloads(h100s("w", 8, 160, "'deadline':'2027-02-05'", IN_THE_BLOCK))),
                fix(
                        "dependency-order",
                        "Start on 3 Feb",
                        workloads(
                                h100s("a", 8, 48, runs(run(ON_DEMAND, "02-01T00:00"))),
                                h100s("w", 8, 5, "'after':['a']", runs(run(ON_DEMAND, "02-02T00:00"))))));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("fixes")
    void oneClickMendsTheFindingAndLeavesNoError(String code, String label, Plan plan) {
        Fix fix = evaluate(plan).findings().stream()
                .filter(finding -> finding.code().id().equals(code))
                .findFirst()
                .orElseThrow()
                .fix();
        assertThat(fix.label()).isEqualTo(label);
        Evaluation mended = evaluate(fix.edit().get().applyTo(plan));
        assertThat(codes(mended)).doesNotContain(code);
        assertThat(errors(mended)).isEmpty();
    }

    private static Arguments rule(String code, String subject, String... fields) {
        return Arguments.of(code, subject, plan(fields));
    }

    /** Each plan has an innocent bystander, which differs from the culprit only in what the rule is about. */
    static Stream<Arguments> rules() {
        String gb200 = "'alsoRunsOn':['GB200'],'speeds':{'GB200':1}";
        String sageMaker = "'option':'sagemaker-on-demand','machine':'p5.48xlarge','region':'us-east-1'";
        return Stream.of(
                rule(
                        "outside-reservation",
                        "w",
                        reservations(reservation("r", ULTRASERVER, 1, "02-01T11:30", "02-02T11:30")),
                        workloads(h100s("w", 8, 23.5, gb200, IN_THE_BLOCK), h100s("ok", 8, 23, gb200, IN_THE_BLOCK))),
                rule(
                        "not-allowed",
                        "w",
                        reservations(WEEK.replace("'nodes':1", "'nodes':2,'account':'a','sharedWith':['b']")),
                        workloads(
                                h100s("w", 8, 5, "'account':'c'", IN_THE_BLOCK),
                                h100s("ok", 8, 5, "'account':'b'", IN_THE_BLOCK))),
                rule(
                        "not-allowed",
                        "w",
                        workloads(
                                h100s("w", 8, 5, runs(run(sageMaker, "02-01T00:00"))),
                                h100s("ok", 8, 5, "'platform':'sagemaker'", runs(run(sageMaker, "02-01T00:00"))))),
                rule(
                        "not-allowed",
                        "w",
                        workloads(
                                h100s("w", 8, 5, "'platform':'vertex'", runs(run(ON_DEMAND, "02-01T00:00"))),
                                h100s("ok", 8, 5, "'platform':'vertex'", runs(run(FLEX, "02-01T00:00"))))),
                rule(
                        "not-allowed",
                        "w",
                        "'regions':['eastus']",
                        workloads(
                                h100s("w", 8, 5, runs(run(FLEX, "02-01T00:00"))),
                                h100s("ok", 8, 5, "'regions':[]", runs(run(FLEX, "02-01T00:00"))))),
                rule(
                        "below-assurance",
                        "w",
                        reservations(
                                reservation("later", HELD, 1, "01-05T00:00", "03-01T00:00"),
                                reservation("soon", HELD, 1, "2026-12-26T09:00", "03-01T00:00")),
                        workloads(
                                h100s("w", 8, 5, "'assurance':'reserved'", runs(run("later", "02-01T00:00"))),
                                h100s("ok", 8, 5, "'assurance':'reserved'", runs(run("soon", "02-01T00:00"))))),
                rule(
                        "over-quota",
                        "w",
                        "'quotas':[{'option':'gcp-spot','region':'us-central1','accelerator':'H100','gpus':8}]",
                        workloads(
                                h100s("w", 9, 5, runs(run(FLEX, "02-01T00:00"))),
                                h100s("ok", 8, 5, runs(run(FLEX, "02-01T05:00"))))),
                rule(
                        "over-budget",
                        "A",
                        "'budgets':{'A':299.99,'B':300}",
                        "'otherCosts':[{'id':'a','monthly':100,'costCenter':'A'},{'id':'b','monthly':100,'costCenter':'B'}]"),
                rule(
                        "needs-checkpoints",
                        "w",
                        workloads(
                                h100s(
                                        "w",
                                        8,
                                        10,
                                        runs(run(FLEX, "02-01T00:00", "'hours':5"), run(FLEX, "02-02T00:00"))),
                                h100s(
                                        "ok",
                                        16,
                                        10,
                                        runs(
                                                run(FLEX, "02-01T00:00", "'gpus':8"),
                                                run(FLEX, "02-01T00:00", "'gpus':8"))))),
                rule(
                        "runs-outlast-work",
                        "w",
                        workloads(
                                h100s("w", 8, 10, runs(run(ON_DEMAND, "02-01T00:00", "'hours':12"))),
                                h100s("rounded-up", 8, 10, runs(run(ON_DEMAND, "02-01T00:00", "'hours':11"))))),
                rule(
                        "runs-overlap",
                        "w",
                        workloads(
                                h100s(
                                        "w",
                                        8,
                                        10,
                                        runs(run(FLEX, "02-01T00:00", "'hours':5"), run(FLEX, "02-01T04:00"))),
                                h100s(
                                        "ok",
                                        8,
                                        10,
                                        runs(run(FLEX, "02-01T00:00", "'hours':5"), run(FLEX, "02-01T05:00"))))),
                rule(
                        "wrong-gpu-count",
                        "w",
                        workloads(
                                h100s(
                                        "w",
                                        16,
                                        10,
                                        runs(
                                                run(FLEX, "02-01T00:00", "'gpus':16"),
                                                run(FLEX, "02-01T00:00", "'gpus':16"))),
                                h100s(
                                        "ok",
                                        16,
                                        10,
                                        runs(
                                                run(FLEX, "02-01T00:00", "'gpus':8"),
                                                run(FLEX, "02-01T00:00", "'gpus':8"))))),
                rule(
                        "odd-purchase-date",
                        "x",
                        reservations(
                                BOOKED_WEEK.replace("}", ",'purchased':'2027-02-01'}"),
                                reservation(
                                        "x",
                                        BLOCK,
                                        1,
                                        "02-01T11:30",
                                        "02-02T11:30",
                                        "'status':'booked','purchased':'2027-02-02'"))),
                rule(
                        "unmatched-entry",
                        "plan",
                        "'prices':[{" + FLEX + ",'rate':1},{" + BLOCK.replace("xlarge", "xlage") + ",'rate':1}]"),
                rule(
                        "unmatched-entry",
                        "plan",
                        "'quotas':[{'option':'gcp-spot','region':'us-central1','accelerator':'h100','gpus':8},{'option':'gcp-spot','region':'us-central1','accelerator':'H100','gpus':8}]"),
                rule(
                        "unmatched-entry",
                        "plan",
                        "'budgets':{'research':1,'Unused':1}",
                        "'otherCosts':[{'id':'a','monthly':100,'costCenter':'Research'}]"),
                rule(
                        "illegal-duration",
                        "x",
                        reservations(
                                WEEK,
                                reservation(
                                        "x",
                                        "'option':'sagemaker-training-plan','machine':'p5.48xlarge','region':'us-east-1'",
                                        1,
                                        "02-01T11:30",
                                        "12-01T11:30",
                                        "'segments':[{'start':'2027-02-01T11:30:00Z','end':'2027-06-01T11:30:00Z'},{'start':'2027-07-01T11:30:00Z','end':'2027-12-01T11:30:00Z'}]"))),
                rule(
                        "no-fallback",
                        "w",
                        reservations(BOOKED_WEEK),
                        workloads(
                                h100s("w", 8, 5, runs(run(FLEX, "02-01T00:00"))),
                                h100s("ok", 8, 5, IN_THE_BLOCK),
                                h100s("optional", 8, 5, "'priority':'should'", runs(run(FLEX, "02-01T00:00"))))),
                rule(
                        "stale-price",
                        "w",
                        "'prices':[{" + FLEX + ",'rate':1,'asOf':'2026-06-27'},{" + ON_DEMAND
                                + ",'rate':1,'asOf':'2026-06-28'}]",
                        workloads(
                                h100s("w", 8, 5, runs(run(FLEX, "02-01T00:00"))),
                                h100s("ok", 8, 5, runs(run(ON_DEMAND, "02-01T00:00"))))),
                rule(
                        "job-time-limit",
                        "w",
                        workloads(
                                h100s("w", 8, 673, "'platform':'sagemaker'", runs(run(sageMaker, "02-01T00:00"))),
                                h100s("ok", 8, 672, "'platform':'sagemaker'", runs(run(sageMaker, "02-01T00:00"))))),
                rule(
                        "extension-cap",
                        "x",
                        reservations(
                                BOOKED_WEEK,
                                reservation("ok", BLOCK, 1, "02-08T11:30", "08-02T11:30", "'extends':'r'"),
                                reservation("x", BLOCK, 1, "08-02T11:30", "08-03T11:30", "'extends':'ok'"))),
                rule(
                        "unconfirmed-option",
                        "x",
                        reservations(
                                WEEK,
                                reservation(
                                        "x",
                                        "'option':'azure-capacity-block','machine':'Standard_ND96isr_H100_v5','region':'eastus'",
                                        1,
                                        "02-01T12:00",
                                        "02-02T11:30"))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("rules")
    void aRuleNamesItsCulpritAlone(String code, String subject, Plan plan) {
        assertThat(evaluate(plan).findings())
                .filteredOn(finding -> finding.code().id().equals(code))
                .extracting(Finding::subject)
                .containsExactly(subject);
    }

    @Test
    void onlyAMustLeftUnplacedIsAnError() {
        assertThat(evaluate(workloads(h100s("a", 8, 5), h100s("b", 8, 5, "'priority':'could'")))
                        .findings())
                .extracting(Finding::severity)
                .containsExactly(Severity.ERROR, Severity.WARNING);
    }

    @Test
    void noPlaceIsOfferedBeforeWhatItFollowsHasOne() {
        String second = h100s("second", 8, 10, "'after':['first']");
        assertThat(evaluate(workloads(h100s("first", 8, 10), second)).findingsAbout("second"))
                .isNotEmpty()
                .allMatch(finding -> finding.fix() == null);
        assertThat(evaluate(workloads(h100s("first", 8, 10, runs(run(ON_DEMAND, "02-01T00:00"))), second))
                        .findingsAbout("second"))
                .anyMatch(finding -> finding.fix() != null);
    }

    @Test
    void workTooWideForOneBlockTakesSeveralAndIsWarnedOfTheNetwork() {
        Evaluation unplaced = evaluate(workloads(h100s("w", 600, 100, "'assurance':'reserved','clouds':['aws']")));
        Evaluation placed =
                evaluate(unplaced.findings().get(0).fix().edit().get().applyTo(unplaced.plan()));
        assertThat(placed.plan().reservations()).extracting(Reservation::nodes).containsExactly(64, 11);
        assertThat(errors(placed)).isEmpty();
        assertThat(codes(placed)).contains("split-network");
    }

    @Test
    void everyFindingIsAWholeSentenceAndEveryFixApplies() {
        for (long seed = 0; seed < 150; seed++) {
            RandomPlans random = new RandomPlans(seed);
            Plan plan = seed % 2 == 0 ? random.plan() : random.ofEveryKind(random.plan());
            for (Finding finding : evaluate(plan).findings()) {
                assertThat(finding.message()).endsWith(".").doesNotContain("null", "Optional[", "PT");
                // Suggesting fallbacks is a search, which may come back with a reason in place of an edit.
                if (finding.fix() != null && finding.code() != FindingCode.NO_FALLBACK) {
                    assertThat(finding.fix().edit().get().applyTo(plan))
                            .as("seed %d: %s", seed, finding.message())
                            .isNotEqualTo(plan);
                }
            }
        }
    }
}
