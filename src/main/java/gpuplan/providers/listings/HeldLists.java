package gpuplan.providers.listings;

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
}
