package gpuplan.engine.offers;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.fitting.GpuSteps;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Sizes a service on one option and machine. Pay-as-you-go follows its every level. A reservation can hold its peak
 * throughout, grow with it in steps, or hold only its floor and leave the rest to on-demand GPUs.
 */
record ServiceSizer(ServiceNeed need, Sizer sizer) {

    /** More reservations than this, for one service, are more than anybody would book. */
    private static final int MOST_STEPS = 12;

    List<Need.Sizing> sizings() {
        List<Need.Sizing> forms = new ArrayList<>(List.of(whole()));
        if (!sizer.reserves() || need.unmet().size() < 2 || need.demand().replaced() != null) {
            return forms;
        }
        List<Load.Step> floors = need.sizes(true);
        // A held reservation is paid for from today, so a later step would save nothing.
        if (sizer.hasFixedDates()) {
            inSteps(need.sizes(false)).ifPresent(legs -> forms.add(alone(Offer.Form.IN_STEPS, legs)));
        }
        floor(floors).flatMap(legs -> withOverflow(Offer.Form.FLOOR, legs)).ifPresent(forms::add);
        if (sizer.hasFixedDates() && need.service().shape() != null) {
            inSteps(floors)
                    .flatMap(legs -> withOverflow(Offer.Form.FLOOR_IN_STEPS, legs))
                    .ifPresent(forms::add);
        }
        return forms;
    }

    private Need.Sizing whole() {
        Window running = runningIn(need.dates());
        if (running.isEmpty()) {
            return new Need.Sizing(Offer.Form.WHOLE, List.of(), List.of(need.nothingLeft()));
        }
        List<Leg> legs = buy(need, need.dates(), GpuSteps.peakOf(need.unmet()));
        List<Objection> objections = new ArrayList<>();
        if (legs.isEmpty()) {
            objections.add(sizer.tooLong(need.workload(), running.length()));
        }
        objections.addAll(need.toGap(need.dates().length().minus(running.length())));
        if (!legs.isEmpty()) {
            Eligibility.toRunLength(need.workload(), sizer.option(), running.length())
                    .ifPresent(objections::add);
        }
        return new Need.Sizing(Offer.Form.WHOLE, legs, objections);
    }

    /** The part of a window for which the GPUs can be had in time. */
    private Window runningIn(Window wanted) {
        return wanted.from(sizer.paidFrom(wanted.start(), true));
    }

    /** Empty if the window is over before it can be bought, or is longer than any on sale. */
    private List<Leg> buy(ServiceNeed left, Window wanted, int gpus) {
        Window running = runningIn(wanted);
        return running.isEmpty()
                ? List.of()
                : sizer.paidUntil(sizer.paidFrom(wanted.start(), true), running.end())
                        .map(paid -> sizer.legs(
                                paid,
                                running,
                                gpus,
                                left.takenBy(gpus, running),
                                left.sizeOf(running, gpus, sizer.reserves())))
                        .orElse(List.of());
    }

    /** A reservation for the lowest level that some sizes have. Its run may use every GPU of the nodes that are bought. */
    private List<Leg> layerUnder(ServiceNeed left, List<Load.Step> sizes) {
        Window window = GpuSteps.spanOf(sizes, need.dates().start());
        int lowest = (int) sizes.stream().mapToLong(Load.Step::count).min().orElseThrow();
        int gpus = Math.min(
                Math.max(lowest, sizer.gpusBoughtFor(lowest)), GpuSteps.peakOf(GpuSteps.within(left.unmet(), window)));
        return gpus == 0 ? List.of() : buy(left, window, gpus);
    }

    /** One reservation for the GPUs that are needed at every moment, in the first stretch that always needs some. */
    private Optional<List<Leg>> floor(List<Load.Step> floors) {
        return floors.isEmpty()
                ? Optional.empty()
                : Optional.of(layerUnder(need, firstUnbroken(floors))).filter(legs -> !legs.isEmpty());
    }

    /**
     * Reservations in layers, each for as long as the sizes stay above those under it. Sizes of 16, 32 and 64 from three
     * dates take 16 from the first, 16 more from the second and 32 more from the third. Empty unless there are several.
     */
    private Optional<List<Leg>> inSteps(List<Load.Step> sizes) {
        List<Leg> legs = new ArrayList<>();
        ServiceNeed left = need;
        List<Load.Step> above = sizes;
        int layers = 0;
        while (!above.isEmpty()) {
            List<Load.Step> stretch = firstUnbroken(above);
            List<Leg> layer = layerUnder(left, stretch);
            if (layer.isEmpty() || ++layers > MOST_STEPS) {
                return Optional.empty();
            }
            legs.addAll(layer);
            left = left.without(layer, Speed.SAME);
            int gpus = layer.stream().mapToInt(Leg::gpus).sum();
            above = GpuSteps.less(
                    above,
                    List.of(new Load.Step(GpuSteps.spanOf(stretch, need.dates().start()), gpus)));
        }
        return layers > 1 ? Optional.of(legs) : Optional.empty();
    }

    private static List<Load.Step> firstUnbroken(List<Load.Step> steps) {
        int end = 1;
        while (end < steps.size()
                && steps.get(end - 1)
                        .window()
                        .end()
                        .equals(steps.get(end).window().start())) {
            end++;
        }
        return steps.subList(0, end);
    }

    private Need.Sizing alone(Offer.Form form, List<Leg> legs) {
        List<Window> gaps = need.without(legs, Speed.SAME).unmet().stream()
                .map(Load.Step::window)
                .toList();
        return new Need.Sizing(form, legs, need.toGap(Window.totalLength(gaps)));
    }

    /** Empty where the reservations hold the peak as well, which another form already shows. */
    private Optional<Need.Sizing> withOverflow(Offer.Form form, List<Leg> legs) {
        ServiceNeed overflow = need.without(legs, Speed.SAME);
        boolean onlyLate = overflow.isEmpty()
                || !overflow.dates().end().isAfter(legs.get(0).running().start());
        return onlyLate ? Optional.empty() : Optional.of(new Need.Sizing(form, legs, need.objections(), overflow));
    }
}
