package gpuplan.engine.evaluation;

import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.engine.evaluation.GpuStack.Layer;
import gpuplan.engine.evaluation.GpuStack.Tile;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GpuStackTest {

    /** 64 GPUs for all 28 days of February. */
    private static final String FEBRUARY = reservations(reservation("r", CALENDAR, 8, "02-01T00:00", "03-01T00:00"));

    private static final String IN_FEBRUARY = "'earliestStart':'2027-02-01','deadline':'2027-02-28'";

    private static GpuStack stackOf(String... workloads) {
        Schedule schedule = new Schedule(
                new PlanningInputs(Fixtures.plan(FEBRUARY, workloads(workloads)), Fixtures.CATALOG, Fixtures.NOW));
        return GpuStack.in(schedule, schedule.supply().reservation("r"));
    }

    private static String pool(String id, String... runs) {
        return "{'id':'" + id + "','kind':'batch','accelerator':'H100','gpus':64,'gpuHours':90000," + runs(runs) + "}";
    }

    private static String nightly(String id, int gpus, String time) {
        String repeats = "'repeats':{'rule':'FREQ=DAILY','at':'" + time + "'}";
        return h100s(id, gpus, 4, IN_FEBRUARY, repeats, runs(run("r", "02-01T" + time)));
    }

    private static List<Tile> tilesOf(GpuStack stack, String id) {
        return stack.layers().stream()
                .filter(layer -> layer.run().workload().id().equals(id))
                .flatMap(layer -> layer.tiles().stream())
                .toList();
    }

    private static Tile tile(String start, String end, long from, long to) {
        return new Tile(new Window(at(start + "T00:00"), at(end + "T00:00")), from, to);
    }

    private static long gpuMinutes(List<Tile> tiles) {
        return tiles.stream()
                .mapToLong(tile -> tile.gpus() * tile.window().length().toMinutes())
                .sum();
    }

    @Test
    void aRampIsAStaircaseWithAJobAtTheCeilingAndAPoolBetween() {
        GpuStack stack = stackOf(
                pool("pool", run("r", "02-01T00:00", "'gpus':16,'hours':672")),
                h100s("job", 16, 120, runs(run("r", "02-11T00:00"))),
                serving(
                        "chat",
                        16,
                        IN_FEBRUARY,
                        "'ramp':[{'from':'2027-02-15','gpus':32}]",
                        runs(run("r", "02-01T00:00"))));

        assertThat(tilesOf(stack, "chat"))
                .containsExactly(tile("02-01", "02-15", 0, 16), tile("02-15", "03-01", 0, 32));
        assertThat(tilesOf(stack, "job")).containsExactly(tile("02-11", "02-16", 48, 64));
        assertThat(tilesOf(stack, "pool"))
                .containsExactly(tile("02-01", "02-15", 16, 32), tile("02-15", "03-01", 32, 48));
        assertThat(stack.idle())
                .containsExactly(
                        tile("02-01", "02-11", 32, 64), tile("02-11", "02-15", 32, 48), tile("02-16", "03-01", 48, 64));
    }

    @Test
    void aFlatServiceRestsOnARampSoThatAJobStaysWhole() {
        GpuStack stack = stackOf(
                serving("dev", 16, IN_FEBRUARY, runs(run("r", "02-01T00:00"))),
                serving(
                        "chat",
                        16,
                        IN_FEBRUARY,
                        "'ramp':[{'from':'2027-02-15','gpus':32}]",
                        runs(run("r", "02-01T00:00"))),
                h100s("job", 32, 120, runs(run("r", "02-03T00:00"))));

        assertThat(tilesOf(stack, "chat"))
                .containsExactly(tile("02-01", "02-15", 0, 16), tile("02-15", "03-01", 0, 32));
        assertThat(tilesOf(stack, "dev"))
                .containsExactly(tile("02-01", "02-15", 16, 32), tile("02-15", "03-01", 32, 48));
        assertThat(tilesOf(stack, "job")).containsExactly(tile("02-03", "02-08", 32, 64));
    }

    @Test
    void anOverfullReservationHasNoIdleGpusWhileWorkRisesAboveIt() {
        GpuStack stack = stackOf(
                h100s("a", 48, 240, runs(run("r", "02-01T00:00"))), h100s("b", 32, 240, runs(run("r", "02-06T00:00"))));

        assertThat(stack.excess()).containsExactly(tile("02-06", "02-11", 64, 80));
        assertThat(stack.height()).isEqualTo(80);
        assertThat(stack.idle())
                .noneMatch(idle -> idle.window().overlaps(stack.excess().get(0).window()));
    }

    @Test
    void eachRecurringJobHasARowOfItsOwn() {
        GpuStack stack = stackOf(nightly("early", 8, "02:00"), nightly("late", 16, "12:00"));

        assertThat(tilesOf(stack, "early")).hasSize(28).allMatch(tile -> tile.from() == 56 && tile.to() == 64);
        assertThat(tilesOf(stack, "late")).hasSize(28).allMatch(tile -> tile.from() == 40 && tile.to() == 56);
    }

    @Test
    void aPoolRestsOnDailyPeaksWhileThereIsRoomAboveThem() {
        GpuStack stack = stackOf(
                serving("chat", 32, IN_FEBRUARY, DAYTIME_PEAK, runs(run("r", "02-01T00:00"))),
                pool("pool", run("r", "02-01T00:00", "'gpus':24,'hours':240")));

        assertThat(tilesOf(stack, "pool")).containsExactly(tile("02-01", "02-11", 32, 56));
    }

    @Test
    void workPastTheEndIsStrandedAndOverflowHasTilesOnlyWhereItSupplies() {
        Layer late = stackOf(h100s("late", 8, 120, runs(run("r", "02-26T00:00"))))
                .layers()
                .get(0);
        assertThat(late.tiles()).containsExactly(tile("02-26", "03-01", 0, 8));
        assertThat(late.stranded()).containsExactly(tile("03-01", "03-03", 0, 8));

        Evaluation ramp = evaluate(
                FEBRUARY,
                workloads(serving(
                        "chat",
                        64,
                        IN_FEBRUARY,
                        "'ramp':[{'from':'2027-02-15','gpus':80}]",
                        runs(run("r", "02-01T00:00", "'gpus':64"), run(ON_DEMAND, "02-01T00:00")))));
        GpuStack overflow =
                GpuStack.of(List.of(ramp.schedule().workload("chat").run(1).orElseThrow()), ramp.zone());
        assertThat(tilesOf(overflow, "chat")).containsExactly(tile("02-15", "03-01", 0, 16));
    }

    @Test
    void tilesNeverOverlapAndEachAreaIsItsGpuHours() {
        for (int seed = 0; seed < 60; seed++) {
            GpuStack stack = stackOf(randomWork(new Random(seed)));
            List<Tile> all = new ArrayList<>(stack.idle());
            Load demand = new Load();
            for (Layer layer : stack.layers()) {
                assertThat(gpuMinutes(layer.tiles()))
                        .as("seed %d", seed)
                        .isEqualTo(layer.run().demand().stream()
                                .mapToLong(step ->
                                        step.count() * step.window().length().toMinutes())
                                .sum());
                all.addAll(layer.tiles());
                demand.add(layer.run().demand());
            }
            assertThat(overlapsAmong(all)).as("seed %d", seed).isZero();
            assertThat(gpuMinutes(stack.excess()))
                    .as("only what passes 64 GPUs rises above them, with seed %d", seed)
                    .isEqualTo(demand.steps().stream()
                            .mapToLong(step -> Math.max(0, step.count() - 64)
                                    * step.window().length().toMinutes())
                            .sum());
            assertThat(gpuMinutes(all) - gpuMinutes(stack.excess()))
                    .as("work and idle time fill the reservation, with seed %d", seed)
                    .isEqualTo(64 * Duration.ofDays(28).toMinutes());
        }
    }

    private static int overlapsAmong(List<Tile> tiles) {
        int overlaps = 0;
        for (int index = 0; index < tiles.size(); index++) {
            Tile one = tiles.get(index);
            for (Tile other : tiles.subList(0, index)) {
                if (one.from() < other.to()
                        && other.from() < one.to()
                        && one.window().overlaps(other.window())) {
                    overlaps++;
                }
            }
        }
        return overlaps;
    }

    private static String[] randomWork(Random random) {
        return IntStream.range(0, 2 + random.nextInt(7))
                .mapToObj(index -> {
                    String id = "w" + index;
                    int gpus = 8 + random.nextInt(25);
                    String start = "02-%02dT%02d:00".formatted(1 + random.nextInt(27), random.nextInt(24));
                    int hours = 1 + random.nextInt(400);
                    return switch (random.nextInt(7)) {
                        case 0 -> serving(id, gpus, IN_FEBRUARY, DAYTIME_PEAK, runs(run("r", start)));
                        case 1 -> serving(id, gpus, "'ramp':[{'from':'2027-02-15','gpus':20}]", runs(run("r", start)));
                        case 2 -> nightly(id, gpus, start.substring(6));
                        case 3 ->
                            pool(
                                    id,
                                    run("r", start, "'gpus':" + gpus + ",'hours':" + hours),
                                    run("r", "02-10T00:00", "'gpus':5,'hours':200"));
                        default -> h100s(id, gpus, hours, runs(run("r", start)));
                    };
                })
                .toArray(String[]::new);
    }
}
