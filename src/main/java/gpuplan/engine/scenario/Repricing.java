package gpuplan.engine.scenario;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.pricing.PriceKeeping;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutRate;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.scenario.Lever;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Changes an option's or a cloud's prices, by giving the plan rates of its own. Whatever is booked or quoted keeps its
 * price, as do the hours that have run.
 */
final class Repricing {
    private final PlanningInputs inputs;
    private final Schedule schedule;
    private final Prices prices;
    private final Lever lever;

    Repricing(PlanningInputs inputs, Lever lever) {
        this.inputs = inputs;
        this.schedule = new Schedule(inputs);
        this.prices = new Prices(inputs);
        this.lever = lever;
    }

    /** Whether the lever changes an option's price. An option that is billed at the on-demand price moves with it. */
    private boolean reaches(String optionId) {
        BuyingOption option = inputs.rules().option(optionId);
        return option.purchaseModel().isBought()
                && List.of(option.id(), option.pricedAs(), option.provider().id())
                        .contains(lever.target());
    }

    private BigDecimal scaled(BigDecimal dollars) {
        return dollars.multiply(lever.factor()).setScale(12, RoundingMode.HALF_UP);
    }

    /** With {@code everywhere}, offerings that are not in use change too, so that a search cannot escape to them. */
    Plan plan(boolean everywhere) {
        Plan plan = inputs.plan();
        if (lever.amount().signum() == 0) {
            return plan;
        }
        Stream<Offering> inUse = Stream.concat(
                plan.reservations().stream()
                        .filter(reservation -> reservation.status() == Status.DRAFT)
                        .map(Reservation::offering),
                plan.workloads().stream()
                        .flatMap(workload -> Stream.concat(
                                workload.runs().stream().map(Run::offering).filter(Objects::nonNull),
                                workload.fallbacks().stream().map(Fallback::offering))));
        Set<String> accelerators = plan.workloads().stream()
                .flatMap(workload -> Lists.plus(workload.alsoRunsOn(), workload.accelerator()).stream())
                .collect(Collectors.toSet());
        Stream<Offering> others = !everywhere
                ? Stream.empty()
                : Searches.onSale(inputs)
                        .filter(offering -> accelerators.contains(
                                GpuMarket.of(inputs, offering).accelerator()));
        List<PutRate> rates = Stream.concat(inUse, others)
                .distinct()
                .filter(offering -> reaches(offering.option()))
                .flatMap(offering -> prices.rate(offering).stream()
                        .map(price -> new PutRate(new OwnRate(offering, scaled(price.dollars()), null, price.asOf()))))
                .toList();
        return PriceKeeping.across(inputs, Edit.all(rates).applyTo(plan.with(copy -> {
            copy.reservations(
                    schedule.reservations().stream().map(this::reservation).toList());

            copy.tokenWorkloads(plan.tokenWorkloads().stream().map(this::tokens).toList());
            copy.otherUsage(plan.otherUsage().stream()
                    .map(usage -> usage.rate() == null
                                    || !usage.service().providerId().equals(lever.target())
                            ? usage
                            : usage.with(dearer -> dearer.rate(scaled(requireNonNull(usage.rate())))))
                    .toList());
        })));
    }

    /** Gives the offerings that the plan has not come to use the rates that they had {@code before}. */
    static Plan onlyWhereUsed(PlanningInputs inputs, Plan before) {
        Plan plan = inputs.plan();
        Set<Offering> used = Stream.concat(
                        inputs.offeringsInUse(),
                        plan.workloads().stream()
                                .flatMap(workload -> workload.fallbacks().stream())
                                .map(Fallback::offering))
                .collect(Collectors.toSet());
        return plan.with(copy -> copy.prices(Lists.concat(
                Lists.without(before.prices(), rate -> used.contains(rate.offering())),
                Lists.without(plan.prices(), rate -> !used.contains(rate.offering())))));
    }

    private Reservation reservation(ResolvedReservation resolved) {
        Reservation reservation = resolved.stated();
        if (!reaches(resolved.option().id())) {
            return reservation;
        }
        return reservation.with(copy -> {
            if (resolved.status() == Status.DRAFT && !reservation.start().isBefore(inputs.now())) {
                copy.fee(reservation.fee() == null ? null : scaled(reservation.fee()));
                copy.rate(reservation.rate() == null ? null : scaled(reservation.rate()));
            } else if (resolved.status() == Status.QUOTED
                    && !reservation.start().isBefore(inputs.now())
                    && reservation.fee() == null
                    && reservation.rate() == null) {
                prices.rate(reservation.offering())
                        .ifPresent(price -> copy.rate(price.dollars()).priceEstimated(true));
            }
        });
    }

    private TokenWorkload tokens(TokenWorkload work) {
        TokenWorkload changed = work;
        for (TokenRate rate :
                work.status() == Status.DRAFT && reaches(work.way().option())
                        ? work.way().rates()
                        : List.<TokenRate>of()) {
            changed = changed.withRate(
                    rate,
                    prices.tokenRate(work, rate)
                            .map(price -> scaled(price.dollars()))
                            .orElse(null));
        }
        return changed;
    }
}
