package gpuplan.engine.billing;

import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.DearerCatalog;
import gpuplan.Fixtures;
import gpuplan.RandomPlans;
import gpuplan.app.imports.Import;
import gpuplan.app.listings.PriceImport;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.scenario.MovedWork;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Lever;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Moment;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random plans live through random later events, as the workbench would apply them. What their elapsed hours cost, and when it was billed, never changes. */
class ElapsedCostProperties {
    private static final int EVENTS = 10;

    @Property(tries = 14, seed = "14", shrinking = ShrinkingMode.OFF)
    void nothingButTheUserChangesThePast(@ForAll long seed) {
        Random random = new Random(seed);
        PlanningInputs inputs = opened(
                withKnownSpeeds(withOwnDates(new RandomPlans(seed).ofEveryKind(new RandomPlans(seed).withFallbacks()))),
                Fixtures.CATALOG,
                Fixtures.at("01-22T00:00").plus(Duration.ofMinutes(random.nextInt(50_000))));
        for (int step = 0; step < EVENTS; step++) {
            Event event = Event.values()[random.nextInt(Event.values().length)];
            // Commitments are shared out by the clock hour, so the hour that is running has not elapsed.
            Instant then = inputs.now().truncatedTo(ChronoUnit.HOURS);
            Map<String, Money> elapsed = costUpTo(then, inputs);

            inputs = after(event, inputs, random);

            assertThat(costUpTo(then, inputs))
                    .as("step %d, %s at %s", step, event, then)
                    .isEqualTo(elapsed);
        }
    }

    @Property(tries = 2, seed = "3", shrinking = ShrinkingMode.OFF)
    void norDoesALeverThatSearches(@ForAll long seed) {
        Random random = new Random(seed);
        PlanningInputs inputs = opened(
                withKnownSpeeds(withOwnDates(new RandomPlans(seed).ofEveryKind(new RandomPlans(seed).withFallbacks()))),
                Fixtures.CATALOG,
                Fixtures.at("01-22T00:00").plus(Duration.ofHours(random.nextInt(800))));
        Evaluation plan = Evaluation.of(inputs);
        BigDecimal cut =
                plan.totals().expensed().known().dollars().max(BigDecimal.ZERO).multiply(new BigDecimal("0.8"));
        List<Lever> levers = List.of(
                new Lever(Lever.Kind.DEMAND, "", "", BigDecimal.valueOf(random.nextInt(60) - 30), true),
                new Lever(Lever.Kind.ACCELERATOR, "", "B200", BigDecimal.ZERO, true),
                Lever.adding(Workload.builder("ask", "H100", 8, BigDecimal.TEN).build()),
                Lever.budgetOf(cut),
                lever(inputs.plan(), random).planningAgain(true));
        for (Lever lever : List.of(levers.get(random.nextInt(2)), levers.get(2 + random.nextInt(3)))) {
            ScenarioResult result = ScenarioResult.of(plan, List.of(lever));

            assertThat(result.refusal()).as("%s", lever).isEmpty();
            assertThat(result.moves()).extracting(MovedWork::id).doesNotHaveDuplicates();
            assertThat(costUpTo(inputs.now(), edited(inputs, result.scenario().plan())))
                    .as("%s", lever)
                    .isEqualTo(costUpTo(inputs.now(), inputs));
        }
    }

    private enum Event {
        CLOCK,
        IMPORTED_PRICES,
        BACK_TO_BUNDLED_PRICES,
        NEWER_BUNDLED_LIST,
        LISTING,
        PLACING_AGAIN,
        AUTO_PLAN,
        LEVER
    }

    private static PlanningInputs after(Event event, PlanningInputs inputs, Random random) {
        Plan plan = inputs.plan();
        Catalog bundled = inputs.catalog().bundled();
        return switch (event) {
            case CLOCK -> opened(plan, bundled, inputs.now().plus(Duration.ofMinutes(1 + random.nextInt(15_000))));
            case NEWER_BUNDLED_LIST ->
                opened(
                        plan,
                        DearerCatalog.of(Fixtures.CATALOG, BigDecimal.valueOf(50 + random.nextInt(100), 2)),
                        inputs.now());
            case IMPORTED_PRICES -> edited(inputs, imported(priceList(inputs, random), inputs));
            case BACK_TO_BUNDLED_PRICES ->
                edited(inputs, PriceImport.undone(inputs).result());
            case LISTING -> edited(inputs, imported(listing(plan, random), inputs));
            case PLACING_AGAIN -> edited(inputs, placedAgain(inputs, random));
            case AUTO_PLAN ->
                edited(
                        inputs,
                        new AutoPlanner(Evaluation.of(inputs), 1)
                                .plan(Goal.CHEAPEST, Duration.ofMillis(20), AutoPlanner.Watcher.NONE)
                                .plan());
            case LEVER ->
                edited(
                        inputs,
                        ScenarioResult.of(Evaluation.of(inputs), List.of(lever(plan, random)))
                                .scenario()
                                .plan());
        };
    }

