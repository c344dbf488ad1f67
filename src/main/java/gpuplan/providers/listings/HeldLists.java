package gpuplan.providers.listings;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.model.time.Moment;
import org.jspecify.annotations.Nullable;

/** All that a provider's lists say is held: reservations, commitments and Provisioned Throughput. */
public record HeldLists(
        ParseResult<ListedReservation> reservations,
        ParseResult<ListedCommitment> commitments,
        ParseResult<ListedThroughput> throughput) {
    public boolean isEmpty() {
        return reservations.isEmpty() && commitments.isEmpty() && throughput.isEmpty();
    }

    /** The records that were read. */
    public int size() {
        return reservations.items().size()
                + commitments.items().size()
                + throughput.items().size();
    }

    public Preview preview(String note, @Nullable Moment changedOn, PlanningInputs inputs) {
        return gpuplan.app.listings.HeldImport.preview(this, note, changedOn, inputs);
    }
}
