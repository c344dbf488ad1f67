package gpuplan.engine.offers;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.compare;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.advice.Advice;
import gpuplan.engine.advice.Cautions;
import gpuplan.engine.advice.WeightPreset;
import gpuplan.engine.advice.Wording;
import gpuplan.engine.compare.Breakdown;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.plan.Plan;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A p5.48xlarge node of 8 GPUs costs $55.04 an hour on demand, and $47.757 in a block. */
class OffersOfEachKindTest {

    private static final String OHIO = "'clouds':['aws'],'regions':['us-east-2']";
    private static final String BOOKED = "'status':'booked','purchased':'2026-12-10','fee':9000";
    private static final String RAMP = "'ramp':[{'from':'2027-02-15','gpus':32},{'from':'2027-03-15','gpus':64}]";
    private static final String NIGHTLY = "'kind':'batch','repeats':{'rule':'FREQ=DAILY','at':'02:00','withinHours':6}";

    private static String pool(int gpuHours, int fewest, int most, String... more) {
        return "{'id':'it','kind':'batch','accelerator':'H100','gpuHours':" + gpuHours + ",'minGpus':" + fewest
                + ",'gpus':" + most + Stream.of(more).map(field -> "," + field).collect(Collectors.joining()) + "}";
    }

    private static Offer row(Comparison comparison, String option, Offer.Form form) {
        return comparison.rows().stream()
                .filter(row -> row.idleIn() == null && row.bought().id().equals(option) && row.form() == form)
                .filter(row -> row.machine().name().equals("p5.48xlarge")
                        && row.offering().region().equals("us-east-2"))
                .findFirst()
                .orElseThrow();
    }

    private static Offer whole(Comparison comparison, String option) {
        return row(comparison, option, Offer.Form.WHOLE);
    }

    private static List<String> breakdown(Offer offer) {
        return Breakdown.of(offer).stream()
                .map(line -> line.label() + ": " + line.formula().text())
                .toList();
    }

    @Test
    void aPoolOnDemandRunsAtItsWidestInWholeNodes() {
        Offer offer = whole(compare(OHIO, workloads(pool(6000, 16, 100))), "aws-on-demand");
        assertThat(breakdown(offer)).containsExactly("Work on 96 GPUs: 12 nodes × 62.5 h × $55.04");
        assertThat(offer.perGpuHour().orElseThrow().exact()).isEqualTo("$6.88");
    }

    @Test
    void aPoolIsReclaimedAsOftenAsOneOfItsJobsAtAnyWidth() {
        String spot = "'kind':'batch','assurance':'any','checkpoints':true";
        Comparison job = compare(workloads("{'id':'it','accelerator':'H100','gpus':16,'hours':100," + spot + "}"));
        Comparison pool = compare(workloads(pool(6000, 16, 128, "'assurance':'any'")));
        List<Offer> onSpot = job.market().allOffers(job.demand()).stream()
                .filter(offer -> offer.purchaseModel().canBeReclaimed() && offer.isEligible())
                .toList();
        assertThat(onSpot).isNotEmpty().allSatisfy(one -> {
            Offer narrow = pool.market()
                    .offer(pool.demand().atWidth(32), one.offering())
                    .orElseThrow();
            assertThat(narrow.expected().basis()).isEqualTo(one.expected().basis());
        });
    }

    @Test
    void aSeriesWhoseRestIsBoughtMovesIntoIdleTimeOnlyOnce() {
        Comparison comparison = compare(
                OHIO,
                reservations(
                        reservation("short", BLOCK, 1, "01-11T11:30", "01-14T11:30", BOOKED),
                        reservation("long", BLOCK, 1, "02-01T11:30", "02-08T11:30", BOOKED)),
                workloads("{'id':'it','accelerator':'H100','gpus':8,'hours':4," + NIGHTLY + "}"));
        Offer offer = comparison.rows().get(0);
        assertThat(offer.reservations()).extracting(each -> each.id()).containsExactly("long");
        assertThat(offer.runCount()).isEqualTo(3);
        assertThat(offer.cost().exact()).as("83 nights × 4 h × 55.04").isEqualTo("$18,273.28");
    }

    @Test
    void anOccurrenceIsNotPutOffPastTheDeadlineForIdleTime() {
        Comparison comparison = compare(
                OHIO,
                reservations(reservation("r", BLOCK, 1, "02-11T11:30", "02-18T11:30", BOOKED)),
                workloads("{'id':'it','kind':'batch','accelerator':'H100','gpus':8,'hours':3,'deadline':'2027-02-10',"
                        + "'repeats':{'rule':'FREQ=DAILY','at':'18:00'}}"));
        assertThat(comparison.rows()).allMatch(row -> row.idleIn() == null);
    }