    /** Through the plan file, with the user saying that each draft whose start has passed was bought. */
    private static PlanningInputs opened(Plan plan, Catalog catalog, Instant now) {
        Plan answered = Fixtures.read(Fixtures.fileOf(plan)).with(copy -> {
            copy.reservations(plan.reservations().stream()
                    .map(draft -> draft.isLocked() || !draft.start().isBefore(now)
                            ? draft
                            : draft.with(bought -> {
                                bought.status(Status.BOOKED);
                                bought.purchased(Moment.of(draft.start()));
                            }))
                    .toList());
        });
        PlanningInputs inputs = new PlanningInputs(answered, catalog, now);
        return inputs.with(PriceKeeping.of(inputs));
    }

    private static PlanningInputs edited(PlanningInputs before, Plan changed) {
        return before.with(PriceKeeping.across(before, changed));
    }

    /** A run at an unknown speed has no cost until it is cut off at now, which the oracle would take for a change. */
    private static Plan withKnownSpeeds(Plan plan) {
        Schedule schedule = new Schedule(new PlanningInputs(plan, Fixtures.CATALOG, Fixtures.NOW));
        return plan.withEachWorkload(workload -> {
            Map<String, BigDecimal> speeds = new TreeMap<>(workload.speeds());
            schedule.workload(workload.id()).runs().stream()
                    .filter(run -> run.speed() == null)
                    .forEach(run -> speeds.put(run.machine().accelerator(), BigDecimal.ONE));
            return workload.withSpeeds(speeds);
        });
    }

    /** The oracle ends a plan's period early, so no date may lean on that end. The bookings get the ids that a listing knows them by. */
    private static Plan withOwnDates(Plan plan) {
        return plan.with(copy -> {
            copy.workloads(plan.workloads().stream()
                    .map(workload -> workload.with(dated -> dated.deadline(Moment.of(LocalDate.of(2027, 6, 1)))))
                    .toList());
            copy.tokenWorkloads(plan.tokenWorkloads().stream()
                    .map(work -> work.with(dated -> dated.to(Moment.of(LocalDate.of(2027, 6, 1)))))
                    .toList());
            copy.reservations(plan.reservations().stream()
                    .map(reservation -> reservation.with(known -> known.providerId("cr-" + reservation.id())))
                    .toList());
        });
    }

    /**
     * The oracle: the same plan with a period that ends at {@code moment}. It gives what each offering expensed up to then, and what was billed in each month for what was
     * paid up front. Rows without a price are left out, since a price that becomes known fills them in.
     */
    private static Map<String, Money> costUpTo(Instant moment, PlanningInputs inputs) {
        Plan plan = inputs.plan();
        PlanningInputs cut = inputs.with(
                plan.with(copy -> copy.period(new PlanPeriod(plan.period().from(), Moment.of(moment)))));
        Map<String, Money> sums = new TreeMap<>();
        for (LedgerRow row : new Ledger(new Schedule(cut), new Prices(cut)).rows()) {
            LedgerKey key = row.key();
            if (row.expensed() != null && row.billed() != null) {
                sums.merge(
                        "expensed on " + key.cloud(),
                        row.expensed().before().plus(row.expensed().inPeriod()),
                        Money::plus);
                if (key.charge() == Charge.PURCHASE
                        && plan.reservation(key.item())
                                .filter(booked ->
                                        booked.isLocked() && booked.start().isBefore(moment))
                                .isPresent()) {
                    sums.merge(
                            key.item() + " billed in " + row.month(),
                            row.billed().whole(),
                            Money::plus);
                }
            }
        }
        sums.values().removeIf(Money.ZERO::equals);
        return sums;
    }

