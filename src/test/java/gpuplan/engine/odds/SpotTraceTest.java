package gpuplan.engine.odds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gpuplan.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Replays the spot policy on recorded availability. The traces are other people's and are not shipped, so run it as
 * {@code mvn -Dquick test -Dtest=SpotTraceTest -Dtraces=DIR}. DIR holds aws-2022-10.csv and gcp-h100-2025-10.csv, each
 * with a column for each pool and a row for each ten minutes.
 */
@EnabledIfSystemProperty(named = "traces", matches = ".+")
class SpotTraceTest {
    private static final double TICK = 1 / 6.0;
    private static final double WORK = 48;
    private static final double DEADLINE = 60;
    private static final double RESTART = 0.2;

    /** One column of a trace: whether enough machines could be had in each ten minutes. */
    private record Trace(List<Boolean> available) implements SpotSupply {
        private double next(double time, boolean wanted) {
            int tick = (int) (time / TICK + 1e-9);
            while (tick < available.size() && available.get(tick) != wanted) {
                tick++;
            }
            return tick < available.size() ? Math.max(time, tick * TICK) : Double.POSITIVE_INFINITY;
        }

        @Override
        public double nextAvailable(double time) {
            return next(time, true);
        }

        @Override
        public double reclaimedAfter(double time) {
            return next(time, false);
        }

        long spells() {
            return IntStream.range(0, available.size())
                    .filter(tick -> available.get(tick) && (tick == 0 || !available.get(tick - 1)))
                    .count();
        }

        double hoursOf(boolean wanted) {
            return Collections.frequency(available, wanted) * TICK;
        }

        Trace half(int which) {
            int ticks = available.size() / 2;
            return new Trace(available.subList(which * ticks, (which + 1) * ticks));
        }

        /** Once an hour, wherever the deadline lies inside the trace. */
        DoubleStream starts() {
            return IntStream.rangeClosed(0, (int) (available.size() * TICK - DEADLINE))
                    .asDoubleStream();
        }
    }

    private static Map<String, Trace> read(String file, int machines) throws IOException {
        List<Map<String, String>> rows = Fixtures.csv(Files.readString(Path.of(System.getProperty("traces"), file)));
        return rows.get(0).keySet().stream()
                .filter(column -> !Set.of("minute", "time_utc").contains(column))
                .collect(Collectors.toMap(
                        column -> column,
                        column -> new Trace(rows.stream()
                                .map(row -> Integer.parseInt(row.get(column)) >= machines)
                                .toList())));
    }

    private static SpotPolicy.Job jobAt(double start) {
        return new SpotPolicy.Job(start, WORK, RESTART, start + DEADLINE, 1, Double.POSITIVE_INFINITY);
    }

    /** Table 3 of Wu et al., "Can't Be Late", NSDI '24. */
    @ParameterizedTest
    @CsvSource({"false, 17.2", "true, 22.9"})
    void thePublishedHoursOnSpotAreReproduced(boolean keepsPace, double published) throws IOException {
        SpotPolicy policy = new SpotPolicy(RESTART, 0, keepsPace);
        DoubleSummaryStatistics onSpot = new DoubleSummaryStatistics();
        for (Trace trace : read("aws-2022-10.csv", 1).values()) {
            trace.starts().forEach(start -> {
                SpotPolicy.Result result = policy.run(jobAt(start), trace);
                onSpot.accept(result.workOnSpot());
                assertThat(result.end() + (result.workLeft() > 0 ? RESTART + result.workLeft() : 0))
                        .isLessThanOrEqualTo(start + DEADLINE + 1e-6);
            });
        }
        System.out.printf(Locale.ROOT, "Published %.1f h, replayed %.2f h%n", published, onSpot.getAverage());
        assertThat(onSpot.getAverage()).isCloseTo(published, within(0.5));
    }

    /** Hours of work on spot, replayed and modelled, for one zone and one number of machines. */
    private record Hours(String zone, int machines, double replayed, double modelled) {
        double error() {
            return modelled - replayed;
        }
    }

