package gpuplan.store;

import java.time.Instant;

/**
 * A revision that is still kept, as listed without reading its document.
 *
 * @param change the last edit in it, as the Undo menu names it; "" if that is not known
 * @param damaged whether it was found damaged, and is kept for that reason
 */
public record Save(long number, Instant at, String change, long bytes, boolean damaged) {}
