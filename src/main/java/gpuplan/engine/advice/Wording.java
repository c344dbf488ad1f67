package gpuplan.engine.advice;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.commitments.ProposedCommitment;
import gpuplan.engine.compare.Breakdown;
import gpuplan.engine.compare.CancellationOption;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.util.Lists;
import gpuplan.model.util.Ratios;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Advice in sentences. */
public final class Wording {
    public static final String ABOUT_SCORES =
            "Scores run from 0 to 100. Those for certainty and freedom are assumed scales, not measured odds.";

    private final Advice advice;
    private final Comparison comparison;
    private final PlanningInputs inputs;
    private final ZoneId zone;

    public Wording(Advice advice) {
        this.advice = advice;
        this.comparison = advice.comparison();
        this.inputs = comparison.inputs();
        this.zone = inputs.zone();
    }

    /** Two sentences: what to do, and why. A third explains any relief. */
    public String why(Scored scored) {
        return new NextStep(comparison, scored.offer()).sentence() + " "
                + (reason(scored.offer()) + " " + scored.offer().relief().reason()).strip();
    }

    private String reason(Offer offer) {
        Money cost = requireNonNull(offer.expectedAdds());
        Money cheapest = leastCost(row -> true);
        Predicate<Offer> isGuaranteed = row -> Guarantee.of(row, inputs.now()).holdsCapacity();
        boolean guaranteed = isGuaranteed.test(offer);
        String rank;
        if (offer.buysNothing()) {
            Money added = requireNonNull(offer.adds());
            rank = added.signum() == 0
                    ? "It adds no cost" + (offer.expected().lines().isEmpty() ? "" : " in its dates")
                    : "It adds only " + added.whole() + " for moving the data";
        } else if (!cost.exceeds(cheapest)) {
            rank = (offer.relief().isEmpty() ? "It is the cheapest option" : "No option adds less to the plan")
                    + span(offer)
                    + (guaranteed ? ", its start is guaranteed once it is booked" : "");
        } else if (guaranteed && !cost.exceeds(leastCost(isGuaranteed))) {
            rank = offer.relief().isEmpty()
                    ? "It is the cheapest option with a guaranteed start"
                    : "No option with a guaranteed start adds less to the plan";
        } else {
            rank = "It costs " + cost.minus(cheapest).whole() + " more than the cheapest option" + span(offer)
                    + strength(offer, guaranteed);
        }
        return rank + ", and " + timing(offer) + ".";
    }

    /** Such as " over 12 months"; "" for work that ends with its dates. */
    public static String span(Offer offer) {
        Integer months = offer.workload().lastsMonths();
        return months == null ? "" : " over " + Words.count(months, "month");
    }

    /** Such as "AWS Capacity Block, $119,201". */
    public String headline(Offer offer) {
        return comparison.titleOf(offer) + ", " + fact(offer, Criterion.COST) + span(offer);
    }

    /** What an offer adds, with its price if that is more: "$99,840", or "adds $0 of its $212,376". */
    public static String addsAndPrice(Offer offer) {
        String price = Total.of(offer.expected().total()).whole();
        return offer.relief().isEmpty()
                ? price
                : "adds " + Total.of(offer.expectedAdds()).whole() + " of its " + price;
    }

    /** Such as "Expiring credit pays $50,000 of its $212,376."; "" for an offer with no relief. */
    public static String reliefInBrief(Offer offer) {
        return offer.relief().inBrief(Total.of(offer.expected().total()).known());
    }

