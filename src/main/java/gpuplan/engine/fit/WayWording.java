package gpuplan.engine.fit;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.compare.OfferTitles;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One way, in words.
 *
 * @param budgets the findings of the budgets that it passes
 */
record WayWording(Request request, Placed placed, Way way, List<Finding> budgets) {

    Way.Text text() {
        return new Way.Text(title(), where(), dates(), certainty(), detail(), warning(), forTheAsker());
    }

    private ZoneId zone() {
        return request.before().zone();
    }

    private String title() {
        Offer purchase = placed.purchase().orElse(null);
        if (purchase == null) {
            boolean displaces = way.affected().stream().anyMatch(each -> !request.isFollowedBy(each.id()));
            return displaces
                    ? "Make room on " + where()
                    : way.isLate() ? "Wait for idle time" : "Use idle time on " + where();
        }
        BuyingOption option = purchase.option();
        String noun = option.noun();
        String action = option.purchaseModel().reserves()
                ? "buy " + ("AEIOUaeiou".contains(noun.substring(0, 1)) ? "an " : "a ") + noun
                : (option.purchaseModel().waitsInQueue() ? "queue on " : "run on ") + option.title();
        return reservations().isEmpty() ? Words.capitalized(action) : "Use idle time, and " + action;
    }

    private List<String> reservations() {
        return placed.parts()
                .flatMap(part -> part.reservations().stream())
                .map(each -> nameOf(each, request.schedule()))
                .distinct()
                .toList();
    }

    /** Without a name of its own, a reservation would be called after the work that is on it. */
    static String nameOf(ResolvedReservation reservation, Schedule schedule) {
        return reservation.stated().name().isBlank()
                        && !reservation.stated().provider().isBlank()
                ? reservation.providerName()
                : schedule.titleOf(reservation);
    }

    private String where() {
        List<String> bought = placed.parts()
                .filter(part -> part.idleIn() == null)
                .map(part -> part.option().title())
                .distinct()
                .toList();
        return Words.someOf(Lists.concat(reservations(), bought), 3);
    }

    private String dates() {
        return (way.guarantee() == Guarantee.QUEUED || way.guarantee() == Guarantee.RECLAIMABLE ? "About " : "")
                + Dates.daysOfWork(way.window(), zone());
    }

    private String certainty() {
        SourcedEstimate chance = way.chance();
        String odds = Words.percent(chance.value()) + " chance";
        return switch (way.guarantee()) {
            case BOOKED -> "guaranteed";
            case ONCE_BOOKED -> "guaranteed once booked · " + odds + " of booking, " + chance.basis();
            case RECLAIMABLE -> "can be reclaimed · " + odds + ", " + chance.basis();
            case QUEUED, BEST_EFFORT -> odds + ", " + chance.basis();
        };
    }

    /** It follows the answer's sentence, which gives the chance of a plain yes itself. */
    private String forTheAsker() {
        boolean chanceIsSaid = way.kind() == Way.Kind.BUY
                && way.onTime()
                && way.isHarmless()
                && !way.guarantee().holdsCapacity();
        String runs = "It would run on " + where()
                + placed.purchase()
                        .map(purchase -> " (" + machinesOf(purchase) + ")")
                        .orElse("")
                + ", from " + Dates.dayAndTime(way.window().start(), zone())
                + " to " + Dates.dayAndTime(way.window().end(), zone())
                + (chanceIsSaid ? "." : " (" + certainty().replace(" · ", "; ") + ").");
        return (runs + " " + doubts()).strip();
    }

    private static String machinesOf(Offer purchase) {
        return OfferTitles.nodesOf(purchase) + " × " + purchase.machine().label() + " in " + purchase.regionText();
    }

    /** The ledger has no cost for setting a region up, so a way only points that out. */
    private boolean opensARegion(Offer purchase) {
        Schedule schedule = request.schedule();
        List<String> used = Stream.concat(
                        schedule.runs().map(ResolvedRun::offering),
                        schedule.reservations().stream()
                                .map(each -> each.stated().offering()))
                .map(Offering::region)
                .toList();
        String region = purchase.offering().region();
        return !used.isEmpty() && !used.contains(region) && !region.equals(Offering.ANY_REGION);
    }

