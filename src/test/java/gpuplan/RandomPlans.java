package gpuplan;

import gpuplan.engine.billing.Meter;
import gpuplan.engine.commitments.CommitmentDrafts;
import gpuplan.engine.eligibility.OfferingIndex;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Traffic;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanBuilder;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.BilledService;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.OtherCost;
import gpuplan.model.supply.Payment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.supply.Term;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Valid plans of every option, status and awkward length, drawn from a seed. */
public final class RandomPlans {
    private static final List<String> TEXTS =
            List.of("", "Research", "R&D, \"core\"", "=SUM(A1)", "Größe 😀", "it's; DROP TABLE plans", "two\nlines");
    private static final List<String> ZONES = List.of("UTC", "America/Los_Angeles", "Asia/Kolkata", "Pacific/Auckland");
    private static final OfferingIndex SALES = Fixtures.evaluate().market().offerings();
    private static final List<List<Offering>> RESERVABLE = offerings(PurchaseModel::reserves);
    private static final List<List<Offering>> PAY_AS_YOU_GO = offerings(PurchaseModel::paysAsItGoes);

    private final Random random;

    public RandomPlans(long seed) {
        random = new Random(seed);
    }

    private static List<List<Offering>> offerings(Predicate<PurchaseModel> purchaseModels) {
        return Fixtures.CATALOG.rules().options(purchaseModels).stream()
                .filter(option -> !option.provider().sellsContracts())
                .map(SALES::offerings)
                .filter(sold -> !sold.isEmpty())
                .toList();
    }

    public Plan plan() {
        return plan(random.nextInt(5), random.nextInt(8));
    }

    public Plan plan(int reservationCount, int workloadCount) {
        LocalDate first = LocalDate.of(2027, 1, 1).plusDays(random.nextBoolean() ? 0 : random.nextInt(20));
        PlanBuilder plan =
                Plan.builder("Plan " + pick(TEXTS), new PlanPeriod(Moment.of(first), Moment.of(first.plusDays(89))));
        plan.timeZone(ZoneId.of(pick(ZONES)));
        plan.fiscalYearStartMonth(1 + random.nextInt(12));
        plan.budget(random.nextBoolean() ? null : decimal(3_000_000, 2));
        plan.discounts(
                random.nextBoolean()
                        ? Map.of()
                        : Map.of(
                                pick(List.of(Fixtures.AWS, Fixtures.GCP, Fixtures.MICROSOFT)),
                                BigDecimal.valueOf(random.nextInt(400), 3)));
        plan.reservations(
                IntStream.range(0, reservationCount).mapToObj(this::reservation).toList());
        plan.workloads(IntStream.range(0, workloadCount)
                .mapToObj(index -> workload(index, plan.reservations()))
                .toList());
        plan.otherCosts(List.of(new OtherCost(
                "other",
                pick(TEXTS),
                decimal(9000, 3).subtract(BigDecimal.valueOf(3000)),
                pick(TEXTS),
                "",
                null,
                null)));
        return plan.build();
    }

    /** With commitments that are likely to cover something, other usage and a token workload. */
    public Plan longTermPlan() {
        Plan plan = plan();
        List<Offering> used = Stream.concat(
                        Stream.of(new Offering("aws-on-demand", "p5.48xlarge", "us-east-1")),
                        Stream.concat(
                                plan.reservations().stream().map(Reservation::offering),
                                plan.workloads().stream()
                                        .flatMap(workload -> workload.runs().stream())
                                        .map(Run::offering)
                                        .filter(Objects::nonNull)))
                .toList();
        return plan.with(copy -> {
            copy.commitments(IntStream.range(0, 4)
                    .mapToObj(index -> commitment(index, pick(used)))
                    .toList());
            copy.otherUsage(List.of(OtherUsage.builder("usage", pick(List.of(BilledService.values())), decimal(50, 2))
                    .build()
                    .with(usage -> {
                        usage.rate(decimal(3, 4));
                        usage.unit(pick(TEXTS));
                        usage.committedRates(Map.of(
                                new Term("aws-compute-savings-plan", 1),
                                decimal(2, 4).add(new BigDecimal("0.01"))));
                    })));
            copy.tokenWorkloads(List.of(TokenWorkload.builder(
                            "tokens", "Llama 3.1 8B", decimal(900, 0).movePointRight(8), decimal(900, 0))
                    .build()
                    .paidBy(pick(List.of(TokenWay.values())), 2)
                    .with(work -> {
                        work.name(pick(TEXTS));
                        work.urgent(random.nextBoolean());
                        work.from(random.nextBoolean() ? null : Moment.of(instant()));
                        work.traffic(pick(List.of(Traffic.values())));
                        work.unitTokensPerMinute(
                                random.nextBoolean()
                                        ? null
                                        : decimal(900_000, 0).add(BigDecimal.ONE));
                        work.rates(Map.of(pick(List.of(TokenRate.values())), decimal(30, 3)));
                    })));
        });
    }

