package gpuplan.engine.reschedule;

import gpuplan.engine.odds.RunShare;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Ends a workload now, so that the hours that have run stay in the plan and are all that it needs. */
public final class Elapsed {

    /** A name leaves this many characters for what is added to it. */
    private static final int ROOM_FOR_A_SUFFIX = 20;

    private Elapsed() {}

    /** The workload must have started. An occurrence that has begun is kept whole. */
    public static Workload of(Schedule schedule, ResolvedWorkload workload) {
        Instant now = schedule.now();
        Workload cut =
                workload.stated().withRuns(workload.runsKept(now, Instant.MIN)).withFallbacks(List.of());
        ResolvedWorkload past = schedule.layOut(cut);
        BigDecimal least = new BigDecimal("0.01");
        BigDecimal gpuHours = cut.gpuHours();
        if (gpuHours != null) {
            return cut.with(
                    copy -> copy.gpuHours(gpuHours.subtract(past.gpuHoursLeft()).max(least))
                            .standing(false));
        }
        if (RunShare.divides(workload)) {
            Instant end = past.runs().stream()
                    .flatMap(run -> run.occurrences().stream())
                    .map(occurrence -> occurrence.window().end())
                    .reduce(past.window().map(Window::end).orElse(now), Instants::later);
            Instant start = schedule.plan().datesOf(cut).start();
            Moment deadline =
                    Moment.of(Instants.roundUp(Instants.later(end, start.plusSeconds(1)), ChronoUnit.SECONDS));
            return cut.with(copy -> copy.deadline(deadline).lastsMonths(null));
        }
        Duration done = cut.requirement().spansItsDates()
                ? past.stages().stream()
                        .map(stage -> stage.get(0).runningTime())
                        .reduce(Duration.ZERO, Duration::plus)
                : Schedule.workOf(schedule.inputs(), cut).minus(past.workLeft());
        return cut.with(copy -> copy.hours(Hours.of(done).max(least)).worstCaseHours(null));
    }

    /** A workload that carries on from one that has ended, such as "Chat, resized". Its data is where it runs already. */
    static Workload continuation(Plan plan, Workload workload, String word) {
        String title = workload.title();
        return workload.with(copy -> {
            copy.id(new FreshIds(plan).from(workload.id() + " " + word));
            copy.name(
                    title.substring(0, Math.min(title.length(), Limits.NAME_LENGTH - ROOM_FOR_A_SUFFIX)) + ", " + word);
            copy.data(null);
        });
    }
}
