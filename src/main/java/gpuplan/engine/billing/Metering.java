package gpuplan.engine.billing;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.catalog.Machine;
import gpuplan.model.plan.Handover;
import gpuplan.model.plan.OtherUsage;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the use that is billed by the hour at on-demand rates, and so is open to commitments. */
public final class Metering {
    private final Map<String, List<Usage>> byReservation = new LinkedHashMap<>();
    private final IdentityHashMap<Stay, List<Usage>> byRun = new IdentityHashMap<>();
    private final Map<String, List<Usage>> byOtherUsage = new HashMap<>();
    private final List<Usage> all = new ArrayList<>();

    private final Situation situation;
    private final boolean forLedger;

    /**
     * Other usage and runs with a daily shape are always metered; the rest only if it is {@code wanted}.
     *
     * @param forLedger whether each hour has the price of its own time; otherwise all have today's, which is what a new commitment would save on
     */
    private Metering(Schedule schedule, Prices prices, Predicate<Meter> wanted, boolean forLedger) {
        this.situation = schedule.situation();
        this.forLedger = forLedger;
        schedule.supply().holdings().forEach(holding -> addReservation(schedule, prices, holding, wanted));
        schedule.workloads().forEach(progress -> progress.stays().forEach(stay -> addRun(prices, stay, wanted)));
        situation.plan().otherUsage().forEach(usage -> addOther(prices, usage));
    }

    /** All of a plan's use that some kind of commitment could cover. */
    public static List<Usage> coverable(Schedule schedule, Prices prices) {
        List<BuyingOption> options = schedule.situation().catalog().rules().options(Way.COMMITMENT::equals);
        return new Metering(
                        schedule,
                        prices,
                        meter -> options.stream().anyMatch(option -> meter.isOpenTo(option.commitmentTerms())),
                        false)
                .all();
    }

    static Metering under(List<Discount> discounts, Schedule schedule, Prices prices) {
        return new Metering(
                schedule, prices, meter -> discounts.stream().anyMatch(discount -> discount.covers(meter)), true);
    }

    /** A reservation under one fee is a deal of its own, which no commitment lowers. */
    private void addReservation(Schedule schedule, Prices prices, Holding holding, Predicate<Meter> wanted) {
        Machine machine = holding.machine();
        if (machine == null || holding.reservation().fee() != null) {
            return;
        }
        Meter meter = Meter.of(
                holding.offering(),
                machine,
                prices.formula(holding, Duration.ZERO).price());
        if (wanted.test(meter)) {
            List<Usage> usages = new Occupancy(schedule, holding)
                    .shares().stream()
                            .map(share -> new Usage(
                                    share.account(),
                                    meter,
                                    share.gpus().dividedBy(BigDecimal.valueOf(machine.gpus())),
                                    machine.gpus()))
                            .flatMap(usage ->
                                    withLateHoursApart(usage, holding.option().cloud()))
                            .toList();
            byReservation.put(holding.id(), usages);
            all.addAll(usages);
        }
    }

    private void addRun(Prices prices, Stay stay, Predicate<Meter> wanted) {
        Machine machine = stay.machine();
        if (stay.holding() != null
                || machine == null
                || (stay.speed() == null && stay.run().hours() == null)) {
            return;
        }
        if (stay.workload().shape() == null && !wanted.test(Meter.of(stay.offering(), machine, null))) {
            return;
        }
        Cloud cloud = stay.option().cloud();
        Account account = Account.ofOwn(stay.workload(), cloud, stay.offering(), Charge.USED);
        Flow nodes = nodesOf(stay.workload(), stay.gpus(), stay.option(), machine, stay.window(), situation.zone());
        Window billed = nodes.span().orElse(stay.window());
        List<Prices.Stretch> rates = forLedger
                ? prices.ratesOf(stay, billed)
                : List.of(new Prices.Stretch(
                        billed,
                        prices.rate(stay.offering())
                                .filter(any -> stay.run().rate() == null)
                                .or(() -> prices.rate(stay))
                                .orElse(null)));
        List<Usage> usages = rates.stream()
                .map(rate -> new Usage(
                        account,
                        Meter.of(stay.offering(), machine, rate.price()),
                        rates.size() == 1 ? nodes : nodes.within(rate.window()),
                        machine.gpus()))
                .flatMap(usage -> withLateHoursApart(usage, cloud))
                .toList();
        byRun.put(stay, usages);
        all.addAll(usages);
    }

    /** Splits off the hours before the provider's period that this plan counts, because the one before it did not. */
    private Stream<Usage> withLateHoursApart(Usage usage, Cloud cloud) {
        if (!forLedger || situation.plan().handover() == null) {
            return Stream.of(usage);
        }
        Window late = new Window(
                situation.countedPeriod(usage.account().item(), cloud).start(),
                situation.billingPeriod(cloud).start());
        if (usage.units().over(late).signum() == 0) {
            return Stream.of(usage);
        }
        Flow otherHours = new Flow.Builder()
                .add(PriceHistory.ALL_TIME, BigDecimal.ONE)
                .add(late, BigDecimal.ONE.negate())
                .build();
        return Stream.of(
                new Usage(usage.account(), usage.meter(), usage.units().times(otherHours), usage.gpusPerUnit(), false),
                new Usage(usage.account(), usage.meter(), usage.units().within(late), usage.gpusPerUnit(), true));
    }

    /** The whole nodes that a pay-as-you-go run is billed for, over time. */
    public static Flow nodesOf(
            Workload workload, int gpus, BuyingOption option, Machine machine, Window running, ZoneId zone) {
        return Flow.of(
                workload.demandIn(Window.of(running.start(), option.billedFor(running.length())), gpus, zone),
                count -> BigDecimal.valueOf(machine.nodesFor((int) count)));
    }

    private void addOther(Prices prices, OtherUsage other) {
        Cloud cloud = other.service().cloud();
        Window period = situation.billingPeriod(cloud);
        Handover handover = situation.plan().handover();
        if (forLedger && handover != null && handover.countedUntil().containsKey(other.id())) {
            // The plan before this one counted these hours, and they had their share of the commitments.
            period = period.span(Window.between(handover.at(), handover.uncountedFrom(other.id())));
        }
        Account account = new Account(
                other.costCenter(),
                "",
                "",
                other.id(),
                cloud.id(),
                Meter.of(other, null).offering(),
                "",
                Charge.OTHER);
        List<Prices.Stretch> rates = forLedger
                ? prices.over(Prices.query(other), period)
                : List.of(new Prices.Stretch(period, Prices.query(other).own()));
        List<Usage> usages = rates.stream()
                .map(rate ->
                        new Usage(account, Meter.of(other, rate.price()), Flow.of(rate.window(), other.quantity()), 0))
                .toList();
        byOtherUsage.put(other.id(), usages);
        all.addAll(usages);
    }

    List<Usage> all() {
        return Collections.unmodifiableList(all);
    }

    Optional<List<Usage>> of(Holding holding) {
        return Optional.ofNullable(byReservation.get(holding.id()));
    }

    Optional<List<Usage>> of(Stay stay) {
        return Optional.ofNullable(byRun.get(stay));
    }

    List<Usage> of(OtherUsage usage) {
        return requireNonNull(byOtherUsage.get(usage.id()));
    }
}
