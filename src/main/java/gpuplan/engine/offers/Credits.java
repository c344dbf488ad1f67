package gpuplan.engine.offers;

import gpuplan.engine.billing.Account;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Cover;
import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.billing.Metering;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.billing.Usage;
import gpuplan.engine.commit.Era;
import gpuplan.engine.commit.LastingDemand;
import gpuplan.engine.commit.OwnRates;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Objection;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Supply;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.money.Price;
import gpuplan.model.plan.Workload;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes off an offer what the plan's own commitments would otherwise leave unused, in its dates and for as long as it lasts after them. */
final class Credits {
    private static final Duration WEEK = Duration.ofDays(7);

    private final Situation situation;
    private final Prices prices;
    private final List<Discount> discounts;
    private final Cover cover;
    private final Supply supply;
    private final OwnRates ownRates;

    /** The rest of the plan's use that goes on after the period, and so keeps its share of the commitments. */
    private final List<Usage> lasting;

    private final Map<List<Window>, List<Era>> erasBySampleAndHorizon = new ConcurrentHashMap<>();

    Credits(Schedule schedule, Prices prices) {
        this.situation = schedule.situation();
        this.prices = prices;
        this.supply = schedule.supply();
        this.ownRates = new OwnRates(schedule, prices);
        this.discounts = Discount.allOf(situation, prices);
        List<Usage> usages = discounts.isEmpty() ? List.of() : Metering.coverable(schedule, prices);
        this.cover = Cover.of(discounts, usages, prices);
        this.lasting =
                usages.stream().filter(new LastingDemand(schedule)::includes).toList();
    }

    private Usage usageOf(Offer offer, Window window, @Nullable Price rate) {
        Workload workload = offer.demand().workload();
        Flow nodes = offer.option().way().reserves()
                ? Flow.of(window, BigDecimal.valueOf(offer.nodes()))
                : Metering.nodesOf(
                        workload, workload.gpus(), offer.option(), offer.machine(), window, situation.zone());
        return new Usage(
                Account.ofOwn(workload, offer.option().cloud(), offer.offering(), Charge.USED),
                Meter.of(offer.offering(), offer.machine(), rate),
                nodes,
                offer.machine().gpus());
    }

    /** The nodes that a new commitment could cover in the offer's dates. */
    Flow uncovered(Offer offer) {
        Usage usage = usageOf(offer, offer.paid().orElseThrow(), offer.rate());
        return cover.mayCover(usage.meter()) ? uncovered(cover.ofFurther(usage)) : usage.units();
    }

    private static Flow uncovered(Cover further) {
        return further.uncovered().stream()
                .map(Cover.Uncovered::units)
                .findFirst()
                .orElse(Flow.NONE);
    }

    /** {@code rate} is what a node-hour costs: a purchase's own, or that of the reservation whose idle time it is. */
    Offer costed(Offer offer, @Nullable Price rate) {
        if (offer.legs().isEmpty() || rate == null) {
            return offer.costed(Deal.NONE);
        }
        List<Deal.Later> later = later(offer, rate);
        if (offer.idleIn() != null || !cover.mayCover(offer.meter())) {
            return offer.costed(new Deal(List.of(), Flow.NONE, later, null, null));
        }
        Usage usage = usageOf(offer, offer.paid().orElseThrow(), rate);
        List<ItemCost.Line> lines = new ArrayList<>();
        for (Cover.Portion portion : cover.ofFurther(usage).portionsOf(usage)) {
            Discount by = portion.by();
            if (by != null && portion.price() == null && !by.terms().countsNodes()) {
                ItemCost.Line unknown = new ItemCost.Line(
                        "Under " + by.commitment().title(), new Formula.Unknown("an unknown discount"));
                return offer.against(new Objection(
                                Code.NO_PRICE,
                                by.commitment().title() + " would cover it, and has no rate for "
                                        + offer.meter().title() + "."))
                        .costed(new Deal(
                                List.of(unknown),
                                Flow.NONE,
                                later,
                                null,
                                offer.meter().rateKey(by.term())));
            }
            if (by != null) {
                lines.add(takenOff(
                        "Covered by unused " + by.commitment().title(),
                        usage.units().times(portion.share()),
                        offer));
            }
        }
        RateKey askedLater = discounts.stream()
                .filter(discount -> !discount.terms().countsNodes()
                        && discount.covers(offer.meter())
                        && discount.commitment().term().overlaps(offer.paid().orElseThrow())
                        && discount.rateFor(offer.meter(), prices).isEmpty())
                .map(discount -> offer.meter().rateKey(discount.term()))
                .findFirst()
                .orElse(null);
        return offer.costed(new Deal(List.copyOf(lines), Flow.NONE, later, null, askedLater));
    }

    /** Whole weeks stand for the months to come, so that a weekly shape counts evenly. Use that a commitment has no rate for counts as uncovered. */
    private List<Deal.Later> later(Offer offer, Price rate) {
        Integer months = offer.demand().workload().lastsMonths();
        if (months == null) {
            return List.of();
        }
        Window running = offer.running().orElseThrow();
        Window horizon = Window.between(running.end(), running.start().plus(Hours.ofMonths(months)));
        Window sample = Window.of(
                running.start().truncatedTo(ChronoUnit.HOURS),
                WEEK.multipliedBy(Math.max(1, running.length().dividedBy(WEEK))));
        Holding idleIn = offer.idleIn();
        if (idleIn == null) {
            return later(offer, sample, horizon, rate);
        }
        // A reservation's own rate ends with it.
        Instant ends = Instants.later(
                horizon.start(), Instants.earlier(horizon.end(), OwnRates.endOf(supply.lastPiece(idleIn))));
        return Stream.concat(
                        later(offer, sample, new Window(horizon.start(), ends), rate).stream(),
                        later(offer, sample, new Window(ends, horizon.end()), ownRates.after(offer.offering(), rate))
                                .stream())
                .toList();
    }

    private List<Deal.Later> later(Offer offer, Window sample, Window horizon, Price rate) {
        Usage usage = usageOf(offer, sample, rate);
        return erasBySampleAndHorizon
                .computeIfAbsent(List.of(sample, horizon), any -> Era.over(horizon, sample, discounts, lasting, prices))
                .stream()
                .map(era -> {
                    if (!era.cover().mayCover(usage.meter())) {
                        return new Deal.Later(era, usage.units(), rate);
                    }
                    Cover further = era.cover().ofFurther(usage);
                    return new Deal.Later(
                            era,
                            further.portionsOf(usage).stream()
                                            .anyMatch(portion -> portion.by() != null
                                                    && portion.price() == null
                                                    && !portion.by().terms().countsNodes())
                                    ? usage.units()
                                    : uncovered(further),
                            rate);
                })
                .toList();
    }

    static ItemCost.Line takenOff(String label, Flow nodes, Offer offer) {
        return new ItemCost.Line(
                label,
                new Formula.Part(
                        BigDecimal.ONE.negate(), new Formula.Metered(nodes.total(), "node-hours", offer.rate())));
    }
}
