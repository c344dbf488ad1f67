package gpuplan.ui.editors;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A workload's daily shape, and what is expected of it after the plan. */
final class PatternFields {
    private PatternFields() {}

    static List<Field<Workload>> all(PlanContext context) {
        return List.of(
                Field.<Workload>number(
                                "Floor",
                                workload -> Optional.ofNullable(workload.shape())
                                        .map(shape -> BigDecimal.valueOf(shape.floorGpus())),
                                (workload, floor) -> workload.with(copy -> copy.shape(
                                        floor.map(gpus -> requireNonNullElse(workload.shape(), DailyShape.daytime(0))
                                                        .withFloor(Typed.whole(gpus)))
                                                .orElse(null))))
                        .prompt("Flat")
                        .aside(workload -> "GPUs")
                        .help(
                                "The GPUs that it needs outside its peak hours. Leave it empty if it needs them all, all the time.")
                        .shownIf(workload -> workload.kind() == WorkKind.SERVING)
                        .width(72),
                hour(
                        "Peak from",
                        DailyShape::peakFrom,
                        (shape, hour) -> new DailyShape(shape.floorGpus(), hour, shape.peakTo(), shape.peakDays()),
                        context),
                hour(
                        "Peak to",
                        DailyShape::peakTo,
                        (shape, hour) -> new DailyShape(shape.floorGpus(), shape.peakFrom(), hour, shape.peakDays()),
                        context),
                Field.<Workload>several(
                                "Peak days",
                                workload -> Arrays.stream(DayOfWeek.values())
                                        .map(PatternFields::nameOf)
                                        .toList(),
                                workload -> workload.shape() == null
                                                || workload.shape().peakDays().size() == DayOfWeek.values().length
                                        ? List.of()
                                        : workload.shape().peakDays().stream()
                                                .map(PatternFields::nameOf)
                                                .toList(),
                                (workload, names) -> reshaped(
                                        workload,
                                        shape -> new DailyShape(
                                                shape.floorGpus(),
                                                shape.peakFrom(),
                                                shape.peakTo(),
                                                Arrays.stream(DayOfWeek.values())
                                                        .filter(day -> names.isEmpty() || names.contains(nameOf(day)))
                                                        .collect(Collectors.toSet()))))
                        .prompt("Every day")
                        .shownIf(workload -> workload.shape() != null),
                Field.<Workload>number(
                                "Lasts",
                                workload -> Optional.ofNullable(workload.lastsMonths())
                                        .map(BigDecimal::valueOf),
                                (workload, months) -> workload.with(copy -> copy.lastsMonths(
                                        months.map(Typed::whole).orElse(null))))
                        .prompt("Its dates")
                        .aside(workload -> "months")
                        .help(
                                "How long you expect it to go on, from its start. Commitments are weighed over this time.")
                        .shownIf(workload -> !workload.kind().isAmountOfWork())
                        .width(80),
                Field.flag(
                                "May change",
                                Workload::mayChange,
                                (Workload workload, Boolean may) -> workload.with(copy -> copy.mayChange(may)))
                        .help(
                                "Whether it may move to another machine family or region, or to Fargate or Lambda. Only flexible commitments follow it.")
                        .shownIf(workload -> !workload.kind().isAmountOfWork()));
    }

    private static String nameOf(DayOfWeek day) {
        return Words.capitalized(DailyShape.nameOf(day));
    }

    private static Field<Workload> hour(
            String label,
            ToIntFunction<DailyShape> value,
            BiFunction<DailyShape, Integer, DailyShape> change,
            PlanContext context) {
        return Field.<Workload>text(
                        label,
                        workload -> workload.shape() == null
                                ? ""
                                : String.format(Locale.ROOT, "%02d:00", value.applyAsInt(workload.shape())),
                        (workload, typed) -> {
                            LocalTime time = Typed.time(typed.replaceFirst("^24", "0"));
                            if (time.getMinute() != 0) {
                                throw Typed.refusal("A peak begins and ends on the hour.");
                            }
                            return reshaped(workload, shape -> change.apply(shape, time.getHour()));
                        })
                .aside(workload ->
                        Dates.zone(context.inputs().now(), context.plan().timeZone()))
                .shownIf(workload -> workload.shape() != null)
                .width(88);
    }

    private static Workload reshaped(Workload workload, UnaryOperator<DailyShape> change) {
        return workload.with(copy -> copy.shape(change.apply(requireNonNull(workload.shape()))));
    }
}
