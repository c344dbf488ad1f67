package gpuplan.providers.listings;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.ListRate;

/** Reads the records of one import that one provider's tool printed. It reads, and decides nothing about the plan. */
public interface ListingReader {
    /** Whether an object is a record although it has a field that is named like an envelope. */
    default boolean isRecord(JsonValue json) {
        return false;
    }

    /** Adds a record to the offers or to what is held. False if it is none of this provider's. */
    boolean read(JsonValue json, ParseResult<ListedReservation> offers, HeldLists held);

    /** The reservations that were read, with whatever other records say about them. */
    default ParseResult<ListedReservation> completed(ParseResult<ListedReservation> reservations) {
        return reservations;
    }

    /** The prices that its records add up to. */
    default ParseResult<ListRate> rates() {
        return new ParseResult<>();
    }

    /** How those prices were worked out, or "". */
    default String note() {
        return "";
    }
}
