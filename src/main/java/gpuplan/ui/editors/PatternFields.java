package gpuplan.ui.editors;

import static gpuplan.ui.editors.RecurrenceFields.nameOf;
import static gpuplan.ui.editors.RecurrenceFields.names;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.app.edits.DemandType;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.DailyShapeBuilder;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Require;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Typed;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The fields of a workload's daily shape, and of what is expected of the workload after the plan. */
final class PatternFields extends ItemFields<Workload, WorkloadBuilder> {
    private static final List<DayOfWeek> WEEK = List.of(DayOfWeek.values());

    PatternFields(PlanContext context) {
        super(context, WorkloadBuilder::builder, WorkloadBuilder::build);
    }

    List<Field<Workload>> all() {
        return List.of(
                optionalCount(
                                "Floor",
                                workload -> workload.shape() == null
                                        ? null
                                        : workload.shape().floorGpus(),
                                PatternFields::setFloor)
                        .prompt("Flat")
                        .unit("GPUs")
                        .help(
                                "The GPUs that it needs outside its peak hours. Leave it empty if it needs them all, all the time. It grows in proportion with each step.")
                        .shownIf(workload ->
                                workload.kind() == WorkKind.SERVING && DemandType.SERVICE.includes(workload))
                        .width(72),
                hour("Peak from", DailyShape::peakFrom, DailyShapeBuilder::peakFrom),
                hour("Peak to", DailyShape::peakTo, DailyShapeBuilder::peakTo),
                several("Peak days", any -> names(WEEK), PatternFields::peakDays, onShape(PatternFields::setPeakDays))
                        .prompt("Every day")
                        .shownIf(workload -> workload.shape() != null),
                optionalCount("Lasts", Workload::lastsMonths, WorkloadBuilder::lastsMonths)
                        .labelledBy(any -> "Goes on for")
                        .prompt("To its deadline")
                        .unit("months")
                        .help(
                                "If you expect it to go on beyond this plan, for how many months from its start. Commitments are weighed over this time.")
                        .shownIf(workload -> !DemandType.JOB.includes(workload))
                        .width(120),
                flag("May change", Workload::mayChange, WorkloadBuilder::mayChange)
                        .unit("machine family or region")
                        .help(
                                "Whether it may move to another machine family or region, or to Fargate or Lambda. Only flexible commitments follow it.")
                        .shownIf(workload -> !DemandType.JOB.includes(workload)));
    }

    private static void setFloor(WorkloadBuilder copy, @Nullable Integer gpus) {
        copy.shape(
                gpus == null
                        ? null
                        : requireNonNullElse(copy.shape(), DailyShape.daytime(0))
                                .withFloor(gpus));
    }

    /** No ticks stand for every day. */
    private static List<String> peakDays(Workload workload) {
        DailyShape shape = workload.shape();
        return shape == null || shape.peakDays().containsAll(WEEK) ? List.of() : names(shape.peakDays());
    }

    private static void setPeakDays(DailyShapeBuilder shape, List<String> ticked) {
        shape.peakDays(Set.copyOf(Lists.without(WEEK, day -> !ticked.isEmpty() && !ticked.contains(nameOf(day)))));
    }

    private Field<Workload> hour(
            String label, ToIntFunction<DailyShape> value, BiConsumer<DailyShapeBuilder, Integer> setter) {
        return text(
                        label,
                        workload -> workload.shape() == null
                                ? ""
                                : String.format(Locale.ROOT, "%02d:00", value.applyAsInt(workload.shape())),
                        onShape((shape, typed) -> setter.accept(shape, wholeHour(typed))))
                .aside(any -> Dates.zone(context.inputs().now(), planZone()))
                .shownIf(workload -> workload.shape() != null)
                .width(88);
    }

    private static int wholeHour(String typed) {
        LocalTime time = Typed.time(typed.replaceFirst("^24", "00"));
        Require.that(time.getMinute() == 0, "", "A peak begins and ends on the hour.");
        return time.getHour();
    }

    private static <V> BiConsumer<WorkloadBuilder, V> onShape(BiConsumer<DailyShapeBuilder, V> setter) {
        return (copy, value) -> {
            DailyShapeBuilder shape = DailyShapeBuilder.builder(requireNonNull(copy.shape()));
            setter.accept(shape, value);
            copy.shape(shape.build());
        };
    }
}
