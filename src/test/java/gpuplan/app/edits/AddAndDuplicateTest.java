package gpuplan.app.edits;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.workloads;
import static gpuplan.app.edits.Edited.RUNNING;
import static gpuplan.app.edits.Edited.after;
import static gpuplan.app.edits.Edited.inJanuary;
import static gpuplan.app.edits.Edited.item;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.basics.Item;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import org.junit.jupiter.api.Test;

class AddAndDuplicateTest {
    private static Item copyOf(Evaluation before, String id) {
        Change change = (Change) Duplicate.of(before, item(before, id));
        return item(after(before, change), change.addedId());
    }

    @Test
    void aNewItemTakesAFreeIdFromItsName() {
        Evaluation before = evaluate(workloads(h100s("pretrain", 8, 10)));
        Change change = AddItem.of(
                before.inputs(), AddItem.blankWorkload(before.inputs()).with(copy -> copy.name("Pretrain")));
        assertThat(change.addedId()).startsWith("pretrain").isNotEqualTo("pretrain");
        assertThat(after(before, change).plan().workloads()).hasSize(2);
    }

    @Test
    void aBlankReservationCanBeBookedWhereThePlanAlreadyIs() {
        Evaluation before =
                evaluate("'clouds':['aws']", reservations(reservation("r", BLOCK, 1, "02-01T11:30", "02-08T11:30")));
        Reservation blank = AddItem.blankReservation(before);
        assertThat(blank.offering().region()).isEqualTo("us-east-2");
        assertThat(AddItem.of(before.inputs(), blank).impactOn(before).newErrors())
                .isEmpty();
    }

    @Test
    void theDefaultOfferingIsOnThePlansCloud() {
        Offering likely = new DefaultOffering(evaluate("'clouds':['gcp']")).likely(PurchaseModel::isOnDemand);
        assertThat(likely.option()).isEqualTo("gcp-on-demand");
    }

    @Test
    void aBookingsCopyIsADraftStraightAfterItWithoutItsPriceOrPaperwork() {
        Evaluation before = evaluate(reservations(reservation(
                "r",
                BLOCK,
                1,
                "02-01T11:30",
                "02-08T11:30",
                "'name':'Week','status':'booked','fee':9000,'providerId':'cr-1','purchased':'2026-12-20'")));
        Reservation copy = (Reservation) copyOf(before, "r");
        assertThat(copy)
                .extracting(
                        Reservation::name,
                        Reservation::status,
                        Reservation::start,
                        Reservation::end,
                        Reservation::fee,
                        Reservation::providerId,
                        Reservation::purchased)
                .containsExactly("Week (copy)", Status.DRAFT, at("02-08T11:30"), at("02-15T11:30"), null, "", null);
    }

    @Test
    void aWorkloadsCopyIsUnplaced() {
        assertThat(((Workload) copyOf(inJanuary(RUNNING), "w")).runs()).isEmpty();
    }

    @Test
    void aRefundedCommitmentsCopyIsAPlainDraft() {
        Evaluation before = evaluate(commitments(commitment(
                "c",
                "aws-compute-savings-plan",
                "'hourly':10,'status':'cancelled','cancelledAt':'2026-12-20','refunded':true")));
        assertThat((Commitment) copyOf(before, "c"))
                .extracting(Commitment::status, Commitment::cancelledAt, Commitment::refunded)
                .containsExactly(Status.DRAFT, null, false);
    }
}
