package gpuplan.providers.booking;

/**
 * What has to be kept of an exported calendar event to cancel it later.
 *
 * @param due in seconds since 1970
 * @param item the id of the plan's item that it is about; "" for none, or where that is not known
 */
public record Reminder(String uid, String title, long due, String item, boolean cancelled) {
    Reminder asCancelled() {
        return new Reminder(uid, title, due, item, true);
    }
}
