package gpuplan.engine.offers;

import gpuplan.model.time.Window;

/**
 * One reservation or pay-as-you-go request in an offer.
 *
 * @param gpus the workload's GPUs that run on it
 * @param paid the window that is paid for
 * @param running the window in which the work runs
 */
public record Leg(int nodes, int gpus, Window paid, Window running) {}
