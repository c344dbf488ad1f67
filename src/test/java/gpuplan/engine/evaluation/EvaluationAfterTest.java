package gpuplan.engine.evaluation;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.Fixtures;
import gpuplan.RandomPlans;
import gpuplan.Seeds;
import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanBuilder;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Moment;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** An evaluation that builds on an earlier one must never differ from one made afresh. */
class EvaluationAfterTest {
    private static final int EDITS = 20;

    @Test
    void anyRunOfEditsGivesWhatAFreshEvaluationDoes() {
        for (int seed = 0; seed < Seeds.count(12); seed++) {
            Random random = new Random(seed * 7919L);
            RandomPlans plans = new RandomPlans(seed);
            Evaluation latest = evaluate(seed % 2 == 0 ? plans.longTermPlan() : plans.plan(4, 8));
            for (int edit = 0; edit < EDITS; edit++) {
                PlanningInputs edited = edited(latest.inputs(), random, plans);
                latest = latest.after(edited);
                assertThat(figuresOf(latest))
                        .as("seed %d, edit %d", seed, edit)
                        .isEqualTo(figuresOf(Evaluation.of(edited)));
            }
        }
    }

    private static List<Object> figuresOf(Evaluation evaluation) {
        return List.of(
                List.copyOf(evaluation.schedule().workloads()),
                List.copyOf(evaluation.ledger().items()),
                evaluation.ledger().rows(),
                evaluation.totals(),
                evaluation.ledger().commitments().stream()
                        .map(CommitmentUse::use)
                        .toList(),
                evaluation.findings().stream().map(finding -> finding.message()).toList());
    }

    private static PlanningInputs edited(PlanningInputs inputs, Random random, RandomPlans plans) {
        Plan plan = inputs.plan();
        return switch (random.nextInt(16)) {
            case 0 -> new PlanningInputs(plan, CATALOG, inputs.now().plus(Duration.ofDays(random.nextInt(30))));
            case 1 -> inputs.with(plan.with(copy -> changeSetting(copy, random)));
            case 2 -> inputs.with(new PutItem(plans.demand("new" + random.nextInt(3))).applyTo(plan));
            case 12 -> inputs.with(plan.with(copy -> copy.workloads(shuffled(copy.workloads(), random))));
            case 13 ->
                plan.reservations().isEmpty()
                        ? inputs
                        : inputs.with(new RemoveReservation(
                                        any(plan.reservations(), random).id())
                                .applyTo(plan));
            case 14, 15 -> inputs.with(extended(plan, random));
            case 3, 4, 5, 6 ->
                plan.reservations().isEmpty()
                        ? inputs
                        : inputs.with(new PutItem(changed(any(plan.reservations(), random), random)).applyTo(plan));
            default ->
                plan.workloads().isEmpty()
                        ? inputs
                        : inputs.with(new PutItem(changed(any(plan.workloads(), random), random)).applyTo(plan));
        };
    }

    /** With a block that has work running to its end and beyond, and then with an extension that changes the block's usable hours. */
    private static Plan extended(Plan plan, Random random) {
        Plan blocks = plan(
                reservations(
                        reservation("base", BLOCK, 1, "02-01T11:30", "02-08T11:30"),
                        reservation(
                                "more",
                                BLOCK,
                                1,
                                "02-08T11:30",
                                "02-1" + random.nextInt(5) + "T11:30",
                                "'extends':'base'")),
                workloads(h100s("long", 8, 200, runs(run("base", "02-01T11:30")))));
        return plan.reservation("base").isPresent()
                ? new PutItem(blocks.reservations().get(1)).applyTo(plan)
                : Edit.all(
                                new PutItem(blocks.reservations().get(0)),
                                new PutItem(blocks.workloads().get(0)))
                        .applyTo(plan);
    }

    private static <T> List<T> shuffled(List<T> items, Random random) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }

    private static <T> T any(List<T> items, Random random) {
        return items.get(random.nextInt(items.size()));
    }

    private static void changeSetting(PlanBuilder plan, Random random) {
        switch (random.nextInt(5)) {
            case 3 ->
                plan.period(
                        new PlanPeriod(plan.period().from(), Moment.of(LocalDate.of(2027, 2, 1 + random.nextInt(28)))));
            case 4 ->
                plan.prices(plan("'prices':[{" + BLOCK + ",'rate':" + (30 + random.nextInt(20)) + "}]")
                        .prices());
            case 0 ->
                plan.discounts(Map.of(
                        any(Fixtures.CATALOG.rules().clouds(), random), BigDecimal.valueOf(random.nextInt(50), 2)));
            case 1 -> plan.timeZone(ZoneId.of(random.nextBoolean() ? "Asia/Tokyo" : "UTC"));
            default -> plan.commitments(plan.commitments().stream().skip(1).toList());
        }
    }

    private static Reservation changed(Reservation reservation, Random random) {
        return reservation.with(copy -> {
            switch (random.nextInt(5)) {
                case 3 -> copy.fee(BigDecimal.valueOf(random.nextInt(90_000)));
                case 4 -> copy.start(copy.start().minus(Duration.ofDays(random.nextInt(5))));
                case 0 -> copy.nodes(1 + random.nextInt(8));
                case 1 -> copy.costCenter("CC-" + random.nextInt(3));
                default -> {
                    copy.status(random.nextBoolean() ? Status.BOOKED : Status.DRAFT);
                    copy.cancelledAt(null);
                }
            }
        });
    }

    private static Workload changed(Workload workload, Random random) {
        return workload.with(copy -> {
            switch (random.nextInt(4)) {
                case 0 -> copy.team("Team " + random.nextInt(3));
                case 1 -> copy.runs(copy.runs().stream().skip(1).toList());
                case 2 -> copy.gpus(copy.gpus() + 8);
                default ->
                    copy.runs(copy.runs().stream()
                            .map(run -> run.startingAt(run.start().plus(Duration.ofHours(random.nextInt(200)))))
                            .toList());
            }
        });
    }

    @Test
    void onlyWhatAnEditTouchesIsCostedAgain() {
        String blocks = reservations(
                reservation("kept", BLOCK, 1, "02-01T11:30", "02-08T11:30"),
                reservation("edited", BLOCK, 1, "02-01T11:30", "02-08T11:30"));
        Evaluation before = evaluate(blocks, workloads(h100s("w", 8, 42, runs(run("edited", "02-01T11:30")))));
        Evaluation after = before.after(before.inputs()
                .with(plan(blocks, workloads(h100s("w", 8, 84, runs(run("edited", "02-01T11:30")))))));
        assertThat(after.ledger().item("kept")).isSameAs(before.ledger().item("kept"));
        // 84 × 47.757.
        assertThat(after.ledger().costOfWorkload("w").exact()).isEqualTo("$4,011.59");
    }

    @Test
    void workThatWasNotEditedIsCostedAgainWhenItGainsACommitment() {
        String oneNode = commitments(commitment("sp", "aws-compute-savings-plan", "'hourly':43.344,'status':'booked'"));
        String kept = h100s("kept", 8, 100, runs(run(VIRGINIA, "02-01T00:00")));
        Evaluation before =
                evaluate(oneNode, workloads(kept, h100s("rival", 8, 100, runs(run(VIRGINIA, "02-01T00:00")))));
        Evaluation after = before.after(before.inputs().with(plan(oneNode, workloads(kept))));
        // 100 × 43.344.
        assertThat(after.ledger().costOfWorkload("kept").exact()).isEqualTo("$4,334.40");
        assertThat(before.ledger().costOfWorkload("kept").known())
                .isGreaterThan(after.ledger().costOfWorkload("kept").known());
    }
}
