package gpuplan.ui.advisor;

import static java.util.Objects.requireNonNullElse;

import gpuplan.app.edits.ConvertDemand;
import gpuplan.app.edits.DemandType;
import gpuplan.engine.advice.BaseLoad;
import gpuplan.engine.advice.SharedEndpoint;
import gpuplan.engine.advice.TrainingEstimate;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.Provider;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.ui.editors.DemandSummary;
import gpuplan.ui.offers.WorkloadDraftViewModel;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The advisor's steps and their answers. Most answers are fields of the draft workload; the rest are kept here. */
final class AdvisorViewModel {
    private static final BigDecimal A_WORKING_DAY = BigDecimal.valueOf(8);

    final WorkloadDraftViewModel.Gpus gpus;
    final WorkloadDraftViewModel.Tokens tokens;
    private final Runnable onChange;
    private AdvisorStep current = AdvisorStep.WORKLOAD;
    private boolean onBedrock;
    private boolean datesMaySlip;
    private SizeInputs size = SizeInputs.NONE;
    private @Nullable SharedEndpoint endpoint;

    /** The workload before an estimate replaced its hours, so that they can come back. */
    private @Nullable Workload beforeEstimating;

    /** The workload before choosing Serving took its hours away, so that they can come back. */
    private @Nullable Workload beforeServing;

    /** The hours that development had before it was made to stand, so that they can come back. */
    private BigDecimal hoursOfABurst = A_WORKING_DAY;

    enum AdvisorStep implements Keyword {
        WORKLOAD,
        SIZE,
        TIMING,
        PATTERN,
        INTERRUPTIONS,
        WHERE,
        RECOMMENDATION,
        TOKENS,
        ADVICE
    }

    enum DailyPattern {
        FLAT,
        PEAKED,
        MANY_MODELS
    }

    /** How development uses its GPUs. */
    enum Use {
        IN_BURSTS,
        ALL_THE_TIME,
        FLOOR_AND_MORE
    }

    AdvisorViewModel(Supplier<PlanningInputs> inputs, Optional<String> selectedId, Runnable onChange) {
        this.onChange = onChange;
        gpus = new WorkloadDraftViewModel.Gpus(inputs, selectedId, onChange);
        tokens = new WorkloadDraftViewModel.Tokens(inputs, onChange);
        gpus.onSwitch(() -> {
            datesMaySlip = false;
            size = SizeInputs.NONE;
            endpoint = null;
            beforeEstimating = null;
            beforeServing = null;
            hoursOfABurst = A_WORKING_DAY;
        });
    }

    /** The steps that apply to this work, in order. Work that is always on can neither wait nor stop, and is not asked about that. */
    List<AdvisorStep> steps() {
        Workload workload = gpus.workload();
        return Lists.without(List.of(AdvisorStep.values()), step -> switch (step) {
            case WORKLOAD -> false;
            case TOKENS, ADVICE -> !onBedrock;
            case PATTERN -> onBedrock || DemandType.JOB.includes(workload);
            case INTERRUPTIONS -> onBedrock || isAlwaysOn();
            default -> onBedrock;
        });
    }

    /** The step to show: the first, if the one that was chosen no longer applies. */
    AdvisorStep current() {
        current = steps().contains(current) ? current : AdvisorStep.WORKLOAD;
        return current;
    }

    void goTo(AdvisorStep step) {
        current = step;
        onChange.run();
    }

    /** Goes straight to the advice for one of the plan's workloads, whose fields answer the questions. */
    void adviseOn(String workloadId) {
        onBedrock = false;
        current = AdvisorStep.RECOMMENDATION;
        gpus.choose(workloadId);
    }