    /** Models one stretch of a trace from the mean spell and the share of time of another. */
    private static Stream<Hours> hours(String zone, int machines, Trace fitted, Trace judged, Bursts bursts) {
        SpotPolicy policy = new SpotPolicy(RESTART, 1, false);
        // The simulation starts a job on spot only once spot is granted.
        OptionalDouble replayed = judged.starts()
                .filter(start -> judged.nextAvailable(start) <= start)
                .map(start -> policy.run(jobAt(start), judged).workOnSpot())
                .average();
        if (fitted.spells() == 0 || judged.spells() == 0) {
            return Stream.empty();
        }
        double spell = fitted.hoursOf(true) / fitted.spells();
        double gap = fitted.hoursOf(false) / fitted.spells();
        RandomGenerator random = new SplittableRandom(1);
        double modelled = IntStream.range(0, 5000)
                .mapToDouble(trial -> policy.run(jobAt(0), SpotModel.supply(0, spell, gap, bursts, random))
                        .workOnSpot())
                .average()
                .orElseThrow();
        return Stream.of(new Hours(zone, machines, replayed.orElse(0), modelled));
    }

    private static List<Hours> onTheH100Trace(Bursts bursts, boolean onOtherDays) throws IOException {
        List<Hours> all = new ArrayList<>();
        for (int machines : List.of(1, 8, 16)) {
            read("gcp-h100-2025-10.csv", machines)
                    .forEach((zone, trace) -> (onOtherDays
                                    ? Stream.concat(
                                            hours(zone, machines, trace.half(0), trace.half(1), bursts),
                                            hours(zone, machines, trace.half(1), trace.half(0), bursts))
                                    : hours(zone, machines, trace, trace, bursts))
                            .forEach(all::add));
        }
        return all;
    }

    private static void expectMeansWithinThreeHours(String judgedOn, List<Hours> all) {
        all.stream().collect(Collectors.groupingBy(Hours::machines)).forEach((machines, zones) -> {
            double replayed = zones.stream().collect(Collectors.averagingDouble(Hours::replayed));
            double modelled = zones.stream().collect(Collectors.averagingDouble(Hours::modelled));
            System.out.printf(
                    Locale.ROOT,
                    "%s, %d machines: replay %.1f h, model %.1f h, error in a zone %.1f h%n",
                    judgedOn,
                    machines,
                    replayed,
                    modelled,
                    zones.stream().collect(Collectors.averagingDouble(zone -> Math.abs(zone.error()))));
            assertThat(modelled).isCloseTo(replayed, within(3.0));
        });
    }

    @Test
    void burstsFittedToTheOtherZonesComeNearEachZonesReplay() throws IOException {
        List<List<Hours>> shapes = new ArrayList<>();
        for (double longOnes : List.of(0.1, 0.15, 0.2, 0.25, 0.3)) {
            for (double timeInLongOnes : List.of(0.8, 0.85, 0.9, 0.95)) {
                shapes.add(onTheH100Trace(new Bursts(longOnes, timeInLongOnes), false));
            }
        }
        List<Hours> heldOut = shapes.get(0).stream()
                .map(Hours::zone)
                .distinct()
                .flatMap(zone ->
                        Collections.min(shapes, Comparator.comparingDouble(shape -> misfit(shape, zone))).stream()
                                .filter(each -> each.zone().equals(zone)))
                .toList();

        expectMeansWithinThreeHours("Another zone", heldOut);
    }

    private static double misfit(List<Hours> shape, String leftOut) {
        return shape.stream()
                .filter(each -> !each.zone().equals(leftOut))
                .mapToDouble(each -> each.error() * each.error())
                .sum();
    }

    @Test
    void theModelComesNearAReplayOfOtherDaysAndOfAnotherCloud() throws IOException {
        expectMeansWithinThreeHours("The same days", onTheH100Trace(Bursts.OBSERVED, false));
        expectMeansWithinThreeHours("The other week", onTheH100Trace(Bursts.OBSERVED, true));
        expectMeansWithinThreeHours(
                "AWS",
                read("aws-2022-10.csv", 1).entrySet().stream()
                        .flatMap(pool -> hours(pool.getKey(), 1, pool.getValue(), pool.getValue(), Bursts.OBSERVED))
                        .toList());
    }
}
