package gpuplan.engine.advice;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.compare.Breakdown;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.compare.WayOut;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.Pledge;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.edit.Lists;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Advice in sentences. */
public final class Wording {
    public static final String ABOUT_SCORES =
            "Scores run from 0 to 100. Those for certainty and freedom are assumed scales, not measured odds.";

    private final Advice advice;
    private final Comparison comparison;
    private final Situation situation;
    private final ZoneId zone;

    public Wording(Advice advice) {
        this.advice = advice;
        this.comparison = advice.comparison();
        this.situation = comparison.situation();
        this.zone = situation.zone();
    }

    /** Two sentences: what to do, and why. */
    public String why(Scored scored) {
        return action(scored.offer()) + " " + reason(scored);
    }

    private String action(Offer offer) {
        Window paid = offer.paid().orElseThrow();
        String nodes = offer.nodes() + " " + offer.machine().name() + (offer.nodes() == 1 ? " node" : " nodes") + " in "
                + offer.offering().region();
        String parts = offer.legs().size() > 1 ? ", as " + Comparison.partsOf(offer) : "";
        Holding idleIn = offer.idleIn();
        if (idleIn != null) {
            return (comparison.clearing().isWhereItIs(offer) ? "Keep it in " : "Run it in ")
                    + comparison.market().schedule().titleOf(idleIn) + " from " + Dates.range(paid, zone)
                    + ", where the GPUs would otherwise stand idle.";
        }
        Pledge pledge = offer.pledge();
        if (pledge != null) {
            String commit = "commit to " + pledge.sizeText() + " for " + Words.count(pledge.years(), "year");
            if (offer.option().way() == Way.HELD) {
                return "Reserve " + nodes + " today, and " + commit
                        + " on top: one holds the GPUs, and the other lowers their price.";
            }
            return Words.capitalized(commit)
                    + (pledge.nodes() < offer.nodes()
                            ? ", which covers the floor of " + Words.count(pledge.nodes(), "node")
                                    + ", and run the rest of its " + nodes + " on demand."
                            : ", and run on " + nodes + ".");
        }
        return switch (offer.option().way()) {
            case DATED -> "Book " + nodes + " from " + Dates.range(paid, zone) + parts + ".";
            case HELD ->
                "Reserve " + nodes + " today, and hold " + (offer.nodes() == 1 ? "it" : "them") + " until "
                        + Dates.day(paid.end(), zone) + parts + ".";
            case QUEUED ->
                "Queue for " + nodes + (offer.nodes() > 1 ? ", all at once," : "") + " from "
                        + Dates.day(paid.start(), zone) + parts + ".";
            default ->
                "Run on " + nodes + " from " + Dates.day(paid.start(), zone) + ", as "
                        + offer.option().noun() + ".";
        };
    }

    private String reason(Scored scored) {
        Offer offer = scored.offer();

        Money cost = requireNonNull(offer.outlook().total());
        Money cheapest = leastCost(row -> true);
        boolean guaranteed = Guarantee.of(offer, situation.now()).holdsCapacity();
        String standing;
        if (offer.idleIn() != null) {
            Money added = requireNonNull(offer.cost());
            standing = added.signum() == 0
                    ? "It adds no cost" + (offer.outlook().lines().isEmpty() ? "" : " in its dates")
                    : "It adds only " + added.whole() + " for moving the data";
        } else if (!cost.exceeds(cheapest)) {
            standing = "It is the cheapest option" + span(offer)
                    + (guaranteed ? ", its start is guaranteed once it is booked" : "");
        } else if (guaranteed
                && !cost.exceeds(
                        leastCost(row -> Guarantee.of(row, situation.now()).holdsCapacity()))) {
            standing = "It is the cheapest option with a guaranteed start";
        } else {
            standing = "It costs " + cost.minus(cheapest).whole() + " more than the cheapest option" + span(offer)
                    + strength(offer, guaranteed);
        }
        return standing + ", and " + timing(offer) + ".";
    }