    /** A step's answers so far, in a few words. */
    String summary(AdvisorStep step) {
        Workload workload = gpus.workload();
        Plan plan = gpus.inputs().plan();
        Window dates = plan.datesOf(workload);
        return switch (step) {
            case WORKLOAD -> onBedrock ? tokens.workload().title() : workload.title();
            case SIZE -> sizeOf(workload);
            case TIMING ->
                (workload.repeats() == null
                                ? Dates.day(dates.start(), plan.timeZone())
                                : Words.capitalized(workload.repeats().frequencyText()))
                        + " to " + Dates.lastDay(dates.end(), plan.timeZone());
            case PATTERN ->
                patternOf(workload)
                        + (workload.lastsMonths() == null ? "" : ", " + Words.count(workload.lastsMonths(), "month"));
            case INTERRUPTIONS ->
                switch (workload.assurance()) {
                    case RESERVED -> "Guaranteed start";
                    case UNINTERRUPTED -> "Can wait, cannot stop";
                    case ANY -> "Can be stopped";
                };
            case WHERE ->
                places(
                        requireNonNullElse(workload.clouds(), plan.clouds()),
                        requireNonNullElse(workload.regions(), plan.regions()));
            case RECOMMENDATION -> "What to buy, and why";
            case TOKENS ->
                Words.large(tokens.workload().tokens()) + ", "
                        + tokens.workload().traffic().id();
            case ADVICE -> "How to pay, and why";
        };
    }

    private String sizeOf(Workload workload) {
        if (workload.gpuHours() != null) {
            return Words.number(workload.gpuHours(), 1) + " " + workload.accelerator() + "-hours";
        }
        return DemandSummary.widths(workload) + " × " + workload.accelerator()
                + workload.requirement()
                        .hours()
                        .map(hours ->
                                " for " + (estimates() ? "about " : "") + Words.number(hours.expected(), 1) + " h")
                        .orElse("");
    }

    private String patternOf(Workload workload) {
        if (workload.shape() != null || workload.standing()) {
            return "Floor of " + workload.requirement().floorGpus();
        }
        if (!DemandType.SERVICE.includes(workload) || (isDevelopment() && use() == Use.IN_BURSTS)) {
            return "Comes and goes";
        }
        return workload.ramp().isEmpty()
                ? isBaseLoad() ? "Base load" : "Flat"
                : "In " + Words.count(workload.ramp().size() + 1L, "step");
    }

    private String places(List<Provider> clouds, List<String> regions) {
        boolean anyCloud = clouds.isEmpty() || clouds.containsAll(gpus.inputs().cloudsOnOffer());
        String some = regions.size() == 1 ? regions.get(0) : Words.count(regions.size(), "region");
        return (anyCloud ? "Any cloud" : clouds.stream().map(Provider::label).collect(Collectors.joining(", "))) + ", "
                + (regions.isEmpty() ? "any region" : some);
    }

    /** Empty for work on Bedrock, which has no kind. */
    Optional<WorkKind> kind() {
        return onBedrock ? Optional.empty() : Optional.of(gpus.workload().kind());
    }

    boolean isServing() {
        return gpus.workload().kind() == WorkKind.SERVING;
    }

    boolean isBaseLoad() {
        return BaseLoad.is(gpus.inputs().plan(), gpus.workload());
    }

    /** A pool's work above its floor can stop, and so can an allocation that already allows spot. */
    boolean isAlwaysOn() {
        Workload workload = gpus.workload();
        return isServing() || (isBaseLoad() && !workload.standing() && workload.assurance() != Assurance.ANY);
    }

    boolean isDevelopment() {
        return !onBedrock && gpus.workload().kind() == WorkKind.DEVELOPMENT;
    }

    Use use() {
        Workload workload = gpus.workload();
        return workload.standing()
                ? Use.FLOOR_AND_MORE
                : workload.requirement().spansItsDates() ? Use.ALL_THE_TIME : Use.IN_BURSTS;
    }

    /** Each answer keeps the most GPUs. A new floor is half of them, and the use halfway between the two. */
    void chooseUse(Use use) {
        Workload workload = gpus.workload();
        int most = workload.requirement().gpus();
        Workload always = new ConvertDemand(gpus.inputs(), workload)
                .to(DemandType.SERVICE)
                .with(copy ->
                        copy.hours(null).worstCaseHours(null).ramp(List.of()).gpus(most));
        BigDecimal hours = workload.hours() != null ? workload.hours() : hoursOfABurst;
        hoursOfABurst = hours;
        gpus.change(
                switch (use) {
                    case ALL_THE_TIME -> always;
                    case IN_BURSTS -> always.withHours(hours);
                    case FLOOR_AND_MORE ->
                        new ConvertDemand(gpus.inputs(), always)
                                .to(DemandType.POOL)
                                .stretchedBy(new BigDecimal("0.75"))
                                .with(copy -> copy.minGpus((most + 1) / 2));
                });
    }

