package gpuplan.engine.actions;

import static gpuplan.Fixtures.AZURE;
import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CALENDAR;
import static gpuplan.Fixtures.FLEX;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.fallbacks;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.RandomPlans;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.plan.Plan;
import gpuplan.providers.Providers;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ActionsTest {
    private static final String MARCH_BLOCK = reservation("b", BLOCK, 2, "03-01T11:30", "03-08T11:30");

    private static Map<String, Instant> dates(Evaluation evaluation) {
        return Actions.of(evaluation, Providers::toolsOf).stream()
                .filter(action -> !action.settled())
                .collect(Collectors.toMap(Action::id, Action::due));
    }

    private static Action only(ActionKind kind, Evaluation evaluation) {
        List<Action> found = Actions.of(evaluation, Providers::toolsOf).stream()
                .filter(action -> action.kind() == kind)
                .toList();
        assertThat(found).hasSize(1);
        return found.get(0);
    }

    @Test
    void aDraftBlockHasItsDatesFromQuotaToCheckpoint() {
        Evaluation evaluation =
                evaluate(reservations(MARCH_BLOCK), workloads(h100s("w", 16, 100, runs(run("b", "03-01T11:30")))));

        assertThat(dates(evaluation))
                .isEqualTo(Map.of(
                        "request-quota:aws/us-east-2/p5-capacity-blocks", at("2026-12-28T11:30"),
                        "budget-alert:aws", at("01-01T00:00"),
                        "booking-opens:b", at("01-04T11:30"),
                        "book:b", at("03-01T11:00"),
                        "launch:w/0", at("03-01T11:30"),
                        "checkpoint:b", at("03-08T10:30")));
    }

    @Test
    void aBookedBlockNeedsItsPaymentConfirmedAndNoQuota() {
        Evaluation evaluation = evaluate(reservations(reservation(
                "b", BLOCK, 2, "02-01T11:30", "02-08T11:30", "'status':'booked','purchased':'2026-12-25T08:00:00Z'")));

        assertThat(dates(evaluation))
                .containsOnlyKeys("confirm:b", "budget-alert:aws")
                .containsEntry("confirm:b", at("2026-12-25T20:00"));
        assertThat(only(ActionKind.BOOK, evaluation).isDone(evaluation.plan())).isTrue();
    }

    @Test
    void aPaymentWithOnlyADateIsConfirmedTwelveHoursAfterThatDayEnds() {
        assertThat(dates(evaluate(reservations(reservation(
                        "b", BLOCK, 2, "02-01T11:30", "02-08T11:30", "'status':'booked','purchased':'2026-12-25'")))))
                .containsEntry("confirm:b", at("2026-12-26T12:00"));
    }

    @Test
    void aCalendarReservationIsFreeToCancelUntilThirtyDaysBefore() {
        Evaluation evaluation = evaluate(reservations(reservation(
                "c", CALENDAR, 2, "02-10T00:00", "02-12T00:00", "'status':'booked','purchased':'2026-12-20'")));

        assertThat(only(ActionKind.FREE_CANCELLATION_ENDS, evaluation).due()).isEqualTo(at("01-11T00:00"));
        assertThat(dates(evaluateAt(at("01-11T00:00"), evaluation.plan())))
                .doesNotContainKey("free-cancellation-ends:c");
    }

    /** One node at $10 an hour from 1 March, with a minimum term of 20 days: 480 hours, or $4,800. Its only work ends on 3 March. */
    private static Plan committed(String... more) {
        return plan(
                reservations(reservation(
                        "r",
                        HELD,
                        1,
                        "03-01T00:00",
                        "03-10T00:00",
                        "'status':'booked','rate':10,'committedUntil':'2027-03-21T00:00:00Z'" + String.join("", more))),
                workloads(h100s("w", 8, 48, runs(run("r", "03-01T00:00")))));
    }

    @Test
    void aReservationIsNotReleasedBeforeItsMinimumTermEnds() {
        assertThat(only(ActionKind.RELEASE, evaluate(committed())).due()).isEqualTo(at("03-21T00:00"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "01-01T00:00|01-04T00:00|is nothing",
                "01-05T00:00|02-15T00:00|or $1,200.00",
                "02-16T00:00|03-03T00:00|or $2,160.00",
                "03-11T00:00|03-11T00:00|or $1,200.00"
            })
    void cancellingIsDecidedBeforeThePublishedMinimumRisesOrWhenTheWorkIsOver(String now, String due, String minimum) {
        Action action = only(ActionKind.DECIDE_CANCELLATION, evaluateAt(at(now), committed()));

        assertThat(action.due()).isEqualTo(at(due));
        assertThat(action.detail()).contains(minimum, "counts as owed");
    }

    @Test
    void aQuoteIsShownBesideTheMinimumAndATermThatIsOverNeedsNoDecision() {
        assertThat(only(ActionKind.DECIDE_CANCELLATION, evaluate(committed(",'cancellationCharge':1500")))
                        .detail())
                .contains("quoted $1,500.00");
        assertThat(dates(evaluateAt(at("03-22T00:00"), committed()))).doesNotContainKey("decide-cancellation:r");
    }

    @Test
    void quotaIsAskedForInTheProvidersUnitAtThePeak() {
        Evaluation evaluation = evaluate(workloads(
                h100s("a", 16, 48, runs(run(ON_DEMAND, "02-01T00:00"))),
                h100s("b", 8, 48, runs(run(ON_DEMAND, "02-02T00:00"))),
                h100s("later", 16, 48, runs(run(ON_DEMAND, "03-01T00:00"))),
                h100s("c", 16, 48, runs(run(FLEX, "02-01T00:00"))),
                h100s("d", 16, 48, runs(run(AZURE, "02-01T00:00")))));

        assertThat(Actions.of(evaluation, Providers::toolsOf).stream()
                        .filter(action -> action.kind() == ActionKind.REQUEST_QUOTA)
                        .map(Action::title))
                .containsExactlyInAnyOrder(
                        "Check or request AWS quota: 576 vCPUs of On-Demand P in us-east-2",
                        "Check or request GCP quota: 16 GPUs of preemptible H100 in us-central1",
                        "Check or request Azure quota: 192 vCPUs of ND_H100_v5 family in eastus");
    }

    @ParameterizedTest
    @CsvSource({"15,1", "16,0"})
    void aKnownQuotaIsRequestedOnlyIfItIsTooSmall(int gpus, int requests) {
        Evaluation evaluation = evaluate(
                reservations(MARCH_BLOCK),
                "'quotas':[{'option':'aws-capacity-block','region':'us-east-2','accelerator':'H100','gpus':" + gpus
                        + "}]");

        assertThat(Actions.of(evaluation, Providers::toolsOf))
                .filteredOn(action -> action.title().startsWith("Request AWS quota: 384 vCPUs"))
                .hasSize(requests);
    }

    @Test
    void aFallbackIsDecidedOnWhileItCanStillMeetTheDeadline() {
        Evaluation evaluation = evaluate(
                reservations(MARCH_BLOCK),
                workloads(h100s(
                        "w",
                        16,
                        96,
                        "'deadline':'2027-03-20T00:00:00Z'",
                        runs(run("b", "03-01T11:30")),
                        fallbacks(ON_DEMAND))));

        assertThat(only(ActionKind.DECIDE_FALLBACK, evaluation).due()).isEqualTo(at("03-16T00:00"));
    }

    @Test
    void aBookedHeldReservationStaysOverdueUntilItIsReleased() {
        Plan plan = plan(reservations(reservation("h", HELD, 1, "01-01T00:00", "01-10T00:00", "'status':'booked'")));
        Evaluation later = evaluateAt(at("01-20T00:00"), plan);
        Action release = only(ActionKind.RELEASE, later);

        assertThat(release.due()).isEqualTo(at("01-10T00:00"));
        assertThat(release.isOverdue(later.inputs())).isTrue();
        assertThat(release.isOverdue(later.inputs().with(release.ticked(true).applyTo(plan))))
                .isFalse();
    }

    @Test
    void aTickLapsesWhenTheDateMoves() {
        Plan plan = plan(reservations(MARCH_BLOCK));
        Plan ticked =
                only(ActionKind.BOOKING_OPENS, evaluate(plan)).ticked(true).applyTo(plan);
        Plan moved = plan(reservations(reservation("b", BLOCK, 2, "03-02T11:30", "03-09T11:30")))
                .with(copy -> copy.actionsDone(ticked.actionsDone()));

        assertThat(only(ActionKind.BOOKING_OPENS, evaluateAt(at("01-20T00:00"), ticked))
                        .isDone(ticked))
                .isTrue();
        Action again = only(ActionKind.BOOKING_OPENS, evaluate(moved));
        assertThat(again.isDone(moved)).isFalse();
        assertThat(again.ticked(true).applyTo(moved).actionsDone()).hasSize(1);
    }

    @Test
    void termsAreBoughtAndRenewed() {
        Evaluation evaluation = evaluate(
                commitments(commitment("sp", "aws-compute-savings-plan", "'hourly':10")),
                tokens("1000000000", "100000000", "'option':'bedrock-provisioned','termMonths':1,'units':2"));

        assertThat(dates(evaluation))
                .containsAllEntriesOf(Map.of(
                        "book:sp",
                        at("01-01T00:00"),
                        "renews:sp",
                        at("12-02T00:00"),
                        "book:chat",
                        at("01-01T00:00"),
                        "renews:chat/1",
                        at("01-31T00:00"),
                        "renews:chat/2",
                        at("02-28T00:00"),
                        "release:chat",
                        at("03-31T00:00")));
    }

    @Test
    void idsAreUniqueInSeededPlans() {
        for (long seed = 0; seed < 60; seed++) {
            RandomPlans random = new RandomPlans(seed);
            assertThat(Actions.of(
                            evaluate(seed % 2 == 0 ? random.longTermPlan() : random.withFallbacks()),
                            Providers::toolsOf))
                    .extracting(Action::id)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void everyShutdownIsPrecededByACheckpoint() {
        Evaluation evaluation = evaluate(
                reservations(
                        reservation("b", BLOCK, 1, "02-01T11:30", "02-03T11:30", "'status':'booked'"),
                        reservation(
                                "more",
                                BLOCK,
                                1,
                                "02-03T11:30",
                                "02-04T11:30",
                                "'extends':'b','status':'quoted','providerId':'cbe-1'"),
                        reservation(
                                "p",
                                "'option':'sagemaker-training-plan','machine':'p5.48xlarge','region':'us-east-2'",
                                1,
                                "02-01T11:30",
                                "02-06T11:30",
                                "'segments':[{'start':'2027-02-01T11:30:00Z','end':'2027-02-02T11:30:00Z'},{'start':'2027-02-05T11:30:00Z','end':'2027-02-06T11:30:00Z'}]")),
                workloads(
                        h100s("w", 8, 60, runs(run("b", "02-01T11:30"))),
                        h100s("x", 8, 40, "'platform':'sagemaker','checkpoints':true", runs(run("p", "02-01T11:30")))));

        assertThat(dates(evaluation))
                .containsAllEntriesOf(Map.of(
                        "checkpoint:b",
                        at("02-03T10:30"),
                        "checkpoint:more",
                        at("02-04T10:30"),
                        "checkpoint:p/1",
                        at("02-02T10:30"),
                        "checkpoint:p",
                        at("02-06T10:30")));
    }
}
