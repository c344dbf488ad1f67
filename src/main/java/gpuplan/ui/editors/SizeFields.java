package gpuplan.ui.editors;

import gpuplan.app.edits.ConvertDemand;
import gpuplan.app.edits.DemandType;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** The fields that say what type of demand a workload is, and how much of it there is. */
final class SizeFields extends ItemFields<Workload, WorkloadBuilder> {
    SizeFields(PlanContext context) {
        super(context, WorkloadBuilder::builder, WorkloadBuilder::build);
    }

    Field<Workload> summary() {
        return Field.headline("Summary", workload -> summaryOf(workload).line());
    }

    Field<Workload> type() {
        return Field.keyword(
                        "Demand",
                        DemandType.class,
                        DemandType::of,
                        (Workload workload, DemandType type) ->
                                converter(workload).to(type))
                .help(
                        "A job is so many GPUs for so many hours, and a recurring job does that again and again."
                                + " A pool is so many GPU-hours at any width in a range. A service needs its GPUs between two dates.")
                .width(116);
    }

    Field<Workload> kind() {
        return Field.keyword(
                "Kind",
                WorkKind.class,
                Workload::kind,
                (Workload workload, WorkKind kind) -> converter(workload).toKind(kind));
    }

    private DemandSummary summaryOf(Workload workload) {
        return new DemandSummary(context.evaluation().schedule(), workload);
    }

    private ConvertDemand converter(Workload workload) {
        return new ConvertDemand(context.inputs(), workload);
    }

    Field<Workload> accelerator() {
        return choice("Accelerator", any -> choices.accelerators(), Workload::accelerator, WorkloadBuilder::accelerator)
                .width(104);
    }

    /** A pool's size. For any other type it follows from the other fields, and cannot be typed. */
    Field<Workload> gpuHours() {
        return Field.<Workload>number(
                        "GPU-hours",
                        workload -> Optional.ofNullable(workload.gpuHours())
                                .or(() -> Optional.of(summaryOf(workload).gpuHours())),
                        (workload, gpuHours) -> workload.withGpuHours(Typed.required(gpuHours)))
                .displayedAs(workload -> Words.number(summaryOf(workload).gpuHours(), 0))
                .editableIf(DemandType.POOL::includes)
                .help("All of the pool's work, on this accelerator.")
                .width(96);
    }

    Field<Workload> gpus() {
        return count("GPUs", Workload::gpus, WorkloadBuilder::gpus)
                .labelledBy(workload -> DemandType.POOL.includes(workload)
                        ? "Most GPUs"
                        : workload.ramp().isEmpty() ? "GPUs" : "GPUs at first");
    }

    /** A table's cell edits all of a pool's or a ramp's counts. */
    Field<Workload> widths() {
        return Field.<Workload>figure(
                        "GPUs",
                        112,
                        DemandSummary::widths,
                        workload -> Optional.of(
                                BigDecimal.valueOf(workload.requirement().gpus())))
                .displayedAs(DemandSummary::briefWidths)
                .changedBy(TypedWidths::into);
    }

    /** How narrow a pool may be. */
    List<Field<Workload>> poolFloor() {
        return List.of(
                optionalCount("Fewest GPUs", Workload::minGpus, WorkloadBuilder::minGpus)
                        .prompt("1")
                        .help("The fewest GPUs on which a run is of any use.")
                        .shownIf(DemandType.POOL::includes)
                        .width(104),
                flag("Standing", Workload::standing, WorkloadBuilder::standing)
                        .unit("Never below its fewest")
                        .help("Whether it has its fewest GPUs at every moment between its dates.")
                        .shownIf(DemandType.POOL::includes)
                        .width(84));
    }

    Field<Workload> hours() {
        return Field.<Workload>number(
                        "Hours",
                        workload -> Optional.ofNullable(workload.hours()),
                        (workload, hours) -> workload.withHours(hours.orElse(null)))
                .aside(workload -> workload.repeats() == null ? "" : "each run")
                .prompt("Always on")
                .help(
                        "Clock hours on this accelerator, not GPU-hours. A service with none runs from its earliest start to its deadline.")
                .shownIf(SizeFields::mayHaveHours)
                .width(92);
    }

    static boolean mayHaveHours(Workload workload) {
        return workload.gpuHours() == null && workload.ramp().isEmpty();
    }
}
