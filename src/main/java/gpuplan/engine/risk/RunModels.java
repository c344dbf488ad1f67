package gpuplan.engine.risk;

import static gpuplan.engine.risk.ModelUnits.dollars;
import static gpuplan.engine.risk.ModelUnits.hours;
import static java.util.Objects.requireNonNull;

import gpuplan.engine.accounts.CloudAccount;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.Metering;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.offers.Market;
import gpuplan.engine.risk.SimulationModel.HourSpan;
import gpuplan.engine.risk.SimulationModel.Run;
import gpuplan.engine.risk.SimulationModel.Transfer;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Location;
import gpuplan.model.catalog.Machine;
import gpuplan.model.rules.Provider;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reduces one workload's planned runs to what a trial needs, taking their rates from the ledger. */
final class RunModels {

    private final Evaluation evaluation;
    private final ModelUnits units;
    private final Positions positions;
    private final ResolvedWorkload workload;
    private final Instant now;
    private final double refundShare;

    /** The places of reservations, workloads and accounts in the model's lists, and who waits for whom. */
    record Positions(
            Map<String, Integer> ofBookings, Map<String, Integer> ofWorkloads, Accounts accounts, Handovers handovers) {
        /** The same places, in a schedule whose runs take other GPUs. */
        Positions in(Schedule schedule) {
            return new Positions(ofBookings, ofWorkloads, accounts, new Handovers(schedule));
        }
    }

    /**
     * What a run has still to do.
     *
     * @param name what tells its request from the workload's others
     * @param hourly dollars for each of those hours, at the listed rate
     */
    private record Rest(String name, Instant start, double hours, double hourly, boolean started, boolean capped) {}

    RunModels(Evaluation evaluation, ModelUnits units, Positions positions, ResolvedWorkload workload) {
        this.evaluation = evaluation;
        this.units = units;
        this.positions = positions;
        this.workload = workload;
        this.now = evaluation.now();
        this.refundShare = refundShare();
    }

    double hoursLeft(ResolvedRun run) {
        return hours(run.runningTime().minus(run.ranBy(now)));
    }

    /** A run of a job, a pool or a series, or the only run of a flat service. */
    Run of(ResolvedRun run, boolean capped) {
        double hoursPaid = hours(Window.totalLength(run.stretches()));
        double hourly = hoursPaid == 0 ? 0 : listed(run, run.asked()) / hoursPaid;
        return of(run, new Rest(nameOf(run), run.start(), hoursLeft(run), hourly, run.hasStarted(now), capped));
    }

    /**
     * A share of a service, from the first moment still to come at which it supplies GPUs to the last.
     *
     * @param planned the run of the plan that the share is, or is a part of
     */
    Run supplying(ResolvedRun planned, ResolvedRun share, Window span) {
        double hours = hours(span.length());
        boolean started =
                share.reservation() == null ? RunShare.nextRequest(share, now).isEmpty() : share.hasStarted(now);
        double hourly = listed(share, RunShare.askedFrom(share, span.start())) / hours;
        return of(share, new Rest(nameOf(planned), span.start(), hours, hourly, started, false));
    }

    private String nameOf(ResolvedRun run) {
        return "run " + workload.id() + " " + run.index();
    }

    private Run of(ResolvedRun run, Rest rest) {
        ResolvedReservation reservation = run.reservation();
        Market market = evaluation.market();
        Duration longestRun = run.option().longestRun();
        return new Run(
                reservation == null
                        ? units.request(
                                rest.name(), run.offering(), market.odds().chanceOf(run))
                        : null,
                Stream.ofNullable(reservation)
                        .flatMap(first -> market.schedule().supply().pieces(first).stream())
                        .map(piece -> requireNonNull(positions.ofBookings().get(piece.id())))
                        .toList(),
                units.time(FallbackChain.failsAt(market, run)),
                Math.max(0, units.time(rest.start())),
                rest.hours(),
                rest.capped(),
                rest.started(),
                run.speedOrSame().factor().doubleValue(),
                rest.hourly(),
                rest.hourly() * refundShare,
                billOf(run, rest.hours() * rest.hourly() * refundShare),
                Transfer.of(run, transferSavedWithout(run)),
                run.location(),
                run.purchaseModel().waitsInQueue(),
                hours(longestRun) - (longestRun == null ? 0 : hours(run.ranBy(now))),
                units.spot(run.option(), run.offering(), run.gpus(), run.nodes()),
                reservation == null ? List.of() : waitsFor(run, reservation, rest.start()),
                Optional.ofNullable(reservation)
                        .flatMap(held -> positions.handovers().givesWayAt(run, held))
                        .map(units::time)
                        .orElse(Double.POSITIVE_INFINITY));
    }

