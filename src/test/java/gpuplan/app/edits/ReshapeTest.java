package gpuplan.app.edits;

import static gpuplan.Fixtures.BLOCK;
import static gpuplan.Fixtures.CATALOG;
import static gpuplan.Fixtures.DAYTIME_PEAK;
import static gpuplan.Fixtures.GCP;
import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.commitment;
import static gpuplan.Fixtures.commitments;
import static gpuplan.Fixtures.evaluate;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static gpuplan.app.edits.Edited.item;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import java.time.LocalDate;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ReshapeTest {
    private static ReshapeReservation week(String offering, String... more) {
        Evaluation evaluation =
                evaluate(reservations(reservation("r", offering, 1, "02-01T11:30", "02-08T11:30", more)));
        return new ReshapeReservation(evaluation.inputs(), (Reservation) item(evaluation, "r"));
    }

    @Test
    void aDraftSnapsToALengthOnSaleAndAQuoteDoesNot() {
        Optional<LocalDate> sixteenDays = Optional.of(LocalDate.of(2027, 2, 17));
        ReshapeReservation.Reshaped draft = week(BLOCK).endingOn(sixteenDays);
        assertThat(draft.reservation().end()).isEqualTo(at("02-22T11:30"));
        assertThat(draft.news()).isEqualTo("16 days is not sold: snapped to 21 days.");
        assertThat(week(BLOCK, "'status':'quoted'")
                        .endingOn(sixteenDays)
                        .reservation()
                        .end())
                .isEqualTo(at("02-17T11:30"));
    }

    @Test
    void onlyAHeldReservationMayHaveNoEnd() {
        assertThat(week(HELD).endingOn(Optional.empty()).reservation().end()).isNull();
        assertThatThrownBy(() -> week(BLOCK).endingOn(Optional.empty())).hasMessage("This cannot be empty.");
    }

    @Test
    void aMinimumTermEndsAfterTheStart() {
        assertThatThrownBy(() -> week(HELD).committedUntil(Optional.of(LocalDate.of(2027, 2, 1))))
                .hasMessageContaining("must end after");
    }

    @Test
    void aServiceThatBecomesAnAmountOfWorkTakesItsDatesAsHours() {
        Plan plan = plan(workloads(serving("s", 16, DAYTIME_PEAK)));
        Workload batch =
                new ConvertDemand(evaluate(plan).inputs(), plan.workloads().get(0)).toKind(WorkKind.BATCH);
        // 90 days.
        assertThat(batch.hours()).isEqualByComparingTo("2160");
        assertThat(batch.shape()).isNull();
    }

    @Test
    void aCommitmentKeepsItsStartDateUnderAProviderWithAnotherBillingZone() {
        Evaluation evaluation = evaluate(commitments(commitment("c", "aws-compute-savings-plan", "'hourly':10")));
        BuyingOption atGcp = CATALOG.rules().options(PurchaseModel::isCommitment).stream()
                .filter(option -> option.provider().equals(GCP)
                        && option.commitmentTerms().countsNodes())
                .findFirst()
                .orElseThrow();
        Commitment moved = ChangeCommitment.option(evaluation, (Commitment) item(evaluation, "c"), atGcp);
        // Midnight in California.
        assertThat(moved.start()).isEqualTo(at("01-01T08:00"));
        assertThat(moved.nodes()).isOne();
        assertThat(moved.hourly()).isNull();
    }
}
