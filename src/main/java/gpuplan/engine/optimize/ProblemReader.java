package gpuplan.engine.optimize;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.Metering;
import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.odds.SpotModel;
import gpuplan.engine.offers.Market;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Assumption;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Turns the free part of a plan into a {@link Problem}, with eligibility, speeds and prices from the code that checks and costs plans. */
final class ProblemReader {
    /** Placed work moves only to save this share of its cost, and at least a dollar. */
    private static final double WORTH_A_MOVE = 0.002;

    /** In dollars. Dearer routes are left out, so that no sum of weights overflows. */
    private static final double DEAREST = 1e9;

    private final Leeway leeway;
    private final PlanningInputs inputs;
    private final Market market;
    private final Odds odds;
    private final List<Problem.Budget> budgets;
    private final SiteReader sites;

    ProblemReader(Leeway leeway) {
        this.leeway = leeway;
        this.inputs = leeway.inputs();
        this.market = leeway.fixed().market();
        this.odds = market.odds();
        this.budgets = Budgets.leftBy(market, leeway.fixed().ledger());
        this.sites = new SiteReader(leeway, budgets);
    }

    /** {@code keep} ranks leaving placed work where it is above cost. */
    Problem read(Function<Workload, Care> care, boolean keep) {
        Map<String, Job> jobs = new LinkedHashMap<>();
        long rung = leeway.workloads().size() + 1L;
        for (Workload workload : leeway.workloads()) {
            Priority priority = leeway.followers().priorityOf(workload);
            long worth = switch (priority) {
                case MUST -> rung * rung;
                case SHOULD -> rung;
                case COULD -> 1;
            };
            Job job = new Job(
                    jobs.size(),
                    workload,
                    datesOf(workload),
                    priority,
                    worth,
                    Problem.positionOf(workload.costCenter(), budgets),
                    leeway.start().schedule().workload(workload.id()).runs());
            workload.after().stream().map(jobs::get).filter(Objects::nonNull).forEach(before -> {
                job.before.add(before);
                before.after.add(job);
            });
            job.allowed = followsPinnedUnplacedWork(workload) ? List.of() : routes(job);
            job.takeRoutes(taken(job, care.apply(workload)));
            job.restartCost = job.allowed.isEmpty()
                    ? 0
                    : job.usualCost
                            / Math.max(1, job.allowed.get(0).hours())
                            * odds.of(Assumption.RESTART_HOURS).value().doubleValue();
            jobs.put(workload.id(), job);
        }
        double everything =
                1 + 2 * jobs.values().stream().mapToDouble(job -> job.usualCost).sum();
        jobs.values()
                .forEach(job -> job.moveCost =
                        keep ? everything : job.home.isEmpty() ? 0 : Math.max(1, WORTH_A_MOVE * job.usualCost));
        return new Problem(leeway, List.copyOf(jobs.values()), sites.sites(), sites.resources(), budgets);
    }

    private boolean followsPinnedUnplacedWork(Workload workload) {
        return workload.after().stream()
                .flatMap(id -> leeway.fixed().schedule().find(id).stream())
                .anyMatch(before -> !before.isPlaced());
    }

    private Span datesOf(Workload workload) {
        Schedule fixed = leeway.fixed().schedule();
        Window dates = inputs.plan().datesOf(workload);
        Instant from = workload.after().stream()
                .flatMap(id -> fixed.find(id).flatMap(ResolvedWorkload::window).stream())
                .map(Window::end)
                .reduce(Instants.later(dates.start(), inputs.now()), Instants::later);
        Instant due = leeway.followers().fixedAfter(workload).stream()
                .flatMap(follower -> fixed.workload(follower.id()).window().stream())
                .map(Window::start)
                .reduce(inputs.plan().deadlineOf(workload), Instants::earlier);
        return new Span(Span.secondUp(from), due.getEpochSecond());
    }

