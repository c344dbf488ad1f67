package gpuplan;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.FLEX;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.SPOT;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;

import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Fallback;
import gpuplan.model.plan.Plan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Random plans with no errors, each with a pool, a recurring job, a service with overflow, and a job across two blocks. */
public final class MixedPlans {

    public static final String NIGHTLY = "'kind':'batch','repeats':{'rule':'FREQ=DAILY','at':'02:00','withinHours':6}";
    public static final String RAMP = "'ramp':[{'from':'2027-02-15','gpus':32},{'from':'2027-03-15','gpus':64}]";

    /** 32 of the user's own H100s for the whole quarter, at $100,000. */
    public static final String RACK = rackOf(4);

    /** One of each way of buying. */
    public static final List<Fallback> FALLBACKS = List.of(
            Fallback.of(new Offering("gcp-calendar", "a3-highgpu-8g", "us-central1")),
            Fallback.of(new Offering("gcp-flex-start", "a3-highgpu-8g", "us-central1")),
            Fallback.of(new Offering("azure-on-demand", "Standard_ND96isr_H100_v5", "eastus")));

    private final Random random;

    private MixedPlans(long seed) {
        random = new Random(seed);
    }

    public static Plan of(long seed, String... fields) {
        MixedPlans plans = new MixedPlans(seed);
        String booked = "'status':'booked','purchased':'2026-12-10','fee':16000,'zone':'us-east-2a'";
        String supply = reservations(
                rackOf(8),
                reservation("a", BLOCK, 2, "02-01T11:30", "02-08T11:30", booked),
                reservation("b", BLOCK, 2, "02-02T11:30", "02-09T11:30", booked));
        String demand = workloads(plans.poolInThreePlaces(), plans.series(), plans.service(), plans.acrossBlocks());
        return plan(Stream.concat(Stream.of(supply, demand), Stream.of(fields)).toArray(String[]::new));
    }

    private static String rackOf(int nodes) {
        return reservation(
                "rack",
                "'option':'own-capacity','machine':'hgx','region':'lab'",
                nodes,
                "01-01T00:00",
                "04-01T00:00",
                "'accelerator':'H100','gpus':" + 8 * nodes + ",'fee':100000,'status':'booked'");
    }

    /** On 8 to 64 H100s. */
    public static String pool(String id, int gpuHours, String... more) {
        return "{'id':'" + id + "','kind':'batch','accelerator':'H100','minGpus':8,'gpus':64,'gpuHours':" + gpuHours
                + "," + String.join(",", more) + "}";
    }

    public static Instant midQuarter(long seed) {
        return at("01-03T00:00").plus(Duration.ofMinutes(new Random(~seed).nextInt(80 * 24 * 60)));
    }

    private String either(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String day(int month) {
        return "%02d-%02dT00:00".formatted(month, 1 + random.nextInt(10));
    }

    private String poolInThreePlaces() {
        List<String> runs = new ArrayList<>();
        int gpuHours = 0;
        for (String where : List.of("rack", ON_DEMAND, either(VIRGINIA, FLEX, SPOT))) {
            int gpus = 8 + random.nextInt(17);
            int hours = 10 + random.nextInt(150);
            gpuHours += gpus * hours;
            runs.add(run(where, day(1 + random.nextInt(3)), "'gpus':" + gpus + ",'hours':" + hours));
        }
        return "{'id':'pool','kind':'batch','accelerator':'H100','assurance':'any','priority':'could','minGpus':8,'gpus':72,"
                + "'gpuHours':" + (gpuHours + random.nextInt(2) * 1000) + "," + runs(runs.toArray(String[]::new)) + "}";
    }

    private String series() {
        String rule = either("FREQ=DAILY", "FREQ=DAILY;INTERVAL=3", "FREQ=WEEKLY");
        // The 22nd has an occurrence under each of those rules.
        return h100s(
                "series",
                8,
                1 + random.nextInt(4),
                "'kind':'batch','repeats':{'rule':'" + rule + "','at':'02:00','withinHours':8}",
                runs(run(either("rack", ON_DEMAND), "01-01T02:00"), run(either("rack", VIRGINIA), "01-22T03:00")));
    }

    private String service() {
        String ramp = "'ramp':[{'from':'2027-02-15','gpus':" + (8 + random.nextInt(40))
                + "},{'from':'2027-03-15','gpus':" + (8 + random.nextInt(60)) + "}]";
        String base = run("rack", "01-01T00:00", "'gpus':" + (8 + 8 * random.nextInt(3)));
        return serving(
                "service",
                32,
                either(ramp, DAYTIME_PEAK, ramp + "," + DAYTIME_PEAK),
                runs(base, run(VIRGINIA, "01-01T00:00")));
    }

    private String acrossBlocks() {
        return h100s(
                "job",
                32,
                60 + random.nextInt(80),
                runs(run("a", "02-02T11:30", "'gpus':16"), run("b", "02-02T11:30", "'gpus':16")));
    }
}
