package gpuplan.ui.offers;

import gpuplan.engine.billing.Meter;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.layout.VBox;

/** Asks for each rate that a commitment's figures lack. */
public final class MissingRates extends VBox {
    private static final int MOST_ASKED_AT_ONCE = 5;

    private final PlanContext context;
    private List<Object> asked = List.of();

    public MissingRates(PlanContext context) {
        super(8);
        this.context = context;
        setId("missing-rates");
    }

    public void draw(ResolvedCommitment commitment, List<Meter> unpriced) {
        Nodes.show(this, !unpriced.isEmpty());
        if (asked.equals(List.of(commitment.term(), unpriced))) {
            return;
        }
        asked = List.of(commitment.term(), unpriced);
        getChildren().clear();
        Map<String, Meter> byTitle = new LinkedHashMap<>();
        unpriced.forEach(meter -> byTitle.putIfAbsent(meter.title(), meter));
        for (Meter meter : byTitle.values().stream().limit(MOST_ASKED_AT_ONCE).toList()) {
            QuoteField quote = new QuoteField(context);
            quote.quoteFor(meter, commitment);
            String rate =
                    meter.price() == null ? "On-demand" : commitment.stated().years() + "-year";
            getChildren().add(new VBox(2, Nodes.paragraph(rate + " rate for " + meter.title(), "small"), quote));
        }
        String advertised = commitment.option().advertisedSaving();
        getChildren().add(Nodes.note("A rate is never guessed." + advertised));
    }
}
