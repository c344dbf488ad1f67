package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Market;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the places where a plan's free work could run, and the resources that they share. */
final class SiteReader {
    /** Among equal costs, a listed price wins over an estimated one, before any preference of region. */
    private static final int ESTIMATED = 1000;

    private final Evaluation fixed;
    private final Market market;
    private final PlanningInputs inputs;
    private final List<Budget> budgets;
    private final List<Site> sites = new ArrayList<>();
    private final List<Resource> resources = new ArrayList<>();
    private final Map<Object, Integer> resourceAt = new HashMap<>();
    private final List<String> regionsByPreference;

    SiteReader(Leeway leeway, List<Budget> budgets) {
        this.fixed = leeway.fixed();
        this.market = fixed.market();
        this.inputs = fixed.inputs();
        this.budgets = budgets;
        Set<String> accelerators = leeway.workloads().stream()
                .flatMap(workload -> Stream.concat(Stream.of(workload.accelerator()), workload.alsoRunsOn().stream()))
                .collect(Collectors.toSet());
        List<Offering> sold = inputs.catalog().rules().options(PurchaseModel::sellsGpus).stream()
                .flatMap(option -> market.offerings().offerings(option).stream())
                .filter(offering -> accelerators.contains(machineOf(offering).accelerator()))
                .sorted(leeway.start().market().offerings().familiarFirst())
                .toList();
        regionsByPreference = sold.stream().map(Offering::region).distinct().toList();
        fixed.schedule().supply().reservations().forEach(this::addRoom);
        for (Offering offering : sold) {
            boolean current = !market.offerings().staleSpot().isStale(offering);
            addPurchase(offering, machineOf(offering), inputs.terms(offering), null, null, current);
        }
    }

    List<Site> sites() {
        return sites;
    }

    List<Resource> resources() {
        return resources;
    }

    private Machine machineOf(Offering offering) {
        return inputs.catalog().machine(offering).orElseThrow();
    }

    /** Adds a resource, and returns its position. */
    private int resource(Profile free, Profile freeAtMost, QuotaUsage.@Nullable Limit limit) {
        resources.add(new Resource(resources.size(), free, freeAtMost, limit));
        return resources.size() - 1;
    }

    private int resource(Profile free) {
        return resource(free, free, null);
    }

    private void addRoom(ResolvedReservation reservation) {
        Schedule schedule = fixed.schedule();
        Machine machine = reservation.machine();
        Price rate = market.prices().perNodeHour(reservation).orElse(null);
        if (machine == null
                || !reservation.firstPieceId().equals(reservation.id())
                || (reservation.status() == Status.CANCELLED
                        && reservation.usable().isEmpty())) {
            return;
        }
        boolean sound = reservation.status() != Status.CANCELLED
                && !reservation.isTooLateToBook(inputs.now())
                && (rate != null || reservation.stated().isLocked());
        ResolvedReservation last = schedule.supply().lastPiece(reservation);
        Profile free = new Profile(0);
        Profile freeAtMost = new Profile(0);
        // An open-ended reservation is costed only to the period's end, so nothing later is free.
        long costedUntil = last.window().end().getEpochSecond();
        for (Window usable : schedule.supply().usable(reservation)) {
            free.add(Span.inside(usable).start(), Math.min(Span.inside(usable).end(), costedUntil), reservation.gpus());
            freeAtMost.add(Span.around(usable).start(), Span.around(usable).end(), reservation.gpus());
        }
        List<Load.Step> used = schedule.demandOn(reservation);
        Site.Room room = new Site.Room(
                resource(free.subtract(used), freeAtMost.subtract(used), null),
                resource(new Profile(1)),
                schedule.supply().usableSpan(reservation).end().getEpochSecond(),
                Budget.positionOf(reservation.stated().costCenter(), budgets));
        sites.add(new Site(
                sites.size(),
                Site.Kind.ROOM,
                reservation.offering(),
                reservation.option(),
                machine,
                reservation.terms(),
                reservation,
                rate == null ? 0 : rate.dollars().doubleValue(),
                0,
                Span.secondUp(inputs.now()),
                0,
                List.of(),
                room,
                List.of(),
                Span.inside(inputs.billingPeriod(reservation.option().provider())),
                sound,
                0));
        // A plan may extend a draft or a quote too, but a provider extends only what is booked, so the search does not
        // count on that.
        boolean extendable = sound
                && ReservationEdits.extendsByPurchase(last)
                && schedule.runsOn(reservation).stream()
                        .allMatch(run -> run.outside().isZero())
                && inputs.plan().reservations().stream()
                        .noneMatch(other -> last.id().equals(other.extendsId()) && other.status() != Status.CANCELLED);
        if (last.option().extension() != null && last.stated().end() != null && last.status() != Status.CANCELLED) {
            Terms terms = last.terms().extending(requireNonNull(last.option().extension()));
            if (!last.window().end().isBefore(inputs.now().plus(terms.shortestLead()))) {
                addPurchase(reservation.offering(), machine, terms, last, room, extendable);
            }
        }
    }

