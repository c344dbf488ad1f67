package gpuplan.engine.actions;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Works out the nodes to order, and for how long, for a reservation, a run or a fallback. */
public final class Orders {
    private Orders() {}

    /** A reservation with no cost center of its own takes that of its workloads, if they share one. */
    public static Order of(Schedule schedule, ResolvedReservation resolved) {
        Reservation reservation = resolved.stated();
        Map<String, Workload> users = new LinkedHashMap<>();
        schedule.runsOn(resolved).forEach(run -> users.put(run.workload().id(), run.workload()));
        List<String> centers =
                users.values().stream().map(Workload::costCenter).distinct().toList();
        return new Order(
                resolved.id(),
                resolved.option(),
                resolved.offering(),
                resolved.machine(),
                reservation.nodes(),
                resolved.window(),
                reservation.costCenter().isEmpty() && centers.size() == 1 ? centers.get(0) : reservation.costCenter(),
                reservation,
                null,
                List.copyOf(users.values()));
    }

    /** What starts a run: one occurrence of a series, or the nodes that a service has when it first needs any. */
    public static Order of(ResolvedRun run, ZoneId zone) {
        return from(run, Instant.MIN, zone);
    }

    /** The same, for the first occurrence or size that has not ended by a moment. */
    public static Order from(ResolvedRun run, Instant moment, ZoneId zone) {
        Workload workload = run.workload();
        ResolvedReservation reservation = run.reservation();
        NodeLevel level = NodeLevel.firstAfter(moment, run, zone);
        return new Order(
                keyOf(run),
                run.option(),
                run.offering(),
                run.machine(),
                level.nodes(),
                level.window(),
                workload.costCenter(),
                reservation == null ? null : reservation.stated(),
                workload,
                List.of(workload));
    }

    /**
     * What is still to be asked of a queue for a run: the run unless it has started, one coming occurrence of a
     * series, and the further nodes of each step by which a service grows.
     */
    public static List<Order> requestsFor(ResolvedRun run, Instant now, ZoneId zone) {
        if (run.repeats()) {
            return run.stretches().stream().anyMatch(stretch -> !stretch.start().isBefore(now))
                    ? List.of(from(run, now, zone))
                    : List.of();
        }
        Order launch = of(run, zone);
        List<Order> orders = new ArrayList<>();
        if (!run.asked().isEmpty()
                && (!run.hasStarted(now) || launch.window().start().isAfter(now))) {
            orders.add(launch);
        }
        List<NodeLevel> levels = NodeLevel.of(run, zone);
        for (int index = 1; index < levels.size(); index++) {
            NodeLevel level = levels.get(index);
            Subject.Resize resize = new Subject.Resize(
                    launch.at(launch.key(), level), levels.get(index - 1).nodes());
            if (resize.grows()
                    && level.start().isAfter(launch.window().start())
                    && !level.start().isBefore(now)) {
                orders.add(resize.added());
            }
        }
        return orders;
    }

    public static String keyOf(ResolvedRun run) {
        return run.workload().id() + (run.index() == 0 ? "" : "-run-" + (run.index() + 1));
    }

    /** What would have to be ordered first to take a step: every part that starts at its beginning. */
    public static List<Order> of(FallbackStep step) {
        List<Order> orders = new ArrayList<>();
        Instant first = step.sized().running().map(Window::start).orElse(Instant.MAX);
        for (Offer part : step.sized().parts()) {
            for (Leg leg : part.legs()) {
                boolean opens =
                        leg.paid().start().equals(part.legs().get(0).paid().start())
                                && (orders.isEmpty()
                                        || part.equals(step.sized())
                                        || !leg.running().start().isAfter(first));
                if (leg.nodes() > 0 && opens) {
                    String key = part.workload().id() + "-fallback-" + step.number()
                            + (orders.isEmpty() ? "" : "-" + (orders.size() + 1));
                    orders.add(of(key, part, leg));
                }
            }
        }
        return orders;
    }

    /** A reservation is ordered whole. Anything else is for one occurrence of a series, or for a ramp's first size. */
    private static Order of(String key, Offer offer, Leg leg) {
        Workload workload = offer.workload();
        ResolvedReservation idle = leg.idleIn();
        NodeLevel level = new NodeLevel(idle == null ? leg.paid() : leg.running(), leg.nodes());
        boolean reserves = idle == null && offer.purchaseModel().reserves();
        if (!reserves
                && !leg.asked().isEmpty()
                && (workload.repeats() != null || !workload.ramp().isEmpty())) {
            Load.Step first = leg.asked().get(0);
            // A daily shape is at its peak within a week.
            Window atFirst = workload.shape() == null
                    ? first.window()
                    : Window.of(first.window().start(), Duration.ofDays(7));
            level = new NodeLevel(
                    workload.repeats() == null
                            ? leg.running().from(first.window().start())
                            : first.window(),
                    offer.machine().nodesFor((int) new Load().add(leg.asked()).peakIn(atFirst)));
        }
        return new Order(
                key,
                offer.option(),
                offer.offering(),
                offer.machine(),
                level.nodes(),
                level.window(),
                workload.costCenter(),
                idle == null ? null : idle.stated(),
                workload,
                List.of(workload));
    }
}
