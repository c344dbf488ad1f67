package gpuplan.engine.risk;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.Metering;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.Chain;
import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.fallback.Step;
import gpuplan.engine.odds.Figure;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.odds.SpotModel;
import gpuplan.engine.odds.SpotPolicy;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Speed;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Assumption;
import gpuplan.model.plan.Quota;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Way;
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
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns an evaluated plan into a {@link Script}, with every size and price from the code that makes the ledger and the comparison. */
final class ScriptWriter {
    private static final double SECONDS_PER_HOUR = 3600;

    /** A run waits for this many of those that last left its reservation. An earlier one that is late delays those, and so still delays it. */
    private static final int MOST_WAITED_FOR = 64;

    private final Evaluation evaluation;
    private final Market market;
    private final Schedule schedule;
    private final Situation situation;
    private final Odds odds;
    private final Nudge nudge;
    private final Map<String, Integer> bookingAt = new HashMap<>();
    private final Map<String, Integer> jobAt = new HashMap<>();
    private final Map<String, List<Script.Claim>> claimsByItem = new HashMap<>();
    private final Map<String, NavigableMap<Instant, List<Stay>>> staysByChainAndEnd = new HashMap<>();

    ScriptWriter(Evaluation evaluation, Nudge nudge) {
        this.evaluation = evaluation;
        this.market = evaluation.market();
        this.schedule = evaluation.schedule();
        this.situation = evaluation.situation();
        this.odds = market.odds();
        this.nudge = nudge;
    }

    /** The chains must be in order of work. */
    Script write(List<Chain> chains) {
        List<Holding> holdings = schedule.supply().holdings().stream()
                .sorted(Comparator.comparing(holding -> holding.window().start()))
                .toList();
        holdings.forEach(holding -> bookingAt.put(holding.id(), bookingAt.size()));
        chains.forEach(chain -> jobAt.put(chain.workload().id(), jobAt.size()));
        Map<Quota, QuotaUse> planned = new HashMap<>();
        for (Quota quota : situation.plan().quotas()) {
            market.ceilings().use(quota).claims().forEach(taken -> {
                Script.Claim claim = new Script.Claim(
                        quota, time(taken.window().start()), time(taken.window().end()), taken.count());
                claimsByItem
                        .computeIfAbsent(taken.item(), any -> new ArrayList<>())
                        .add(claim);
                planned.put(
                        quota,
                        planned.getOrDefault(quota, QuotaUse.NONE).plus(claim.start(), claim.end(), claim.gpus()));
            });
        }
        return new Script(
                situation.now().getEpochSecond(),
                span(situation.plan().period().in(situation.zone())),
                dollars(evaluation.totals().expensed().known()),
                nudge.correlation(odds.correlation().value().doubleValue()),
                figure(Assumption.QUEUE_WAIT_HOURS, Input.QUEUE_WAIT),
                new SpotPolicy(
                        figure(Assumption.RESTART_HOURS, Input.RESTARTS),
                        figure(Assumption.CHECKPOINT_HOURS, Input.CHECKPOINTS),
                        situation.plan().spotKeepsPace()),
                holdings.stream().map(this::booking).toList(),
                chains.stream().map(this::job).toList(),
                planned);
    }

    private double figure(Assumption assumption, Input input) {
        return nudge.scaled(input, odds.of(assumption).value().doubleValue());
    }

    private double time(Instant instant) {
        return hours(Duration.between(situation.now(), instant));
    }

    private static double hours(@Nullable Duration length) {
        return length == null
                ? Double.POSITIVE_INFINITY
                : (length.toSeconds() + length.toNanosPart() / 1e9) / SECONDS_PER_HOUR;
    }

    private static double dollars(@Nullable Money amount) {
        return amount == null ? 0 : amount.dollars().doubleValue();
    }

    private static double dollars(@Nullable Formula formula) {
        return formula == null ? 0 : dollars(formula.amount());
    }

    private Script.Span span(Window window) {
        return new Script.Span(time(window.start()), time(window.end()));
    }

    private Dice.Request request(String name, Offering offering, Figure chance) {
        return Dice.Request.of(
                name,
                GpuMarket.of(situation, offering),
                nudge.chance(situation.option(offering).way(), chance));
    }

