package gpuplan.ui.inspector;

import gpuplan.app.edits.FillIdle;
import gpuplan.engine.offers.PoolFill;
import gpuplan.engine.schedule.Cluster;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Supply;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The room for more work that a reservation has: its idle time, and the others of its cluster. */
record RoomViewModel(Schedule schedule, ResolvedReservation reservation) {
    private static final int MOST_NAMED = 6;

    /** Such as "2,304 idle GPU-hours can still be used."; "" if there is nothing to fill. */
    String idleText() {
        Window period = schedule.inputs().billingPeriod(reservation.option().provider());
        if (!FillIdle.isPossible(schedule, reservation, period)) {
            return "";
        }
        BigDecimal idle = Load.hoursOf(PoolFill.idleIn(schedule, reservation, period));
        return Words.number(idle, 0) + " idle GPU-hours can still be used.";
    }

    /** The reservations with which one job may span this one, and what they come to; none if it stands alone. */
    List<Remark> cluster() {
        Supply supply = schedule.supply();
        Window span = supply.usableSpan(reservation);
        List<Cluster> clusters = Lists.without(supply.clusters(), cluster -> !cluster.has(reservation));
        List<ResolvedReservation> others = clusters.stream()
                .flatMap(cluster -> cluster.members().stream())
                .filter(member -> !member.id().equals(reservation.firstPieceId())
                        && supply.usableSpan(member).overlaps(span))
                .distinct()
                .toList();
        if (others.isEmpty()) {
            return List.of();
        }
        List<Remark> remarks = new ArrayList<>();
        Load.Step widest = clusters.stream()
                .map(cluster -> widest(cluster, span))
                .max(Comparator.comparingLong(Load.Step::count))
                .orElseThrow();
        remarks.add(Remark.note("One job may span this and "
                + Words.count(others.size(), "other reservation")
                + ": up to " + Words.count(widest.count(), "GPU") + " together, "
                + Dates.range(widest.window(), schedule.inputs().zone()) + "."));
        others.stream()
                .limit(MOST_NAMED)
                .forEach(other -> remarks.add(Remark.fact(schedule.titleOf(other), Words.count(other.gpus(), "GPU"))));
        if (Lists.plus(others, reservation).stream()
                .anyMatch(member -> member.zone().isEmpty())) {
            remarks.add(
                    Remark.caution("A zone is not known, so they may not share a network. Enter it under Details."));
        }
        return remarks;
    }

    private Load.Step widest(Cluster cluster, Window span) {
        Load held = new Load();
        cluster.members()
                .forEach(member -> span.intersect(schedule.supply().usable(member))
                        .forEach(usable -> held.add(usable, member.gpus())));
        return Load.positive(held.steps()).stream()
                .reduce((widest, step) -> step.count() > widest.count() ? step : widest)
                .orElseThrow();
    }
}
