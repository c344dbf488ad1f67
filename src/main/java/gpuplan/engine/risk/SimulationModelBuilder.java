package gpuplan.engine.risk;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Metering;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.engine.odds.SpotModel;
import gpuplan.engine.odds.SpotPolicy;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.risk.SimulationModel.Booking;
import gpuplan.engine.risk.SimulationModel.Fallback;
import gpuplan.engine.risk.SimulationModel.HourSpan;
import gpuplan.engine.risk.SimulationModel.PlacedWorkload;
import gpuplan.engine.risk.SimulationModel.QuotaClaim;
import gpuplan.engine.risk.SimulationModel.Run;
import gpuplan.engine.risk.SimulationModel.Spot;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Location;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.rules.Assumption;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Quota;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns an evaluated plan into a {@link SimulationModel}, taking sizes and rates from the ledger and the market. */
final class SimulationModelBuilder {

    /** A run waits for this many of the runs that last left its reservation. Any earlier run delays it through them. */
    private static final int MOST_WAITED_FOR = 64;

    private final Evaluation evaluation;
    private final Market market;
    private final Schedule schedule;
    private final PlanningInputs inputs;
    private final Odds odds;
    private final Window period;
    private final SensitivityShift shift;
    private final Map<String, Integer> bookingAt = new HashMap<>();
    private final Map<String, Integer> workloadAt = new HashMap<>();
    private final Map<String, List<QuotaClaim>> claimsByItem = new HashMap<>();
    private final Map<String, NavigableMap<Instant, List<ResolvedRun>>> runsByChainAndEnd = new HashMap<>();

    SimulationModelBuilder(Evaluation evaluation, SensitivityShift shift) {
        this.evaluation = evaluation;
        this.market = evaluation.market();
        this.schedule = evaluation.schedule();
        this.inputs = evaluation.inputs();
        this.odds = market.odds();
        this.period = inputs.plan().period().in(inputs.zone());
        this.shift = shift;
    }

    /** The chains must be in order of work. */
    SimulationModel build(List<FallbackChain> chains) {
        List<ResolvedReservation> reservations = schedule.reservations().stream()
                .sorted(Comparator.comparing(reservation -> reservation.start()))
                .toList();
        reservations.forEach(reservation -> bookingAt.put(reservation.id(), bookingAt.size()));
        chains.forEach(chain -> workloadAt.put(chain.workload().id(), workloadAt.size()));
        Map<Quota, CapacityProfile> quotaLeft = new HashMap<>();
        for (Quota quota : inputs.plan().quotas()) {
            CapacityProfile left = new CapacityProfile(quota.gpus());
            for (QuotaUsage.Claim claim : market.quotaUsage().use(quota).claims()) {
                HourSpan held = span(claim.window());
                left.add(Trial.seconds(held.start()), Trial.seconds(held.end()), -claim.count());
                claimsByItem
                        .computeIfAbsent(claim.item(), any -> new ArrayList<>())
                        .add(new QuotaClaim(quota, held.start(), held.end(), claim.count()));
            }
            quotaLeft.put(quota, left);
        }
        return new SimulationModel(
                inputs.now().getEpochSecond(),
                span(period),
                dollars(evaluation.totals().expensed().known()),
                shift.correlation(odds.correlation().value().doubleValue()),
                figure(Assumption.QUEUE_WAIT_HOURS, Input.QUEUE_WAIT),
                new SpotPolicy(
                        figure(Assumption.RESTART_HOURS, Input.RESTARTS),
                        figure(Assumption.CHECKPOINT_HOURS, Input.CHECKPOINTS),
                        inputs.plan().spotKeepsPace()),
                reservations.stream().map(this::booking).toList(),
                chains.stream().map(this::workload).toList(),
                quotaLeft);
    }

    private double figure(Assumption assumption, Input input) {
        return shift.scaled(input, odds.of(assumption).value().doubleValue());
    }

    private double time(Instant instant) {
        return hours(Duration.between(inputs.now(), instant));
    }

    private static double hours(@Nullable Duration length) {
        return length == null
                ? Double.POSITIVE_INFINITY
                : (length.toSeconds() + length.toNanosPart() / 1e9) / EpochSpan.HOUR;
    }

    private static double dollars(@Nullable Money amount) {
        return amount == null ? 0 : amount.dollars().doubleValue();
    }

    private static double dollars(@Nullable Formula formula) {
        return formula == null ? 0 : dollars(formula.amount());
    }

    private HourSpan span(Window window) {
        return new HourSpan(time(window.start()), time(window.end()));
    }

    private TrialRandom.Request request(String name, Offering offering, SourcedEstimate chance) {
        return TrialRandom.Request.of(
                name, GpuMarket.of(inputs, offering), shift.chance(inputs.purchaseModel(offering), chance));
    }