    @Test
    void aRampDoesNotCrowdAFlatServiceOutOfTheEstimatesIdleTime() {
        String steep = "'ramp':[{'from':'2027-01-20','gpus':32}]";
        Evaluation evaluation = Fixtures.evaluate(Fixtures.plan(
                OHIO,
                reservations(reservation("r", BLOCK, 4, "01-01T11:30", "04-02T11:30", BOOKED)),
                workloads(
                        "{'id':'ramp','kind':'serving','accelerator':'H100','gpus':8,'earliestStart':'2027-01-02',"
                                + steep + "}",
                        "{'id':'flat','kind':'serving','accelerator':'H100','gpus':16,'earliestStart':'2027-01-02'}")));
        assertThat(evaluation.cheapestForWorkLeft().get("flat").buysNothing()).isTrue();
    }

    @Test
    void aRampsHeldPeakNamesTheCheaperSteps() {
        Comparison comparison =
                compare(OHIO, workloads("{'id':'it','kind':'serving','accelerator':'H100','gpus':16," + RAMP + "}"));
        assertThat(Cautions.about(comparison, whole(comparison, "aws-capacity-reservation")))
                .anySatisfy(caution -> assertThat(caution)
                        .contains("peak from today", "3 steps, is guaranteed too", "has no deadline"));
    }

    @Test
    void aComparisonKnowsThePayAsYouGoRowThatTheWorkIsOn() {
        Comparison comparison = compare(
                OHIO,
                workloads("{'id':'it','accelerator':'H100','gpus':8,'hours':4," + NIGHTLY + ",'runs':[{" + ON_DEMAND
                        + ",'start':'2027-01-01T02:00:00Z'}]}"));
        assertThat(comparison.rows().stream().filter(comparison.removal()::isWhatItBuys))
                .containsExactly(whole(comparison, "aws-on-demand"));
    }

    @Test
    void aPoolNarrowsToItsQuota() {
        String quota = "'quotas':[{'option':'aws-on-demand','region':'us-east-2','accelerator':'H100','gpus':40}]";
        Offer offer = whole(compare(OHIO, quota, workloads(pool(6000, 16, 128))), "aws-on-demand");
        assertThat(offer.isEligible()).isTrue();
        assertThat(breakdown(offer)).containsExactly("Work on 40 GPUs: 5 nodes × 150 h × $55.04");
    }

    @Test
    void aPoolTakesTheWidthThatFillsItsBlock() {
        // 8 nodes would need 3 days for 62.7 h. 3 nodes fill 7 days but for their closing half hour.
        Offer offer = whole(compare(OHIO, workloads(pool(4020, 8, 64))), "aws-capacity-block");
        assertThat(offer.nodes()).isEqualTo(3);
        assertThat(offer.cost().exact()).as("3 × 168 × 47.757").isEqualTo("$24,069.53");
    }

    @Test
    void aStandingPoolPaysForItsFloorThroughout() {
        Offer offer = whole(compare(OHIO, workloads(pool(20_000, 8, 40, "'standing':true"))), "aws-on-demand");
        // The floor does 8 × 2,160 = 17,280 GPU-hours, and 32 more GPUs do the other 2,720.
        assertThat(breakdown(offer))
                .containsExactly(
                        "Work on 8 GPUs: 1 node × 2,160 h × $55.04", "Work on 32 GPUs: 4 nodes × 85 h × $55.04");
    }

    @Test
    void aPoolTakesWhatIdleTimeThereIsAndBuysTheRest() {
        Comparison comparison = compare(
                OHIO,
                reservations(reservation("r", BLOCK, 2, "02-01T11:30", "02-08T11:30", BOOKED)),
                "'prices':[{" + ON_DEMAND + ",'rate':10}]",
                workloads(pool(4000, 8, 64)));
        Offer offer = comparison.rows().get(0);
        assertThat(comparison.titleOf(offer)).isEqualTo("Idle time in AWS block of 1 Feb + AWS On demand");
        assertThat(offer.cost().exact()).as("(4,000 − 16 × 167.5) ÷ 8 × 10").isEqualTo("$1,650.00");
        assertThat(comparison.market().firstIdleOffer(comparison.demand())).isEmpty();
    }