    /** With chains of any offerings, sensible or not. */
    public Plan withFallbacks() {
        return longTermPlan()
                .with(copy -> copy.workloads(copy.workloads().stream()
                        .map(workload -> workload.with(chained -> {
                            chained.fallbacks(IntStream.range(0, random.nextInt(4))
                                    .mapToObj(step -> Fallback.of(
                                            pick(pick(random.nextBoolean() ? RESERVABLE : PAY_AS_YOU_GO)),
                                            random.nextInt(5) == 0 ? 1 + random.nextInt(workload.gpus()) : null,
                                            random.nextInt(5) == 0 ? Moment.of(instant()) : null))
                                    .toList());
                            chained.worstCaseHours(
                                    random.nextBoolean()
                                            ? null
                                            : workload.hours().add(decimal(200, 1)));
                        }))
                        .toList()));
    }

    /** Like {@link #longTermPlan}, with most of its workloads turned into pools, recurring jobs and ramps. */
    public Plan withEveryKind() {
        return ofEveryKind(longTermPlan());
    }

    public Plan ofEveryKind(Plan jobs) {
        return jobs.withEachWorkload(this::ofAnyKind);
    }

    private Workload ofAnyKind(Workload job) {
        int kind = random.nextInt(4);
        return job.with(copy -> {
            if (kind == 0) {
                copy.hours(null)
                        .worstCaseHours(null)
                        .shape(null)
                        .gpuHours(decimal(9000, 1).add(BigDecimal.ONE))
                        .minGpus(1 + random.nextInt(job.gpus()))
                        .standing(random.nextInt(4) == 0);
                copy.runs(job.runs().stream()
                        .map(run -> run.using(1 + random.nextInt(job.gpus())))
                        .toList());
            } else if (kind == 1) {
                copy.hours(decimal(9, 2).add(BigDecimal.ONE))
                        .worstCaseHours(null)
                        .shape(null);
                copy.repeats(new Recurrence(
                        pick(List.of(
                                "FREQ=DAILY",
                                "FREQ=DAILY;INTERVAL=3",
                                "FREQ=WEEKLY;BYDAY=MO,TH",
                                "FREQ=MONTHLY;BYMONTHDAY=-1")),
                        LocalTime.of(random.nextInt(24), 30 * random.nextInt(2)),
                        random.nextBoolean() ? null : BigDecimal.valueOf(12)));
                copy.runs(job.runs().stream().map(run -> run.lasting(null)).toList());
            } else if (kind == 2) {
                LocalDate step = LocalDate.of(2027, 1, 10).plusDays(random.nextInt(40));
                copy.kind(job.shape() == null ? WorkKind.DEVELOPMENT : WorkKind.SERVING)
                        .hours(null);
                copy.ramp(List.of(
                        new RampStep(Moment.of(step), random.nextInt(90)),
                        new RampStep(Moment.of(step.plusDays(1 + random.nextInt(30))), 1 + random.nextInt(90))));
                copy.runs(job.runs().stream()
                        .map(run -> run.using(random.nextBoolean() ? null : 1 + random.nextInt(40)))
                        .toList());
            }
        });
    }

    private Commitment commitment(int index, Offering used) {
        Machine machine = Fixtures.CATALOG.machine(used).orElseThrow();
        BuyingOption option = pick(Fixtures.CATALOG.rules().options(PurchaseModel::isCommitment).stream()
                .filter(any -> any.provider().equals(machine.provider()))
                .toList());
        return CommitmentDrafts.of(
                        "c" + index,
                        option,
                        pick(CommitmentTerms.YEARS),
                        instant(),
                        Meter.of(used, machine, null),
                        BigDecimal.valueOf(1 + random.nextInt(40)))
                .with(commitment -> {
                    commitment.status(pick(List.of(Status.values())));
                    commitment.payment(pick(List.of(Payment.values())));
                    commitment.name(pick(TEXTS));
                    commitment.rate(commitment.nodes() != null && random.nextBoolean() ? decimal(60, 3) : null);
                });
    }

