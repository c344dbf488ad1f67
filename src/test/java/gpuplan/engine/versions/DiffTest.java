package gpuplan.engine.versions;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.PINNED_PRICES;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.read;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gpuplan.Fixtures;
import gpuplan.RandomDeals;
import gpuplan.RandomPlans;
import gpuplan.Seeds;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.catalog.CatalogReader;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.RecordedProgress;
import gpuplan.model.demand.Run;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTest {
    private static final String SHORT_RUN = h100s("a", 8, 100, runs(run(ON_DEMAND, "02-01T00:00")));

    @Test
    void eachChangeIsNamedWithWhatItCost() {
        Diff diff = Diff.between(
                evaluate(workloads(SHORT_RUN, h100s("gone", 8, 10, runs(run(AZURE, "02-01T00:00")))))
                        .inputs(),
                evaluate(
                                workloads(h100s("a", 8, 120, runs(run(ON_DEMAND, "02-01T00:00")))),
                                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-02T11:30")))
                        .inputs());
        assertThat(diff.changes())
                .extracting(
                        Diff.Change::subject,
                        Diff.Change::details,
                        change -> change.effect().expensed().known().dollars().toPlainString())
                .containsExactly(
                        tuple("r", "Added: 1 × p5.48xlarge in us-east-2, 1 Feb to 2 Feb", "1146.17"),
                        tuple("a", "Hours 100 → 120", "1100.80"),
                        tuple("gone", "Removed: 8 × H100 for 10 h", "-983.20"));
    }

    @Test
    void aChangedPriceIsWrittenInDollars() {
        Reservation draft = evaluate(reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-02T11:30")))
                .plan()
                .reservations()
                .get(0);
        assertThat(RecordDiffTest.between(draft, draft.with(copy -> copy.fee(new BigDecimal("4950.5")))))
                .isEqualTo("Fee none → $4,950.50");
        assertThat(RecordDiffTest.between(draft, draft.with(copy -> copy.rate(new BigDecimal("47.757")))))
                .isEqualTo("Rate none → $47.757");
    }

    @Test
    void theChangesBetweenAnyTwoPlansAddUpToTheDifference() {
        for (int seed = 0; seed < Seeds.count(36); seed++) {
            Plan was = seed % 2 == 0 ? new RandomPlans(seed).longTermPlan() : new RandomPlans(seed).withEveryKind();
            Plan is = new RandomPlans(seed + 1000).withFallbacks();
            Evaluation older = evaluate(seed % 3 == 0 ? new RandomDeals(seed).addedTo(was) : was);
            Evaluation newer = evaluate(seed % 5 < 2 ? new RandomDeals(seed + 1000).addedTo(is) : is);
            List<Diff.Change> changes =
                    Diff.between(older.inputs(), newer.inputs()).changes();
            for (Function<Baseline.Figures, Total> figure : List.<Function<Baseline.Figures, Total>>of(
                    Baseline.Figures::expensed, Baseline.Figures::billed, Baseline.Figures::committed)) {
                assertThat(changes.stream()
                                .map(change -> figure.apply(change.effect()).known())
                                .reduce(figure.apply(older.ledger().figures()).known(), Money::plus))
                        .as("seed %d", seed)
                        .isEqualTo(figure.apply(newer.ledger().figures()).known());
            }
        }
    }

    @Test
    void aBaselineKeepsThePricesThatItWasFrozenWith(@TempDir Path dearer) throws IOException {
        Evaluation approved = evaluate(workloads(SHORT_RUN));
        Plan saved = read(Fixtures.fileOf(
                approved.plan().with(copy -> copy.baselines(List.of(Versions.freeze(approved, "Approved"))))));
        Files.writeString(
                dearer.resolve("prices.csv"),
                Files.readString(PINNED_PRICES.resolve("prices.csv")).replace("us-east-2,55.04", "us-east-2,60"));
        Diff diff = Diff.since(saved.baselines().get(0), new PlanningInputs(saved, CatalogReader.read(dearer), NOW));
        assertThat(diff.before().expensed().exact()).isEqualTo("$5,504.00");
        assertThat(diff.changes())
                .extracting(
                        Diff.Change::kind, change -> change.effect().expensed().exact())
                .containsExactly(tuple("repriced", "$496.00"));
    }

    @Test
    void goingBackKeepsWhatHasBeenBoughtSince() {
        Plan present = plan(reservations(
                reservation("draft", BLOCK, 1, "02-01T11:30", "02-02T11:30"),
                reservation("paid", BLOCK, 1, "02-01T11:30", "02-02T11:30", "'status':'booked','fee':1000")));
        Plan restored = Versions.restored(evaluate(present).inputs(), plan(workloads(SHORT_RUN)));
        assertThat(restored.items().map(Item::id)).containsExactlyInAnyOrder("a", "paid");
    }

    @Test
    void goingBackKeepsWhatHasRunSince() {
        PlanningInputs midway =
                evaluateAt(at("02-03T00:00"), plan(workloads(SHORT_RUN))).inputs();
        assertThat(Versions.restored(midway, plan(workloads(h100s("a", 8, 50)))).workloads())
                .containsExactly(
                        midway.plan().workloads().get(0).with(shorter -> shorter.hours(BigDecimal.valueOf(50))));
    }

    @Test
    void aBaselineOfAnIncompletePlanSaysSo() {
        Evaluation overrun = evaluate(
                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-02T11:30")),
                workloads(h100s("a", 8, 100, runs(run("r", "02-01T11:30")))));
        assertThat(Versions.freeze(overrun, "Approved").figures().expensed().exact())
                .isEqualTo("$1,146.17 + ?");
    }

    @Test
    void aBlockThatMovesWithItsRunLeavesNoChangeUnknown() {
        Function<String, PlanningInputs> on = day -> evaluate(
                        reservations(reservation(
                                "b",
                                BLOCK,
                                1,
                                day + "1T11:30",
                                day + "2T11:30",
                                "'fee':" + (day.equals("02-0") ? 1000 : 1200))),
                        workloads(h100s("w", 8, 20, runs(run("b", day + "1T11:30")))))
                .inputs();

        assertThat(Diff.between(on.apply("02-0"), on.apply("02-1")).changes())
                .extracting(change -> change.effect().expensed())
                .containsExactly(Total.of(new Money(new BigDecimal(200))), Total.ZERO);
    }

    @Test
    void hoursAreRoundedAndProgressIsSpelledOut() {
        Run run = plan(workloads(SHORT_RUN)).workloads().get(0).runs().get(0);
        assertThat(RecordDiffTest.between(run, run.lasting(new BigDecimal("217.616666666"))))
                .isEqualTo("Hours none → 217.62");
        assertThat(RecordDiffTest.between(
                        run,
                        run.recording(new RecordedProgress(
                                at("02-03T00:00"), new BigDecimal("48"), new BigDecimal("1.333333333")))))
                .isEqualTo("Progress none → 48 h done and 1.33 h lost by 3 Feb, 00:00 UTC");
    }

    @Test
    void aShareOfTokensIsWrittenToTheWholeToken() {
        assertThat(new Formula.Tokens(new BigDecimal("33333333.3333333333333333"), null).text())
                .startsWith("33.333333 million tokens");
    }
}
