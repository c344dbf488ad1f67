package gpuplan.app.edits;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.NOW;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.app.edits.Edited.MID_JANUARY;
import static gpuplan.app.edits.Edited.after;
import static gpuplan.app.edits.Edited.cost;
import static gpuplan.app.edits.Edited.inJanuary;
import static gpuplan.app.edits.Edited.item;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.edit.PutItem;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Moment;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class BookAndCancelTest {
    private static final String REFUNDED = "'status':'cancelled','cancelledAt':'2026-12-20','refunded':true";

    private static Evaluation block(String... more) {
        return evaluate(reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30", more)));
    }

    private static Evaluation savingsPlan(String more) {
        return evaluate(commitments(commitment("c", "aws-compute-savings-plan", "'hourly':10", more)));
    }

    @Test
    void aBookingNeedsAPriceAndWritesItIn() {
        Reservation draft = (Reservation) item(block(), "r");
        LocalDate day = LocalDate.of(2026, 12, 24);
        assertThatThrownBy(() -> new Booking(true, null, false, day, "").applyTo(draft))
                .hasMessageContaining("Enter the price");
        Reservation booked = new Booking(true, new BigDecimal("9000"), true, day, "cr-1").applyTo(draft);
        assertThat(booked.status()).isEqualTo(Status.BOOKED);
        assertThat(booked.purchased()).isEqualTo(Moment.of(day));
        assertThat(booked.providerId()).isEqualTo("cr-1");
        assertThat(cost(after(block(), Book.confirmed(booked)))).isEqualTo("$9,000.00");
    }

    @Test
    void bookingACommitmentAgainUndoesItsCancellationAndRefund() {
        Evaluation evaluation = savingsPlan(REFUNDED);
        Commitment booked = Book.commitment(evaluation.inputs(), (Commitment) item(evaluation, "c"));
        assertThat(booked.cancelledAt()).isNull();
        assertThat(booked.refunded()).isFalse();
        assertThat(booked.purchased()).isEqualTo(Moment.of(LocalDate.of(2026, 12, 25)));
    }

    @Test
    void aCancelledBlockIsStillOwedUnlessNothingIs() {
        Evaluation before = block("'status':'booked','fee':9000");
        Reservation booked = (Reservation) item(before, "r");
        Reservation cancelled = Cancel.withStatus(booked, Status.CANCELLED, NOW);
        assertThat(cancelled.cancelledAt()).isEqualTo(Moment.of(NOW));
        assertThat(Cancel.news(before, cancelled)).contains("$9,000.00 still spent or owed");
        assertThat(cost(PlanImpact.of(before, new PutItem(Cancel.withNothingOwed(booked)))
                        .after()))
                .isEqualTo("$0.00");
    }

    @Test
    void aCancelledDraftWasNeverBought() {
        Evaluation before = block("'fee':9000,'purchased':'2026-12-28'");
        Reservation cancelled = Cancel.withStatus((Reservation) item(before, "r"), Status.CANCELLED, NOW);
        assertThat(cancelled.purchased()).isNull();
        assertThat(cost(PlanImpact.of(before, new PutItem(cancelled)).after())).isEqualTo("$0.00");
    }

    @Test
    void aCommitmentIsOwedOnlyIfItIsCancelledOnceItsTermHasBegun() {
        Evaluation evaluation = savingsPlan("'status':'booked'");
        Commitment booked = (Commitment) item(evaluation, "c");
        assertThat(Cancel.news(evaluation.inputs(), Cancel.withStatus(booked, Status.CANCELLED, NOW)))
                .contains("nothing owed");
        assertThat(Cancel.news(evaluation.inputs(), Cancel.withStatus(booked, Status.CANCELLED, MID_JANUARY)))
                .contains("still owed");
    }

    @Test
    void aDraftThatWasNotBoughtLeavesThePlanOrIsPostponed() {
        Evaluation before =
                inJanuary(reservations(reservation("r", HELD, 1, "01-11T00:00", "01-25T00:00", "'rate':10")));
        NotBought no = new NotBought(before, item(before, "r"));
        assertThat(after(before, no.drop()).plan().reservations()).isEmpty();
        EditResult.Change postponed =
                (EditResult.Change) no.postpone(no.postponement().orElseThrow());
        assertThat(postponed.news()).contains("was not bought, and now starts on 18 Jan", "ends on 25 Jan");
        assertThat(after(before, postponed).plan().reservations().get(0).start())
                .isEqualTo(MID_JANUARY);
    }
}
