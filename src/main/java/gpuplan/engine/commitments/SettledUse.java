package gpuplan.engine.commitments;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Metering;
import gpuplan.engine.billing.Usage;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a service that changes during the period uses once it has settled: its last size, on the runs that last to its
 * end. A service that grows from 16 to 64 GPUs goes on at 64, and not as the average of the quarter.
 */
record SettledUse(LastingDemand lasting) {

    /** One workload on one offering, or with no workload a reservation's idle time. An extension counts as what it extends. */
    private record Place(String workload, String reservation, Offering offering) {}

    private Schedule schedule() {
        return lasting.schedule();
    }

    /** Whether a lasting service is not, all through its dates, what it is at their end. */
    boolean settles(ResolvedWorkload workload) {
        List<ResolvedRun> runs = workload.runs();
        boolean layered = runs.stream()
                .anyMatch(run -> runs.stream()
                        .anyMatch(other -> !other.window().equals(run.window())
                                && other.window()
                                                .intersect(run.window())
                                                .length()
                                                .toMinutes()
                                        > 0));
        return workload.stated().requirement().spansItsDates()
                && (layered || !workload.stated().ramp().isEmpty())
                && runs.stream().anyMatch(lasting::goesOn);
    }

    /** A service's size when its dates end. */
    int lastGpus(Workload workload) {
        return LastingDemand.atItsLastSize(schedule().inputs(), workload).gpus();
    }

    /** The same usages, in the same order, with the units of those that settle replaced throughout a sample. */
    List<Usage> over(List<Usage> usages, Window sample) {
        Map<Place, Flow> settled = new HashMap<>();
        Set<String> workloads = new HashSet<>();
        for (ResolvedWorkload workload : schedule().workloads()) {
            if (settles(workload)) {
                workloads.add(workload.id());
                addRuns(workload, sample, settled);
            }
        }
        if (workloads.isEmpty()) {
            return usages;
        }
        addIdleTime(usages, workloads, sample, settled);
        List<Usage> result = new ArrayList<>(usages);
        // Of several usages in one place, as where a rate changed, the one that ends last carries all of it.
        IntStream.range(0, usages.size())
                .boxed()
                .sorted(Comparator.comparing(
                        index -> usages.get(index)
                                .units()
                                .span()
                                .map(Window::end)
                                .orElse(Instant.MIN),
                        Comparator.reverseOrder()))
                .forEach(index -> {
                    Usage usage = usages.get(index);
                    Place place = placeOf(usage);
                    if (workloads.contains(place.workload()) || settled.containsKey(place)) {
                        Flow units = requireNonNullElse(settled.put(place, Flow.NONE), Flow.NONE);
                        result.set(index, new Usage(usage.key(), usage.meter(), units, usage.gpusPerUnit()));
                    }
                });
        return result;
    }

    private Place placeOf(Usage usage) {
        String reservation = schedule()
                .supply()
                .find(usage.key().item())
                .map(ResolvedReservation::firstPieceId)
                .orElse("");
        return new Place(usage.key().workload(), reservation, usage.meter().offering());
    }

    /** The runs that go on fill in the order listed, as they do in the plan. */
    private void addRuns(ResolvedWorkload workload, Window sample, Map<Place, Flow> settled) {
        List<Load.Step> left = LastingDemand.atItsLastSize(schedule().inputs(), workload.stated())
                .demandIn(sample, schedule().inputs().zone());
        for (ResolvedRun run :
                workload.runsAsListed().stream().filter(lasting::goesOn).toList()) {
            long most = requireNonNullElse(run.stated().gpus(), Integer.MAX_VALUE);
            List<Load.Step> taken = left.stream()
                    .map(step -> new Load.Step(step.window(), Math.min(most, step.count())))
                    .toList();
            left = left.stream()
                    .map(step -> new Load.Step(step.window(), Math.max(0, step.count() - most)))
                    .toList();
            Machine machine = run.machine();
            ResolvedReservation reservation = run.reservation();
            if (machine != null) {
                Flow nodes = reservation == null
                        ? Metering.nodesOf(taken, run.option(), machine)
                        : Flow.of(taken, BigDecimal::valueOf).dividedBy(BigDecimal.valueOf(machine.gpus()));
                Place place =
                        new Place(workload.id(), reservation == null ? "" : reservation.firstPieceId(), run.offering());
                settled.merge(place, nodes, Flow::plus);
            }
        }
    }

    /** A reservation that holds such a service is idle for whatever its work then leaves. */
    private void addIdleTime(List<Usage> usages, Set<String> workloads, Window sample, Map<Place, Flow> settled) {
        Map<Place, Flow> used = new HashMap<>();
        settled.forEach((place, nodes) -> {
            if (!place.reservation().isEmpty()) {
                used.merge(new Place("", place.reservation(), place.offering()), nodes, Flow::plus);
            }
        });
        for (Usage usage : usages) {
            Place place = placeOf(usage);
            if (!place.workload().isEmpty() && !workloads.contains(place.workload())) {
                used.computeIfPresent(
                        new Place("", place.reservation(), place.offering()),
                        (any, nodes) -> nodes.plus(usage.units().within(sample)));
            }
        }
        used.forEach((idle, nodes) -> {
            BigDecimal held = BigDecimal.valueOf(
                    schedule().supply().reservation(idle.reservation()).stated().nodes());
            settled.put(idle, Flow.of(sample, held).plus(nodes.cappedAt(held).dividedBy(BigDecimal.ONE.negate())));
        });
    }
}
