package gpuplan.ui.calendar;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.words.WorkLabel;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.LongSummaryStatistics;

/** What the tray under the calendar lists: the workloads that still have work with no GPUs. */
record TrayViewModel(Schedule schedule) {
    /** Nobody would scroll through more chips than this. The Workloads table can filter the rest. */
    private static final int MOST_CHIPS = 40;

    /** One workload to place. Its details read like "8 × H100 · 100 h · 1 Jan to 31 Mar". */
    record Chip(String id, String title, String details) {}

    List<ResolvedWorkload> unplaced() {
        return schedule.workloads().stream()
                .filter(ResolvedWorkload::hasWorkLeft)
                .toList();
    }

    List<Chip> chips() {
        return unplaced().stream().limit(MOST_CHIPS).map(this::chip).toList();
    }

    private Chip chip(ResolvedWorkload resolved) {
        Workload workload = resolved.stated();
        ZoneId zone = schedule.inputs().zone();
        Window dates = resolved.unmet().stream()
                .map(Load.Step::window)
                .reduce(Window::span)
                .filter(any -> resolved.isPlaced() && workload.gpuHours() == null)
                .orElse(schedule.plan().datesOf(workload));
        String details = workLeftOf(resolved) + " · " + Dates.day(dates.start(), zone) + " to "
                + Dates.lastDay(dates.end(), zone);
        return new Chip(workload.id(), workload.title(), details);
    }

    private static String workLeftOf(ResolvedWorkload resolved) {
        Workload workload = resolved.stated();
        Requirement requirement = workload.requirement();
        String left = resolved.isPlaced() ? " left" : "";
        if (requirement instanceof Requirement.Pool pool) {
            return Words.number(resolved.gpuHoursLeft(), 0) + " GPU-hours" + left + " · "
                    + widths(pool.minGpus(), pool.gpus(), workload);
        }
        if (requirement instanceof Requirement.Recurring series) {
            Duration each = series.length().length();
            long runs = (resolved.workLeft().toSeconds() + each.toSeconds() - 1) / Math.max(1, each.toSeconds());
            return widths(series.gpus(), series.gpus(), workload) + " · " + WorkLabel.eachTime(each, series) + " · "
                    + Words.count(runs, "run") + left;
        }
        LongSummaryStatistics unmet =
                resolved.unmet().stream().mapToLong(Load.Step::count).summaryStatistics();
        if (unmet.getCount() > 0 && unmet.getMin() < requirement.gpus()) {
            return widths(unmet.getMin(), unmet.getMax(), workload) + (resolved.isPlaced() ? " still needed" : "");
        }
        return widths(requirement.gpus(), requirement.gpus(), workload) + " · " + Hours.text(resolved.workLeft())
                + left;
    }

    /** Such as "16 to 128 × H100". */
    private static String widths(long fewest, long most, Workload workload) {
        return (fewest == most ? "" : Words.number(fewest) + " to ") + Words.number(most) + " × "
                + workload.accelerator();
    }

    /** The words that follow the chips, or stand in their place; "" if the chips say it all. */
    String remark() {
        int count = unplaced().size();
        if (count > 0) {
            return count > MOST_CHIPS ? Words.number(count - MOST_CHIPS) + " more under Workloads" : "";
        }
        if (schedule.workloads().isEmpty()) {
            return "Paste requests from a spreadsheet, add one with +, or drag along a lane to draft a reservation.";
        }
        // A run outside its reservation, as after a cancellation, counts as placed and yet has no GPUs.
        List<ResolvedRun> stranded =
                schedule.runs().filter(run -> !run.outside().isZero()).toList();
        if (stranded.isEmpty()) {
            return "All work is placed. Drop a run here to take it off.";
        }
        long workloads =
                stranded.stream().map(run -> run.workload().id()).distinct().count();
        String who = workloads == 1
                ? stranded.get(0).workload().title() + " has"
                : Words.count(workloads, "workload") + " have";
        Duration time = stranded.stream().map(ResolvedRun::outside).reduce(Duration.ZERO, Duration::plus);
        return who + " no GPUs for " + Hours.text(time)
                + " outside a reservation. See Problems, or drop the run here to place it again.";
    }
}