    /** Such as " over 12 months"; "" for work that ends with its dates. */
    public static String span(Offer offer) {
        Integer months = offer.demand().workload().lastsMonths();
        return months == null ? "" : " over " + Words.count(months, "month");
    }

    /** Such as "AWS Capacity Block, $119,201". */
    public String headline(Offer offer) {
        return comparison.titleOf(offer) + ", " + fact(offer, Criterion.COST) + span(offer);
    }

    private Money leastCost(Predicate<Offer> among) {
        return advice.scored().stream()
                .map(Scored::offer)
                .filter(among)
                .map(row -> requireNonNull(row.outlook().total()))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    private static String strength(Offer offer, boolean guaranteed) {
        if (guaranteed) {
            return offer.option().way() == Way.HELD
                    ? " but keeps its GPUs until you release them"
                    : " but has a guaranteed start";
        }
        return offer.bought().way() == Way.ON_DEMAND ? " but needs no queue and costs nothing while it is off" : "";
    }

    private String timing(Offer offer) {
        if (offer.demand().spansItsDates()) {
            return "it covers all of the work's dates";
        }
        Duration slack = Duration.between(
                offer.running().orElseThrow().end(), situation.plan().deadlineOf(comparison.workload()));
        String condition = switch (offer.option().way()) {
            case QUEUED -> "with no wait in the queue ";
            case SPOT -> "if it is never reclaimed ";
            default -> "";
        };
        String margin = slack.toDays() > 0 ? Words.count(slack.toDays(), "day") + " before " : "on the day that ";
        return condition + "the work finishes " + margin
                + (comparison.workload().deadline() == null ? "the plan ends" : "it is due");
    }

    /** The fact behind one of an offer's scores, such as "$99,840" or "Stop at any time". */
    public String fact(Offer offer, Criterion criterion) {
        return switch (criterion) {
            case COST -> requireNonNull(offer.outlook().total()).whole() + (offer.isEstimated() ? " est." : "");
            case CERTAINTY -> Guarantee.of(offer, situation.now()).label();
            case FINISH -> finish(offer, zone);
            case FREEDOM -> WayOut.of(offer, situation).words();
        };
    }

    /** Such as "13 Feb", or "about 15 Feb" where a queue or a reclaim can delay it. */
    public static String finish(Offer offer, ZoneId zone) {
        return (offer.outlook().basis().isEmpty() ? "" : "about ")
                + Dates.day(offer.expectedFinish().orElseThrow(), zone);
    }

    /** Such as "8 nodes × 300 h × $41.60 = $99,840.00. The provider's list price, as of 15 Oct 2026." */
    public static String arithmetic(Offer offer) {
        List<Breakdown.Line> lines =
                Lists.without(Breakdown.of(offer), line -> line.arithmetic().isEmpty());
        String own = lines.isEmpty()
                ? offer.idleIn() == null ? "It uses no GPUs in its dates." : "Its GPUs are already in the plan's cost."
                : lines.stream()
                                .map(line -> line.arithmetic() + (lines.size() > 1 ? aside(line.label()) : ""))
                                .collect(Collectors.joining(" + "))
                                .replace("+ -", "− ")
                        + " = " + Total.of(offer.cost()).exact() + ".";
        String later = offer.outlook().lines().isEmpty()
                ? ""
                : " With "
                        + offer.outlook().lines().stream()
                                .map(line -> line.formula().text() + aside(line.label()))
                                .collect(Collectors.joining(" + "))
                                .replace("+ -", "− ")
                        + ", " + Total.of(offer.outlook().total()).exact() + ".";
        Pledge pledge = offer.pledge();
        Price committed = pledge == null ? null : pledge.rate();
        return own
                + later
                + (offer.rate() == null ? "" : " " + offer.rate().evidence() + ".")
                + (committed == null ? "" : " Committed rate: " + Words.uncapitalized(committed.evidence()) + ".");
    }

    private static String aside(String label) {
        return " (" + Words.uncapitalized(label) + ")";
    }
}
