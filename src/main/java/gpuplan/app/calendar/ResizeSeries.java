package gpuplan.app.calendar;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Run;
import gpuplan.model.edit.Edit;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.List;

/** Moves the end of a recurring job's run, which changes how many occurrences it takes and not how long each lasts. */
final class ResizeSeries {

    private final Schedule schedule;
    private final ResolvedRun run;

    /** When the run would be going if it had no limit: up to the next run, or the deadline. */
    private final List<Window> possible;

    ResizeSeries(Schedule schedule, ResolvedRun run) {
        this.schedule = schedule;
        this.run = run;
        List<Run> unlimited = Lists.splice(
                run.workload().runs(), run.index(), List.of(run.stated().taking(null)));
        possible = schedule.layOut(run.workload().withRuns(unlimited))
                .run(run.index())
                .orElseThrow()
                .stretches();
    }

    ProposedEdit endingAt(Instant end) {
        return taking((int) possible.stream()
                .filter(stretch -> stretch.start().isBefore(end))
                .count());
    }

    /** One occurrence more (1) or fewer (-1). */
    ProposedEdit step(int direction) {
        return taking(run.stretches().size() + direction);
    }

    /** Occurrences that have begun stay, and so does the first. */
    private ProposedEdit taking(int wanted) {
        if (possible.isEmpty()) {
            return ProposedEdit.refused(run.window(), "This run takes no occurrence.");
        }
        int begun = (int) possible.stream()
                .filter(stretch -> stretch.start().isBefore(schedule.now()))
                .count();
        if (run.stretches().size() < begun) {
            return ProposedEdit.refused(run.window(), "It has stopped. Place the rest from the tray.");
        }
        int count = Math.min(possible.size(), Math.max(Math.max(1, begun), wanted));
        Window last = possible.get(count - 1);
        Edit edit = count == run.stretches().size()
                ? Edit.all()
                : run.replacedBy(List.of(run.stated().taking(count == possible.size() ? null : count)));
        String note = Words.count(count, "run") + ", the last on "
                + Dates.day(last.start(), schedule.inputs().zone());
        return new ProposedEdit(
                "Resize " + run.workload().title(),
                edit,
                possible.get(0).span(last),
                note,
                run.workload().id(),
                run.index());
    }
}
