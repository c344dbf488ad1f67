package gpuplan.ui.inspector;

import static java.util.Objects.requireNonNullElse;

import gpuplan.app.edits.MarkFinished;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Shortage;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.ui.editors.DemandSummary;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How much of a pool, a recurring job or a varying service is placed, and how much has run. */
record ProgressViewModel(Schedule schedule, ResolvedWorkload workload, Shortage shortage) {
    ProgressViewModel(Schedule schedule, ResolvedWorkload workload) {
        this(schedule, workload, Shortage.of(schedule, workload));
    }

    /** A job's runs, and those of a flat service in one place, say all of this themselves, unless they lack GPUs. */
    boolean isShown() {
        return MarkFinished.endsAsAWhole(workload)
                || !workload.stated().requirement().isFlat()
                || shortage.exists();
    }

    /** From 0 to 1. */
    double sharePlaced() {
        return whole().signum() == 0 ? 0 : placed().doubleValue() / whole().doubleValue();
    }

    List<Remark> remarks() {
        return workload.stated().requirement() instanceof Requirement.Recurring job ? inRuns(job) : inGpuHours();
    }

    boolean canFinish() {
        return MarkFinished.endsAsAWhole(workload) && !workload.isFinished() && workload.hasStarted(schedule.now());
    }

    boolean canResume() {
        return MarkFinished.endsAsAWhole(workload) && workload.isFinished();
    }

    private BigDecimal placed() {
        return workload.gpuHoursBy(Instant.MAX)
                .subtract(shortage.overfullGpuHours())
                .max(BigDecimal.ZERO);
    }

    private BigDecimal whole() {
        return placed().add(shortage.gpuHours()).add(workload.gpuHoursLeft());
    }

    private Remark withoutGpus(String amount) {
        return Remark.fact("Without GPUs", (shortage.isShared() ? "up to " : "") + amount);
    }

    private List<Remark> inGpuHours() {
        BigDecimal wanted = requireNonNullElse(workload.stated().gpuHours(), whole());
        List<Remark> remarks = new ArrayList<>();
        remarks.add(Remark.fact(
                workload.isFinished() ? "Done" : "Placed",
                Words.number(placed(), 0) + " of " + Words.number(wanted, 0) + " GPU-hours"));
        if (shortage.exists()) {
            remarks.add(withoutGpus(gpuHours(shortage.gpuHours().max(BigDecimal.ONE))));
        }
        if (workload.hasStarted(schedule.now()) && !workload.isFinished()) {
            remarks.add(Remark.fact("Run so far", gpuHours(workload.gpuHoursBy(schedule.now()))));
        }
        if (workload.isPlaced() && workload.gpuHoursLeft().signum() > 0) {
            remarks.add(Remark.fact("Left to place", gpuHours(workload.gpuHoursLeft())));
        }
        if (workload.stated().requirement() instanceof Requirement.Service service
                && !service.ramp().isEmpty()) {
            service
                    .sizesIn(
                            schedule.plan().datesOf(workload.stated()),
                            schedule.inputs().zone())
                    .stream()
                    .map(this::stepOfRamp)
                    .forEach(remarks::add);
        }
        return remarks;
    }

    /** Such as "15 Feb to 14 Mar" and "32 GPUs × 672 h". With a daily shape, the GPUs are the peak's. */
    private Remark stepOfRamp(Load.Step step) {
        ZoneId zone = schedule.inputs().zone();
        return Remark.fact(
                Dates.day(step.window().start(), zone) + " to "
                        + Dates.lastDay(step.window().end(), zone),
                (workload.stated().shape() == null ? "" : "up to ") + Words.count(step.count(), "GPU") + " × "
                        + Hours.text(step.window().length()));
    }

    private List<Remark> inRuns(Requirement.Recurring job) {
        Set<Occurrence> taken = workload.occurrencesTaken();
        Set<Occurrence> wanted = new HashSet<>(taken);
        if (!workload.isFinished()) {
            wanted.addAll(new DemandSummary(schedule, workload.stated()).occurrences(job));
        }
        int begun = workload.occurrencesBegun(schedule.now()).size();
        long missed = wanted.stream()
                .filter(each -> !taken.contains(each)
                        && !each.isStillOpen(schedule.now(), job.length().length()))
                .count();
        List<Remark> remarks = new ArrayList<>();
        remarks.add(Remark.fact(
                workload.isFinished() ? "Done" : "Placed",
                Words.number(taken.size() - shortage.occurrences().size()) + " of "
                        + Words.count(wanted.size(), "run")));
        if (!shortage.occurrences().isEmpty()) {
            remarks.add(withoutGpus(Words.count(shortage.occurrences().size(), "run")));
        }
        if (begun > 0 && !workload.isFinished()) {
            remarks.add(Remark.fact("Begun so far", Words.count(begun, "run")));
        }
        if (missed > 0) {
            remarks.add(Remark.fact("Missed", Words.count(missed, "run")));
        }
        remarks.add(Remark.note(Words.capitalized(job.repeats().text()) + "."));
        return remarks;
    }

    private static String gpuHours(BigDecimal amount) {
        return DemandSummary.gpuHoursText(amount.setScale(0, RoundingMode.HALF_UP));
    }
}