    private List<Route> routes(Job job) {
        Workload workload = job.workload.withRuns(List.of());
        Duration work = Schedule.workOf(inputs, workload);
        Map<List<String>, Boolean> fits = new HashMap<>();
        List<Route> routes = new ArrayList<>();
        for (Site site : sites.sites()) {
            ResolvedReservation reservation = site.reservation();
            boolean allowed = !work.isZero()
                    && workload.runsOn(site.machine().accelerator())
                    && (reservation != null
                            ? Eligibility.toReservation(inputs, workload, reservation)
                                    .isEmpty()
                            : Eligibility.allowsRegion(
                                            inputs.plan(),
                                            workload,
                                            site.option(),
                                            site.offering().region())
                                    && fits.computeIfAbsent(
                                            List.of(
                                                    site.option().id(),
                                                    site.machine().name()),
                                            any -> Eligibility.toMachine(
                                                            inputs,
                                                            workload,
                                                            site.option(),
                                                            site.machine(),
                                                            site.option()
                                                                    .purchaseModel()
                                                                    .assurance())
                                                    .isEmpty()));
            if (allowed) {
                route(
                                job,
                                site,
                                Speed.of(workload, site.machine().accelerator(), inputs.catalog())
                                        .orElseThrow()
                                        .timeFor(work))
                        .filter(route -> route.listCost() < DEAREST)
                        .ifPresent(routes::add);
            }
        }
        return routes;
    }

    /** Empty if moving its data there has no price. */
    private Optional<Route> route(Job job, Site site, Duration time) {
        Workload workload = job.workload;
        Total transfer = Formula.sum(
                market
                        .prices()
                        .transfer(
                                workload.data(),
                                site.option().provider(),
                                site.offering().region())
                        .stream()
                        .toList());
        double hours = Hours.of(time).doubleValue();
        long seconds = job.spansItsDates()
                ? time.toSeconds()
                : time.plusNanos(999_999_999).toSeconds();
        int nodes = site.machine().nodesFor(workload.gpus());
        double billedShare = workload.requirement().isFlat() || site.kind() != Site.Kind.RUN
                ? 1
                : Metering.nodesOf(
                                        workload,
                                        workload.gpus(),
                                        site.option(),
                                        site.machine(),
                                        Window.of(Instant.ofEpochSecond(job.dates.start()), time),
                                        inputs.zone())
                                .total()
                                .doubleValue()
                        / Span.HOUR
                        / nodes
                        / hours;
        SpotModel spot = site.option().purchaseModel().canBeReclaimed() && !job.spansItsDates()
                ? odds.spot(site.offering(), workload.gpus(), nodes)
                : null;
        boolean waits = site.option().purchaseModel().waitsInQueue() && !job.spansItsDates();
        long worstCase = (long) Math.ceil(seconds * workload.requirement().overrunShare() - 1e-6);
        Route.Slack slack = new Route.Slack(
                worstCase,
                spot == null ? 0 : Math.max(0, spot.expectedElapsedHours(hours) / hours - 1),
                waits
                        ? Hours.toDuration(odds.of(Assumption.QUEUE_WAIT_HOURS).value())
                                .toSeconds()
                        : 0);
        return transfer.complete() && seconds > 0
                ? Optional.of(new Route(
                        job,
                        site,
                        hours,
                        seconds,
                        billedShare,
                        transfer.known().dollars().doubleValue(),
                        spot == null ? 0 : spot.lossShare(hours),
                        slack))
                : Optional.empty();
    }

    /** With as much of the care as leaves it any way to meet its dates. */
    private static List<Route> taken(Job job, Care wanted) {
        List<Route> routes = List.of();
        for (Care care : List.of(Care.RESERVED, Care.ROOMY, Care.USUAL, Care.TIGHT)) {
            if (wanted.isAtLeast(care)) {
                routes = job.allowed.stream()
                        .filter(route -> route.site().searched()
                                && (care != Care.RESERVED || route.site().kind() != Site.Kind.RUN))
                        .map(route -> route.with(
                                care == Care.TIGHT
                                        ? Route.Slack.NONE
                                        : care == Care.USUAL
                                                ? new Route.Slack(
                                                        0,
                                                        route.slack().stretch(),
                                                        route.slack().queueWait())
                                                : route.slack()))
                        .toList();
                if (routes.stream()
                        .anyMatch(route -> route.site().room() == null
                                && Math.max(job.dates.start(), route.site().firstStart()) + route.length()
                                        <= job.dates.end())) {
                    break;
                }
            }
        }
        return routes;
    }
}