    private static Plan imported(String text, PlanningInputs inputs) {
        return text.isEmpty()
                ? inputs.plan()
                : Import.ofText("file", text, inputs).preview(inputs).result();
    }

    /** New prices for all that has one now. */
    private static String priceList(PlanningInputs inputs, Random random) {
        Plan plan = inputs.plan();
        String rows = Stream.concat(
                        plan.reservations().stream().map(Reservation::offering),
                        plan.workloads().stream()
                                .flatMap(workload -> workload.runs().stream())
                                .map(Run::offering)
                                .filter(Objects::nonNull))
                .map(offering -> offering.withOption(inputs.option(offering).pricedAs()))
                .distinct()
                .filter(offering ->
                        Fixtures.CATALOG.listPrice(RateKey.of(offering)).isPresent())
                .map(offering -> "\n"
                        + String.join(
                                ",",
                                offering.option(),
                                offering.machine(),
                                offering.region(),
                                BigDecimal.valueOf(1 + random.nextInt(90_000), 3)
                                        .toPlainString(),
                                inputs.today().toString(),
                                "listed"))
                .collect(Collectors.joining());
        return rows.isEmpty() ? "" : "option,machine,region,usd_per_hour,as_of,basis" + rows;
    }

    /** AWS's list of the booked reservations, some with another count. */
    private static String listing(Plan plan, Random random) {
        String records = plan.reservations().stream()
                .filter(held -> held.status() == Status.BOOKED
                        && held.providerId().startsWith("cr-")
                        && List.of("aws-capacity-reservation", "aws-capacity-block")
                                .contains(held.offering().option()))
                .collect(Collectors.toMap(
                        Reservation::providerId, held -> held, (earlier, later) -> later, TreeMap::new))
                .values()
                .stream()
                .map(held -> {
                    boolean block = held.offering().option().endsWith("block");
                    return "{'CapacityReservationId':'%s','ReservationType':'%s','State':'active','TotalInstanceCount':%d,'InstanceType':'%s','AvailabilityZone':'%sa','StartDate':'%s','EndDate':'%s'}"
                            .formatted(
                                    held.providerId(),
                                    block ? "capacity-block" : "default",
                                    block ? held.nodes() : 1 + random.nextInt(9),
                                    held.offering().machine(),
                                    held.offering().region(),
                                    held.start(),
                                    held.end());
                })
                .collect(Collectors.joining(","));
        return records.isEmpty() ? "" : ("{'CapacityReservations':[" + records + "]}").replace('\'', '"');
    }

    private static Plan placedAgain(PlanningInputs inputs, Random random) {
        Plan plan = inputs.plan();
        if (plan.workloads().isEmpty()) {
            return plan;
        }
        Comparison comparison = Comparison.of(
                inputs, plan.workloads().get(random.nextInt(plan.workloads().size())));
        List<Offer> offers =
                comparison.shortlist().stream().filter(Offer::isEligible).toList();
        return offers.isEmpty()
                ? plan
                : comparison.take(offers.get(random.nextInt(offers.size()))).applyTo(plan);
    }

    private static Lever lever(Plan plan, Random random) {
        BigDecimal amount = BigDecimal.valueOf(1 + random.nextInt(40));
        if (plan.workloads().isEmpty() || random.nextInt(4) == 0) {
            return new Lever(
                    Lever.Kind.PRICE,
                    Fixtures.CATALOG.rules().clouds().get(random.nextInt(3)).id(),
                    "",
                    amount,
                    true);
        }
        Workload workload = plan.workloads().get(random.nextInt(plan.workloads().size()));
        return switch (random.nextInt(5)) {
            case 0 -> new Lever(Lever.Kind.SLIP, workload.id(), "", amount, true);
            case 1 ->
                new Lever(Lever.Kind.GROW, workload.id(), "", random.nextBoolean() ? amount : amount.negate(), true);
            case 2 -> new Lever(Lever.Kind.LONGER, "", "", amount, true);
            case 3 -> new Lever(Lever.Kind.DROP, workload.id(), "", BigDecimal.ZERO, true);
            default ->
                new Lever(
                        Lever.Kind.NO_CAPACITY,
                        workload.runs().stream()
                                .map(Run::offering)
                                .filter(Objects::nonNull)
                                .map(Offering::region)
                                .findFirst()
                                .orElse("us-east-1"),
                        workload.accelerator(),
                        BigDecimal.ZERO,
                        true);
        };
    }
}