    private String detail() {
        List<String> sentences = new ArrayList<>();
        placed.purchase().ifPresent(purchase -> {
            String rest =
                    reservations().isEmpty() ? "" : "What " + Words.someOf(reservations(), 2) + " cannot hold runs on ";
            sentences.add(rest
                    + machinesOf(purchase)
                    + (opensARegion(purchase) ? ", a region that is new to the plan." : "."));
            purchase.bookingOpensAfter(request.before().now())
                    .ifPresent(opens -> sentences.add("Booking opens on " + Dates.day(opens, zone()) + "."));
            sentences.add((way.canCancel()
                            ? placed.cancellation(request.before().inputs())
                                    .orElseThrow()
                                    .words()
                            : "Cannot be cancelled")
                    + ".");
            Money average = Total.of(purchase.expected().total())
                    .minus(Total.of(purchase.cost()))
                    .known();
            if (way.guarantee() == Guarantee.RECLAIMABLE
                    && purchase.workload().lastsMonths() == null
                    && average.signum() > 0) {
                sentences.add("Reclaims add about " + average.whole() + ".");
            }
        });
        if (way.credits().signum() > 0) {
            sentences.add(
                    way.extraCost().known().signum() <= 0
                            ? "Credits pay for it: " + way.credits().whole() + "."
                            : "Credits pay another " + way.credits().whole() + ".");
        }
        if (way.shortfall().signum() > 0) {
            sentences.add("It takes " + way.shortfall().whole() + " off a spend commitment's shortfall.");
        }
        way.affected().forEach(each -> sentences.add(each.text()));
        if (way.isLate() && !Request.canFinishLate(request.workload())) {
            sentences.add("Its earliest start becomes " + Dates.day(way.window().start(), zone()) + ".");
        }
        if (way.affected().isEmpty()) {
            sentences.add("Nothing else moves.");
        }
        return String.join(" ", sentences);
    }

    private String warning() {
        List<String> sentences = new ArrayList<>();
        if (way.isLate()) {
            String late = EffectWording.length(way.lateBy());
            sentences.add("Starts " + Dates.day(way.window().start(), zone())
                    + (Request.canFinishLate(request.workload())
                            ? ", and misses its deadline by " + late
                            : ", " + late + " late")
                    + ".");
        }
        way.affected().stream()
                .map(Affected::harm)
                .filter(harm -> !harm.isEmpty())
                .forEach(harm -> sentences.add(harm + "."));

        for (Finding budget : budgets) {
            sentences.add(
                    budget.subject().equals(Finding.WHOLE_PLAN)
                            ? "The plan is then " + excessOf(way) + "."
                            : budget.message());
        }
        return (String.join(" ", sentences) + " " + doubts()).strip();
    }

    private String doubts() {
        List<String> sentences = new ArrayList<>();
        if (way.isBlocked()) {
            sentences.add(way.blockedBy());
        }
        if (!way.isLate() && Request.canFinishLate(request.workload()) && isLateOnAverage()) {
            sentences.add("The average " + (way.guarantee() == Guarantee.QUEUED ? "wait" : "loss to reclaims")
                    + " would make it late.");
        }
        request.workload().after().stream()
                .map(request.schedule()::workload)
                .filter(ResolvedWorkload::hasWorkLeft)
                .forEach(first -> sentences.add("It follows " + first.title() + ", which still lacks GPUs."));
        return String.join(" ", sentences);
    }

    private boolean isLateOnAverage() {
        return placed.parts().flatMap(part -> part.expectedFinish().stream()).anyMatch(request.deadline()::isBefore);
    }

    /** Such as "$4,200 over budget", for a way that is {@link Way#overBudget}. */
    static String excessOf(Way way) {
        Totals totals = way.after().totals();
        return totals.budgetLeft()
                .filter(left -> left.signum() < 0)
                .map(left -> totals.hedgeOfExcess() + Money.ZERO.minus(left).whole() + " over budget")
                .orElse("over a cost center's budget");
    }
}
