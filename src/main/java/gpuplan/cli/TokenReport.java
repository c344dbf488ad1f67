package gpuplan.cli;

import static gpuplan.cli.WorkloadCommand.rounded;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import gpuplan.cli.WorkloadCommand.BeforeRelief;
import gpuplan.cli.WorkloadCommand.Objections;
import gpuplan.cli.WorkloadCommand.RuledOut;
import gpuplan.cli.text.TextTable;
import gpuplan.engine.advice.TokenAdvice;
import gpuplan.engine.offers.TokenOffer;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What compare and advise print for a token workload. The JSON has the same required fields as for GPUs, with the model as the machine. */
final class TokenReport {
    private TokenReport() {}

    record Rows(List<Row> rows) {}

    record Ranking(List<Ranked> ranking, List<RuledOut> ruledOut) {}

    private record Row(
            @JsonUnwrapped WayFields way,
            boolean eligible,
            @Nullable Integer nodes,
            int parts,
            Instant start,
            Instant end,
            Instant finish,
            @Nullable Instant bookingOpens,
            @Nullable String arithmetic,
            @JsonUnwrapped Objections objections,
            @JsonUnwrapped BeforeRelief price) {
        static Row of(TokenOffer offer) {
            Window paid = offer.load().paid();
            return new Row(
                    WayFields.of(offer),
                    offer.isEligible(),
                    null,
                    1,
                    paid.start(),
                    paid.end(),
                    offer.load().dates().end(),
                    null,
                    WorkloadCommand.orNull(offer.arithmetic()),
                    Objections.of(offer.objections()),
                    priceOf(offer));
        }
    }

    private record Ranked(
            @JsonUnwrapped WayFields way,
            BigDecimal score,
            String why,
            List<String> cautions,
            @JsonUnwrapped BeforeRelief price) {}

    private static BeforeRelief priceOf(TokenOffer offer) {
        return new BeforeRelief(
                offer.cost(),
                offer.cost(),
                offer.relief().amount(),
                WorkloadCommand.orNull(offer.relief().reason()));
    }

    private record WayFields(
            String option,
            String machine,
            @Nullable String region,
            @Nullable Integer termMonths,
            @Nullable Integer units,
            @Nullable Money cost,
            Optional<BigDecimal> use,
            Optional<BigDecimal> breakEvenUse) {
        static WayFields of(TokenOffer offer) {
            TokenWorkload work = offer.work();
            return new WayFields(
                    work.way().option(),
                    work.model(),
                    null,
                    work.way().isProvisioned() ? work.way().termMonths() : null,
                    work.unitTokensPerMinute() == null ? null : work.units(),
                    offer.adds(),
                    offer.load().useOfTheTerm().map(use -> rounded(use, 4)),
                    Optional.ofNullable(offer.breakEvenUse()).map(use -> rounded(use, 4)));
        }
    }

    static Rows rows(TokenAdvice advice) {
        return new Rows(advice.offers().stream().map(Row::of).toList());
    }

    static Ranking ranking(TokenAdvice advice) {
        return new Ranking(
                advice.ranking().stream()
                        .map(offer -> new Ranked(
                                WayFields.of(offer),
                                rounded(advice.score(offer), 2),
                                advice.why(offer),
                                advice.cautions(offer),
                                priceOf(offer)))
                        .toList(),
                advice.offers().stream()
                        .filter(offer -> !offer.isEligible())
                        .map(offer ->
                                new RuledOut(WayFields.of(offer), Objections.of(offer.objections()), priceOf(offer)))
                        .toList());
    }

    static String table(TokenAdvice advice) {
        TextTable table = new TextTable(1);
        table.row("Way", "Cost", "Arithmetic", "Remarks");
        for (TokenOffer offer : advice.offers()) {
            String remarks = offer.isEligible()
                    ? offer.useText()
                    : "Ruled out. " + WorkloadCommand.reasonsOf(offer.objections());
            String relief = offer.relief().inBrief(Total.of(offer.cost()).known());
            table.row(
                    offer.title(),
                    Total.of(offer.adds()).exact(),
                    offer.arithmetic(),
                    (relief + " " + remarks).strip());
        }
        return table.toString();
    }
}