    @Test
    void aSeriesPaysForItsOccurrencesOnDemandAndForItsIdleTimeInABlock() {
        Comparison comparison = compare(OHIO, workloads(h100s("it", 8, 4, NIGHTLY)));
        assertThat(breakdown(whole(comparison, "aws-on-demand")))
                .containsExactly("90 occurrences of 4 h: 1 node × 360 h × $55.04");
        // From 11:30 on 31 December, 90 days are needed, and 91 are sold.
        assertThat(breakdown(whole(comparison, "aws-capacity-block")))
                .startsWith(
                        "90 occurrences of 4 h: 1 node × 360 h × $47.757",
                        "Paid idle around them: 1 node × 1,824 h × $47.757");
    }

    @Test
    void aQueueIsRuledOutWhereItsUsualWaitOutlastsAnOccurrencesWindow() {
        Predicate<Offer> queued = row -> row.purchaseModel().waitsInQueue() && row.isEligible();
        assertThat(compare(workloads(h100s("it", 8, 4, NIGHTLY))).rows()).noneMatch(queued);
        assertThat(compare(workloads(h100s("it", 8, 4, "'repeats':{'rule':'FREQ=WEEKLY'}")))
                        .rows())
                .anyMatch(queued);
    }

    @Test
    void aWeeklyJobCanHaveABlockForEachOccurrence() {
        String mondays = "'repeats':{'rule':'FREQ=WEEKLY;BYDAY=MO'}";
        // From midnight, 12 hours would straddle two blocks' days, so each occurrence waits until 11:30.
        Offer offer =
                row(compare(OHIO, workloads(h100s("it", 16, 12, mondays))), "aws-capacity-block", Offer.Form.IN_PARTS);
        assertThat(offer.cost().exact())
                .as("13 × 2,292.34, which is 2 × 24 × 47.757")
                .isEqualTo("$29,800.42");
    }

    @Test
    void anOccurrenceStartsLaterInItsWindowToFitIdleTime() {
        String earlier = h100s("other", 8, 2, NIGHTLY, runs(run("'reservation':'r'", "01-01T02:00")));
        Evaluation before = evaluate(
                reservations(reservation("r", BLOCK, 1, "01-01T00:00", "04-01T11:30", BOOKED)),
                workloads(h100s("it", 8, 4, NIGHTLY), earlier));

        Demand demand = Demand.leftBy(before.schedule(), before.schedule().workload("it"));
        Offer offer = before.market().firstIdleOffer(demand).orElseThrow();
        assertThat(offer.legs())
                .singleElement()
                .satisfies(leg -> assertThat(leg.running().start()).isEqualTo(at("01-01T04:00")));
    }

    @Test
    void aRampPaysForEachLevelOrReservesItsFloorOrItsSteps() {
        Comparison comparison = compare(OHIO, workloads(serving("it", 16, RAMP)));
        assertThat(breakdown(whole(comparison, "aws-on-demand")))
                .containsExactly(
                        "At 64 GPUs: 8 nodes × 408 h × $55.04",
                        "At 32 GPUs: 4 nodes × 672 h × $55.04",
                        "At 16 GPUs: 2 nodes × 1,080 h × $55.04");
        Offer floor = row(comparison, "aws-capacity-block", Offer.Form.FLOOR);
        assertThat(floor.cost().exact())
                .as("2 × 2,184 × 47.757 + (6 × 408 + 2 × 672) × 55.04")
                .isEqualTo("$417,314.26");
        assertThat(Guarantee.of(floor, Fixtures.NOW)).isEqualTo(Guarantee.BEST_EFFORT);
        assertThat(row(comparison, "aws-capacity-block", Offer.Form.IN_STEPS)
                        .cost()
                        .exact())
                .as("(2 × 91 + 2 × 49 + 4 × 21) days × 24 × 47.757, each block rounded")
                .isEqualTo("$417,205.15");
    }

    @Test
    void aDailyPeakOverflowsItsReservedFloor() {
        Comparison comparison = compare(OHIO, workloads(serving("it", 32, DAYTIME_PEAK)));
        Offer floor = row(comparison, "aws-capacity-block", Offer.Form.FLOOR);
        assertThat(breakdown(floor))
                .startsWith(
                        "Reserved floor: 1 node × 2,160 h × $47.757",
                        "Paid idle: 24 node-hours × $47.757",
                        "Overflow of 24 GPUs: 3 nodes × 1,080 h × $55.04");
        assertThat(Cautions.about(comparison, floor))
                .contains(
                        "The overflow, of up to 24 GPUs and 60% of its GPU-hours, is asked for on the day and can be refused.");
    }

