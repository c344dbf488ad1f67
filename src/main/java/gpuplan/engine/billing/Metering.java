package gpuplan.engine.billing;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.catalog.Machine;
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

/** Finds the use that is billed by the hour at on-demand rates, and so is open to commitments. */
public final class Metering {
    private final Map<String, List<Usage>> byReservation = new LinkedHashMap<>();
    private final IdentityHashMap<Stay, Usage> byRun = new IdentityHashMap<>();
    private final Map<String, Usage> byOtherUsage = new HashMap<>();
    private final List<Usage> all = new ArrayList<>();

    /** Other usage and runs with a daily shape are always metered; the rest only if it is {@code wanted}. */
    private Metering(Schedule schedule, Prices prices, Predicate<Meter> wanted) {
        Situation situation = schedule.situation();
        schedule.supply().holdings().forEach(holding -> addReservation(schedule, prices, holding, wanted));
        schedule.workloads()
                .forEach(progress -> progress.stays().forEach(stay -> addRun(situation, prices, stay, wanted)));
        situation.plan().otherUsage().forEach(usage -> addOther(situation, usage));
    }

    /** All of a plan's use that some kind of commitment could cover. */
    public static List<Usage> coverable(Schedule schedule, Prices prices) {
        List<BuyingOption> options = schedule.situation().catalog().rules().options(Way.COMMITMENT::equals);
        return new Metering(
                        schedule,
                        prices,
                        meter -> options.stream().anyMatch(option -> meter.isOpenTo(option.commitmentTerms())))
                .all();
    }

    static Metering under(List<Discount> discounts, Schedule schedule, Prices prices) {
        return new Metering(schedule, prices, meter -> discounts.stream().anyMatch(discount -> discount.covers(meter)));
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
                            .toList();
            byReservation.put(holding.id(), usages);
            all.addAll(usages);
        }
    }

    private void addRun(Situation situation, Prices prices, Stay stay, Predicate<Meter> wanted) {
        Machine machine = stay.machine();
        if (stay.holding() != null
                || machine == null
                || (stay.speed() == null && stay.run().hours() == null)) {
            return;
        }
        Meter meter = Meter.of(stay.offering(), machine, prices.rate(stay).orElse(null));
        if (stay.workload().shape() != null || wanted.test(meter)) {
            Usage usage = new Usage(
                    Account.ofOwn(stay.workload(), stay.option().cloud(), stay.offering(), Charge.USED),
                    meter,
                    nodesOf(stay.workload(), stay.gpus(), stay.option(), machine, stay.window(), situation.zone()),
                    machine.gpus());
            byRun.put(stay, usage);
            all.add(usage);
        }
    }

    /** The whole nodes that a pay-as-you-go run is billed for, over time. */
    public static Flow nodesOf(
            Workload workload, int gpus, BuyingOption option, Machine machine, Window running, ZoneId zone) {
        return Flow.of(
                workload.demandIn(Window.of(running.start(), option.billedFor(running.length())), gpus, zone),
                count -> BigDecimal.valueOf(machine.nodesFor((int) count)));
    }

    private void addOther(Situation situation, OtherUsage other) {
        Meter meter = Meter.of(other);
        Cloud cloud = other.service().cloud();
        Usage usage = new Usage(
                new Account(other.costCenter(), "", "", other.id(), cloud.id(), meter.offering(), "", Charge.OTHER),
                meter,
                Flow.of(situation.billingPeriod(cloud), other.quantity()),
                0);
        byOtherUsage.put(other.id(), usage);
        all.add(usage);
    }

    List<Usage> all() {
        return Collections.unmodifiableList(all);
    }

    Optional<List<Usage>> of(Holding holding) {
        return Optional.ofNullable(byReservation.get(holding.id()));
    }

    Optional<Usage> of(Stay stay) {
        return Optional.ofNullable(byRun.get(stay));
    }

    Usage of(OtherUsage usage) {
        return requireNonNull(byOtherUsage.get(usage.id()));
    }
}
