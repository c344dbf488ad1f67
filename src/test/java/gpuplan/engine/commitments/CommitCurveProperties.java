package gpuplan.engine.commitments;

import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gpuplan.Fixtures;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.supply.Payment;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Checks the sweep and the curve against a plain simulation, hour by hour. */
class CommitCurveProperties {
    private static final int HOURS = 2160;

    /** On demand, and under a 1-year Compute plan. The first saves the larger share. */
    private static final double[][] RATES = {{100, 55}, {55.04, 43.344}};

    private static final String PRICES =
            "'prices':[{'option':'aws-on-demand','machine':'p5.48xlarge','region':'us-east-2','rate':100},"
                    + "{'option':'aws-compute-savings-plan','machine':'p5.48xlarge','region':'us-east-2','years':1,'rate':55},"
                    + "{'option':'aws-standard-ri','machine':'p5.48xlarge','region':'us-east-1','years':1,'rate':30}]";

    /** Runs on whole hours, some with a daily peak, and the nodes that they use in each hour of each region. */
    private static final class Curve {
        final String workloads;
        final int[][] nodes;

        Curve(String workloads, int[][] nodes) {
            this.workloads = workloads;
            this.nodes = nodes;
        }

        static Curve from(Random random) {
            int[][] nodes = new int[2][HOURS];
            String[] items = new String[1 + random.nextInt(6)];
            for (int index = 0; index < items.length; index++) {
                int region = random.nextInt(2);
                int start = random.nextBoolean() ? 0 : random.nextInt(1000);
                int end = random.nextBoolean() ? HOURS : start + 1 + random.nextInt(HOURS - start);
                int peak = 1 + random.nextInt(5);
                int floor = random.nextInt(peak + 1);
                int from = random.nextInt(10);
                int to = from + 1 + random.nextInt(14);
                for (int hour = start; hour < end; hour++) {
                    nodes[region][hour] += hour % 24 >= from && hour % 24 < to ? peak : floor;
                }
                items[index] = serving(
                        "w" + index,
                        8 * peak,
                        "'hours':" + (end - start),
                        "'shape':{'floorGpus':" + 8 * floor + ",'peakFrom':" + from + ",'peakTo':" + to + "}",
                        "'runs':[{" + (region == 0 ? ON_DEMAND : VIRGINIA) + ",'start':'"
                                + at("01-01T00:00").plus(Duration.ofHours(start)) + "'}]");
            }
            return new Curve(Fixtures.workloads(items), nodes);
        }

        double onDemandUnder(double hourly) {
            double cost = 0;
            for (int hour = 0; hour < HOURS; hour++) {
                double left = hourly;
                for (int region = 0; region < 2; region++) {
                    double covered = Math.min(nodes[region][hour], left / RATES[region][1]);
                    left -= covered * RATES[region][1];
                    cost += (nodes[region][hour] - covered) * RATES[region][0];
                }
            }
            return cost;
        }
    }

    private static CommitCurve curveFor(Curve demand, String commitment, int months) {
        return new CommitmentCandidates(
                        new PlanningInputs(plan(PRICES, demand.workloads), CATALOG, NOW),
                        Repetition.ofAllDemand(months))
                .curve(plan(commitments(commitment)).commitments().get(0));
    }

