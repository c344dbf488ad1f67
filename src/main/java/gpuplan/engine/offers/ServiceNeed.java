package gpuplan.engine.offers;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Metering;
import gpuplan.engine.commitments.LastingDemand;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.fitting.FreeGpus;
import gpuplan.engine.offers.fitting.GpuSteps;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.Requirement;
import gpuplan.model.text.Words;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.util.Ratios;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;

/**
 * The GPUs that a service lacks at fixed times.
 *
 * @param unmet in order of time
 * @param given the most that its other runs can take, over time
 * @param lost the time for which it has no GPUs wherever it runs, because it cannot start soon enough
 */
record ServiceNeed(
        PlanningInputs inputs,
        Demand demand,
        Requirement.Service service,
        List<Load.Step> unmet,
        List<Load.Step> given,
        Duration lost)
        implements Need {

    /** Moving a part of a service into idle time for less than this is not worth anybody's trouble. */
    private static final Duration SHORTEST_STAY = Duration.ofDays(1);

    static ServiceNeed of(Schedule schedule, Demand demand, Requirement.Service service) {
        ResolvedWorkload staying = schedule.layOut(demand.workload());
        ResolvedRun replaced = demand.replaced();
        List<Load.Step> unmet = GpuSteps.within(
                replaced == null ? staying.unmet() : Demand.aheadOf(replaced, schedule.now()),
                Window.of(demand.notBefore(), demand.work()));
        List<Load.Step> given = staying.runs().stream()
                .map(run -> new Load.Step(
                        run.window(), requireNonNullElse(run.stated().gpus(), service.gpus())))
                .toList();
        Duration lost =
                demand.work().minus(GpuSteps.spanOf(unmet, demand.notBefore()).length());
        return new ServiceNeed(schedule.inputs(), demand, service, unmet, given, lost);
    }

    @Override
    public boolean isEmpty() {
        return unmet.isEmpty();
    }

    @Override
    public int fewestGpus() {
        return 1;
    }

    @Override
    public Window dates() {
        return GpuSteps.spanOf(unmet, demand.notBefore());
    }

    @Override
    public BigDecimal gpuHours() {
        return Load.hoursOf(unmet);
    }

    @Override
    public BigDecimal averageGpusLater() {
        if (service.ramp().isEmpty() && givenAtTheEnd() == 0) {
            return service.averageGpus();
        }
        Window weeks = Sample.wholeWeeksOf(dates());
        return Ratios.of(Load.hoursOf(goingOnIn(weeks)), Hours.of(weeks.length()));
    }

    /** A reservation goes on at the size that it has when the service's dates end, and on-demand GPUs do the rest. */
    @Override
    public Sample sample(Offer part) {
        Window dates = new Window(dates().start(), Instants.later(dates().end(), deadline()));
        Window weeks = Sample.wholeWeeksOf(dates);
        if (!part.purchaseModel().reserves()) {
            return new Sample(dates, weeks, Metering.nodesOf(goingOnIn(weeks), part.option(), part.machine()));
        }
        int atTheEnd = part.legs().stream()
                .filter(leg -> !leg.running().end().isBefore(dates().end()))
                .mapToInt(Leg::nodes)
                .sum();
        boolean shrunk = service.lastGpus() < service.gpus();
        int nodes = shrunk ? Math.min(atTheEnd, part.machine().nodesFor(GpuSteps.peakOf(goingOnIn(weeks)))) : atTheEnd;
        return new Sample(dates, weeks, Flow.of(weeks, BigDecimal.valueOf(nodes)));
    }

    /** The service at its last size, less what the runs that last to its end give. */
    private List<Load.Step> goingOnIn(Window window) {
        Load left =
                new Load().add(LastingDemand.atItsLastSize(inputs, workload()).demandIn(window, inputs.zone()));
        left.add(window, -givenAtTheEnd());
        return Load.positive(left.steps());
    }

    private long givenAtTheEnd() {
        Instant end = deadline().minus(NEGLIGIBLE);
        return given.stream()
                .filter(run -> run.window().contains(end))
                .mapToLong(Load.Step::count)
                .sum();
    }

    private Instant deadline() {
        return inputs.plan().deadlineOf(workload());
    }

    @Override
    public String text() {
        int peak = isEmpty() ? service.gpus() : GpuSteps.peakOf(unmet);
        boolean pauses = timeOf(unmet).compareTo(dates().length()) < 0;
        long least =
                pauses ? 0 : unmet.stream().mapToLong(Load.Step::count).min().orElse(peak);
        return (least == peak ? "" : least + " to ") + peak + " × " + workload().accelerator() + " for "
                + Hours.text(demand.work());
    }

    @Override
    public String amountText() {
        return unmet.size() == 1 && unmet.get(0).count() == service.gpus()
                ? Hours.text(demand.work())
                : Words.number(gpuHours(), 0) + " GPU-hours";
    }

    private static Duration timeOf(List<Load.Step> steps) {
        return Window.totalLength(steps.stream().map(Load.Step::window).toList());
    }

    @Override
    public List<Objection> objections() {
        return toGap(Duration.ZERO);
    }

    /** The objection to going without GPUs for some time, on top of the time that is lost anyway. */
    List<Objection> toGap(Duration gap) {
        Duration all = lost.plus(gap);
        return all.compareTo(NEGLIGIBLE) < 0
                ? List.of()
                : List.of(new Objection(
                        FindingCode.WORK_LEFT,
                        workload().title() + " would have no GPUs for " + Hours.inDays(all) + " of its dates."));
    }

    @Override
    public List<Sizing> sizings(Sizer sizer) {
        return new ServiceSizer(this, sizer).sizings();
    }

    /**
     * What a run over a window states. One that is listed last and pays as it goes states no GPUs, so that it takes
     * whatever the others leave.
     */
    Leg.RunSize sizeOf(Window running, int gpus, boolean reserved) {
        boolean limited = gpus < service.gpus() && (reserved || demand.replaced() != null);
        return new Leg.RunSize(
                running.end().isBefore(deadline()) ? Hours.of(running.length()) : null, limited ? gpus : null, null);
    }

    /** What a run of so many GPUs would take in a window. */
    List<Load.Step> takenBy(int gpus, Window running) {
        return GpuSteps.within(
                unmet.stream()
                        .map(step -> new Load.Step(step.window(), Math.min(gpus, step.count())))
                        .toList(),
                running);
    }

    @Override
    public boolean liesWithin(Window span) {
        return span.intersect(dates()).equals(dates());
    }

    /** One run: for all of it if that fits, or else the base that covers the most GPU-hours. */
    @Override
    public List<Leg> inIdleTime(FreeGpus free, Speed speed) {
        if (isEmpty()) {
            return List.of();
        }
        int peak = GpuSteps.peakOf(unmet);
        if (free.stretchesWith(0, dates()).contains(dates())
                && unmet.stream().allMatch(step -> free.leastIn(step.window()) >= step.count())) {
            return List.of(baseIn(free, peak, dates()));
        }
        return free.stepsIn(dates()).stream()
                .map(step -> (int) Math.min(peak, step.count()))
                .distinct()
                .flatMap(gpus -> free.stretchesWith(gpus, dates()).stream()
                        .filter(stretch -> stretch.length().compareTo(SHORTEST_STAY) >= 0)
                        .map(stretch -> baseIn(free, gpus, inWholeSeconds(stretch))))
                .filter(leg -> !leg.asked().isEmpty())
                .max(Comparator.comparing(leg -> Load.hoursOf(leg.asked())))
                .stream()
                .toList();
    }

    private static Window inWholeSeconds(Window stretch) {
        return new Window(
                Instants.roundUp(stretch.start(), ChronoUnit.SECONDS),
                stretch.end().truncatedTo(ChronoUnit.SECONDS));
    }

    private Leg baseIn(FreeGpus free, int gpus, Window running) {
        return Leg.inIdleTime(free, gpus, running, takenBy(gpus, running), sizeOf(running, gpus, true));
    }

    @Override
    public ServiceNeed without(List<Leg> legs, Speed speed) {
        List<Load.Step> more = legs.stream()
                .map(leg -> new Load.Step(leg.running(), leg.gpus()))
                .toList();
        List<Load.Step> left = Lists.without(
                GpuSteps.less(unmet, more), step -> step.window().length().compareTo(NEGLIGIBLE) < 0);
        Window span = GpuSteps.spanOf(left, demand.notBefore());
        return new ServiceNeed(
                inputs,
                demand.after(legs, span.length(), span.start()),
                service,
                left,
                Lists.concat(given, more),
                Duration.ZERO);
    }

    /** The size that its other runs leave uncovered, through its dates: at each step's peak, or else at its floor. */
    List<Load.Step> sizes(boolean atTheFloor) {
        return GpuSteps.less(
                service.sizesIn(dates(), inputs.zone()).stream()
                        .map(size -> atTheFloor ? new Load.Step(size.window(), service.floorAt(size.count())) : size)
                        .toList(),
                given);
    }
}
