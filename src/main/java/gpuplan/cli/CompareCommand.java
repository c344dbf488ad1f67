package gpuplan.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.advice.TokenAdvice;
import gpuplan.engine.advice.Wording;
import gpuplan.engine.billing.Formula;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.json.JsonText;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Lists what one workload would cost on everything that is sold. */
@Command(
        name = "compare",
        description = "Show what it would cost to finish a workload on each option, machine and region.")
final class CompareCommand extends WorkloadCommand {
    @Option(names = "--all", description = "List every region, and everything that is ruled out. JSON always does.")
    private boolean all;

    @Override
    void report(Comparison comparison) {
        print(() -> json(comparison), () -> demandOf(comparison) + text(comparison));
    }

    @Override
    void report(TokenAdvice advice) {
        print(() -> TokenReport.rows(advice), () -> heading(advice.inputs()) + TokenReport.table(advice));
    }

    private static ObjectNode json(Comparison comparison) {
        ObjectNode result = JsonText.object();
        ArrayNode rows = result.putArray("rows");
        for (Offer offer : comparison.rows()) {
            boolean sized = !offer.legs().isEmpty();
            Optional<Price> rate = Optional.ofNullable(offer.rate());
            ObjectNode row = identify(rows.addObject(), offer)
                    .put("eligible", offer.isEligible())
                    .put("nodes", sized ? offer.nodes() : null)
                    .put("parts", sized ? offer.legs().size() : null)
                    .put("start", time(offer.paid().map(Window::start)))
                    .put("end", time(offer.paid().map(Window::end)))
                    .put("finish", time(offer.running().map(Window::end)))
                    .put("expectedFinish", time(offer.expectedFinish()))
                    .put("bookingOpens", time(offer.bookingOpens()))
                    .put(
                            "guarantee",
                            Guarantee.of(offer, comparison.inputs().now()).id())
                    .put(
                            "arithmetic",
                            offer.formulas().stream()
                                    .map(Formula::text)
                                    .reduce((sum, term) -> sum + " + " + term)
                                    .orElse(null))
                    .put(
                            "priceDate",
                            rate.map(Price::asOf).map(LocalDate::toString).orElse(null))
                    .put("basis", rate.map(price -> price.basis().id()).orElse(null));
            addReasons(row, offer.objections());
        }
        return result;
    }

    private static @Nullable String time(Optional<Instant> instant) {
        return instant.map(Instants::toTheSecond).map(Instant::toString).orElse(null);
    }

    private String text(Comparison comparison) {
        PlanningInputs inputs = comparison.inputs();
        List<Offer> rows = all ? comparison.rows() : comparison.digest();
        TextTable eligible = new TextTable(3, 4);
        eligible.row(
                "Option",
                "Machine",
                "Region",
                "Nodes",
                "Cost" + rows.stream().findFirst().map(Wording::span).orElse(""),
                "Finishes",
                "Capacity",
                "Price");
        TextTable ruledOut = new TextTable(3);
        ruledOut.row("Ruled out", "Machine", "Region", "Cost", "Why");
        for (Offer row : rows) {
            String cost = Total.of(row.expected().total()).exact();
            if (row.isEligible()) {
                eligible.row(
                        comparison.titleOf(row),
                        row.machine().name(),
                        row.offering().region(),
                        Words.number(row.nodes()),
                        cost,
                        Wording.finish(row, inputs.zone()),
                        Guarantee.of(row, inputs.now()).label(),
                        row.rate() == null ? "Already in the plan" : row.rate().evidence());
            } else {
                ruledOut.row(
                        comparison.titleOf(row),
                        row.machine().name(),
                        row.offering().region(),
                        row.has(FindingCode.NOT_OFFERED) ? "" : cost,
                        reasonsOf(row.objections()));
            }
        }
        return (rows.stream().anyMatch(Offer::isEligible)
                        ? eligible
                                + "\nSpot's cost, and dates marked \"about\", are averages over reclaims and waits.\n"
                        : "Nothing can do this work as it stands.\n")
                + (rows.stream().allMatch(Offer::isEligible) ? "" : "\n" + ruledOut);
    }
}
