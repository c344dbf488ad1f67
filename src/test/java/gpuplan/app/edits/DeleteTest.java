package gpuplan.app.edits;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.tokens;
import static gpuplan.Fixtures.workloads;
import static gpuplan.app.edits.Edited.RUNNING;
import static gpuplan.app.edits.Edited.after;
import static gpuplan.app.edits.Edited.cost;
import static gpuplan.app.edits.Edited.inJanuary;
import static gpuplan.app.edits.Edited.item;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.edits.EditResult.FollowUp;
import gpuplan.app.edits.EditResult.Refusal;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeleteTest {
    private static String week(String... more) {
        return reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30", more);
    }

    private static EditResult delete(Evaluation evaluation, String id) {
        return Delete.of(evaluation, item(evaluation, id));
    }

    @Test
    void aDraftGoesAndItsWorkIsUnplaced() {
        Evaluation before = evaluate(
                reservations(week("'name':'Week'")), workloads(h100s("w", 8, 100, runs(run("r", "02-01T11:30")))));
        Change change = (Change) delete(before, "r");
        assertThat(change.news()).isEqualTo("Deleted Week. Its work is back in the unplaced tray.");
        Plan after = after(before, change).plan();
        assertThat(after.reservations()).isEmpty();
        assertThat(after.workloads().get(0).runs()).isEmpty();
    }

    @Test
    void nothingThatWasBoughtCanBeDeleted() {
        Evaluation booked = evaluate(
                reservations(week("'status':'booked','fee':9000")),
                commitments(commitment("c", "aws-compute-savings-plan", "'hourly':10,'status':'booked'")),
                tokens("1000", "1000", "'option':'bedrock-provisioned','termMonths':0,'units':1,'status':'booked'"));
        for (String id : List.of("r", "c", "chat")) {
            assertThat(delete(booked, id))
                    .isInstanceOfSatisfying(
                            Refusal.class,
                            refusal -> assertThat(refusal.reason()).contains("was bought"));
        }
    }

    @Test
    void aBookedExtensionProtectsItsDraft() {
        Evaluation evaluation = evaluate(reservations(
                week(),
                reservation(
                        "x",
                        BLOCK,
                        1,
                        "02-08T11:30",
                        "02-09T11:30",
                        "'name':'Extra day','extends':'r','status':'booked','fee':900")));
        assertThat(((Refusal) delete(evaluation, "r")).reason()).startsWith("Extra day was bought");
    }

    @Test
    void aCancelledBlockCanBeDeletedOnlyOnceItIsRefunded() {
        String cancelled = "'status':'cancelled','fee':9000,'cancelledAt':'2026-12-20'";
        assertThat(delete(evaluate(reservations(week(cancelled))), "r")).isInstanceOf(Refusal.class);
        assertThat(delete(evaluate(reservations(week(cancelled, "'refunded':true"))), "r"))
                .isInstanceOf(Change.class);
    }

    @Test
    void aDraftWhoseStartHasPassedIsAskedAbout() {
        assertThat(delete(evaluateAt(at("02-03T00:00"), plan(reservations(week()))), "r"))
                .isEqualTo(new EditResult.AskIfBought("r"));
    }

    @Test
    void workThatHasRunGoesOnlyOnASecondStep() {
        Evaluation before = inJanuary(RUNNING);
        FollowUp offer = (FollowUp) delete(before, "w");
        assertThat(offer.first()).isNull();
        assertThat(offer.message()).contains("would hide money that is spent");
        assertThat(cost(after(before, offer.second()))).isEqualTo("$0.00");
    }
}
