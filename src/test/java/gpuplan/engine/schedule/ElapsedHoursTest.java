package gpuplan.engine.schedule;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.codes;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.app.imports.Import;
import gpuplan.engine.advice.TokenAdvice;
import gpuplan.engine.checks.Fix;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.PlacementRemoval;
import gpuplan.engine.offers.TokenOffer;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Planning leaves the hours that have run as they were. By now the job has run for 168 hours, and a node is $55.04 an hour. */
class ElapsedHoursTest {
    private static final Instant NOW = at("01-18T00:00");
    private static final Plan RUNNING =
            plan(workloads(h100s("w", 16, 400, "'checkpoints':true", runs(run(ON_DEMAND, "01-11T00:00")))));

    /** The cost of the on-demand runs up to now, from their nodes and windows alone. */
    private static BigDecimal spent(Plan plan) {
        return evaluateAt(NOW, plan).schedule().workloads().stream()
                .flatMap(workload -> workload.runs().stream())
                .filter(run -> run.reservation() == null)
                .map(run -> Hours.of(Window.between(run.start(), Instants.earlier(NOW, run.end()))
                                .length())
                        .multiply(BigDecimal.valueOf(run.nodes())))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .multiply(new BigDecimal("55.04"))
                .setScale(2, RoundingMode.HALF_UP);
    }

    private static Plan afterSheet(Plan plan, String row) {
        PlanningInputs inputs = new PlanningInputs(plan, CATALOG, NOW);
        return Import.ofText("sheet", "Id,Name,GPU type,GPUs,Hours\n" + row, inputs)
                .preview(inputs)
                .result();
    }

    @Test
    void everyRowOfAComparisonKeepsThemAtTheSizeThatTheyHad() {
        for (int gpus : List.of(8, 16, 64)) {
            Comparison comparison = Comparison.of(
                    new PlanningInputs(RUNNING, CATALOG, NOW),
                    RUNNING.workloads().get(0).with(copy -> copy.gpus(gpus)));

            assertThat(comparison.shortlist().stream().filter(Offer::isEligible))
                    .isNotEmpty()
                    .allSatisfy(row -> {
                        Plan placed = comparison.take(row).applyTo(RUNNING);
                        assertThat(spent(placed)).isEqualTo("18493.44");
                        assertThat(errors(evaluateAt(NOW, placed))).isEmpty();
                    });
        }
    }

    /** 16 GPUs for 168 hours are 2,688 GPU-hours, which count towards the new size's. */
    @ParameterizedTest
    @CsvSource({
        "32, 400, '$88,064.00'",
        "8, 400, '$22,016.00'",
        "16, 100, '$18,493.44'",
        "16, 500, '$55,040.00'",
        "8, 100, '$18,493.44'"
    })
    void aSheetChangesAStartedJobFromNowOn(int gpus, int hours, String expensed) {
        String row = "w,w,H100," + gpus + "," + hours;
        Plan changed = afterSheet(RUNNING, row);

        assertThat(spent(changed)).isEqualTo("18493.44");
        assertThat(evaluateAt(NOW, changed).totals().expensed().exact()).isEqualTo(expensed);
        assertThat(errors(evaluateAt(NOW, changed))).isEmpty();
        assertThat(afterSheet(changed, row)).as("the same sheet again").isEqualTo(changed);
    }

    @Test
    void anotherAcceleratorLeavesThemToo() {
        assertThat(spent(afterSheet(RUNNING, "w,w,L4,16,400"))).isEqualTo("18493.44");
        assertThat(spent(afterSheet(RUNNING, "w,w,A100,16,100"))).isEqualTo("18493.44");
    }

    @Test
    void moreHoursForAJobThatIsOverAreWorkToPlaceAndNoFixBillsTheGap() {
        Plan over = plan(workloads(h100s("w", 8, 100, "'checkpoints':true", runs(run(ON_DEMAND, "01-04T00:00")))));

        Plan longer = afterSheet(over, "w,w,H100,8,150");

        Evaluation evaluation = evaluateAt(NOW, longer);
        assertThat(evaluation.schedule().workload("w").workLeft()).hasHours(50);
        assertThat(evaluation.findings().stream().filter(finding -> finding.fix() != null))
                .isNotEmpty()
                .allSatisfy(
                        finding -> assertThat(spent(finding.fix().edit().get().applyTo(longer)))
                                .isEqualTo("5504.00"));
    }

    @Test
    void aServiceScalesFromNowOnWithoutABreak() {
        Plan plan = plan(workloads(serving("w", 16, runs(run(ON_DEMAND, "01-01T00:00")))));
        Workload doubled = Amendment.of(
                        evaluateAt(NOW, plan).schedule(),
                        plan.workloads().get(0).with(copy -> copy.gpus(32)))
                .workload();

        Evaluation after = evaluateAt(NOW, new PutItem(doubled).applyTo(plan));

        // 2 nodes for 408 hours, and 4 for the other 1,752.
        assertThat(after.totals().expensed().exact()).isEqualTo("$430,632.96");
        assertThat(errors(after)).isEmpty();
    }

