package gpuplan.engine.odds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gpuplan.Fixtures;
import gpuplan.model.catalog.SpotObservations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(ints = {1, 8, 16})
    void theFittedModelComesNearAReplayOfTheH100Trace(int machines) throws IOException {
        SpotPolicy policy = new SpotPolicy(RESTART, 1, false);
        Map<String, Trace> zones = read("gcp-h100-2025-10.csv", machines);
        RandomGenerator random = new SplittableRandom(1);
        DoubleSummaryStatistics replays = new DoubleSummaryStatistics();
        DoubleSummaryStatistics models = new DoubleSummaryStatistics();
        DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
        for (SpotObservations.Obtainability seen : Fixtures.CATALOG.spot().obtainability()) {
            SpotModel.Fit fit = SpotModel.Fit.of(seen).orElse(null);
            if (seen.vms() != machines || fit == null) {
                continue;
            }
            Trace trace = zones.get(seen.zone());
            double spell = 24 / fit.reclaimsPerDay().value().doubleValue();
            double gap = fit.gapHours().value().doubleValue();
            // The simulation starts a job on spot only once spot is granted.
            double replayed = trace.starts()
                    .filter(start -> trace.nextAvailable(start) <= start)
                    .map(start -> policy.run(jobAt(start), trace).workOnSpot())
                    .average()
                    .orElse(0);
            double modelled = IntStream.range(0, 5000)
                    .mapToDouble(trial -> policy.run(jobAt(0), SpotModel.supply(0, spell, gap, random))
                            .workOnSpot())
                    .average()
                    .orElseThrow();
            replays.accept(replayed);
            models.accept(modelled);
            errors.accept(Math.abs(modelled - replayed));
        }
        System.out.printf(
                Locale.ROOT,
                "%d machines, %d zones: replay %.1f h, model %.1f h, error in a zone %.1f h, at worst %.1f h%n",
                machines,
                errors.getCount(),
                replays.getAverage(),
                models.getAverage(),
                errors.getAverage(),
                errors.getMax());
        assertThat(models.getAverage())
                .as("It errs on the cautious side")
                .isBetween(replays.getAverage() - WORK / 5, replays.getAverage());
    }
}
