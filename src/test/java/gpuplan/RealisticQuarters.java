package gpuplan;

import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Assurance;
import gpuplan.model.supply.Quota;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Quarters of unplaced requests as a team might have them: mixed sizes, chains, data, quotas and some booked blocks. */
public final class RealisticQuarters {
    private static final LocalDate FIRST = LocalDate.of(2027, 1, 4);
    private static final List<String> REGIONS = List.of("us-east-2", "us-west-2", "us-central1", "us-east4", "eastus");

    private final Random random;

    public RealisticQuarters(long seed) {
        random = new Random(seed);
    }

    /** At least half of its GPU-hours need reserved capacity. */
    public Plan plan(int size) {
        List<Workload> workloads = new ArrayList<>();
        double reservedLessOther = 0;
        for (int index = 0; index < size; index++) {
            Workload workload = workload(index, workloads, reservedLessOther);
            reservedLessOther += gpuHours(workload) * (workload.assurance() == Assurance.RESERVED ? 1 : -1);
            workloads.add(workload);
        }
        int quota = 32 * (1 + size / 40);
        return Fixtures.plan().with(plan -> {
            plan.regions(REGIONS);
            plan.workloads(workloads);
            plan.reservations(
                    IntStream.range(0, 1 + size / 16).mapToObj(this::booked).toList());
            plan.quotas(REGIONS.stream()
                    .flatMap(region -> Stream.of("-on-demand", "-spot")
                            .flatMap(way -> Stream.of("H100", "H200", "A100-80GB")
                                    .map(chip -> new Quota(
                                            (region.matches(".*-\\d")
                                                            ? "aws"
                                                            : region.startsWith("us-") ? "gcp" : "azure")
                                                    + way,
                                            region,
                                            chip,
                                            quota))))
                    .toList());
        });
    }

    private static double gpuHours(Workload workload) {
        return workload.gpus() * workload.hours().doubleValue();
    }

    private Workload workload(int index, List<Workload> earlier, double reservedLessOther) {
        int gpus = List.of(4, 8, 8, 8, 16, 16, 16, 32, 32, 64, 64, 128).get(random.nextInt(12));
        int hours = (int) Math.round(8 * Math.pow(60, random.nextDouble()));
        WorkloadBuilder workload = Workload.builder(
                "w" + index, random.nextInt(6) == 0 ? "H200" : "H100", gpus, BigDecimal.valueOf(hours));
        workload.kind(gpus >= 32 ? WorkKind.TRAINING : random.nextBoolean() ? WorkKind.FINE_TUNING : WorkKind.BATCH);
        workload.checkpoints(random.nextBoolean());
        workload.assurance(
                gpus >= 64 || reservedLessOther < gpus * hours
                        ? Assurance.RESERVED
                        : workload.checkpoints() && random.nextBoolean() ? Assurance.ANY : Assurance.UNINTERRUPTED);
        workload.priority(
                List.of(Priority.MUST, Priority.SHOULD, Priority.COULD).get(random.nextInt(5) / 2));
        workload.alsoRunsOn(
                workload.accelerator().equals("H100") && random.nextInt(4) == 0 ? List.of("H200") : List.of());
        workload.clouds(random.nextInt(3) == 0 ? List.of(Fixtures.AWS) : null);
        workload.data(
                random.nextBoolean()
                        ? new DataLocation(
                                Fixtures.AWS, "us-east-2", BigDecimal.valueOf(100L * (1 + random.nextInt(3 * gpus))))
                        : null);
        int days = hours / 24 + 5 + random.nextInt(18);
        LocalDate start = FIRST.plusDays(random.nextInt(86 - days));
        Workload before = index > 0 && random.nextInt(4) == 0 ? earlier.get(random.nextInt(index)) : null;
        if (before != null
                && before.deadline().date(ZoneOffset.UTC).plusDays(days).isBefore(FIRST.plusDays(86))) {
            workload.after(List.of(before.id()));
            start = before.deadline().date(ZoneOffset.UTC).minusDays(2);
        }
        workload.earliestStart(workload.after().isEmpty() ? Moment.of(start) : null);
        workload.deadline(Moment.of(start.plusDays(days)));
        return workload.build();
    }

    private Reservation booked(int index) {
        boolean aws = index % 3 != 2;
        Instant start = FIRST.plusDays(random.nextInt(56)).atTime(11, 30).toInstant(ZoneOffset.UTC);
        Offering offering = aws
                ? new Offering("aws-capacity-block", "p5.48xlarge", "us-east-2")
                : new Offering("gcp-calendar", "a3-highgpu-8g", "us-central1");
        return Reservation.draft(
                        "booked-" + index,
                        offering,
                        2 << random.nextInt(3),
                        Window.of(start, Duration.ofDays(7L * (1 + random.nextInt(3)))))
                .with(block -> {
                    block.status(Status.BOOKED);
                    block.purchased(Moment.of(LocalDate.of(2026, 12, 10)));
                    block.rate(new BigDecimal(aws ? "47.757" : "41.6"));
                });
    }
}