    @Test
    void aJobSpansTwoBlocksInOneZone() {
        String zone = "'zone':'us-east-2a'," + BOOKED;
        Evaluation evaluation = evaluate(
                reservations(
                        reservation("a", BLOCK, 2, "02-01T11:30", "02-08T11:30", zone),
                        reservation("b", BLOCK, 2, "02-02T11:30", "02-09T11:30", zone)),
                workloads(h100s("it", 32, 120)));
        assertThat(evaluation.totals().unplaced().exact()).isEqualTo("$0.00");
        Offer offer = evaluation.cheapestForWorkLeft().get("it");
        assertThat(offer.running().orElseThrow().start()).isEqualTo(at("02-02T11:30"));
        assertThat(errors(evaluate(offer.edit(evaluation.plan()).applyTo(evaluation.plan()))))
                .isEmpty();
    }

    @Test
    void theEstimateCountsEachIdleHourOnceWhateverTheKind() {
        Evaluation evaluation = evaluate(
                OHIO,
                reservations(reservation("r", BLOCK, 2, "02-01T11:30", "02-08T11:30", BOOKED)),
                "'prices':[{" + ON_DEMAND + ",'rate':10}]",
                workloads(pool(4000, 8, 64), h100s("nightly", 8, 4, NIGHTLY), serving("api", 8)));
        // The three need 500 + 360 + 2,160 node-hours, and the block holds 2 × 167.5.
        assertThat(evaluation.totals().unplaced().exact()).isEqualTo("$26,850.00");
    }

    @Test
    void aReplacedBaseKeepsItsPlaceAheadOfTheOverflow() {
        String both = runs(run("'reservation':'r'", "01-01T00:00", "'gpus':16"), run(ON_DEMAND, "01-01T00:00"));
        Plan plan = plan(
                reservations(reservation("r", BLOCK, 2, "01-01T00:00", "04-01T11:30", BOOKED)),
                workloads(serving("it", 16, RAMP, both)));
        Evaluation before = evaluateAt(at("03-01T00:00"), plan);
        Demand demand = Demand.insteadOf(
                before.schedule(), before.schedule().workload("it").run(0).orElseThrow());
        Offer offer = before.market()
                .offer(demand, new Offering("aws-on-demand", "p5.48xlarge", "us-east-1"))
                .orElseThrow();
        assertThat(offer.cost().exact()).as("2 × 744 × 55.04").isEqualTo("$81,899.52");

        Evaluation after = evaluateAt(before.now(), offer.edit(plan).applyTo(plan));
        assertThat(after.ledger()
                        .wholeLife()
                        .known()
                        .minus(before.ledger().wholeLife().known()))
                .isEqualTo(offer.cost());
    }

    @ParameterizedTest
    @ValueSource(strings = {"pool", "series", "ramp"})
    void placingAChangedWorkloadAfreshKeepsWhatHasRun(String kind) {
        String placed = runs(run(ON_DEMAND, "01-01T02:00"));
        Plan plan = plan(
                OHIO,
                workloads(
                        switch (kind) {
                            case "pool" -> pool(30_000, 8, 16, placed);
                            case "series" -> h100s("it", 16, 4, NIGHTLY, placed);
                            default -> serving("it", 16, RAMP, placed);
                        }));
        Evaluation before = evaluateAt(at("02-01T00:00"), plan);
        Comparison comparison =
                Comparison.of(before.inputs(), plan.workloads().get(0).with(copy -> copy.gpus(24)));
        Evaluation after = evaluateAt(
                before.now(),
                comparison.take(whole(comparison, "aws-on-demand")).applyTo(plan));

        assertThat(errors(after)).isEmpty();
        assertThat(after.totals().committed()).isEqualTo(before.totals().committed());
    }

    @Test
    void theAdvisorSaysWhatToDoWithEachKind() {
        assertThat(why(h100s("it", 8, 4, NIGHTLY), "aws-on-demand"))
                .startsWith("Run each of its 90 occurrences from 1 Jan on 1 p5.48xlarge node in us-east-2")
                .endsWith("each occurrence ends within its window.");
        assertThat(why(serving("it", 16, RAMP), "aws-capacity-block"))
                .startsWith(
                        "Book 2 p5.48xlarge nodes in us-east-2 from 31 Dec, 2 more from 14 Feb and 4 more from 14 Mar.");
    }

    private static String why(String workload, String option) {
        Advice advice = Advice.of(compare(OHIO, workloads(workload)), WeightPreset.FLEXIBLE.weights());
        return advice.scored().stream()
                .filter(scored -> scored.optionKey().equals(option)
                        && scored.offer().machine().gpus() == 8)
                .findFirst()
                .map(new Wording(advice)::why)
                .orElseThrow();
    }
}
