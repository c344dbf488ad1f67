package gpuplan.engine.optimize.problem;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Location;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Terms;
import gpuplan.model.time.EpochSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place where work can run.
 *
 * @param reservation the plan's own reservation, for a room and for its extension
 * @param rate dollars per node-hour; for a room, what its fee works out at, which only moves cost between cost centers
 * @param leastRate that, or a committed rate that could apply to it
 * @param firstStart the first that can still be ordered; for an extension, the only one
 * @param startStep the seconds between starts on sale; 0 where there is only the first
 * @param limits what each of its nodes takes of quotas and caps
 * @param idle the GPUs that are free in {@code reservation}
 * @param commitments what a node takes of each commitment that would cover it, in the order in which they apply
 * @param period the plan's, as the provider bills it
 * @param searched false for a place that the search must not propose, and that only the bound allows for
 * @param preference among equals, the lowest wins
 */
public record CapacitySource(
        int index,
        Kind kind,
        Offering offering,
        BuyingOption option,
        Machine machine,
        Terms terms,
        @Nullable ResolvedReservation reservation,
        double rate,
        double leastRate,
        long firstStart,
        long startStep,
        List<NodeUse> limits,
        @Nullable IdleTime idle,
        List<NodeUse> commitments,
        EpochSpan period,
        boolean searched,
        int preference) {
    public enum Kind {
        /** Time in a reservation that stays in the plan anyway. */
        IDLE_TIME,
        /** Pay-as-you-go. */
        PAY_AS_YOU_GO,
        /** A new dated or held reservation. */
        NEW_DRAFT,
        /** More time on a booked reservation. Its work may begin in that. */
        EXTENSION
    }

    public record NodeUse(int resource, long perNode) {}

    /**
     * The free part of a fixed reservation.
     *
     * @param extension a resource of which there is one, for the one extension that it can have
     * @param budget that of its cost center
     */
    public record IdleTime(int resource, int extension, long usableEnd, int budget) {}

    public Location location() {
        return new Location(option.provider(), offering.region());
    }

    public boolean needsDraft() {
        return kind == Kind.NEW_DRAFT || kind == Kind.EXTENSION;
    }

    /** Whether work here may add nothing to the cost, because a reservation or a commitment is paid for anyway. */
    public boolean mayBePaidFor() {
        return idle != null || !commitments.isEmpty();
    }

    public boolean sharesReservationWith(CapacitySource other) {
        return idle != null && other.idle != null && idle.resource() == other.idle.resource();
    }

    /** The last start on sale that is not after a moment. It may be too late to order. */
    public long startBy(long time) {
        return startStep == 0 ? firstStart : firstStart + EpochSpan.roundDown(time - firstStart, startStep);
    }

    /** The first moment from {@code time} at which work can begin in a new reservation with nothing paid for before it, if there is one. */
    public long startFrom(long time) {
        return startStep == 0
                ? Math.max(time, firstStart)
                : firstStart + Math.max(0, EpochSpan.roundUp(time - firstStart, startStep));
    }

    /** The nodes that must be bought for so many GPUs; fewer if so many are not sold. */
    public int nodesFor(int gpus) {
        return kind == Kind.EXTENSION
                ? requireNonNull(reservation).stated().nodes()
                : kind == Kind.NEW_DRAFT
                        ? SaleableShapes.nodes(terms, machine, machine.nodesFor(gpus))
                        : machine.nodesFor(gpus);
    }

    public long longestRun() {
        return option.longestRun() == null
                ? EpochSpan.ALWAYS.end()
                : option.longestRun().toSeconds();
    }
}
