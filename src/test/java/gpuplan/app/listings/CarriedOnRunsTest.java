package gpuplan.app.listings;

import static gpuplan.Fixtures.HELD;
import static gpuplan.Fixtures.ON_DEMAND;
import static gpuplan.Fixtures.at;
import static gpuplan.Fixtures.errors;
import static gpuplan.Fixtures.evaluateAt;
import static gpuplan.Fixtures.h100s;
import static gpuplan.Fixtures.plan;
import static gpuplan.Fixtures.reservation;
import static gpuplan.Fixtures.reservations;
import static gpuplan.Fixtures.run;
import static gpuplan.Fixtures.runs;
import static gpuplan.Fixtures.serving;
import static gpuplan.Fixtures.workloads;
import static org.assertj.core.api.Assertions.assertThat;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Window;
import org.junit.jupiter.api.Test;

/** A listing shows 6 nodes where 4 have been held since January, which cuts the reservation in two on 10 February at 03:00. */
class CarriedOnRunsTest {
    private static final String NOW = "02-10T03:00";
    private static final String LISTING =
            "{'CapacityReservations':[{'CapacityReservationId':'cr-1','ReservationType':'default','State':'active','TotalInstanceCount':6,'InstanceType':'p5.48xlarge','AvailabilityZone':'us-east-2a','StartDate':'2027-01-01T00:00:00Z','EndDate':'2027-04-01T00:00:00Z'}]}";

    private static String held(String id, String providerId) {
        return reservation(
                id,
                HELD,
                4,
                "01-01T00:00",
                "04-01T00:00",
                "'status':'booked','rate':10,'zone':'us-east-2a','providerId':'" + providerId + "'");
    }

    private static Evaluation imported(String workload) {
        Plan plan = plan(reservations(held("r", "cr-1"), held("other", "cr-2")), workloads(workload));
        Evaluation after = evaluateAt(at(NOW), Listings.after(NOW, plan, LISTING));
        assertThat(errors(after)).isEmpty();
        assertThat(after.totals().complete()).isTrue();
        return after;
    }

    @Test
    void aSeriesKeepsEveryOccurrenceEvenOneThatIsUnderWay() {
        Evaluation after = imported(h100s(
                "w",
                8,
                4,
                "'kind':'batch','repeats':{'rule':'FREQ=DAILY','at':'02:00'}",
                runs(run("r", "01-01T02:00"))));

        assertThat(after.schedule().runs().map(run -> run.stretches().size())).containsExactly(40, 1, 49);
    }

    @Test
    void aBaseStaysBeforeAnOverflowThatStartedEarlier() {
        Evaluation after =
                imported(serving("w", 40, runs(run("r", "01-11T00:00", "'gpus':32"), run(ON_DEMAND, "01-01T00:00"))));

        // 5 nodes for 10 days, and 1 for 80.
        assertThat(after.ledger().item("w").total().exact()).isEqualTo("$171,724.80");
    }

    @Test
    void aJobAcrossTwoReservationsIsCutOnBoth() {
        Evaluation after = imported(h100s(
                "w", 64, 480, runs(run("r", "02-01T00:00", "'gpus':32"), run("other", "02-01T00:00", "'gpus':32"))));

        assertThat(after.schedule().workload("w").window()).contains(new Window(at("02-01T00:00"), at("02-21T00:00")));
    }
}
