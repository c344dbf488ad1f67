package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.eligibility.Ceilings;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Market;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Reshape;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Shapes;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.Lists;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.plan.Quota;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Terms;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private final Situation situation;
    private final List<Problem.Budget> budgets;
    private final List<Site> sites = new ArrayList<>();
    private final List<Resource> resources = new ArrayList<>();
    private final Map<Object, Integer> resourceAt = new HashMap<>();
    private final List<String> regionsByPreference;

    SiteReader(Leeway leeway, List<Problem.Budget> budgets) {
        this.fixed = leeway.fixed();
        this.market = fixed.market();
        this.situation = fixed.situation();
        this.budgets = budgets;
        Set<String> accelerators = leeway.workloads().stream()
                .flatMap(workload -> Stream.concat(Stream.of(workload.accelerator()), workload.alsoRunsOn().stream()))
                .collect(Collectors.toSet());
        List<Offering> sold = situation.catalog().rules().options(way -> way.suppliesGpus() && way != Way.OWN).stream()
                .flatMap(option -> market.sales().offerings(option).stream())
                .filter(offering -> accelerators.contains(machineOf(offering).accelerator()))
                .sorted(leeway.start().market().sales().familiarFirst())
                .toList();
        regionsByPreference = sold.stream().map(Offering::region).distinct().toList();
        fixed.schedule().supply().holdings().forEach(this::addRoom);
        sold.forEach(offering -> market.prices()
                .rate(offering)
                .ifPresent(rate -> addPurchase(
                        offering,
                        machineOf(offering),
                        situation.terms(offering),
                        null,
                        null,
                        rate,
                        !market.sales().staleSpot().isStale(offering))));
    }

    List<Site> sites() {
        return sites;
    }

    List<Resource> resources() {
        return resources;
    }

    private Machine machineOf(Offering offering) {
        return situation.catalog().machine(offering.machine()).orElseThrow();
    }

    private int resource(Profile free, @Nullable Quota quota, @Nullable BuyingOption capped) {
        return resource(free, free, quota, capped);
    }

    private int resource(Profile free, Profile freeAtMost, @Nullable Quota quota, @Nullable BuyingOption capped) {
        resources.add(new Resource(resources.size(), free, freeAtMost, quota, capped));
        return resources.size() - 1;
    }

    private static Profile less(Profile profile, List<Load.Step> load) {
        load.forEach(step -> {
            Span span = Span.around(step.window());
            profile.add(span.start(), span.end(), -step.count());
        });
        return profile;
    }

    private void addRoom(Holding holding) {
        Schedule schedule = fixed.schedule();
        Machine machine = holding.machine();
        Price rate = market.prices().perNodeHour(holding).orElse(null);
        if (machine == null
                || !holding.chain().equals(holding.id())
                || (holding.status() == Status.CANCELLED && holding.usable().isEmpty())) {
            return;
        }
        boolean sound = holding.status() != Status.CANCELLED
                && !holding.isTooLateToBook(situation.now())
                && (rate != null || holding.reservation().isLocked());
        Holding last = schedule.supply().lastPiece(holding);
        Profile free = new Profile(0);
        // An open-ended reservation is costed only to the period's end, so nothing later is free.
        schedule.supply().usable(holding).stream()
                .map(Span::inside)
                .forEach(usable -> free.add(
                        usable.start(),
                        Math.min(usable.end(), last.window().end().getEpochSecond()),
                        holding.gpus()));
        Profile freeAtMost = new Profile(0);
        schedule.supply().usable(holding).stream()
                .map(Span::around)
                .forEach(usable -> freeAtMost.add(usable.start(), usable.end(), holding.gpus()));
        Site.Room room = new Site.Room(
                resource(
                        less(free, schedule.demandOn(holding)),
                        less(freeAtMost, schedule.demandOn(holding)),
                        null,
                        null),
                resource(new Profile(1), null, null),
                schedule.supply().usableSpan(holding).end().getEpochSecond(),
                Problem.positionOf(holding.reservation().costCenter(), budgets));
        sites.add(new Site(
                sites.size(),
                Site.Kind.ROOM,
                holding.offering(),
                holding.option(),
                machine,
                holding.terms(),
                holding,
                rate == null ? 0 : rate.dollars().doubleValue(),
                0,
                Span.secondUp(situation.now()),
                0,
                List.of(),
                room,
                List.of(),
                Span.inside(situation.billingPeriod(holding.option().cloud())),
                sound,
                0));
        // A plan may extend a draft or a quote too, but a provider extends only what is booked, so the search does not
        // count on that.
        boolean extendable = sound
                && Reshape.extendsByPurchase(last)
                && schedule.staysOn(holding).stream()
                        .allMatch(stay -> stay.outside().isZero())
                && situation.plan().reservations().stream()
                        .noneMatch(other -> last.id().equals(other.extendsId()) && other.status() != Status.CANCELLED);
        if (last.option().extension() != null
                && last.reservation().end() != null
                && last.status() != Status.CANCELLED) {
            Terms terms = last.terms().extending(requireNonNull(last.option().extension()));
            market.prices()
                    .rate(holding.offering())
                    .filter(any -> !last.window().end().isBefore(situation.now().plus(terms.shortestLead())))
                    .ifPresent(
                            listed -> addPurchase(holding.offering(), machine, terms, last, room, listed, extendable));
        }
    }

    private void addPurchase(
            Offering offering,
            Machine machine,
            Terms terms,
            @Nullable Holding extended,
            Site.@Nullable Room room,
            Price rate,
            boolean searched) {
        BuyingOption option = situation.option(offering);
        boolean dated = extended == null && option.way() == Way.DATED;
        Instant first = extended != null
                ? extended.window().end()
                : dated ? Shapes.firstBookableStart(terms, situation.now()) : Instants.toTheSecond(situation.now());
        Meter meter = Meter.of(offering, machine, rate);
        List<Site.Draw> credits = new ArrayList<>();
        double leastRate =
                market.prices().leastRate(offering).orElse(rate.dollars()).doubleValue();
        boolean priced = true;
        for (CommitmentUse use : Lists.without(
                List.copyOf(fixed.ledger().commitments()),
                any -> !any.discount().covers(meter))) {
            Discount discount = use.discount();
            Double committed = discount.rateFor(meter, market.prices())
                    .map(price -> price.dollars().doubleValue())
                    .orElse(null);
            priced &= committed != null;
            if (committed != null) {
                // New use can take a savings plan from other use that gains less by it.
                leastRate = discount.terms().countsNodes() ? leastRate : Math.min(leastRate, committed);
                credits.add(new Site.Draw(
                        resourceAt.computeIfAbsent(discount.id(), any -> resource(spareOf(use), null, null)),
                        Math.max(1, (long) (Resource.WHOLE_COMMITMENT
                                * (discount.terms().countsNodes() ? 1 : committed)
                                / discount.size().doubleValue()))));
            }
        }
        sites.add(new Site(
                sites.size(),
                extended != null ? Site.Kind.EXTENSION : option.way().reserves() ? Site.Kind.BLOCK : Site.Kind.RUN,
                offering,
                option,
                machine,
                terms,
                extended,
                rate.dollars().doubleValue(),
                leastRate,
                first.getEpochSecond(),
                dated
                        ? Duration.between(first, Shapes.nextStart(terms, first.plusSeconds(1)))
                                .toSeconds()
                        : 0,
                ceilings(option, machine, offering.region()),
                room,
                credits,
                Span.inside(situation.billingPeriod(option.cloud())),
                // A commitment that would cover it without a rate is an error.
                searched && priced,
                extended != null
                        ? 0
                        : regionsByPreference.indexOf(offering.region())
                                + (rate.basis() == Basis.ESTIMATED ? ESTIMATED : 0)));
    }

    private static Profile spareOf(CommitmentUse use) {
        Profile spare = new Profile(0);
        Span term = Span.inside(use.discount().commitment().term());
        spare.add(term.start(), term.end(), Resource.WHOLE_COMMITMENT);
        return less(
                spare,
                use.usedShare().steps().stream()
                        .map(step -> new Load.Step(
                                step.window(), Math.round(step.level().doubleValue() * Resource.WHOLE_COMMITMENT)))
                        .toList());
    }

    private List<Site.Draw> ceilings(BuyingOption option, Machine machine, String region) {
        List<Site.Draw> draws = new ArrayList<>();
        Ceilings ceilings = market.ceilings();
        for (Quota quota : ceilings.quotasOn(option, machine, region)) {
            draws.add(new Site.Draw(
                    resourceAt.computeIfAbsent(
                            quota,
                            any -> resource(
                                    less(
                                            new Profile(quota.gpus()),
                                            ceilings.use(quota).load().steps()),
                                    quota,
                                    null)),
                    machine.gpus()));
        }
        Integer cap = option.mostNodesAtOnce();
        if (cap != null) {
            List<Load.Step> held = Optional.ofNullable(ceilings.nodeUse().get(option.id()))
                    .map(use -> use.load().steps())
                    .orElse(List.of());
            draws.add(new Site.Draw(
                    resourceAt.computeIfAbsent(option, any -> resource(less(new Profile(cap), held), null, option)),
                    1));
        }
        return draws;
    }
}
