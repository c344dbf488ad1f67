package gpuplan.engine.frontier;

import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.WholeWork;
import gpuplan.model.demand.Priority;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;

/** The GPU-hours that a plan places at each priority, each on its workload's own accelerator, the past included. */
record Bought(BigDecimal must, BigDecimal should, BigDecimal could) {
    private static final Comparator<Bought> BY_PRIORITY =
            Comparator.comparing(Bought::must).thenComparing(Bought::should).thenComparing(Bought::could);

    static Bought in(Schedule schedule) {
        return new Bought(at(Priority.MUST, schedule), at(Priority.SHOULD, schedule), at(Priority.COULD, schedule));
    }

    private static BigDecimal at(Priority priority, Schedule schedule) {
        return schedule.workloads().stream()
                .filter(workload -> workload.stated().priority() == priority)
                .map(workload -> gpuHoursOf(schedule, workload.id()))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** To a tenth, which hides the rounding of runs' lengths. */
    static BigDecimal gpuHoursOf(Schedule schedule, String id) {
        ResolvedWorkload workload = schedule.workload(id);
        BigDecimal placed = workload.isPlaced()
                ? new WholeWork(schedule, workload.stated()).gpuHours().subtract(workload.gpuHoursLeft())
                : BigDecimal.ZERO;
        return placed.max(BigDecimal.ZERO).setScale(1, RoundingMode.HALF_UP);
    }

    /** Whether every workload has at least the GPU-hours that it had. */
    static boolean losesNothing(Schedule before, Schedule after) {
        return before.workloads().stream()
                .allMatch(each -> gpuHoursOf(after, each.id()).compareTo(gpuHoursOf(before, each.id())) >= 0);
    }

    List<BigDecimal> downTo(Priority lowest) {
        return List.of(must, should, could)
                .subList(0, 1 + List.of(Priority.values()).indexOf(lowest));
    }

    BigDecimal total() {
        return must.add(should).add(could);
    }

    /** Whether it is more by either measure: at the highest priority at which the two differ, or in all. */
    boolean exceeds(Bought other) {
        return BY_PRIORITY.compare(this, other) > 0 || total().compareTo(other.total()) > 0;
    }
}
