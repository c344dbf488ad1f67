package gpuplan.engine.offers;
import gpuplan.model.edit.Lists;
import gpuplan.model.rules.Way;
import java.time.Duration;
import gpuplan.model.plan.Assumption;
import gpuplan.model.text.Words;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.odds.SpotModel;
import gpuplan.engine.odds.Figure;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.ItemCost;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an offer is expected to come to: over the months that its workload lasts, if that goes on as in the plan at today's rates, and with spot's
 * reclaims and a queue's wait.
 *
 * @param lines what comes on top of the offer's own cost
 * @param total null if it is unknown
 * @param delay how much later than undisturbed it finishes, on average
 * @param basis what the delay and the cost of reclaims rest on, as a sentence; "" where there are none
 */
public record Outlook(List<ItemCost.Line> lines, @Nullable Money total, Duration delay, String basis) {

Outlook(List<ItemCost.Line> lines, @Nullable Money total) { this(lines, total, Duration.ZERO, ""); }


    /** {@code rate} is what a node-hour would go on to cost. */
    static Outlook of(Offer offer, @Nullable Price rate) {
        Integer months = offer.demand().workload().lastsMonths();
        Money cost = offer.cost();
        Window running = offer.running().orElse(null);
        if (months == null
                || cost == null
                || running == null
                || Hours.ofMonths(months).compareTo(running.length()) <= 0) {
            return new Outlook(List.of(), cost);
        }
        Window later = new Window(running.end(), running.start().plus(Hours.ofMonths(months)));
        BigDecimal inPlan = offer.option().way().reserves()
                ? Hours.seconds(running.length()).multiply(BigDecimal.valueOf(offer.nodes()))
                : offer.nodeSeconds();
        BigDecimal uncovered =
                inPlan.subtract(offer.deal().credited().over(running)).multiply(Hours.seconds(later.length()));
        List<ItemCost.Line> lines = new ArrayList<>();
        Pledge pledge = offer.pledge();
        if (pledge != null) {
            long terms = CommitmentTerms.termsIn(Hours.ofMonths(months), pledge.years());
            Window committed = Window.of(pledge.start(), pledge.term().length().multipliedBy(terms));
            uncovered = uncovered.subtract(pledge.covered()
                    .over(running)
                    .multiply(Hours.seconds(later.intersect(committed).length())));
            if (terms > 1) {
                lines.add(new ItemCost.Line(
                        "Renewing the commitment",
                        new Formula.NodeHours(
                                pledge.nodes(), pledge.term().length().multipliedBy(terms - 1), pledge.rate())));
            }
        }
        BigDecimal nodeSeconds = uncovered.divide(Hours.seconds(running.length()), 6, RoundingMode.HALF_UP);
        if (nodeSeconds.signum() > 0) {
            lines.add(new ItemCost.Line(
                    pledge == null ? "The same use after its dates" : "Uncovered use after its dates",
                    new Formula.Metered(nodeSeconds, "node-hours", rate)));
        }
        Total total =
                lines.stream().map(line -> Total.of(line.formula().amount())).reduce(Total.of(cost), Total::plus);
        return new Outlook(List.copyOf(lines), total.complete() ? total.known() : null);
    }

/** With the average of what spot or a queue adds. */
Outlook disturbed(Offer offer, Odds odds) {
 Window running = offer.running().orElse(null);
 if (running == null || total == null) { return this; }
 if (offer.option().way() == Way.QUEUED) {
  Figure wait = odds.of(Assumption.QUEUE_WAIT_HOURS);
  return new Outlook(lines, total, Hours.toDuration(wait.value()).multipliedBy(offer.legs().size()), "Each request waits " + Assumption.QUEUE_WAIT_HOURS.text(wait.value()) + " on average (" + wait.basis() + ").");
 }
 if (offer.option().way() != Way.SPOT) { return this; }
 SpotModel spot = odds.spot(offer.offering(), offer.demand().workload().gpus(), offer.nodes());
 double work = Hours.of(running.length()).doubleValue();
 boolean spans = offer.demand().spansItsDates();
 Formula redone = new Formula.NodeHours(offer.nodes(), spans ? Duration.ZERO : inTenths(spot.expectedPaidHours(work) - work), offer.rate());
 Money extra = Total.of(redone.amount()).known();
 return new Outlook(extra.signum() == 0 ? lines : Lists.plus(lines, new ItemCost.Line("Expected restarts and work redone", redone)), total.plus(extra), spans ? Duration.ZERO : inTenths(spot.expectedElapsedHours(work) - work),
  "It is reclaimed " + Words.number(spot.reclaimsPerDay().value(), 3) + " times a day (" + spot.reclaimsPerDay().basis() + "), and saves its work every " + Words.number(spot.checkpointHours().value()) + " h (" + spot.checkpointHours().basis() + ").");
}

/** An average is no finer than this. */
private static Duration inTenths(double hours) { return Duration.ofMinutes(6 * Math.max(0, Math.round(hours * 10))); }
}
