package gpuplan.engine.billing;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.money.Price;
import gpuplan.model.plan.Handover;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the use that is billed by the hour at on-demand rates, and so is open to commitments. */
public final class Metering {
    private final Map<String, List<Usage>> byItem = new HashMap<>();
    private final IdentityHashMap<ResolvedRun, List<Usage>> byRun = new IdentityHashMap<>();

    private final List<Usage> all = new ArrayList<>();

    private final PlanningInputs inputs;
    private final boolean forLedger;

    /**
     * Other usage and runs whose GPUs come and go are always metered; other use only if it is {@code wanted}.
     *
     * @param forLedger true to price each hour at its own time; false for today's prices, which a new commitment saves
     *     on
     */
    private Metering(Schedule schedule, Prices prices, Predicate<Meter> wanted, boolean forLedger) {
        this.inputs = schedule.inputs();
        this.forLedger = forLedger;
        schedule.reservations().forEach(reservation -> addReservation(schedule, prices, reservation, wanted));
        schedule.runs().forEach(run -> addRun(prices, run, wanted));
        inputs.plan().otherUsage().forEach(usage -> addOther(prices, usage));
    }

    /** All of a plan's use that some kind of commitment could cover. */
    public static List<Usage> coverable(Schedule schedule, Prices prices) {
        List<BuyingOption> options = schedule.inputs().rules().options(PurchaseModel::isCommitment);
        return new Metering(
                        schedule,
                        prices,
                        meter -> options.stream().anyMatch(option -> meter.isOpenTo(option.commitmentTerms())),
                        false)
                .all();
    }

    static Metering under(List<ResolvedCommitment> commitments, Schedule schedule, Prices prices) {
        return new Metering(
                schedule, prices, meter -> commitments.stream().anyMatch(commitment -> commitment.covers(meter)), true);
    }

    /** A reservation that has one fee is not metered, because no commitment lowers a fee. */
    private void addReservation(
            Schedule schedule, Prices prices, ResolvedReservation reservation, Predicate<Meter> wanted) {
        Machine machine = reservation.machine();
        if (machine == null || reservation.stated().fee() != null) {
            return;
        }
        Provider provider = reservation.option().provider();
        Price price = prices.formula(reservation, Duration.ZERO).price();
        Meter meter = Meter.of(reservation.offering(), machine, price);
        if (wanted.test(meter)) {
            List<Usage> usages = new ArrayList<>();
            for (Occupancy.Share share : new Occupancy(schedule, reservation).shares()) {
                Flow nodes = share.gpus().dividedBy(BigDecimal.valueOf(machine.gpus()));
                usages.addAll(withLateHoursApart(new Usage(share.key(), meter, nodes, machine.gpus()), provider));
            }
            byItem.put(reservation.id(), usages);
            all.addAll(usages);
        }
    }

    private void addRun(Prices prices, ResolvedRun run, Predicate<Meter> wanted) {
        Machine machine = run.machine();
        if (run.reservation() != null || machine == null || !run.hasKnownLength()) {
            return;
        }
        if (run.isSteady() && !wanted.test(Meter.of(run.offering(), machine, null))) {
            return;
        }
        Provider provider = run.option().provider();
        LedgerKey key = LedgerKey.ofOwn(run.workload(), provider, run.offering(), Charge.USED);
        Flow nodes = nodesOf(run.asked(), run.option(), machine);
        Window billed = nodes.span().orElse(run.window());
        List<Prices.Stretch> rates =
                forLedger ? prices.ratesOf(run, billed) : List.of(new Prices.Stretch(billed, rateToday(prices, run)));
        List<Usage> usages = new ArrayList<>();
        for (Prices.Stretch rate : rates) {
            Meter meter = Meter.of(run.offering(), machine, rate.price());
            Flow atThatRate = rates.size() == 1 ? nodes : nodes.within(rate.window());
            usages.addAll(withLateHoursApart(new Usage(key, meter, atThatRate, machine.gpus()), provider));
        }
        byRun.put(run, usages);
        all.addAll(usages);
    }

    private static @Nullable Price rateToday(Prices prices, ResolvedRun run) {
        Optional<Price> listed = run.stated().rate() == null ? prices.rate(run.offering()) : Optional.empty();
        return listed.or(() -> prices.rate(run)).orElse(null);
    }

    /** Splits off the hours before the provider's period that this plan counts because the previous plan did not. */
    private List<Usage> withLateHoursApart(Usage usage, Provider provider) {
        if (!forLedger || inputs.plan().handover() == null) {
            return List.of(usage);
        }
        Window late = new Window(
                inputs.countedPeriod(usage.key().item(), provider).start(),
                inputs.billingPeriod(provider).start());
        if (usage.units().over(late).signum() == 0) {
            return List.of(usage);
        }
        Window whole = usage.units().span().orElseThrow().span(late);
        Flow otherHours = Flow.of(whole, BigDecimal.ONE).plus(Flow.of(late, BigDecimal.ONE.negate()));
        return List.of(
                usage.withUnits(usage.units().times(otherHours), false),
                usage.withUnits(usage.units().within(late), true));
    }

    /**
     * The whole nodes that pay-as-you-go bills for some GPUs over time, and nothing between them. A stretch that is shorter
     * than the least time billed is billed for that time.
     */
    public static Flow nodesOf(List<Load.Step> gpus, BuyingOption option, Machine machine) {
        List<Load.Step> steps = Load.positive(gpus);
        Flow.Builder nodes = new Flow.Builder();
        for (int index = 0; index < steps.size(); index++) {
            Window window = steps.get(index).window();
            boolean byItself =
                    (index == 0 || steps.get(index - 1).window().end().isBefore(window.start()))
                            && (index == steps.size() - 1
                                    || steps.get(index + 1).window().start().isAfter(window.end()));
            nodes.add(
                    byItself ? Window.of(window.start(), option.billedFor(window.length())) : window,
                    BigDecimal.valueOf(machine.nodesFor((int) steps.get(index).count())));
        }
        return nodes.build();
    }

    private void addOther(Prices prices, OtherUsage other) {
        Provider provider = inputs.rules().providerOf(other.service());
        Window period = inputs.billingPeriod(provider);
        Handover handover = inputs.plan().handover();
        if (forLedger && handover != null && handover.countedUntil().containsKey(other.id())) {
            // The plan before this one counted these hours, and they had their share of the commitments.
            period = period.span(Window.between(handover.at(), handover.uncountedFrom(other.id())));
        }
        Offering offering = Meter.of(other, null).offering();
        LedgerKey key = LedgerKey.of(other, other, provider.id(), offering, "", Charge.OTHER);
        List<Prices.Stretch> rates = forLedger
                ? prices.ratesOf(other, period)
                : List.of(new Prices.Stretch(period, Prices.typed(other.rate())));
        List<Usage> usages = rates.stream()
                .map(rate -> new Usage(key, Meter.of(other, rate.price()), Flow.of(rate.window(), other.quantity()), 0))
                .toList();
        byItem.put(other.id(), usages);
        all.addAll(usages);
    }

    List<Usage> all() {
        return Collections.unmodifiableList(all);
    }

    Optional<List<Usage>> of(ResolvedReservation reservation) {
        return Optional.ofNullable(byItem.get(reservation.id()));
    }

    Optional<List<Usage>> of(ResolvedRun run) {
        return Optional.ofNullable(byRun.get(run));
    }

    List<Usage> of(OtherUsage usage) {
        return requireNonNull(byItem.get(usage.id()));
    }
}