    private Booking booking(ResolvedReservation reservation) {
        boolean inUse = reservation.stated().extendsId() == null
                && schedule.runsOn(reservation).stream()
                        .anyMatch(run -> run.stated().actual() != null);
        SourcedEstimate chance = inUse ? SourcedEstimate.STARTED : odds.chanceOf(reservation);
        int extended = reservation.isFirstPiece()
                ? -1
                : bookingAt.getOrDefault(reservation.stated().extendsId(), -1);
        return new Booking(
                request("reservation " + reservation.id(), reservation.offering(), chance),
                time(reservation.start()),
                extended,
                dollars(evaluation.ledger().avoidable(reservation.id())),
                reservation.usable().stream().map(this::span).toList(),
                ResolvedReservation.alone(inputs, reservation.stated()).usable().stream()
                        .map(this::span)
                        .toList(),
                claimsByItem.getOrDefault(reservation.id(), List.of()));
    }

    private PlacedWorkload workload(FallbackChain chain) {
        Workload workload = chain.workload();
        ResolvedWorkload resolved = chain.resolvedWorkload();
        double work = hours(chain.workAhead(schedule));
        double overrun =
                shift.scaled(Input.OVERRUNS, work * workload.requirement().overrunShare());
        List<List<ResolvedRun>> stages = resolved.stages().stream()
                .filter(stage -> hoursLeft(stage.get(0)) > 0)
                .toList();
        double refundShare = refundShare(resolved);
        List<List<Run>> runs = new ArrayList<>();
        for (List<ResolvedRun> stage : stages) {
            boolean capped = runs.size() < stages.size() - 1 || resolved.hasWorkLeft();
            runs.add(stage.stream()
                    .map(run -> run(chain, run, capped, refundShare))
                    .toList());
        }
        return new PlacedWorkload(
                TrialRandom.keyOf("work " + workload.id()),
                workload.after().stream()
                        .map(workloadAt::get)
                        .filter(Objects::nonNull)
                        .toList(),
                !workloadAt.keySet().containsAll(workload.after()) && !resolved.hasStarted(inputs.now()),
                !resolved.hasWorkLeft(),
                Math.max(0, time(inputs.plan().datesOf(workload).start())),
                time(inputs.plan().deadlineOf(workload)),
                work,
                overrun,
                workload.requirement().spansItsDates(),
                workload.checkpoints(),
                time(resolved.window().orElseThrow().end()),
                runs,
                chain.steps().stream()
                        .filter(FallbackStep::canBeTaken)
                        .map(step -> step(chain, step))
                        .toList(),
                claimsByItem.getOrDefault(workload.id(), List.of()));
    }

    private double hoursLeft(ResolvedRun run) {
        return hours(run.runningTime().minus(run.ranBy(inputs.now())));
    }

    /** A pay-as-you-go run's dollars an hour, averaged over any daily shape; 0 for a run on a reservation. */
    private double hourly(ResolvedRun run) {
        Machine machine = run.machine();
        if (run.reservation() != null || machine == null || run.window().isEmpty()) {
            return 0;
        }
        Flow nodes = Metering.nodesOf(run.asked(), run.option(), machine);
        double nodeHours = nodes.total().doubleValue() / EpochSpan.HOUR;
        double rate = market.prices()
                .rate(run)
                .map(price -> price.dollars().doubleValue())
                .orElse(0.0);
        return rate * nodeHours / hours(run.window().length());
    }

    /**
     * The share of a workload's listed hourly cost that the period saves if its hours are not run. Hours outside the
     * period, or under a commitment, save nothing.
     */
    private double refundShare(ResolvedWorkload workload) {
        String id = workload.id();
        double transfers = evaluation.ledger().item(id).rows().stream()
                .filter(row -> row.key().charge() == Charge.TRANSFER)
                .mapToDouble(
                        row -> dollars(evaluation.ledger().expensedInPeriod(row).known()))
                .sum();
        double listed = workload.runs().stream()
                .mapToDouble(run -> hourly(run) * hours(run.window().length()))
                .sum();
        return listed == 0 ? 0 : Math.max(0, dollars(evaluation.ledger().avoidable(id)) - transfers) / listed;
    }

