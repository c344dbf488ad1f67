package gpuplan.ui.editors;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Step;
import gpuplan.ui.forms.Typed;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The field that adds, edits and removes the steps of a service's ramp. */
record RampField(Supplier<PlanningInputs> inputs) {
    Field<Workload> steps() {
        return Field.<Workload>steps("Steps", "GPUs", this::shown, this::next, this::withSteps)
                .prompt("None")
                .help("The service's size from each date on. A step of 0 GPUs pauses it.")
                .shownIf(workload -> workload.requirement().spansItsDates())
                .width(220);
    }

    private List<Step> shown(Workload workload) {
        return workload.ramp().stream()
                .map(step -> step(step.from().date(zone()), step.gpus()))
                .toList();
    }

    private static Step step(LocalDate day, int gpus) {
        return new Step(Dates.full(day), Words.number(gpus));
    }

    /** Twice the last size, from the first of the next month, or else from halfway to the deadline. */
    Step next(Workload workload) {
        Window dates = inputs.get().plan().datesOf(workload);
        List<RampStep> ramp = workload.ramp();
        Instant last = ramp.isEmpty() ? dates.start() : Lists.last(ramp).from().start(zone());
        LocalDate after = LocalDate.ofInstant(Instants.later(last, inputs.get().now()), zone());
        long daysLeft = ChronoUnit.DAYS.between(after, LocalDate.ofInstant(dates.end(), zone()));
        LocalDate nextMonth = after.plusMonths(1).withDayOfMonth(1);
        LocalDate day =
                nextMonth.isBefore(after.plusDays(daysLeft)) ? nextMonth : after.plusDays(Math.max(1, daysLeft / 2));
        int size = ramp.isEmpty() ? workload.gpus() : Lists.last(ramp).gpus();
        return step(day, size == 0 ? workload.gpus() : Math.min(Limits.GPUS, size * 2));
    }

    /** The steps may be typed in any order. One that stays on its day keeps its time of day. */
    Workload withSteps(Workload workload, List<Step> typed) {
        Optional<LocalDate> near = Optional.of(inputs.get().plan().period().middleDay(zone()));
        List<Moment> unused =
                new ArrayList<>(workload.ramp().stream().map(RampStep::from).toList());
        List<RampStep> steps = new ArrayList<>();
        for (Step step : typed) {
            LocalDate day = Typed.required(Typed.date(step.date(), near));
            Moment from = unused.stream()
                    .filter(old -> old.date(zone()).equals(day))
                    .findFirst()
                    .orElse(Moment.of(day));
            unused.remove(from);
            Require.that(
                    steps.stream().noneMatch(other -> other.from().equals(from)),
                    "",
                    "There are two steps on " + Dates.full(day) + ".");
            steps.add(new RampStep(from, Typed.count(step.value())));
        }
        steps.sort(Comparator.comparing(step -> step.from().start(zone())));
        return workload.withRamp(steps);
    }

    private ZoneId zone() {
        return inputs.get().zone();
    }
}
