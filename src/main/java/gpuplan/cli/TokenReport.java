package gpuplan.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.engine.advice.TokenAdvice;
import gpuplan.engine.offers.TokenOffer;
import gpuplan.formats.json.JsonText;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.money.Total;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.Collectors;

/** What compare and advise print for a token workload. The JSON has the same required fields as for GPUs, with the model as the machine. */
final class TokenReport {
    private TokenReport() {}

    static ObjectNode rows(TokenAdvice advice) {
        ObjectNode result = JsonText.object();
        ArrayNode rows = result.putArray("rows");
        for (TokenOffer offer : advice.offers()) {
            WorkloadCommand.addReasons(
                    identify(rows.addObject(), offer)
                            .put("eligible", offer.isEligible())
                            .putNull("nodes")
                            .put("parts", 1)
                            .put("start", offer.load().paid().start().toString())
                            .put("end", offer.load().paid().end().toString())
                            .put("finish", offer.load().dates().end().toString())
                            .putNull("bookingOpens")
                            .put("arithmetic", offer.lines().isEmpty() ? null : offer.arithmetic()),
                    offer.objections());
        }
        return result;
    }

    static ObjectNode ranking(TokenAdvice advice) {
        ObjectNode result = JsonText.object();
        ArrayNode ranking = result.putArray("ranking");
        ArrayNode ruledOut = result.putArray("ruledOut");
        for (TokenOffer offer : advice.offers()) {
            if (offer.isEligible()) {
                advice.cautions(offer)
                        .forEach(identify(ranking.addObject(), offer)
                                .put(
                                        "score",
                                        BigDecimal.valueOf(advice.score(offer)).setScale(2, RoundingMode.HALF_UP))
                                .put("why", advice.why(offer))
                                .putArray("cautions")::add);
            } else {
                WorkloadCommand.addReasons(identify(ruledOut.addObject(), offer), offer.objections());
            }
        }
        return result;
    }

    private static ObjectNode identify(ObjectNode json, TokenOffer offer) {
        TokenWorkload work = offer.work();
        return json.put("option", work.way().option())
                .put("machine", work.model())
                .putNull("region")
                .put("termMonths", work.way().isProvisioned() ? work.way().termMonths() : null)
                .put("units", work.unitTokensPerMinute() == null ? null : work.units())
                .put("cost", offer.cost() == null ? null : offer.cost().dollars())
                .put("use", offer.load().useOfTheTerm().map(TokenReport::share).orElse(null))
                .put("breakEvenUse", offer.breakEvenUse() == null ? null : share(offer.breakEvenUse()));
    }

    private static BigDecimal share(BigDecimal exact) {
        return exact.setScale(4, RoundingMode.HALF_UP);
    }

    static String recommendation(TokenAdvice advice) {
        return TextTable.printable(advice.best()
                        .map(best -> "Recommended: " + best.title() + ", "
                                + Total.of(best.cost()).whole() + "\n" + advice.why(best) + "\n"
                                + advice.cautions(best).stream()
                                        .map(caution -> "- " + caution + "\n")
                                        .collect(Collectors.joining()))
                        .orElse("Nothing can do this work as it stands.\n")
                + TokenAdvice.LEVERS + "\n\n");
    }

    static String table(TokenAdvice advice) {
        TextTable table = new TextTable(1);
        table.row("Way", "Cost", "Arithmetic", "Remarks");
        advice.offers()
                .forEach(offer -> table.row(
                        offer.title(),
                        Total.of(offer.cost()).exact(),
                        offer.arithmetic(),
                        offer.isEligible()
                                ? offer.useText()
                                : "Ruled out. " + WorkloadCommand.reasonsOf(offer.objections())));
        return table.toString();
    }
}
