package gpuplan.app.edits;

import gpuplan.engine.offers.PoolFill;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Window;
import java.util.List;
import java.util.Optional;

/** "Fill it": puts a reservation's paid idle time to use for the plan's pools, or else makes a pool of it. */
public final class FillIdle {
    private FillIdle() {}

    /** Whether there is idle time to fill. Only what is still to come can be filled. */
    public static boolean isPossible(Schedule schedule, ResolvedReservation reservation, Window stretch) {
        return PoolFill.withNewPool(schedule, reservation, stretch).isPresent();
    }

    /** All of a reservation's idle time in the period. */
    public static EditResult whole(Schedule schedule, ResolvedReservation reservation) {
        return stretch(
                schedule,
                reservation,
                schedule.inputs().billingPeriod(reservation.option().provider()));
    }

    public static EditResult stretch(Schedule schedule, ResolvedReservation reservation, Window stretch) {
        String title = schedule.titleOf(reservation);
        Optional<PoolFill> own = PoolFill.with(PoolFill.takers(schedule, reservation), schedule, reservation, stretch);
        if (own.isPresent()) {
            return change(own.get(), title);
        }
        return PoolFill.withNewPool(schedule, reservation, stretch)
                .<EditResult>map(fill -> new EditResult.Change(
                        "Fill " + title,
                        fill.edit(),
                        "No pool has work for this time, so a new one takes its " + gpuHours(fill)
                                + ". Name it for the team that will use them.",
                        fill.pools().get(0).id()))
                .orElse(new EditResult.Refusal(title + " has no idle hour left to fill there."));
    }

    /** One pool in whatever room a reservation has for it, as when the pool is dropped there. */
    public static EditResult with(Workload pool, Schedule schedule, ResolvedReservation reservation, Window stretch) {
        String title = schedule.titleOf(reservation);
        return PoolFill.with(List.of(pool), schedule, reservation, stretch)
                .<EditResult>map(fill -> change(fill, title))
                .orElse(new EditResult.Refusal(title + " has no idle time that " + pool.title() + " can use."));
    }

    private static EditResult.Change change(PoolFill fill, String title) {
        List<String> pools = fill.pools().stream().map(Workload::title).toList();
        return EditResult.Change.of("Fill " + title, fill.edit())
                .telling(Words.someOf(pools, 3) + (pools.size() == 1 ? " takes " : " take ") + gpuHours(fill) + " of "
                        + title + " that were idle.");
    }

    private static String gpuHours(PoolFill fill) {
        return Words.number(fill.gpuHours(), 0) + " GPU-hours";
    }
}
