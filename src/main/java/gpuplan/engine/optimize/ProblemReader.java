package gpuplan.engine.optimize;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.Metering;
import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.offers.ExpectedDisruption;
import gpuplan.engine.offers.Market;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Assumption;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.Flow;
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
    private final List<Budget> budgets;
    private final SiteReader sites;

    ProblemReader(Leeway leeway) {
        this.leeway = leeway;
        this.inputs = leeway.inputs();
        this.market = leeway.fixed().market();
        this.odds = market.odds();
        this.budgets = Budget.leftBy(market, leeway.fixed().ledger());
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
                    Budget.positionOf(workload.costCenter(), budgets),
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
        long deadline = inputs.plan().deadlineOf(workload).getEpochSecond();
        return new Span(Span.secondUp(from), Math.min(deadline, leeway.fixedFollowerStart(workload)));
    }

    private List<Route> routes(Job job) {
        Workload workload = job.workload.withRuns(List.of());
        Duration work = Schedule.workOf(inputs, workload);
        Map<List<String>, Boolean> suitsMachine = new HashMap<>();
        List<Route> routes = new ArrayList<>();
        for (Site site : sites.sites()) {
            if (!work.isZero() && isEligible(workload, site, suitsMachine)) {
                Speed speed = Speed.of(workload, site.machine().accelerator(), inputs.catalog())
                        .orElseThrow();
                route(job, site, speed.timeFor(work))
                        .filter(route -> route.listCost() < DEAREST)
                        .ifPresent(routes::add);
            }
        }
        return routes;
    }

    /** {@code suitsMachine} remembers the answers by option and machine, which are the same in every region. */
    private boolean isEligible(Workload workload, Site site, Map<List<String>, Boolean> suitsMachine) {
        BuyingOption option = site.option();
        Machine machine = site.machine();
        if (!workload.runsOn(machine.accelerator())) {
            return false;
        }
        if (site.reservation() != null) {
            return Eligibility.toReservation(inputs, workload, site.reservation())
                    .isEmpty();
        }
        Assurance assurance = option.purchaseModel().assurance();
        return Eligibility.allowsRegion(
                        inputs.plan(), workload, option, site.offering().region())
                && suitsMachine.computeIfAbsent(
                        List.of(option.id(), machine.name()),
                        any -> Eligibility.toMachine(inputs, workload, option, machine, assurance)
                                .isEmpty());
    }

    /** Empty if moving its data there has no price. */
    private Optional<Route> route(Job job, Site site, Duration time) {
        Workload workload = job.workload;
        Optional<Formula> transferFee = market.prices()
                .transfer(
                        workload.data(),
                        site.option().provider(),
                        site.offering().region());
        Total transfer = Formula.sum(transferFee.stream().toList());
        double hours = Hours.of(time).doubleValue();
        long seconds = job.spansItsDates()
                ? time.toSeconds()
                : time.plusNanos(999_999_999).toSeconds();
        int nodes = site.machine().nodesFor(workload.gpus());
        if (!transfer.complete() || seconds <= 0) {
            return Optional.empty();
        }
        double billedShare = 1;
        if (!workload.requirement().isFlat() && site.kind() == Site.Kind.RUN) {
            Window window = Window.of(Instant.ofEpochSecond(job.dates.start()), time);
            Flow billed =
                    Metering.nodesOf(workload, workload.gpus(), site.option(), site.machine(), window, inputs.zone());
            billedShare = billed.total().doubleValue() / Span.HOUR / nodes / hours;
        }
        ExpectedDisruption disruption = ExpectedDisruption.of(odds, site.option(), site.offering(), workload, nodes);
        Route.Slack slack = new Route.Slack(
                (long) Math.ceil(seconds * workload.requirement().overrunShare() - 1e-6),
                disruption.delayShare(hours),
                job.spansItsDates() ? 0 : disruption.queueWait().toSeconds());
        double dollars = transfer.known().dollars().doubleValue();
        return Optional.of(
                new Route(job, site, hours, seconds, billedShare, dollars, disruption.lossShare(hours), slack));
    }

    /** With as much of the care as leaves it any way to meet its dates. */
    private static List<Route> taken(Job job, Care wanted) {
        List<Route> routes = List.of();
        for (Care care : List.of(Care.RESERVED, Care.ROOMY, Care.USUAL, Care.TIGHT)) {
            if (wanted.isAtLeast(care)) {
                routes = job.allowed.stream()
                        .filter(route -> route.site().searched()
                                && (care != Care.RESERVED || route.site().kind() != Site.Kind.RUN))
                        .map(route -> route.with(care))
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