    private void addPurchase(
            Offering offering,
            Machine machine,
            Terms terms,
            @Nullable ResolvedReservation extended,
            Site.@Nullable Room room,
            boolean searched) {
        Price rate = market.prices().rate(offering).orElse(null);
        if (rate == null) {
            return;
        }
        BuyingOption option = inputs.option(offering);
        boolean dated = extended == null && option.purchaseModel().hasFixedDates();
        Instant first = extended != null
                ? extended.window().end()
                : dated ? terms.firstBookableStart(inputs.now()) : Instants.toTheSecond(inputs.now());
        Meter meter = Meter.of(offering, machine, rate);
        List<Site.Draw> credits = new ArrayList<>();
        double leastRate =
                market.prices().leastRate(offering).orElse(rate.dollars()).doubleValue();
        boolean priced = true;
        for (CommitmentUse use : fixed.ledger().commitments()) {
            ResolvedCommitment commitment = use.commitment();
            if (!commitment.covers(meter)) {
                continue;
            }
            Double committed = commitment
                    .rateFor(meter, market.prices())
                    .map(price -> price.dollars().doubleValue())
                    .orElse(null);
            priced &= committed != null;
            if (committed != null) {
                // New use can take a savings plan from other use that gains less by it.
                leastRate = commitment.terms().countsNodes() ? leastRate : Math.min(leastRate, committed);
                credits.add(new Site.Draw(
                        resourceAt.computeIfAbsent(commitment.id(), any -> resource(spareOf(use))),
                        Math.max(1, (long) (Resource.WHOLE_COMMITMENT
                                * (commitment.terms().countsNodes() ? 1 : committed)
                                / commitment.size().doubleValue()))));
            }
        }
        sites.add(new Site(
                sites.size(),
                extended != null
                        ? Site.Kind.EXTENSION
                        : option.purchaseModel().reserves() ? Site.Kind.BLOCK : Site.Kind.RUN,
                offering,
                option,
                machine,
                terms,
                extended,
                rate.dollars().doubleValue(),
                leastRate,
                first.getEpochSecond(),
                dated
                        ? Duration.between(first, terms.nextStart(first.plusSeconds(1)))
                                .toSeconds()
                        : 0,
                ceilings(option, machine, offering.region()),
                room,
                credits,
                Span.inside(inputs.billingPeriod(option.provider())),
                // A commitment that would cover it without a rate is an error.
                searched && priced,
                extended != null
                        ? 0
                        : regionsByPreference.indexOf(offering.region())
                                + (rate.basis() == Basis.ESTIMATED ? ESTIMATED : 0)));
    }

    private static Profile spareOf(CommitmentUse use) {
        Profile spare = new Profile(0);
        Span term = Span.inside(use.commitment().stated().term());
        spare.add(term.start(), term.end(), Resource.WHOLE_COMMITMENT);
        return spare.subtract(use.usedShare().steps().stream()
                .map(step -> new Load.Step(
                        step.window(), Math.round(step.level().doubleValue() * Resource.WHOLE_COMMITMENT)))
                .toList());
    }

    private List<Site.Draw> ceilings(BuyingOption option, Machine machine, String region) {
        List<Site.Draw> draws = new ArrayList<>();
        for (QuotaUsage.Limit limit : market.quotaUsage().limitsOn(option, machine, region)) {
            int resource = resourceAt.computeIfAbsent(limit, any -> {
                Profile free = new Profile(limit.most()).subtract(limit.load().steps());
                return resource(free, free, limit);
            });
            draws.add(new Site.Draw(resource, limit.perNode(machine)));
        }
        return draws;
    }
}
