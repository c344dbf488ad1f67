package gpuplan.engine.fit;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.offers.fitting.GpuSteps;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Who moves and by how much, read off two schedules of the same workloads. */
record Effects(Schedule before, Schedule after) {
    /** Fewer GPU-hours than this come from rounding a run's hours. */
    private static final BigDecimal NEGLIGIBLE = new BigDecimal("0.05");

    List<Affected> onAllBut(String id) {
        return before.workloads().stream()
                .filter(was -> !was.id().equals(id)
                        && !was.stated().equals(after.workload(was.id()).stated()))
                .map(was -> on(was, after.workload(was.id())))
                .toList();
    }

    static BigDecimal lostBy(ResolvedWorkload was, ResolvedWorkload is) {
        return unlessNegligible(is.gpuHoursLeft().subtract(was.gpuHoursLeft()));
    }

    private static BigDecimal unlessNegligible(BigDecimal gpuHours) {
        return gpuHours.compareTo(NEGLIGIBLE) < 0 ? BigDecimal.ZERO : gpuHours;
    }

    private Affected on(ResolvedWorkload was, ResolvedWorkload is) {
        Map<String, List<ResolvedRun>> had = byPlace(was);
        Map<String, List<ResolvedRun>> has = byPlace(is);
        Load givenUp = new Load();
        BigDecimal gpuHours = BigDecimal.ZERO;
        for (Map.Entry<String, List<ResolvedRun>> place : had.entrySet()) {
            List<Load.Step> steps =
                    GpuSteps.less(useOf(place.getValue()), useOf(has.getOrDefault(place.getKey(), List.of())));
            givenUp.add(steps);
            gpuHours = gpuHours.add(workOf(steps, place.getValue().get(0)));
        }
        BigDecimal bought = BigDecimal.ZERO;
        Set<String> boughtOn = new LinkedHashSet<>();
        Set<String> movedTo = new LinkedHashSet<>();
        for (Map.Entry<String, List<ResolvedRun>> place : has.entrySet()) {
            ResolvedRun run = place.getValue().get(0);
            BigDecimal more = unlessNegligible(workOf(useOf(place.getValue()), run)
                    .subtract(workOf(useOf(had.getOrDefault(place.getKey(), List.of())), run)));
            if (more.signum() > 0 && isBought(run)) {
                bought = bought.add(more);
                boughtOn.add(run.option().title());
            }
            if (more.signum() > 0) {
                movedTo.add(
                        isBought(run)
                                ? run.option().title()
                                : WayWording.nameOf(requireNonNull(run.reservation()), after));
            }
        }
        BigDecimal lost = lostBy(was, is);
        Instant ended = was.window().orElseThrow().end();
        Instant ends = is.window().map(Window::end).orElse(ended);
        Duration delay = Request.canFinishLate(was.stated())
                ? Window.between(ended, ends).length()
                : Duration.ZERO;
        Duration late = delay.isZero()
                ? delay
                : Window.between(before.plan().deadlineOf(was.stated()), ends).length();
        EffectWording words = new EffectWording(
                before, was, is, Load.positive(givenUp.steps()), List.copyOf(movedTo), lost, delay, late);
        BigDecimal inIdleTime = unlessNegligible(gpuHours.subtract(bought).subtract(lost));
        return new Affected(
                was.id(),
                lost.signum() > 0
                        ? Affected.Effect.LOST
                        : bought.signum() > 0
                                ? Affected.Effect.BOUGHT
                                : delay.isZero() ? Affected.Effect.MOVED : Affected.Effect.DELAYED,
                gpuHours,
                lost,
                delay,
                !late.isZero(),
                words.clause(),
                words.text(was.surplus().isZero() ? inIdleTime : BigDecimal.ZERO, bought, List.copyOf(boughtOn)),
                words.harm());
    }

    /** Pay-as-you-go, or a reservation that the plan did not have. */
    private boolean isBought(ResolvedRun run) {
        return run.reservation() == null
                || before.supply().find(run.reservation().id()).isEmpty();
    }

    private static Map<String, List<ResolvedRun>> byPlace(ResolvedWorkload workload) {
        return workload.runs().stream()
                .collect(Collectors.groupingBy(
                        run -> run.reservation() == null
                                ? run.offering().toString()
                                : run.reservation().firstPieceId(),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    private static List<Load.Step> useOf(List<ResolvedRun> runs) {
        Load use = new Load();
        runs.forEach(run -> use.add(run.demand()));
        return use.steps();
    }

    /** In GPU-hours on the workload's own accelerator. */
    private static BigDecimal workOf(List<Load.Step> steps, ResolvedRun there) {
        return Load.hoursOf(steps).multiply(there.speedOrSame().factor());
    }
}