    private Script.Booking booking(Holding holding) {
        boolean inUse = holding.reservation().extendsId() == null
                && schedule.staysOn(holding).stream()
                        .anyMatch(stay -> stay.run().actual() != null);
        Figure chance = inUse ? new Figure(BigDecimal.ONE, Figure.Source.STARTED, null) : odds.chanceOf(holding);
        int extended = holding.chain().equals(holding.id())
                ? -1
                : bookingAt.getOrDefault(holding.reservation().extendsId(), -1);
        return new Script.Booking(
                request("reservation " + holding.id(), holding.offering(), chance),
                time(holding.window().start()),
                extended,
                dollars(evaluation.ledger().avoidable(holding.id())),
                holding.usable().stream().map(this::span).toList(),
                Holding.alone(situation, holding.reservation()).usable().stream()
                        .map(this::span)
                        .toList(),
                claimsByItem.getOrDefault(holding.id(), List.of()));
    }

    private Script.Job job(Chain chain) {
        Workload workload = chain.workload();
        double work = hours(chain.workAhead(schedule));
        BigDecimal expected = workload.hours();
        BigDecimal worst = workload.worstCaseHours();
        double overrun = expected == null || worst == null
                ? 0
                : nudge.scaled(Input.OVERRUNS, work * (worst.doubleValue() / expected.doubleValue() - 1));
        List<List<Stay>> stages = chain.progress().stages().stream()
                .filter(stage -> hoursLeft(stage.get(0)) > 0)
                .toList();
        double refundShare = refundShare(chain.progress());
        return new Script.Job(
                workload.id(),
                Dice.keyOf("work " + workload.id()),
                workload.after().stream()
                        .map(jobAt::get)
                        .filter(Objects::nonNull)
                        .toList(),
                !jobAt.keySet().containsAll(workload.after())
                        && chain.progress().stays().stream().noneMatch(stay -> stay.hasStarted(situation.now())),
                !chain.progress().hasWorkLeft(),
                Math.max(0, time(situation.plan().datesOf(workload).start())),
                time(situation.plan().deadlineOf(workload)),
                work,
                overrun,
                expected == null,
                workload.checkpoints(),
                time(chain.progress().window().orElseThrow().end()),
                IntStream.range(0, stages.size())
                        .mapToObj(index -> stages.get(index).stream()
                                .map(stay -> run(
                                        chain,
                                        stay,
                                        index < stages.size() - 1
                                                || chain.progress().hasWorkLeft(),
                                        refundShare))
                                .toList())
                        .toList(),
                chain.steps().stream()
                        .filter(Step::canBeTaken)
                        .map(step -> step(chain, step))
                        .toList(),
                claimsByItem.getOrDefault(workload.id(), List.of()));
    }

    private double hoursLeft(Stay stay) {
        return hours(stay.runningTime().minus(stay.ranBy(situation.now())));
    }

    /** For a daily shape, on average. */
    private double hourly(Stay stay) {
        Machine machine = stay.machine();
        if (stay.holding() != null || machine == null || stay.window().isEmpty()) {
            return 0;
        }
        double nodeHours =
                Metering.nodesOf(stay.workload(), stay.gpus(), stay.option(), machine, stay.window(), situation.zone())
                                .total()
                                .doubleValue()
                        / SECONDS_PER_HOUR;
        return market.prices()
                .rate(stay)
                .map(rate -> rate.dollars().doubleValue()
                        * nodeHours
                        / hours(stay.window().length()))
                .orElse(0.0);
    }

    /** Hours outside the period, or under a commitment, save the period nothing by not being run. */
    private double refundShare(Progress progress) {
        String id = progress.workload().id();
        double transfers = evaluation.ledger().item(id).rows().stream()
                .filter(row -> row.account().charge() == Charge.TRANSFER)
                .mapToDouble(
                        row -> dollars(evaluation.ledger().expensedInPeriod(row).known()))
                .sum();
        double listed = progress.stays().stream()
                .mapToDouble(stay -> hourly(stay) * hours(stay.window().length()))
                .sum();
        return listed == 0 ? 0 : Math.max(0, dollars(evaluation.ledger().avoidable(id)) - transfers) / listed;
    }

    private Script.Run run(Chain chain, Stay stay, boolean capped, double refundShare) {
        Holding holding = stay.holding();
        Workload workload = stay.workload();
        boolean started = stay.hasStarted(situation.now());
        String region = stay.offering().region();
        boolean firstThere = chain.progress().stays().stream()
                        .filter(other -> other.offering().region().equals(region))
                        .findFirst()
                        .orElseThrow()
                        .index()
                == stay.index();
        boolean movesData = firstThere
                && !started
                && situation
                        .plan()
                        .period()
                        .in(situation.zone())
                        .contains(stay.window().start());
        return new Script.Run(
                holding == null
                        ? request("run " + workload.id() + " " + stay.index(), stay.offering(), odds.chanceOf(stay))
                        : null,
                holding == null
                        ? List.of()
                        : schedule.supply().pieces(holding).stream()
                                .map(piece -> requireNonNull(bookingAt.get(piece.id())))
                                .toList(),
                time(Chain.failsAt(market, stay)),
                Math.max(0, time(stay.window().start())),
                hoursLeft(stay),
                capped,
                started,
                requireNonNullElse(stay.speed(), Speed.SAME).factor().doubleValue(),
                hourly(stay),
                hourly(stay) * refundShare,
                movesData
                        ? dollars(market.prices()
                                .transfer(workload.data(), stay.option().cloud(), region)
                                .orElse(null))
                        : 0,
                region,
                stay.option().way() == Way.QUEUED,
                hours(stay.option().longestRun())
                        - (stay.option().longestRun() == null ? 0 : hours(stay.ranBy(situation.now()))),
                spot(stay.option(), stay.offering(), stay.gpus(), stay.nodes()),
                holding == null ? List.of() : waitsFor(stay, holding));
    }