    private Reservation reservation(int index) {
        Window window = Window.of(instant(), Duration.ofMinutes(1 + random.nextInt(100_000)));
        return Reservation.draft("r" + index, pick(pick(RESERVABLE)), 1 + random.nextInt(9), window)
                .with(reservation -> {
                    reservation.status(pick(List.of(Status.values())));
                    reservation.fee(random.nextInt(3) == 0 ? decimal(900_000, 3) : null);
                    reservation.rate(random.nextInt(3) == 0 ? decimal(120, 5) : null);
                    reservation.purchased(
                            random.nextBoolean() ? null : Moment.of(LocalDate.of(2026, 12, 1 + random.nextInt(28))));
                    reservation.cancelledAt(
                            reservation.status() == Status.CANCELLED && random.nextBoolean()
                                    ? Moment.of(instant())
                                    : null);
                    reservation.costCenter(pick(TEXTS));
                    reservation.notes(pick(TEXTS));
                });
    }

    private Workload workload(int index, List<Reservation> reservations) {
        return demand("w" + index).with(workload -> {
            workload.after(index > 0 && random.nextInt(4) == 0 ? List.of("w" + random.nextInt(index)) : List.of());
            workload.runs(IntStream.range(0, random.nextInt(4))
                    .mapToObj(run -> run(reservations))
                    .toList());
        });
    }

    /** A workload with no runs. */
    public Workload demand(String id) {
        WorkloadBuilder workload = Workload.builder(
                id,
                pick(List.of("H100", "H100", "H200", "A100-80GB", "L40S")),
                1 + random.nextInt(random.nextInt(8) == 0 ? 900 : 70),
                decimal(700, 2).add(BigDecimal.ONE));
        workload.kind(pick(List.of(WorkKind.values())));
        workload.name(pick(TEXTS));
        workload.team(pick(TEXTS));
        workload.costCenter(pick(TEXTS));
        workload.checkpoints(random.nextBoolean());
        workload.assurance(pick(List.of(Assurance.values())));
        workload.platform(pick(List.of(Platform.VM, Platform.VM, Platform.SAGEMAKER)));
        workload.alsoRunsOn(random.nextBoolean() ? List.of() : List.of("B200", "A100-40GB"));
        workload.earliestStart(random.nextBoolean() ? null : Moment.of(instant()));
        workload.regions(random.nextBoolean() ? null : List.of());
        workload.data(random.nextBoolean() ? null : new DataLocation(Fixtures.AWS, "us-east-2", decimal(200_000, 1)));
        workload.shape(
                workload.kind() == WorkKind.SERVING && random.nextBoolean()
                        ? new DailyShape(
                                random.nextInt(workload.gpus() + 1),
                                random.nextInt(24),
                                random.nextInt(25),
                                Set.copyOf(List.of(pick(List.of(DayOfWeek.values())), DayOfWeek.MONDAY)))
                        : null);
        workload.lastsMonths(workload.kind().isAmountOfWork() || random.nextBoolean() ? null : 1 + random.nextInt(40));
        return workload.build();
    }

    private Run run(List<Reservation> reservations) {
        BigDecimal hours = random.nextBoolean() ? null : decimal(300, 3).add(new BigDecimal("0.001"));
        if (reservations.isEmpty() || random.nextInt(3) == 0) {
            return Run.on(pick(pick(PAY_AS_YOU_GO)), instant()).lasting(hours);
        }
        Reservation reservation = pick(reservations);
        return Run.on(reservation.id(), reservation.start().plusSeconds(random.nextInt(900_000) - 50_000))
                .lasting(hours);
    }

    private Instant instant() {
        return Instant.parse("2026-12-15T00:00:00Z").plus(Duration.ofMinutes(random.nextInt(170_000)));
    }

    private BigDecimal decimal(int below, int decimals) {
        return BigDecimal.valueOf(random.nextLong(below * (long) Math.pow(10, decimals)), decimals);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
