package gpuplan.app.overview;

import gpuplan.app.edits.EditResult;
import gpuplan.app.edits.FillIdle;
import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.offers.PoolFill;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.text.Words;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** "Fill it" for the whole plan: its pools take what they can of every reservation's paid idle time. */
public final class FillIdleAhead {
    private FillIdleAhead() {}

    /** Whether any reservation has idle time left that work could use. */
    public static boolean isPossible(Schedule schedule) {
        return idlestFirst(schedule).stream()
                .anyMatch(reservation -> FillIdle.isPossible(schedule, reservation, period(schedule, reservation)));
    }

    /** Whether a job or a service with no run could use the time. Pools would take it from them. */
    public static boolean isWantedByOtherWork(Schedule schedule) {
        List<ResolvedReservation> idle = idlestFirst(schedule);
        return schedule.workloads().stream()
                .filter(work ->
                        work.hasWorkLeft() && !work.isPlaced() && work.stated().gpuHours() == null)
                .anyMatch(work -> idle.stream()
                        .anyMatch(
                                reservation -> Eligibility.toReservation(schedule.inputs(), work.stated(), reservation)
                                        .isEmpty()));
    }

    /** If no pool can use any of it, the idlest reservation's time becomes a new pool. Call it in the background. */
    public static EditResult of(Schedule schedule) {
        List<ResolvedReservation> idle = idlestFirst(schedule);
        List<PoolFill> fills = new ArrayList<>();
        Schedule latest = schedule;
        for (ResolvedReservation each : idle) {
            ResolvedReservation reservation = latest.supply().reservation(each.id());
            PoolFill fill = PoolFill.with(
                            PoolFill.takers(latest, reservation), latest, reservation, period(latest, reservation))
                    .orElse(null);
            if (fill != null) {
                fills.add(fill);
                latest = new Schedule(
                        latest.inputs().with(fill.edit().applyTo(latest.inputs().plan())));
            }
        }
        if (!fills.isEmpty()) {
            return change(fills);
        }
        return idle.stream()
                .filter(reservation -> FillIdle.isPossible(schedule, reservation, period(schedule, reservation)))
                .findFirst()
                .map(reservation -> FillIdle.whole(schedule, reservation))
                .orElse(new EditResult.Refusal("No reservation has an idle hour left to fill."));
    }

    private static EditResult change(List<PoolFill> fills) {
        List<String> pools = fills.stream()
                .flatMap(fill -> fill.pools().stream())
                .map(Workload::title)
                .distinct()
                .toList();
        BigDecimal gpuHours = fills.stream().map(PoolFill::gpuHours).reduce(BigDecimal.ZERO, BigDecimal::add);
        return EditResult.Change.of(
                        "Fill idle time",
                        Edit.all(fills.stream().map(PoolFill::edit).toList()))
                .telling(Words.someOf(pools, 3) + (pools.size() == 1 ? " takes " : " take ")
                        + Words.number(gpuHours, 0) + " GPU-hours that were idle, in "
                        + Words.count(fills.size(), "reservation") + ".");
    }

    private static List<ResolvedReservation> idlestFirst(Schedule schedule) {
        record Idle(ResolvedReservation reservation, BigDecimal gpuHours) {}
        return schedule.supply().reservations().stream()
                .map(each -> new Idle(each, Load.hoursOf(PoolFill.idleIn(schedule, each, period(schedule, each)))))
                .filter(idle -> idle.gpuHours().signum() > 0)
                .sorted(Comparator.comparing(Idle::gpuHours).reversed())
                .map(Idle::reservation)
                .toList();
    }

    private static Window period(Schedule schedule, ResolvedReservation reservation) {
        return schedule.inputs().billingPeriod(reservation.option().provider());
    }
}
