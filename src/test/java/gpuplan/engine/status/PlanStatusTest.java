package gpuplan.engine.status;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.VIRGINIA;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.chance;
import static gpuplan.Fixtures.chances;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import gpuplan.JanuaryBills;
import gpuplan.RandomDeals;
import gpuplan.RandomPlans;
import gpuplan.Seeds;
import gpuplan.app.scenarios.FreezeBaseline;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.status.Decision.Kind;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillId;
import gpuplan.model.bills.BillLine;
import gpuplan.model.bills.Bills;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Window;
import gpuplan.model.usage.UsageHistory;
import gpuplan.model.usage.UsageHour;
import gpuplan.model.util.Lists;
import gpuplan.providers.Providers;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlanStatusTest {
    private static final String BOOKED = "'status':'booked','purchased':'2026-12-10'";

    /** 8 GPUs for all of 2027's first 180 days, at $1,000 a day. */
    private static final String LAB = reservation(
            "lab",
            "'option':'own-capacity','machine':'hgx','region':'lab','provider':'Lab','accelerator':'H100','gpus':8",
            1,
            "01-01T00:00",
            "06-30T00:00",
            "'status':'booked','fee':180000");

    /** One node at $55.04 for 100 h, from 10 January. */
    private static final String JANUARY_JOB =
            h100s("jan", 8, 100, "'team':'Vision'", runs(run(ON_DEMAND, "01-10T00:00")));

    private static PlanStatus on(String now, Plan plan) {
        return of(evaluateAt(at(now), plan));
    }

    private static PlanStatus of(Evaluation evaluation) {
        return PlanStatus.of(evaluation, Map.of(), Providers::toolsOf);
    }

    private static Plan approved(Plan plan) {
        return new FreezeBaseline(evaluate(plan)).edit("Approved").applyTo(plan);
    }

    private static PlanStatus simulated(PlanStatus status) {
        return status.with(new Simulation(status.evaluation()).run(400, 1));
    }

    @Test
    void theFiguresTellThePastFromWhatIsAheadAndThePeriodFromWhatFollows() {
        // The lab is used from 1 to 21 February. The March job is 100 h at $55.04.
        PlanStatus status = on(
                "02-10T00:00",
                plan(
                        "'budget':100000",
                        reservations(LAB),
                        workloads(
                                h100s("feb", 8, 480, runs(run("lab", "02-01T00:00"))),
                                h100s("mar", 8, 100, runs(run(ON_DEMAND, "03-01T00:00"))))));

        assertThat(status.when()).isEqualTo("10 February, day 41 of 90");
        assertThat(List.of(status.forecast(), status.spent(), status.unavoidable(), status.idleAhead()))
                .extracting(KeyFigure::title, figure -> figure.amount().whole(), KeyFigure::note)
                .containsExactly(
                        tuple("Forecast for the quarter", "$95,504", "$4,496 under budget"),
                        tuple("Planned so far", "$40,000", "From the plan, with no bills yet"),
                        tuple(
                                "Cannot be avoided in the quarter",
                                "$90,000",
                                "$5,504 is still yours to decide · $90,000 more is owed after it"),
                        // 21 February to 1 April is 39 days.
                        tuple("Paid idle ahead", "$39,000", "7,488 GPU-hours"));
        assertThat(status.spend().daysPast()).isEqualTo(40);
        assertThat(status.spend().daysBilled()).isZero();
    }

    @Test
    void workThatWillOutlastItsBlockIsTheFirstDecisionAndItsButtonSettlesIt() {
        Plan plan = plan(
                reservations(reservation("r", BLOCK, 8, "02-01T11:30", "02-15T11:30", BOOKED, "'fee':200000")),
                workloads(h100s("w", 64, 380, runs(run("r", "02-01T11:30")))));
        Decision first = on("02-10T00:00", plan).decisions().get(0);

        assertThat(first.subject()).isEqualTo("w");
        // 335.5 of its 380 hours fit. Two more days cost 8 nodes × 48 h × $47.757.
        assertThat(first.message())
                .isEqualTo("w will outlast its AWS block by 44.5 h. Without more time it stops on 15 Feb at 88%.");
        assertThat(first.amount().exact()).isEqualTo("$18,338.69");
        Plan extended = ((Remedy.Apply) first.remedy()).fix().edit().get().applyTo(plan);
        assertThat(on("02-10T00:00", extended).decisions())
                .extracting(Decision::claim)
                .contains("Extend AWS block for w to 17 Feb.")
                .doesNotContain(first.claim());
    }

    @Test
    void beforeThePeriodItSaysWhatToPlaceBookAndApprove() {
        PlanStatus asked = of(evaluate(workloads(h100s("a", 8, 10), h100s("b", 8, 10))));
        assertThat(asked.headline()).isEqualTo("2 workloads have no GPUs yet");
        assertThat(asked.when()).isEqualTo("25 December, 7 days before the quarter starts");
        assertThat(asked.decisions())
                .extracting(Decision::remedy)
                .containsExactly(new Remedy.Go("Auto-plan", Remedy.Place.AUTO_PLAN));

        Plan placed = plan(
                reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-02T11:30", "'fee':1000")),
                workloads(h100s("a", 8, 10, runs(run("r", "02-01T11:30")))));
        PlanStatus status = of(evaluate(placed));
        assertThat(status.spent().title() + " " + status.spent().amount().whole())
                .isEqualTo("Still to book $1,000");
        assertThat(status.decisions())
                .extracting(Decision::kind, Decision::amountText)
                .containsExactly(tuple(Kind.APPROVE, "$1,000"), tuple(Kind.BOOK, "$1,000"));
        assertThat(of(evaluate(approved(placed))).decisions())
                .extracting(Decision::kind)
                .containsExactly(Kind.BOOK);
    }

    @Test
    void manyBookingsAreOneLineWithTheirSum() {
        String[] drafts = IntStream.rangeClosed(1, 7)
                .mapToObj(day -> reservation(
                        "r" + day, BLOCK, 1, "02-0" + (9 - day) + "T11:30", "02-09T11:30", "'fee':" + day * 100))
                .toArray(String[]::new);
        PlanStatus status = of(evaluate(approved(plan(reservations(drafts)))));

        assertThat(status.allDecisions()).hasSize(7);
        assertThat(status.decisions())
                .extracting(Decision::subject, Decision::claim, Decision::amountText)
                .containsExactly(tuple("r7", "7 bookings are due.", "$2,800"));
        assertThat(status.agenda()).startsWith("7 decisions ·");
        assertThat(status.update())
                .contains("$2,800: 7 bookings are due. First "
                        + status.evaluation().titleOf("r7"));
    }

    /** The job costs $5,504: $504 over the plan's budget, and $4,504 over its cost center's. */
    @Test
    void aDollarThatPassesTwoBudgetsIsCountedOnceAndHidesNoOtherDecision() {
        PlanStatus status = of(evaluate(
                "'budget':5000,'budgets':{'jan':1000}",
                workloads(h100s(
                        "jan",
                        8,
                        100,
                        "'costCenter':'jan','deadline':'2027-01-11'",
                        runs(run(ON_DEMAND, "01-10T00:00"))))));
        List<Decision> over = Lists.without(status.allDecisions(), each -> each.kind() != Kind.OVER_BUDGET);
        assertThat(over).extracting(Decision::amountText).containsExactly("$504", "$4,504");
        List<Decision> crowded = Lists.concat(over, Collections.nCopies(4, over.get(1)));
        assertThat(Decisions.folded(crowded, status.evaluation()).get(0).amountText())
                .isEqualTo("$504");
    }

    @Test
    void theUpdateKeepsAnAmountThatOnlyLooksLikeOneInItsClaim() {
        assertThat(of(evaluate("'budget':2752", workloads(JANUARY_JOB))).update())
                .contains("- Today, $2,752: The forecast is over its budget of $2,752.");
    }

    @Test
    void theHeadlineClaimsNoMoreThanThePlanShowsUntilTheTrialsHaveRun() {
        assertThat(of(evaluate("'budget':6000", workloads(JANUARY_JOB))).headline())
                .isEqualTo("On budget as planned");
        // Half a minute more costs 46 cents.
        Plan longer = plan(workloads(h100s("jan", 8, 100.0083, runs(run(ON_DEMAND, "01-10T00:00")))))
                .with(copy ->
                        copy.baselines(approved(plan(workloads(JANUARY_JOB))).baselines()));
        assertThat(of(evaluate(longer)).headline()).isEqualTo("The forecast is as approved");
    }

    @Test
    void billsAreSpentAndAreHeldAgainstWhatWasApproved() {
        Plan plan = approved(plan(reservations(LAB), workloads(JANUARY_JOB)));
        Bill january = new Bill(
                new BillId("aws", "1111", JanuaryBills.JANUARY),
                Bill.Status.FINAL,
                at("02-01T00:00"),
                "USD",
                BigDecimal.ONE,
                List.of("bill.csv"),
                List.of(node("jan", "us-east-2", 125), node("", "us-west-2", 25)));
        PlanStatus status = of(
                Evaluation.of(new PlanningInputs(plan, CATALOG, at("02-10T00:00"), Bills.NONE.with(List.of(january)))));

        // 150 h were billed and 100 h approved, at $55.04. The lab's 40 days are on no bill.
        assertThat(status.spent())
                .isEqualTo(new KeyFigure(
                        "Spent through 31 Jan",
                        Total.of(new Money(new BigDecimal("8256"))),
                        "$2,752 more than approved · about $40,000 more is not billed yet",
                        true));
        assertThat(status.decisions())
                .extracting(Decision::message)
                .containsExactly(
                        "$1,376 of January's GPU spend matches nothing in the plan. It is p5.48xlarge in us-west-2.",
                        "Close January. That freezes its figures for finance.");
        assertThat(status.teams().rows()).containsExactly(new TeamHours.Row("Vision", 1000, 800, 800, Source.BILLS, 0));
        assertThat(Lists.last(status.spend().approved())).isCloseTo(95_504, within(0.01));

        assertThat(status.spend().billsAlone()).isFalse();
        // The lab's $90,000 stays a figure of the plan's, even once the period is over.
        assertThat(of(Evaluation.of(new PlanningInputs(
                                plan, CATALOG, at("04-12T00:00"), Bills.NONE.with(List.of(january)))))
                        .headline())
                .isEqualTo("Ended at $98,256, partly by the plan's own figures, with 3 months to close");
    }

    private static BillLine node(String tag, String region, int hours) {
        BillCharge charge = BillCharge.builder(BillCharge.Kind.USAGE)
                .onAccelerator(true)
                .machine("p5.48xlarge")
                .region(region)
                .option("aws-on-demand")
                .tag(tag)
                .build();
        BigDecimal cost = new BigDecimal("55.04").multiply(BigDecimal.valueOf(hours));
        return new BillLine(
                charge,
                Window.of(at("01-10T00:00"), Duration.ofHours(hours)),
                BigDecimal.valueOf(hours),
                BigDecimal.valueOf(8L * hours),
                cost,
                cost,
                1);
    }

    @Test
    void usageHistoryReplacesOnlyTheHoursThatItCovers() {
        Evaluation evaluation = evaluateAt(at("02-10T00:00"), plan(workloads(JANUARY_JOB)));
        UsageHistory tenHours = new UsageHistory(IntStream.range(0, 10)
                .mapToObj(hour -> new UsageHour(at("01-10T0" + hour + ":00"), Map.of("vision", 5.0), null, null))
                .toList());

        TeamHours teams = TeamHours.of(evaluation, Map.of("H100", tenHours));

        assertThat(teams.rows()).containsExactly(new TeamHours.Row("Vision", 50 + 720, 800, 800, Source.USAGE, 720));
        assertThat(teams.caption()).isEqualTo("94% is from the plan, the rest from usage history");
        assertThat(TeamHours.of(evaluation, Map.of()).usedHeading()).isEqualTo("By today");
    }

    @Test
    void deadlinesComeRiskiestFirstWithWhatHappensWithoutGpus() {
        PlanStatus status = simulated(of(evaluate(
                "'budget':1000000",
                chances(chance(ON_DEMAND, 0.5)),
                reservations(LAB),
                workloads(
                        h100s("held", 8, 10, runs(run("lab", "02-01T00:00"))),
                        h100s("chancy", 8, 10, runs(run(ON_DEMAND, "02-01T00:00"))),
                        h100s(
                                "late",
                                8,
                                100,
                                "'deadline':'2027-03-01','checkpoints':true",
                                runs(run(ON_DEMAND, "03-01T00:00")))))));

        assertThat(status.headline()).isEqualTo("On budget, with 1 workload late and 1 deadline at risk");
        assertThat(status.deadlines())
                .extracting(each -> each.workload().id(), Deadline::ifRefused)
                .containsExactly(
                        tuple("late", "No fallback"),
                        tuple("chancy", "No fallback"),
                        tuple("held", "Held in " + status.evaluation().titleOf("lab")));
        assertThat(status.update()).contains("- late, due 1 Mar: late, finishing on 5 Mar\n");
    }

    @Test
    void aFallbackIsDecidedOnByItsLastStart() {
        PlanStatus status = of(evaluate(workloads(h100s(
                "w", 8, 30, "'deadline':'2027-03-02'", fallbacks(VIRGINIA), runs(run(ON_DEMAND, "02-01T00:00"))))));

        assertThat(status.deadlines().get(0).ifRefused()).isEqualTo("AWS On demand in us-east-1, decide by 1 Mar");
        // 30 h at $55.04.
        assertThat(status.later())
                .extracting(Decision::kind, Decision::amountText)
                .containsExactly(tuple(Kind.FALLBACK, "$1,651"));
    }

    @Test
    void afterThePeriodItAsksToCloseAndToPlanTheNext() {
        PlanStatus status = on("04-12T00:00", plan("'budget':5000", workloads(JANUARY_JOB)));

        assertThat(status.headline())
                .isEqualTo("Ended $504 over budget by the plan's own figures, with 3 months to close");
        assertThat(status.decisions()).extracting(Decision::kind).containsExactly(Kind.CLOSE, Kind.NEXT_PLAN);
    }

    @Test
    void everyKindOfPlanHasAStatusWhoseLinesEndAtItsTotals() {
        List<String> days = List.of("2026-12-25T09:00", "02-10T07:00", "04-12T00:00");
        for (int seed = 0; seed < Seeds.count(3); seed++) {
            Plan plan = new RandomDeals(seed).addedTo(new RandomPlans(seed).withEveryKind());
            Evaluation planned = evaluateAt(at(days.get(seed % 3)), seed % 2 == 0 ? plan : approved(plan));
            Evaluation evaluation = seed % 3 == 0 || seed % 5 == 0
                    ? planned
                    : Evaluation.of(planned.inputs().with(JanuaryBills.of(planned, seed)));
            PlanStatus status = simulated(of(evaluation));

            assertThat(Lists.last(status.spend().forecast()))
                    .isCloseTo(evaluation.totals().expensed().known().dollars().doubleValue(), within(0.5));
            assertThat(status.figures().idle().cost().known())
                    .isLessThanOrEqualTo(evaluation.totals().idle().known());
            // The rows behind the unavoidable amount, with what is promised to clouds, add up to it unless some have no
            // price.
            Total rows = evaluation
                    .ledger()
                    .sum(row -> StatusAmounts.committedInPeriod(evaluation, row))
                    .plus(Total.sum(
                            evaluation.plan().spendCommitments(),
                            promise -> evaluation.ledger().item(promise.id()).committed()));
            if (rows.complete()) {
                assertThat(rows.known().dollars())
                        .as("seed " + seed)
                        .isCloseTo(status.unavoidable().amount().known().dollars(), within(BigDecimal.ONE));
            }
            assertThat(status.allDecisions()).extracting(Decision::due).isSorted();
            assertThat(status.update()).doesNotContain("null", "..", "()");
        }
    }
}
