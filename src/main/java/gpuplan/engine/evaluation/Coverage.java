package gpuplan.engine.evaluation;

import gpuplan.engine.offers.Demand;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * For one accelerator, the GPUs that reservations hold against the GPUs that work needs, over time. A run counts on the
 * accelerator that it runs on, and unplaced work on its own.
 *
 * @param payAsYouGo the part of {@code needed} that runs outside any reservation
 * @param unplaced the part of {@code needed} that has no run
 */
public record Coverage(String accelerator, Load held, Load needed, Load payAsYouGo, Load unplaced) {

    /** One for each accelerator that is held or needed, the one with the most GPUs first. */
    public static List<Coverage> byAccelerator(Schedule schedule) {
        Map<String, Coverage> all = new TreeMap<>();
        Function<String, Coverage> of = accelerator -> all.computeIfAbsent(
                accelerator, name -> new Coverage(name, new Load(), new Load(), new Load(), new Load()));
        for (ResolvedReservation reservation : schedule.reservations()) {
            Machine machine = reservation.machine();
            if (machine != null) {
                GpuStack.paidTime(reservation)
                        .forEach(window -> of.apply(machine.accelerator()).held.add(window, reservation.gpus()));
            }
        }
        for (ResolvedWorkload workload : schedule.workloads()) {
            String own = workload.stated().accelerator();
            for (ResolvedRun run : workload.runs()) {
                Coverage coverage =
                        of.apply(run.machine() == null ? own : run.machine().accelerator());
                coverage.needed.add(run.asked());
                if (run.reservation() == null) {
                    coverage.payAsYouGo.add(run.asked());
                }
            }
            if (workload.hasWorkLeft()) {
                List<Load.Step> left = unplaced(schedule, workload);
                of.apply(own).needed.add(left);
                of.apply(own).unplaced.add(left);
            }
        }
        Window period = schedule.plan().period().in(schedule.inputs().zone());
        return all.values().stream()
                .sorted(Comparator.comparingLong(coverage -> -coverage.peakIn(period)))
                .toList();
    }

    /** The most GPUs that are either held or needed at any moment of a window. */
    public long peakIn(Window window) {
        return Math.max(held.peakIn(window), needed.peakIn(window));
    }

    /** Work at fixed times counts at those times. A job counts from the moment it could start. */
    private static List<Load.Step> unplaced(Schedule schedule, ResolvedWorkload resolved) {
        Workload workload = resolved.stated();
        if (workload.requirement() instanceof Requirement.Pool) {
            return poolLeft(schedule, resolved);
        }
        if (workload.repeats() != null || workload.requirement().spansItsDates()) {
            return resolved.unmet();
        }
        Demand demand = Demand.leftBy(schedule, resolved);
        Window running =
                Window.of(demand.notBefore(), demand.timeFrom(demand.notBefore(), Speed.SAME, schedule.plan()));
        return List.of(new Load.Step(running, workload.gpus()));
    }

    /** A pool's unmet floor, and the rest of its GPU-hours spread evenly over the dates that it has left. */
    private static List<Load.Step> poolLeft(Schedule schedule, ResolvedWorkload pool) {
        List<Load.Step> steps = new ArrayList<>(pool.unmet());
        BigDecimal gpuHours = pool.gpuHoursLeft().subtract(Load.hoursOf(pool.unmet()));
        Window dates = Window.between(
                Instants.later(schedule.readyAt(pool.stated()), schedule.now()),
                schedule.plan().deadlineOf(pool.stated()));
        BigDecimal hours = Hours.of(dates.length());
        if (gpuHours.signum() > 0 && hours.signum() > 0) {
            BigDecimal widest = BigDecimal.valueOf(pool.stated().gpus());
            steps.add(new Load.Step(
                    dates,
                    gpuHours.divide(hours, 0, RoundingMode.UP).min(widest).longValue()));
        }
        return steps;
    }
}
