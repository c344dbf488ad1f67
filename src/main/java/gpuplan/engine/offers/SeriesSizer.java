package gpuplan.engine.offers;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.fitting.GpuSteps;
import gpuplan.engine.offers.fitting.OpenOccurrences;
import gpuplan.engine.offers.fitting.OpenOccurrences.Batch;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sizes a recurring job's occurrences on one option and machine. */
final class SeriesSizer {
    private final SeriesNeed need;
    private final OpenOccurrences open;
    private final Sizer sizer;
    private final int gpus;

    SeriesSizer(SeriesNeed need, Sizer sizer) {
        this.need = need;
        this.open = need.open();
        this.sizer = sizer;
        this.gpus = need.fewestGpus();
    }

    /** All of the series on one purchase, and then a dated reservation for each occurrence where those would not touch. */
    List<Need.Sizing> sizings() {
        Duration each = need.timeForEach(sizer.speed());
        List<Batch> batches =
                need.isEmpty() ? List.of() : need.batchesFrom(sizer.paidFrom(need.firstStart(), true), sizer.speed());
        if (batches.isEmpty()) {
            List<Objection> why =
                    need.isEmpty() && open.missed() == 0 ? List.of(need.nothingLeft()) : need.toMissing(open.count());
            return List.of(new Need.Sizing(Offer.Form.WHOLE, List.of(), why));
        }
        List<Objection> objections = objectionsTo(batches, each);
        List<Leg> legs = sizer.reserves() ? spanning(batches) : asItGoes(batches, each);
        Duration span =
                batches.get(0).running().span(Lists.last(batches).running()).length();
        Need.Sizing whole = new Need.Sizing(
                Offer.Form.WHOLE,
                legs,
                legs.isEmpty() ? Lists.plus(objections, sizer.tooLong(need.workload(), span)) : objections);
        List<Leg> apart = sizer.hasFixedDates() ? oneForEach(batches) : List.of();
        return apart.isEmpty()
                ? List.of(whole)
                : List.of(whole, new Need.Sizing(Offer.Form.IN_PARTS, apart, objections));
    }

    private List<Objection> objectionsTo(List<Batch> batches, Duration each) {
        int taken = 0;
        int late = 0;
        for (Batch batch : batches) {
            taken += batch.asked().size();
            for (int index = batch.first(); index < batch.end(); index++) {
                Instant end = batch.runningAt(index).end();
                late += end.isAfter(open.windowAt(index).end()) ? 1 : 0;
            }
        }
        List<Objection> objections = new ArrayList<>(need.toMissing(open.count() - taken));
        Eligibility.toRunLength(need.workload(), sizer.option(), each).ifPresent(objections::add);
        if (late > 0) {
            objections.add(new Objection(
                    FindingCode.MISSES_DEADLINE,
                    need.workload().title() + " takes " + Hours.text(each) + " on "
                            + sizer.machine().accelerator() + ", so " + Words.count(late, "occurrence")
                            + " would end late."));
        }
        return objections;
    }

    private List<Leg> asItGoes(List<Batch> batches, Duration each) {
        int nodes = sizer.nodesFor(gpus);
        return batches.stream()
                .map(batch -> new Leg(
                        nodes,
                        gpus,
                        batch.running(),
                        batch.running(),
                        batch.asked(),
                        need.sizeOf(batch),
                        null,
                        Map.of(
                                nodes,
                                sizer.option()
                                        .billedFor(each)
                                        .multipliedBy(batch.asked().size())),
                        List.of()))
                .toList();
    }

    /**
     * One reservation from the first occurrence to the last; empty if none is that long. The first leg buys it, and the
     * legs of any later batches, which have no nodes of their own, run on it too.
     */
    private List<Leg> spanning(List<Batch> batches) {
        Batch first = batches.get(0);
        Window paid = sizer.paidUntil(
                        sizer.paidFrom(first.running().start(), true),
                        Lists.last(batches).running().end())
                .orElse(null);
        if (paid == null) {
            return List.of();
        }
        List<Leg> bought = sizer.legs(paid, first.running(), gpus, first.asked(), need.sizeOf(first));
        int atOnce = mostAtOnce(batches);
        if (atOnce > gpus) {
            if (sizer.gpusBoughtFor(atOnce) < atOnce) {
                return List.of();
            }
            bought = sizer.legs(paid, first.running(), atOnce, first.asked(), need.sizeOf(first));
        }
        List<Leg> legs = new ArrayList<>(bought);
        for (Batch later : batches.subList(1, batches.size())) {
            sizer.legs(paid, later.running(), gpus, later.asked(), need.sizeOf(later))
                    .forEach(leg -> legs.add(leg.onAnEarlierReservation()));
        }
        return legs;
    }

    /** The job's own GPUs, unless an occurrence is still running when the next starts. */
    private int mostAtOnce(List<Batch> batches) {
        List<Load.Step> steps = new ArrayList<>();
        batches.forEach(batch -> steps.addAll(batch.asked()));
        for (int next = 1; next < steps.size(); next++) {
            if (steps.get(next - 1).window().overlaps(steps.get(next).window())) {
                return GpuSteps.peakOf(new Load().add(steps).steps());
            }
        }
        return gpus;
    }

    /** Empty for a single occurrence, and where one occurrence's reservation would reach the next's. */
    private List<Leg> oneForEach(List<Batch> batches) {
        List<Leg> legs = new ArrayList<>();
        Instant freeFrom = Instant.MIN;
        for (Batch batch : batches) {
            for (int index = batch.first(); index < batch.end(); index++) {
                Window running = cheapestTime(index, batch.runningAt(index));
                Load.Step step = new Load.Step(running, gpus);
                Window paid = paidFor(running).orElse(null);
                if (paid == null || !paid.start().isAfter(freeFrom)) {
                    return List.of();
                }
                legs.addAll(sizer.legs(paid, running, gpus, List.of(step), new Leg.RunSize(null, null, 1)));
                freeFrom = paid.end().plus(sizer.terms().shortfall());
            }
        }
        return open.count() > 1 ? legs : List.of();
    }

    private Optional<Window> paidFor(Window running) {
        return sizer.paidUntil(sizer.paidFrom(running.start(), true), running.end());
    }

    /** An occurrence waits for the provider's next start if its window allows that, and a shorter reservation then holds it. */
    private Window cheapestTime(int index, Window soonest) {
        Window waiting = Window.of(sizer.paidFrom(soonest.start(), false), soonest.length());
        boolean shorter = paidFor(waiting)
                .filter(paid -> paidFor(soonest)
                        .map(other -> paid.length().compareTo(other.length()) < 0)
                        .orElse(true))
                .isPresent();
        return shorter && open.fits(waiting, index, open.windowAt(index)) ? waiting : soonest;
    }
}
