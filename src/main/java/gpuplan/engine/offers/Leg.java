package gpuplan.engine.offers;

import gpuplan.engine.offers.fitting.FreeGpus;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.money.Price;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of an offer, with the reservation or pay-as-you-go request that it is on.
 *
 * @param nodes 0 for a further run on a reservation that an earlier leg buys
 * @param gpus the most of the workload's GPUs that run on it
 * @param paid the window that is paid for; pay-as-you-go pays only for {@code asked} within it
 * @param running from when the work starts until it ends, which spans all the occurrences of a series
 * @param asked the GPUs that the work takes over time, with one step for each occurrence of a series
 * @param idleIn the plan's reservation whose idle time it takes; null for a purchase
 * @param billed the time that is charged at each count of nodes; one entry, unless the count follows a ramp or a daily shape
 * @param priceChanges corrections for the hours that run after a new price has taken effect
 */
public record Leg(
        int nodes,
        int gpus,
        Window paid,
        Window running,
        List<Load.Step> asked,
        RunSize size,
        @Nullable ResolvedReservation idleIn,
        Map<Integer, Duration> billed,
        List<Formula> priceChanges) {

    /** What the leg's {@link Run} states. A figure is null where the run is to take all that there is. */
    public record RunSize(
            @Nullable BigDecimal hours,
            @Nullable Integer gpus,
            @Nullable Integer occurrences) {

        static final RunSize ALL = new RunSize(null, null, null);

        static RunSize of(Window running, @Nullable Integer gpus) {
            return new RunSize(Hours.of(running.length()), gpus, null);
        }

        RunSize on(int someGpus) {
            return new RunSize(hours, someGpus, occurrences);
        }
    }

    /** A leg that costs nothing more, because the plan pays for its GPUs already. */
    static Leg inIdleTime(FreeGpus free, int gpus, Window running, List<Load.Step> asked, RunSize size) {
        return new Leg(
                free.machine().nodesFor(gpus),
                gpus,
                running,
                running,
                asked,
                size,
                free.reservation(),
                Map.of(),
                List.of());
    }

    /** The same run, on a reservation that an earlier leg buys. */
    Leg onAnEarlierReservation() {
        return new Leg(0, gpus, paid, running, asked, size, idleIn, Map.of(), List.of());
    }

    /** Its run on a reservation. */
    public Run runOn(String reservationId) {
        return sized(Run.on(reservationId, running.start()));
    }

    /** Its run on a pay-as-you-go offering. */
    public Run runOn(Offering offering) {
        return sized(Run.on(offering, running.start()));
    }

    /** Its run, if it is in idle time. */
    public Optional<Run> runInIdleTime() {
        return Optional.ofNullable(idleIn).map(reservation -> runOn(reservation.id()));
    }

    private Run sized(Run run) {
        return run.lasting(size.hours()).using(size.gpus()).taking(size.occurrences());
    }

    /** This leg with its node-hours in each stretch charged at that stretch's price, in place of {@code rate}. */
    Leg repriced(Price rate, Flow nodesOverTime, List<Prices.Stretch> stretches) {
        List<Formula> changes = new ArrayList<>();
        for (Prices.Stretch stretch : Lists.without(stretches, each -> rate.equals(each.price()))) {
            BigDecimal nodeSeconds = nodesOverTime.over(stretch.window());
            changes.add(
                    new Formula.Part(BigDecimal.ONE.negate(), new Formula.Metered(nodeSeconds, "node-hours", rate)));
            changes.add(new Formula.Metered(nodeSeconds, "node-hours", stretch.price()));
        }
        return new Leg(nodes, gpus, paid, running, asked, size, idleIn, billed, List.copyOf(changes));
    }

    /** The leg's cost: the time at each node count, the highest count first, and then any price changes. */
    public List<Formula> formulas(@Nullable Price rate) {
        return Stream.concat(
                        billed.entrySet().stream()
                                .sorted(Map.Entry.comparingByKey(Comparator.reverseOrder()))
                                .<Formula>map(level -> new Formula.NodeHours(level.getKey(), level.getValue(), rate)),
                        priceChanges.stream())
                .toList();
    }
}