    private Run run(FallbackChain chain, ResolvedRun run, boolean capped, double refundShare) {
        ResolvedReservation reservation = run.reservation();
        Workload workload = run.workload();
        boolean started = run.hasStarted(inputs.now());
        Location location = run.location();
        boolean firstThere = chain.resolvedWorkload().runs().stream()
                .takeWhile(other -> other.index() != run.index())
                .noneMatch(earlier -> earlier.location().equals(location));
        boolean movesData = firstThere && !started && period.contains(run.start());
        Optional<Formula> transfer = movesData
                ? market.prices().transfer(workload.data(), location.provider(), location.region())
                : Optional.empty();
        List<ResolvedReservation> pieces =
                reservation == null ? List.of() : schedule.supply().pieces(reservation);
        return new Run(
                reservation == null
                        ? request("run " + workload.id() + " " + run.index(), run.offering(), odds.chanceOf(run))
                        : null,
                pieces.stream()
                        .map(piece -> requireNonNull(bookingAt.get(piece.id())))
                        .toList(),
                time(FallbackChain.failsAt(market, run)),
                Math.max(0, time(run.start())),
                hoursLeft(run),
                capped,
                started,
                requireNonNullElse(run.speed(), Speed.SAME).factor().doubleValue(),
                hourly(run),
                hourly(run) * refundShare,
                dollars(transfer.orElse(null)),
                location,
                run.purchaseModel().waitsInQueue(),
                hours(run.option().longestRun())
                        - (run.option().longestRun() == null ? 0 : hours(run.ranBy(inputs.now()))),
                spot(run.option(), run.offering(), run.gpus(), run.nodes()),
                reservation == null ? List.of() : waitsFor(run, reservation));
    }

    private List<Integer> waitsFor(ResolvedRun run, ResolvedReservation reservation) {
        Instant start = run.start();
        long inUse = schedule.peakOn(reservation, Window.of(start, Duration.ofNanos(1)));
        int own = requireNonNull(workloadAt.get(run.workload().id()));
        NavigableMap<Instant, List<ResolvedRun>> byEnd = runsByChainAndEnd.computeIfAbsent(
                reservation.firstPieceId(),
                any -> schedule.runsOn(reservation).stream()
                        .collect(Collectors.groupingBy(other -> other.end(), TreeMap::new, Collectors.toList())));
        return byEnd.headMap(start, true).descendingMap().values().stream()
                .flatMap(List::stream)
                .limit(MOST_WAITED_FOR)
                .filter(other -> inUse + other.gpus() > reservation.gpus())
                .map(other -> requireNonNull(workloadAt.get(other.workload().id())))
                .filter(position -> position < own)
                .distinct()
                .toList();
    }

    private @Nullable Spot spot(BuyingOption option, Offering offering, int gpus, int nodes) {
        if (!option.purchaseModel().canBeReclaimed()) {
            return null;
        }
        SpotModel model = odds.spot(offering, gpus, nodes);
        return new Spot(
                1 / shift.scaled(Input.RECLAIMS, 1 / model.meanSpellHours()),
                shift.scaled(Input.SPOT_GAPS, model.gapHours().value().doubleValue()));
    }

    private Fallback step(FallbackChain chain, FallbackStep step) {
        Offer offer = step.sized();
        Window running = offer.running().orElseThrow();
        Window paid = offer.paid().orElseThrow();
        PurchaseModel purchaseModel = offer.idleIn() != null ? PurchaseModel.OWN : offer.purchaseModel();
        double transfer = dollars(offer.transfer());
        int gpus = offer.workload().gpus();
        Moment notBefore = step.fallback().notBefore();
        return new Fallback(
                step.number(),
                request("fallback " + chain.workload().id() + " " + step.fallback(), offer.offering(), step.chance()),
                purchaseModel,
                offer.terms(),
                notBefore == null ? 0 : time(notBefore.start(inputs.zone())),
                requireNonNull(offer.speed()).factor().doubleValue()
                        * gpus
                        / chain.workload().gpus(),
                (dollars(offer.cost()) - transfer) / hours(paid.length()),
                transfer,
                new Location(offer.provider(), offer.offering().region()),
                hours(offer.option().longestRun()),
                spot(offer.option(), offer.offering(), gpus, offer.nodes()),
                step.gpusTaken(),
                step.limits(market),
                !purchaseModel.isBought() ? span(running) : null,
                feeOf(offer, hours(running.length())));
    }

    /**
     * A dated reservation's price by hours of running, rounded up to the half hour unless as planned; NaN if none is
     * sold.
     */
    private DoubleUnaryOperator feeOf(Offer offer, double plannedHours) {
        Map<Long, Double> fees = new ConcurrentHashMap<>();
        double asPlanned = dollars(offer.cost()) - dollars(offer.transfer());
        return hours -> Math.abs(hours - plannedHours) < Trial.NEGLIGIBLE
                ? asPlanned
                : fees.computeIfAbsent(
                        (long) Math.ceil(2 * hours - Trial.NEGLIGIBLE), halfHours -> fee(offer, halfHours));
    }

    private double fee(Offer offer, long halfHours) {
        Demand demand = offer.demand();
        Workload timed = demand.spansItsDates() ? demand.workload().withHours(BigDecimal.ONE) : demand.workload();
        Duration work = requireNonNull(offer.speed()).workIn(Duration.ofMinutes(30 * halfHours));
        return market.offers(new Demand(timed, work, demand.notBefore(), demand.decidedAt()), offer.offering()).stream()
                .filter(form -> form.cost() != null)
                .mapToDouble(form -> dollars(form.cost()) - dollars(form.transfer()))
                .min()
                .orElse(Double.NaN);
    }
}
