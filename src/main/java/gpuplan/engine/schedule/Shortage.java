package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNull;

import gpuplan.model.demand.Occurrence;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The work that a workload's runs attempt and have no GPUs for, because they run outside a reservation or in one that is
 * overfull. Amounts are GPU-hours on its own accelerator. A workload that has finished lacks nothing.
 *
 * @param overfull the ids of the reservations that lack GPUs while it is on them
 * @param isShared whether other work competes for those GPUs, so that {@code overfullGpuHours} is only the most it can lose
 * @param occurrences those of a series that lack some of their GPUs
 */
public record Shortage(
        BigDecimal outsideGpuHours,
        BigDecimal overfullGpuHours,
        Set<String> overfull,
        boolean isShared,
        Set<Occurrence> occurrences) {
    /** Hours are typed to two decimals, so fewer GPU-hours than this are rounding. */
    private static final BigDecimal NEGLIGIBLE = new BigDecimal("0.01");

    public static Shortage of(Schedule schedule, ResolvedWorkload workload) {
        BigDecimal gpuHours = BigDecimal.ZERO;
        Set<String> overfull = new HashSet<>();
        boolean shared = false;
        Set<Occurrence> occurrences = new HashSet<>();
        Map<ResolvedReservation, List<ResolvedRun>> byReservation = workload.runs().stream()
                .filter(run -> run.reservation() != null && !workload.isFinished())
                .collect(Collectors.groupingBy(run -> schedule.supply()
                        .reservation(requireNonNull(run.reservation()).firstPieceId())));
        for (Map.Entry<ResolvedReservation, List<ResolvedRun>> entry : byReservation.entrySet()) {
            ResolvedReservation reservation = entry.getKey();
            List<ResolvedRun> runs = entry.getValue();
            Load own = new Load();
            runs.forEach(run -> own.add(run.demand()));
            List<Load.Step> lacking = new ArrayList<>();
            for (Load.Step all : overfullSteps(schedule, reservation)) {
                for (Load.Step part : Load.positive(own.stepsIn(all.window()))) {
                    long excess = all.count() - reservation.gpus();
                    lacking.add(new Load.Step(part.window().intersect(all.window()), Math.min(part.count(), excess)));
                    overfull.add(reservation.id());
                    shared |= part.count() < all.count();
                }
            }
            gpuHours = gpuHours.add(
                    Load.hoursOf(lacking).multiply(runs.get(0).speedOrSame().factor()));
            runs.forEach(run -> occurrences.addAll(occurrencesShort(run, new Load().add(lacking))));
        }
        return new Shortage(outside(schedule, workload), gpuHours, overfull, shared, occurrences);
    }

    private static List<Load.Step> overfullSteps(Schedule schedule, ResolvedReservation reservation) {
        return schedule.demandOn(reservation).stream()
                .filter(step -> reservation.machine() != null && step.count() > reservation.gpus())
                .toList();
    }

    /** Only what no other run makes up for, as a service's overflow or a pool's surplus can. */
    private static BigDecimal outside(Schedule schedule, ResolvedWorkload workload) {
        return workload.runs().stream().allMatch(run -> run.outside().isZero())
                ? BigDecimal.ZERO
                : new WholeWork(schedule, workload.stated())
                        .gpuHours()
                        .subtract(workload.gpuHoursBy(Instant.MAX))
                        .subtract(workload.gpuHoursLeft())
                        .max(BigDecimal.ZERO);
    }

    private static List<Occurrence> occurrencesShort(ResolvedRun run, Load lacking) {
        List<Occurrence> found = new ArrayList<>();
        for (int index = 0; index < run.occurrences().size(); index++) {
            Window stretch = run.stretches().get(index);
            boolean outside = !run.outside().isZero()
                    && Window.totalLength(stretch.intersect(run.counted())).compareTo(stretch.length()) < 0;
            if (outside || lacking.peakIn(stretch) > 0) {
                found.add(run.occurrences().get(index));
            }
        }
        return found;
    }

    public BigDecimal gpuHours() {
        return outsideGpuHours.add(overfullGpuHours);
    }

    public boolean exists() {
        return gpuHours().compareTo(NEGLIGIBLE) >= 0;
    }
}
