package gpuplan.model.supply;

import gpuplan.model.basics.Item;

/** An item that is drafted and then bought: a reservation, a commitment, or a token workload's throughput. */
public interface Purchasable extends Item {
    Status status();

    @Override
    default boolean isLocked() {
        return status() == Status.BOOKED || isCancelled();
    }

    @Override
    default boolean isCancelled() {
        return status() == Status.CANCELLED;
    }

    @Override
    default boolean isQuoted() {
        return status() == Status.QUOTED;
    }
}
