package gpuplan.app.edits;

import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static gpuplan.app.edits.Edited.after;
import static gpuplan.app.edits.Edited.cost;
import static gpuplan.app.edits.Edited.inJanuary;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.app.edits.EditResult.FollowUp;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

/** A node of 8 GPUs is $55.04 an hour. */
class ChangePeriodTest {
    private static final String CHAT = serving("chat", 8, runs(run(ON_DEMAND, "01-01T00:00")));

    private static String series(String rule, String start) {
        return h100s(
                "evals",
                8,
                4,
                "'repeats':{'rule':'" + rule + "','at':'02:00','withinHours':6}",
                runs(run(ON_DEMAND, start)));
    }

    private static EditResult change(Evaluation before, Plan changed) {
        return ChangePeriod.of(before.schedule(), "Change", changed);
    }

    private static Evaluation inNewYork(Evaluation before) {
        Plan changed = before.plan().with(copy -> copy.timeZone(ZoneId.of("America/New_York")));
        Evaluation after = after(before, ((FollowUp) change(before, changed)).first());
        assertThat(errors(after)).isEmpty();
        return after;
    }

    @Test
    void aSeriesKeepsItsDaysWhenThePeriodStartsOnAnother() {
        Evaluation before = inJanuary(workloads(series("FREQ=DAILY;INTERVAL=3", "01-01T02:00")));

        // 30 runs × 4 h.
        assertThat(cost(after(
                        before, change(before, ChangePeriod.startingOn(before.plan(), LocalDate.of(2027, 1, 12))))))
                .isEqualTo("$6,604.80");
    }

    @Test
    void aLastDayThatIsStillToComeMovesTheEndOfAService() {
        Evaluation before = inJanuary(workloads(CHAT));

        // 744 h.
        assertThat(cost(after(before, change(before, ChangePeriod.endingOn(before.plan(), LocalDate.of(2027, 1, 31))))))
                .isEqualTo("$40,949.76");
    }

    @Test
    void aLastDayInThePastCutsHoursThatHaveRunOnlyAsACorrection() {
        Evaluation before = inJanuary(workloads(CHAT, series("FREQ=DAILY", "01-01T02:00")));
        FollowUp result = (FollowUp) change(before, ChangePeriod.endingOn(before.plan(), LocalDate.of(2027, 1, 10)));
        Evaluation kept = after(before, result.first());

        assertThat(cost(kept)).isEqualTo(cost(before));
        // 10 days × (24 h + 4 h).
        assertThat(cost(after(kept, result.second()))).isEqualTo("$15,411.20");
    }

    @Test
    void extendingAPeriodThatHasEndedBillsNoHoursSince() {
        Evaluation before = evaluateAt(at("04-10T00:00"), plan(workloads(CHAT, series("FREQ=DAILY", "01-01T02:00"))));
        FollowUp result = (FollowUp) change(before, ChangePeriod.endingOn(before.plan(), LocalDate.of(2027, 4, 30)));

        // 90 days × (24 h + 4 h).
        assertThat(cost(after(before, result.first()))).isEqualTo("$138,700.80");
    }

    @Test
    void aNightlyJobMovesToTheNewZoneFromItsNextNight() {
        Evaluation after = inNewYork(inJanuary(workloads(series("FREQ=DAILY", "01-01T02:00"))));

        assertThat(after.plan().workloads())
                .extracting(workload ->
                        workload.title() + " at " + workload.repeats().at())
                .containsExactly("evals at 02:00", "evals, until 18 Jan at 21:00");
        assertThat(after.plan().workloads().get(0).runs().get(0).start()).isEqualTo(at("01-18T07:00"));
        // 90 nights × 4 h.
        assertThat(cost(after)).isEqualTo("$19,814.40");
    }

    @Test
    void hoursThatTheNewZoneCannotRepeatBecomeAPool() {
        Evaluation after = inNewYork(inJanuary(workloads(
                series("FREQ=WEEKLY;BYDAY=MO", "01-04T02:00"),
                serving("chat", 16, DAYTIME_PEAK, runs(run(ON_DEMAND, "01-01T00:00"))))));

        // 2 Mondays × 4 h × 8 GPUs, and 17 days × 12 h × (8 + 16) GPUs.
        assertThat(after.plan().workloads())
                .map(Workload::gpuHours)
                .map(gpuHours -> gpuHours == null ? 0 : gpuHours.intValueExact())
                .containsExactly(0, 64, 0, 4896);
    }
}