    private List<Integer> waitsFor(Stay stay, Holding holding) {
        Instant start = stay.window().start();
        long inUse = schedule.peakOn(holding, Window.of(start, Duration.ofNanos(1)));
        int own = requireNonNull(jobAt.get(stay.workload().id()));
        return staysByChainAndEnd
                .computeIfAbsent(
                        holding.chain(),
                        any -> schedule.staysOn(holding).stream()
                                .collect(Collectors.groupingBy(
                                        other -> other.window().end(), TreeMap::new, Collectors.toList())))
                .headMap(start, true)
                .descendingMap()
                .values()
                .stream()
                .flatMap(List::stream)
                .limit(MOST_WAITED_FOR)
                .filter(other -> inUse + other.gpus() > holding.gpus())
                .map(other -> requireNonNull(jobAt.get(other.workload().id())))
                .filter(job -> job < own)
                .distinct()
                .toList();
    }

    private Script.@Nullable Spot spot(BuyingOption option, Offering offering, int gpus, int nodes) {
        if (option.way() != Way.SPOT) {
            return null;
        }
        SpotModel model = odds.spot(offering, gpus, nodes);
        return new Script.Spot(
                1 / nudge.scaled(Input.RECLAIMS, 1 / model.meanSpellHours()),
                nudge.scaled(Input.SPOT_GAPS, model.gapHours().value().doubleValue()));
    }

    private Script.Step step(Chain chain, Step step) {
        Offer offer = step.sized();
        Window running = offer.running().orElseThrow();
        Window paid = offer.paid().orElseThrow();
        Way way = offer.idleIn() != null ? Way.OWN : offer.option().way();
        double transfer = dollars(offer.transfer());
        int gpus = offer.demand().workload().gpus();
        Moment notBefore = step.fallback().notBefore();
        return new Script.Step(
                step.number(),
                request("fallback " + chain.workload().id() + " " + step.fallback(), offer.offering(), step.chance()),
                way,
                offer.terms(),
                notBefore == null ? 0 : time(notBefore.start(situation.zone())),
                requireNonNull(offer.speed()).factor().doubleValue()
                        * gpus
                        / chain.workload().gpus(),
                (dollars(offer.cost()) - transfer) / hours(paid.length()),
                transfer,
                offer.offering().region(),
                hours(offer.option().longestRun()),
                spot(offer.option(), offer.offering(), gpus, offer.nodes()),
                step.gpusTaken(),
                step.limits(market),
                way == Way.OWN ? span(running) : null,
                feeOf(offer, hours(running.length())));
    }

    /** A dated reservation's price for so many hours of running, which are rounded up to the half hour unless they are the step's own; NaN if none is sold. */
    private DoubleUnaryOperator feeOf(Offer offer, double plannedHours) {
        Map<Long, Double> fees = new ConcurrentHashMap<>();
        Demand demand = offer.demand();
        Workload timed = demand.spansItsDates() ? demand.workload().withHours(BigDecimal.ONE) : demand.workload();
        double asPlanned = dollars(offer.cost()) - dollars(offer.transfer());
        return hours -> Math.abs(hours - plannedHours) < Trial.NEGLIGIBLE
                ? asPlanned
                : fees.computeIfAbsent(
                        (long) Math.ceil(2 * hours - Trial.NEGLIGIBLE),
                        halves -> market
                                .offers(
                                        new Demand(
                                                timed,
                                                requireNonNull(offer.speed()).workIn(Duration.ofMinutes(30 * halves)),
                                                demand.notBefore(),
                                                demand.decidedAt()),
                                        offer.offering())
                                .stream()
                                .filter(form -> form.cost() != null)
                                .mapToDouble(form -> dollars(form.cost()) - dollars(form.transfer()))
                                .min()
                                .orElse(Double.NaN));
    }
}