    private Money leastCost(Predicate<Offer> among) {
        return advice.scored().stream()
                .map(Scored::offer)
                .filter(among)
                .map(row -> requireNonNull(row.expectedAdds()))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    private static String strength(Offer offer, boolean guaranteed) {
        if (guaranteed) {
            return offer.purchaseModel().isHeldUntilReleased()
                    ? " but keeps its GPUs until you release them"
                    : " but has a guaranteed start";
        }
        if (offer.rest() != null && offer.idleIn() == null) {
            return " but has its floor guaranteed";
        }
        return offer.bought().purchaseModel().isOnDemand()
                ? " but needs no queue and costs nothing while it is off"
                : "";
    }

    private String timing(Offer offer) {
        if (BaseLoad.is(inputs.plan(), offer.workload())) {
            return offer.form() == Offer.Form.FLOOR
                    ? "nothing is paid above the floor until it is used"
                    : Guarantee.of(offer, inputs.now()).holdsCapacity()
                            ? "it holds the floor through all of its dates"
                            : "it has its floor through all of its dates if its requests are granted";
        }
        if (offer.demand().spansItsDates()) {
            return "it covers all of the work's dates";
        }
        if (offer.workload().repeats() != null) {
            return "each occurrence ends within its window"
                    + (offer.expected().basis().isEmpty() ? "" : " unless it is held up");
        }

        Duration slack = Duration.between(
                offer.running().orElseThrow().end(), inputs.plan().deadlineOf(comparison.workload()));
        PurchaseModel model = Lists.last(offer.parts()).purchaseModel();
        String condition = model.waitsInQueue()
                ? "with no wait in the queue "
                : model.canBeReclaimed() ? "if it is never reclaimed " : "";
        String margin = slack.toDays() > 0 ? Words.count(slack.toDays(), "day") + " before " : "on the day that ";
        return condition + "the work finishes " + margin
                + (comparison.workload().deadline() == null ? "the plan ends" : "it is due");
    }

    /** The fact behind one of an offer's scores, such as "$99,840" or "Stop at any time". */
    public String fact(Offer offer, Criterion criterion) {
        return switch (criterion) {
            case COST -> addsAndPrice(offer) + (offer.isEstimated() ? " est." : "");
            case CERTAINTY ->
                Scoring.holdsAPoolsFloor(offer)
                        ? "Floor "
                                + Words.uncapitalized(Guarantee.ofItsOwnLegs(offer, inputs.now())
                                        .label())
                        : Guarantee.of(offer, inputs.now()).label();
            case FINISH -> BaseLoad.is(inputs.plan(), offer.workload()) ? "Throughout" : finish(offer, zone);
            case FREEDOM -> CancellationOption.of(offer, inputs).words();
        };
    }

    /** The share of a new reservation's GPU-hours that its work leaves idle, from 0 to 1. */
    public static BigDecimal idleShare(Offer reserved) {
        BigDecimal paid = reserved.billedNodes()
                .total()
                .multiply(BigDecimal.valueOf(reserved.machine().gpus()));
        BigDecimal used = Load.hoursOf(reserved.asked()).multiply(Hours.SECONDS_PER_HOUR);
        return Ratios.of(paid.subtract(used).max(BigDecimal.ZERO), paid);
    }

    /** Such as "13 Feb", or "about 15 Feb" where a queue or a reclaim can delay it. */
    public static String finish(Offer offer, ZoneId zone) {
        return (offer.expected().basis().isEmpty() ? "" : "about ")
                + Dates.day(offer.expectedFinish().orElseThrow(), zone);
    }

    /** Such as "8 nodes × 300 h × $41.60 = $99,840.00. The provider's list price, as of 15 Oct 2026." */
    public static String arithmetic(Offer offer) {
        List<ItemCost.Line> own =
                Lists.without(Breakdown.of(offer), line -> line.formula() instanceof Formula.Rounding);
        List<String> sentences = new ArrayList<>();
        if (own.isEmpty()) {
            sentences.add(
                    offer.idleIn() == null
                            ? "It uses no GPUs in its dates."
                            : "Its GPUs are already in the plan's cost.");
        } else {
            sentences.add(
                    sum(own, own.size() > 1) + " = " + Total.of(offer.cost()).exact() + ".");
        }
        if (!offer.expected().lines().isEmpty()) {
            sentences.add("With " + sum(offer.expected().lines(), true) + ", "
                    + Total.of(offer.expected().total()).exact() + ".");
        }
        if (!offer.relief().isEmpty()) {
            sentences.add("Less " + offer.relief().expected().exact() + " of "
                    + offer.relief().source() + ", it adds "
                    + Total.of(offer.expectedAdds()).exact() + ".");
        }
        sentences.addAll(priceEvidence(offer).keySet());
        return String.join(" ", sentences);
    }

    private static String sum(List<ItemCost.Line> lines, boolean labelled) {
        return lines.stream()
                .map(each -> each.formula().text() + (labelled ? " (" + Words.uncapitalized(each.label()) + ")" : ""))
                .collect(Collectors.joining(" + "))
                .replace("+ -", "− ");
    }

    /** An offer's rates and then its committed rate, each under a sentence that says where it comes from. */
    public static Map<String, Price> priceEvidence(Offer offer) {
        Map<String, Price> prices = new LinkedHashMap<>();
        Optional.ofNullable(offer.rate()).ifPresent(rate -> prices.put(rate.evidence() + ".", rate));
        for (Offer part : offer.parts().subList(1, offer.parts().size())) {
            Optional.ofNullable(part.rate())
                    .filter(rate -> !prices.containsValue(rate))
                    .ifPresent(rate -> prices.put(
                            part.option().title() + ": " + Words.uncapitalized(rate.evidence()) + ".", rate));
        }
        Optional.ofNullable(offer.commitment())
                .map(ProposedCommitment::rate)
                .ifPresent(rate -> prices.put("Committed rate: " + Words.uncapitalized(rate.evidence()) + ".", rate));
        return prices;
    }
}
