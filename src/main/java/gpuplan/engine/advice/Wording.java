package gpuplan.engine.advice;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.compare.Breakdown;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.compare.Matrix;
import gpuplan.engine.compare.WayOut;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Fitness;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Accelerator;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Machine;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
            return "Run it in " + comparison.market().schedule().titleOf(idleIn) + " from " + Dates.range(paid, zone)
                    + ", where the GPUs would otherwise stand idle.";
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
        Matrix matrix = new Matrix(comparison.rows(), situation.now());
        Money cost = requireNonNull(offer.cost());
        Money cheapest = matrix.cheapest().map(Offer::cost).orElse(cost);
        boolean guaranteed = Guarantee.of(offer, situation.now()).holdsCapacity();
        String standing;
        if (offer.idleIn() != null) {
            standing = cost.signum() == 0 ? "It adds no cost" : "It adds only " + cost.whole() + " for moving the data";
        } else if (!cost.exceeds(cheapest)) {
            standing = "It is the cheapest option" + (guaranteed ? ", its start is guaranteed once it is booked" : "");
        } else if (guaranteed
                && matrix.cheapestGuaranteed()
                        .map(Offer::cost)
                        .filter(cost::exceeds)
                        .isEmpty()) {
            standing = "It is the cheapest option with a guaranteed start";
        } else {
            standing = "It costs " + cost.minus(cheapest).whole() + " more than the cheapest option"
                    + strength(offer, guaranteed);
        }
        return standing + ", and " + timing(offer) + ".";
    }

    private static String strength(Offer offer, boolean guaranteed) {
        if (guaranteed) {
            return offer.option().way() == Way.HELD
                    ? " but keeps its GPUs until you release them"
                    : " but has a guaranteed start";
        }
        return offer.option().way() == Way.ON_DEMAND ? " but needs no queue and costs nothing while it is off" : "";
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

    /** What the user must know before acting on an offer. */
    public static List<String> cautions(Offer offer, Situation situation) {
        Workload workload = offer.demand().workload();
        List<String> cautions = new ArrayList<>();
        offer.formulas().stream()
                .map(Formula::price)
                .filter(Objects::nonNull)
                .distinct()
                .forEach(price -> {
                    String subject = price.equals(offer.rate()) ? "Its price" : "The price of moving the data";
                    if (price.basis() == Basis.ESTIMATED) {
                        cautions.add(subject + " is an estimate, not a published figure.");
                    }
                    if (price.isStaleAt(situation.now())) {
                        cautions.add(subject + " is from " + Dates.full(requireNonNull(price.asOf()))
                                + ", and may be out of date.");
                    }
                });
        BuyingOption option = offer.option();
        if (offer.idleIn() == null) {
            Optional.ofNullable(option.platformNeeds().get(workload.platform()))
                    .ifPresent(need -> cautions.add("It needs " + need + "."));
            offer.bookingOpens()
                    .filter(situation.now()::isBefore)
                    .ifPresent(opens -> cautions.add("It cannot be booked until " + Dates.day(opens, situation.zone())
                            + ", and may be sold out or repriced by then."));
            Optional.of(option.caveat()).filter(caveat -> !caveat.isEmpty()).ifPresent(cautions::add);
        }
        if (option.way() == Way.SPOT) {
            cautions.add(
                    "Its cost leaves out work that is redone after a reclaim. Keep reserved or on-demand capacity in mind as a fallback.");
        }
        if (option.way() == Way.DATED && Scoring.lapsesUnder(workload)) {
            cautions.add("The reservation ends, and this workload has no end date.");
        }
        if (offer.legs().stream().anyMatch(leg -> leg.gpus() < workload.gpus())) {
            cautions.add("Reservations side by side may not share a network.");
        }
        return cautions.stream().distinct().toList();
    }

    /** For each allowed cloud that cannot guarantee a start where one is required: why not, and what else could be done. */
    public List<String> waysAround() {
        Workload workload = comparison.workload();
        if (workload.assurance() != Assurance.RESERVED) {
            return List.of();
        }
        return Cloud.PUBLIC.stream()
                .filter(cloud -> Fitness.allowsCloud(situation.plan(), workload, cloud))
                .filter(cloud -> advice.scored().stream()
                        .noneMatch(scored -> scored.offer().option().cloud() == cloud))
                .flatMap(cloud -> advice.ruledOut().stream()
                        .filter(row -> row.option().cloud() == cloud
                                && row.option().way() == Way.HELD
                                && row.has(Code.NOT_OFFERED)))
                .map(this::aroundExclusion)
                .toList();
    }

    private String aroundExclusion(Offer unsold) {
        BuyingOption held = unsold.option();
        Catalog catalog = situation.catalog();
        String chip = unsold.machine().accelerator();
        Map<Boolean, List<Machine>> covered = catalog.machines().stream()
                .filter(machine -> machine.cloud() == held.cloud())
                .collect(Collectors.partitioningBy(machine -> held.covers(machine.name(), machine.family())));
        List<String> excluded = requireNonNull(covered.get(false)).stream()
                .filter(machine -> machine.accelerator().startsWith(chip))
                .map(Wording::familyOf)
                .distinct()
                .toList();
        List<String> ways = new ArrayList<>();
        advice.ruledOut().stream()
                .filter(row -> row.option().cloud() == held.cloud() && row.needsOnlyAQuote())
                .forEach(row -> ways.add("ask for a quote for " + row.option().title()));
        requireNonNull(covered.get(true)).stream()
                .max(Comparator.comparing(machine -> catalog.accelerator(machine.accelerator())
                        .map(Accelerator::speedVsH100)
                        .orElse(BigDecimal.ZERO)))
                .ifPresent(fastest -> ways.add("hold " + familyOf(fastest) + " instead"));
        Workload anywhere = comparison.workload().with(copy -> {
            copy.clouds = List.of();
            copy.regions = List.of();
        });
        comparison.market().bestOffers(Demand.wholeOf(comparison.market().schedule(), anywhere)).stream()
                .filter(offer -> offer.option().cloud() != held.cloud())
                .findFirst()
                .ifPresent(offer ->
                        ways.add("use another cloud, such as " + offer.option().title() + " for "
                                + requireNonNull(offer.cost()).whole()));
        return held.cloud().label() + "'s held reservations exclude "
                + (excluded.isEmpty() ? chip : Words.list(excluded, "and")) + "."
                + (ways.isEmpty() ? "" : " You could " + Words.list(ways, "or") + ".");
    }

    private static String familyOf(Machine machine) {
        return machine.family().replace('_', ' ');
    }

    /** The fact behind one of an offer's scores, such as "$99,840" or "Stop at any time". */
    public String fact(Offer offer, Criterion criterion) {
        return switch (criterion) {
            case COST ->
                requireNonNull(offer.cost()).whole()
                        + (offer.rate() != null && offer.rate().basis() == Basis.ESTIMATED ? " est." : "");
            case CERTAINTY -> Guarantee.of(offer, situation.now()).label();
            case FINISH -> finish(offer, zone);
            case FREEDOM -> WayOut.of(offer, situation).words();
        };
    }

    /** Such as "13 Feb", or "13 Feb at best" where a queue or a reclaim can delay it. */
    public static String finish(Offer offer, ZoneId zone) {
        return Dates.day(offer.running().orElseThrow().end(), zone)
                + (offer.option().way() == Way.QUEUED || offer.option().way() == Way.SPOT ? " at best" : "");
    }

    /** Such as "8 nodes × 300 h × $41.60 = $99,840.00. The provider's list price, as of 15 Oct 2026." */
    public static String arithmetic(Offer offer) {
        List<Breakdown.Line> lines = Breakdown.of(offer);
        return lines.isEmpty()
                ? "Its GPUs are already in the plan's cost."
                : lines.stream()
                                .filter(line -> !line.arithmetic().isEmpty())
                                .map(Breakdown.Line::arithmetic)
                                .collect(Collectors.joining(" + "))
                        + " = " + Total.of(offer.cost()).exact() + "."
                        + (offer.rate() == null ? "" : " " + offer.rate().evidence() + ".");
    }
}
