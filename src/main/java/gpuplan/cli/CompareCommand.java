package gpuplan.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.advice.Recommendation;
import gpuplan.engine.advice.TokenAdvice;
import gpuplan.engine.advice.Wording;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.compare.OfferTitles;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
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
        Instant now = comparison.inputs().now();
        print(
                () -> new Result(comparison.rows().stream()
                        .map(offer -> Row.of(offer, now))
                        .toList()),
                () -> demandOf(comparison) + text(comparison));
    }

    @Override
    void report(TokenAdvice advice) {
        print(() -> TokenReport.rows(advice), () -> heading(advice.inputs()) + TokenReport.table(advice));
    }

    private record Result(List<Row> rows) {}

    private record Row(
            @JsonUnwrapped OfferFields offer,
            boolean eligible,
            Optional<Integer> nodes,
            Optional<Integer> parts,
            Optional<Instant> start,
            Optional<Instant> end,
            Optional<Instant> finish,
            Optional<Instant> expectedFinish,
            Optional<Instant> bookingOpens,
            Guarantee guarantee,
            Optional<String> arithmetic,
            Optional<LocalDate> priceDate,
            Optional<Basis> basis,
            @JsonUnwrapped Objections objections,
            @JsonUnwrapped Layout layout,
            @JsonUnwrapped BeforeRelief price,
            Optional<LocalDate> priceEnds) {
        static Row of(Offer offer, Instant now) {
            Optional<Window> paid = offer.paid();
            Optional<Price> rate = Optional.ofNullable(offer.rate());
            return new Row(
                    OfferFields.of(offer),
                    offer.isEligible(),
                    paid.map(sized -> offer.nodes()),
                    paid.map(sized -> offer.legs().size()),
                    paid.map(Window::start).map(Instants::toTheSecond),
                    paid.map(Window::end).map(Instants::toTheSecond),
                    offer.running().map(Window::end).map(Instants::toTheSecond),
                    offer.expectedFinish().map(Instants::toTheSecond),
                    offer.bookingOpens().map(Instants::toTheSecond),
                    Guarantee.of(offer, now),
                    offer.formulas().stream()
                            .map(Formula::text)
                            .reduce((sum, term) -> sum + " + " + term)
                            .map(sum -> sum + lessRelief(offer)),
                    rate.map(Price::asOf),
                    rate.map(Price::basis),
                    Objections.of(offer.objections()),
                    Layout.of(offer),
                    BeforeRelief.of(offer),
                    rate.map(Price::ended));
        }

        private static String lessRelief(Offer offer) {
            Money relief = offer.relief().amount();
            return relief.signum() == 0
                    ? ""
                    : " + -" + relief.exact() + " of " + offer.relief().source();
        }
    }

    private String text(Comparison comparison) {
        PlanningInputs inputs = comparison.inputs();
        List<Offer> rows = all ? comparison.rows() : comparison.shortlist();
        boolean relieved = rows.stream().anyMatch(row -> !row.relief().isEmpty());
        String span = rows.stream().findFirst().map(Wording::span).orElse("");
        TextTable eligible = relieved ? new TextTable(3, 4, 5) : new TextTable(3, 4);
        List<String> costs = relieved ? List.of("Adds" + span, "At its price") : List.of("Cost" + span);
        eligible.row(cells(List.of("Option", "Machine", "Region", "Nodes"), costs, "Finishes", "Capacity", "Price"));
        TextTable ruledOut = relieved ? new TextTable(3, 4) : new TextTable(3);
        ruledOut.row(cells(
                List.of("Ruled out", "Machine", "Region"),
                relieved ? List.of("Adds", "At its price") : List.of("Cost"),
                "Why"));
        for (Offer row : rows) {
            String title = comparison.titleOf(row);
            String machine = row.machine().name();
            String region = row.offering().region();
            List<String> cost = Stream.of(
                            Total.of(row.expectedAdds()),
                            Total.of(row.expected().total()))
                    .limit(costs.size())
                    .map(amount -> row.has(FindingCode.NOT_OFFERED) ? "" : amount.exact())
                    .toList();
            if (row.isEligible()) {
                String finish = Wording.finish(row, inputs.zone());
                String capacity = Guarantee.of(row, inputs.now()).label();
                String price = row.parts().stream()
                        .map(Offer::rate)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .map(Price::evidence)
                        .orElse("Already in the plan");
                eligible.row(cells(
                        List.of(title, machine, region, OfferTitles.nodesOf(row)), cost, finish, capacity, price));
            } else {
                ruledOut.row(cells(List.of(title, machine, region), cost, reasonsOf(row.objections())));
            }
        }
        String reliefs = TextTable.printable(reliefsOf(comparison, Lists.without(rows, row -> !row.isEligible())));
        return (rows.stream().anyMatch(Offer::isEligible)
                        ? eligible
                                + "\nSpot's cost, and dates marked \"about\", are averages over reclaims and waits.\n"
                        : Recommendation.NOTHING_WORKS + ".\n")
                + (reliefs.isEmpty() ? "" : "\n" + reliefs)
                + (rows.stream().allMatch(Offer::isEligible) ? "" : "\n" + ruledOut);
    }

    private static String[] cells(List<String> names, List<String> costs, String... rest) {
        return Stream.of(names, costs, List.of(rest)).flatMap(List::stream).toArray(String[]::new);
    }
}