    /** Spreads the period's dollars for a run over its GPU-hours that are still to come in the period. */
    private ChargeChanges billOf(ResolvedRun run, double dollars) {
        ChargeChanges bill = ChargeChanges.empty(positions.accounts());
        Provider cloud = run.option().provider();
        CloudAccount account =
                dollars == 0 ? null : evaluation.ledger().account(cloud).orElse(null);
        if (account != null) {
            List<Load.Step> ahead = RunShare.askedFrom(run, now);
            List<Load.Step> inPeriod = Lists.without(
                    ahead.stream()
                            .map(step -> new Load.Step(step.window().intersect(account.period()), step.count()))
                            .toList(),
                    step -> step.window().isEmpty());
            List<Load.Step> steps = Load.positive(inPeriod.isEmpty() ? ahead : inPeriod);
            double gpuHours = Load.hoursOf(steps).doubleValue();
            for (Load.Step step : steps) {
                HourSpan span = units.span(step.window());
                bill.charge(
                        cloud,
                        span.start(),
                        span.end(),
                        dollars * step.count() * (span.end() - span.start()) / gpuHours);
            }
        }
        return bill;
    }

    private List<Integer> waitsFor(ResolvedRun run, ResolvedReservation reservation, Instant start) {
        int own = requireNonNull(positions.ofWorkloads().get(workload.id()));
        return positions
                .handovers()
                .awaitedBy(run, reservation, start)
                .map(id -> requireNonNull(positions.ofWorkloads().get(id)))
                .filter(position -> position < own)
                .distinct()
                .toList();
    }

    /**
     * The cost of moving the data, if it moves only for this run. A job's later runs fail with an earlier one, but the
     * other shares of a pool or a service go on, and still need the data.
     */
    private double transferSavedWithout(ResolvedRun run) {
        Location location = run.location();
        boolean divided = RunShare.divides(workload);
        boolean neededAnyway = workload.runs().stream()
                .takeWhile(other -> divided || other.index() != run.index())
                .anyMatch(other ->
                        other.index() != run.index() && other.location().equals(location));
        boolean saved = !neededAnyway
                && !run.hasStarted(now)
                && evaluation.plan().period().in(evaluation.zone()).contains(run.start());
        return !saved
                ? 0
                : dollars(evaluation
                        .market()
                        .prices()
                        .transfer(workload.stated().data(), location.provider(), location.region())
                        .orElse(null));
    }

    /** What some of a pay-as-you-go run's GPUs cost at its listed rate; 0 for a run on a reservation. */
    private double listed(ResolvedRun run, List<Load.Step> gpus) {
        Machine machine = run.machine();
        if (run.reservation() != null || machine == null) {
            return 0;
        }
        double nodeHours = Metering.nodesOf(gpus, run.option(), machine).total().doubleValue() / EpochSpan.HOUR;
        return nodeHours
                * evaluation
                        .market()
                        .prices()
                        .rate(run)
                        .map(price -> price.dollars().doubleValue())
                        .orElse(0.0);
    }

    /**
     * The share of the workload's listed hourly cost that the period saves if its hours are not run. Hours outside the
     * period, or under a commitment, save nothing.
     */
    private double refundShare() {
        Ledger ledger = evaluation.ledger();
        double transfers = ledger.item(workload.id()).rows().stream()
                .filter(row -> row.key().charge() == Charge.TRANSFER)
                .mapToDouble(row -> dollars(ledger.expensedInPeriod(row).known()))
                .sum();
        double listed = workload.runs().stream()
                .mapToDouble(run -> listed(run, run.asked()))
                .sum();
        return listed == 0 ? 0 : Math.max(0, dollars(ledger.avoidable(workload.id())) - transfers) / listed;
    }
}
