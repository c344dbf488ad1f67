package gpuplan.engine.offers;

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
 * What an offer would cost over the months that its workload is expected to last. It assumes that the demand goes on as in the plan, at today's rates.
 *
 * @param lines what comes on top of the offer's own cost
 * @param total null if it is unknown
 */
public record Outlook(List<ItemCost.Line> lines, @Nullable Money total) {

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
}