    @Test
    void oneWorkloadCannotHoldANewFloorAndThePast() {
        Plan plan = plan(workloads(serving(
                "w", 32, DAYTIME_PEAK.replace(":8,'peakFrom", ":16,'peakFrom"), runs(run(ON_DEMAND, "01-01T00:00")))));

        assertThatThrownBy(() -> Amendment.of(
                        evaluateAt(NOW, plan).schedule(),
                        plan.workloads().get(0).withShape(DailyShape.daytime(8))))
                .hasMessageContaining("would hold for the hours that have run");
    }

    @Test
    void noFixMovesAStartedRun() {
        Plan plan = plan(workloads(
                h100s("first", 8, 300, runs(run(ON_DEMAND, "01-11T00:00"))),
                h100s(
                        "w",
                        8,
                        300,
                        "'after':['first'],'earliestStart':'2027-01-15','deadline':'2027-01-20'",
                        runs(run(ON_DEMAND, "01-11T00:00")))));

        Evaluation evaluation = evaluateAt(NOW, plan);

        assertThat(codes(evaluation)).contains("starts-too-early", "dependency-order", "misses-deadline");
        assertThat(evaluation.findings())
                .filteredOn(finding -> finding.severity() == Severity.ERROR)
                .allMatch(finding -> finding.fix() == null);
    }

    @Test
    void takingWorkOffACancelledReservationLeavesWhatRanOnIt() {
        Plan plan = plan(
                reservations(reservation(
                        "r", HELD, 1, "01-11T00:00", "02-11T00:00", "'status':'cancelled','cancelledAt':'2027-01-15'")),
                workloads(h100s("w", 8, 300, runs(run("r", "01-11T00:00")))));
        Fix fix = evaluateAt(NOW, plan).findingsAbout("w").stream()
                .filter(finding -> finding.code() == FindingCode.OUTSIDE_RESERVATION)
                .findFirst()
                .orElseThrow()
                .fix();

        assertThat(evaluateAt(NOW, fix.edit().get().applyTo(plan))
                        .schedule()
                        .workload("w")
                        .workLeft())
                .hasHours(300 - 96);
    }

    @ParameterizedTest
    @CsvSource({"1, false", "14, false", "15, true"})
    void workPlacedNowHasNotStartedForAQuarterOfAnHour(int minutes, boolean started) {
        PlanningInputs inputs =
                new PlanningInputs(RUNNING, CATALOG, at("01-11T00:00").plus(Duration.ofMinutes(minutes)));

        assertThat(PlacementRemoval.of(inputs, RUNNING.workloads().get(0)).hasStarted())
                .isEqualTo(started);
    }

    @Test
    void tokensThatHaveBeenServedStayAsTheyWerePaidFor() {
        // 90 million tokens each way over 90 days, of which 17 have passed.
        Plan plan = plan(tokens("90000000", "90000000", "'urgent':false"));
        Fix fix = evaluateAt(NOW, plan).findingsAbout("chat").stream()
                .filter(finding -> finding.code() == FindingCode.TOKENS_COULD_COST_LESS)
                .findFirst()
                .orElseThrow()
                .fix();

        Evaluation after = evaluateAt(NOW, fix.edit().get().applyTo(plan));

        assertThat(after.ledger().item("chat-earlier").total().exact()).isEqualTo("$24.48");
        assertThat(after.ledger().item("chat").total().exact()).isEqualTo("$52.56");
        assertThat(after.totals().complete()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "5, 0", "600, 232"})
    void aRunThatWasCutByASlipRunsOnWhenThatIsCorrectedAtOnce(int minutesLater, int hoursToPlace) {
        Plan cut = afterSheet(RUNNING, "w,w,H100,16,40");
        Schedule later =
                evaluateAt(NOW.plus(Duration.ofMinutes(minutesLater)), cut).schedule();
        Workload corrected = Amendment.of(later, cut.workloads().get(0).with(copy -> copy.hours(new BigDecimal("400"))))
                .workload();
        assertThat(later.layOut(corrected).workLeft()).hasHours(hoursToPlace);
        assertThat(corrected.runs()).hasSize(1);
    }

    @Test
    void onlyTokensThatAreStillToComeAreCompared() {
        Plan plan = plan(tokens("90000000", "90000000", "'urgent':false"));
        TokenWorkload chat = plan.tokenWorkloads().get(0);
        TokenOffer batch = TokenAdvice.of(new PlanningInputs(plan, CATALOG, NOW), chat)
                .best()
                .orElseThrow();
        assertThat(Total.of(batch.cost()).exact()).as("2 × 73 × 0.36").isEqualTo("$52.56");
        assertThat(batch.work().inputTokens()).isEqualByComparingTo("90000000");
        assertThat(TokenAdvice.of(new PlanningInputs(plan, CATALOG, at("04-02T00:00")), chat)
                        .offers())
                .extracting(TokenOffer::work)
                .containsExactly(chat);
    }
}