    /** Only a service has a daily floor and peak. */
    boolean mayHaveAShape() {
        return isServing() && DemandType.SERVICE.includes(gpus.workload());
    }

    void chooseKind(Optional<WorkKind> kind) {
        onBedrock = kind.isEmpty();
        kind.ifPresentOrElse(
                chosen -> resize(asKind(new ConvertDemand(gpus.inputs(), gpus.workload()).toKind(chosen)), size),
                onChange);
    }

    /** Serving is never asked about interruptions, so it refuses spot. New serving spans its dates, with no hours. */
    private Workload asKind(Workload changed) {
        Workload sized = beforeServing;
        if (changed.kind() != WorkKind.SERVING) {
            beforeServing = null;
            return sized == null ? changed : changed.withHoursOf(sized);
        }
        beforeServing = isServing() ? sized : gpus.workload();
        Assurance least = changed.assurance() == Assurance.ANY ? Assurance.UNINTERRUPTED : changed.assurance();
        Workload service = gpus.isNew() ? new ConvertDemand(gpus.inputs(), changed).to(DemandType.SERVICE) : changed;
        return service.with(copy -> (gpus.isNew() ? copy.hours(null).worstCaseHours(null) : copy).assurance(least));
    }

    SizeInputs size() {
        return size;
    }

    void sizeBy(SizeInputs.Method method) {
        Workload known = requireNonNullElse(beforeEstimating, gpus.workload());
        boolean byHours = method == SizeInputs.Method.HOURS;
        beforeEstimating = byHours ? null : known;
        resize(
                byHours ? gpus.workload().withHoursOf(known) : gpus.workload(),
                SizeInputsBuilder.builder(size).method(method).build());
    }

    /** Takes up a change to the workload or to what its size is estimated from, and estimates its hours afresh. */
    void resize(Workload workload, SizeInputs from) {
        size = from;
        gpus.change(estimateFor(workload)
                .filter(estimate -> estimate.fits(workload.gpus()))
                .map(estimate -> estimate.applyTo(workload))
                .orElse(workload));
    }

    /** Whether the hours are to come from an estimate. */
    boolean estimates() {
        return gpus.workload().needsOneNetwork() && size.method() != SizeInputs.Method.HOURS;
    }

    Optional<TrainingEstimate> estimateFor(Workload workload) {
        return size.estimate(gpus.inputs().catalog(), workload.accelerator()).filter(any -> workload.needsOneNetwork());
    }

    boolean datesMaySlip() {
        return datesMaySlip;
    }

    void letDatesSlip(boolean maySlip) {
        datesMaySlip = maySlip;
    }

    /** Work that can be stopped at any moment needs checkpoints, and is given them. */
    void require(Assurance least) {
        gpus.change(gpus.workload()
                .with(copy -> copy.assurance(least)
                        .checkpoints(copy.checkpoints()
                                || (least == Assurance.ANY && !gpus.workload().canPause()))));
    }

    /** The shared endpoint that sized the workload. It is forgotten once the workload is changed in another way. */
    Optional<SharedEndpoint> endpoint() {
        Workload workload = gpus.workload();
        endpoint = mayHaveAShape()
                        && endpoint != null
                        && endpoint.applyTo(workload).equals(workload)
                ? endpoint
                : null;
        return Optional.ofNullable(endpoint);
    }

    void share(SharedEndpoint shared) {
        endpoint = shared;
        gpus.change(shared.applyTo(gpus.workload()));
    }

    DailyPattern pattern() {
        DailyPattern ownShape = gpus.workload().shape() == null ? DailyPattern.FLAT : DailyPattern.PEAKED;
        return endpoint().isPresent() ? DailyPattern.MANY_MODELS : ownShape;
    }

    void choosePattern(DailyPattern pattern) {
        Workload workload = gpus.workload();
        endpoint = null;
        DailyShape peaked = requireNonNullElse(workload.shape(), DailyShape.daytime((workload.gpus() + 1) / 2));
        if (pattern == DailyPattern.MANY_MODELS) {
            share(new SharedEndpoint(40, 5, 0.2));
        } else {
            gpus.change(workload.with(copy -> copy.shape(pattern == DailyPattern.FLAT ? null : peaked)));
        }
    }
}
