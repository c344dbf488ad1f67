package gpuplan.engine.rollover;

import gpuplan.engine.schedule.ResolvedReservation;
import java.time.Instant;

/**
 * Why work that goes on into the next period cannot stay on one of its reservations throughout.
 *
 * @param from the first moment at which the work lacks GPUs there
 * @param ended whether the reservation is over by then, as opposed to full
 */
public record NoRoom(String workloadId, ResolvedReservation reservation, Instant from, boolean ended) {}