    @Property(tries = 40, seed = "11")
    void theRecommendedHourlyAmountIsTheBestOfAnExhaustiveSearch(@ForAll long seed) {
        Random random = new Random(seed);
        Curve demand = Curve.from(random);
        int months = 7 + random.nextInt(6);
        DoubleUnaryOperator cost = hourly -> hourly * 8760 + demand.onDemandUnder(hourly) * months * 730 / HOURS;
        // Every mix of whole nodes, and a grid between them.
        double[] sizes = DoubleStream.concat(
                        IntStream.range(0, 31 * 31).mapToDouble(mix -> mix % 31 * 55 + Math.floorDiv(mix, 31) * 43.344),
                        IntStream.range(0, 400).mapToDouble(step -> step * 3.7))
                .toArray();
        double best = Arrays.stream(sizes)
                .boxed()
                .map(size -> Map.entry(size, cost.applyAsDouble(size)))
                .min(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        CommitCurve.Point point = curveFor(demand, commitment("c", "aws-compute-savings-plan", "'hourly':1"), months)
                .best();
        assertThat(point.size().doubleValue()).isCloseTo(best, within(1e-6));
        assertThat(point.cost().dollars().doubleValue()).isCloseTo(cost.applyAsDouble(best), within(0.02));
    }

    @Property(tries = 40, seed = "12")
    void theRecommendedNodesAreTheBestOfAnExhaustiveSearch(@ForAll long seed) {
        Curve demand = Curve.from(new Random(seed));
        IntToDoubleFunction cost = committed -> committed * 30.0 * 8760
                + Arrays.stream(demand.nodes[1])
                                .map(used -> Math.max(0, used - committed))
                                .sum()
                        * 55.04
                        * 8760
                        / HOURS;
        int best = IntStream.rangeClosed(0, 31)
                .boxed()
                .min(Comparator.comparingDouble(cost::applyAsDouble))
                .orElseThrow();
        assertThat(curveFor(
                                demand,
                                commitment(
                                        "c",
                                        "aws-standard-ri",
                                        "'machine':'p5.48xlarge','region':'us-east-1','nodes':1"),
                                12)
                        .best()
                        .size())
                .isEqualByComparingTo(BigDecimal.valueOf(best));
    }

    @Property(tries = 40, seed = "13")
    void theLedgerChargesTheCommitmentAndWhatItLeavesUncovered(@ForAll long seed, @ForAll Payment payment) {
        Random random = new Random(seed);
        Curve demand = Curve.from(random);
        double hourly = (1 + random.nextInt(40_000)) / 100.0;
        Totals totals = evaluate(
                        PRICES,
                        demand.workloads,
                        commitments(commitment(
                                "c",
                                "aws-compute-savings-plan",
                                "'hourly':" + hourly,
                                "'payment':'" + payment.id() + "'")))
                .totals();
        double upFront = payment.shareUpFront().doubleValue();
        assertThat(totals.expensed().known().dollars().doubleValue())
                .isCloseTo(hourly * HOURS + demand.onDemandUnder(hourly), within(0.05));
        assertThat(totals.billed().known().dollars().doubleValue())
                .isCloseTo(
                        hourly * (8760 * upFront + HOURS * (1 - upFront)) + demand.onDemandUnder(hourly), within(0.08));
        assertThat(totals.afterPeriod().known().dollars().doubleValue())
                .isCloseTo(hourly * (8760 - HOURS), within(0.05));
    }

    @Example
    void theFloorOfADailyPeakWithItsUseCoverageAndBreakEven() {
        CommitCurve best = new CommitmentCandidates(
                        new PlanningInputs(
                                plan(workloads(serving("api", 24, DAYTIME_PEAK, runs(run(VIRGINIA, "01-01T00:00"))))),
                                CATALOG,
                                NOW),
                        Repetition.USUAL)
                .all(null)
                .get(0);
        CommitCurve.Point point = best.best();
        assertThat(best.title()).isEqualTo("AWS EC2 Instance Savings Plan, 1 year");
        assertThat(point.size()).isEqualByComparingTo("34.6752");
        assertThat(List.of(point.use(), point.coverage()))
                .extracting(Words::percent)
                .containsExactly("100%", "50%");
        assertThat(point.breakEvenMonths()).as("12 × 34.6752 ÷ 55.04").isEqualByComparingTo("7.56");
        assertThat(point.afterPeriod().exact()).as("6,600 h × 34.6752").isEqualTo("$228,856.32");
        assertThat(best.saving(point).exact()).as("8,760 h × 20.3648").isEqualTo("$178,395.65");
    }

    private static CommitCurve.Point besides(String start, int years, String from, int months) {
        String existing = commitment(
                        "old",
                        "aws-instance-savings-plan",
                        "'hourly':34.6752,'family':'p5','region':'us-east-1','status':'booked'")
                .replace("2027-01-01", start)
                .replace("'years':1", "'years':" + years);
        return new CommitmentCandidates(
                        new PlanningInputs(
                                plan(
                                        commitments(existing),
                                        workloads(serving("api", 8, runs(run(VIRGINIA, "01-01T00:00"))))),
                                CATALOG,
                                NOW),
                        Repetition.ofLastingDemand(months))
                .all(LocalDate.parse(from))
                .get(0)
                .best();
    }

    @Example
    void thePlansCommitmentsCountForAsLongAsTheyAreInForce() {
        assertThat(besides("2027-03-15", 3, "2027-01-01", 36).size())
                .as("one starts soon")
                .isZero();
        assertThat(besides("2026-04-01", 1, "2027-04-01", 12).size())
                .as("one runs out")
                .isEqualByComparingTo("34.6752");
    }
}
