package gpuplan.providers.listings;

/** What a provider's word for the state of an offer, a reservation or a commitment comes to. */
public enum ListedStatus {
    OFFERED,
    HELD,
    /** Requested, and not granted yet. */
    NOT_YET,
    ENDED,
    /** Given up by its owner, who may owe something for it. */
    CANCELLED,
    /** Never delivered, and so never billed. */
    FAILED;

    public boolean isCancelledOrFailed() {
        return this == CANCELLED || this == FAILED;
    }
}
