package gpuplan.store;

import java.time.Instant;

/** A stored plan, as listed without reading its document. */
public record PlanEntry(long id, String name, String period, long revision, Instant savedAt, boolean deleted) {}
