package gpuplan.ui.kit.offers;

import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.Meter;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

    public void draw(Discount discount, List<Meter> unpriced) {
        Nodes.show(this, !unpriced.isEmpty());
        if (asked.equals(List.of(discount.term(), unpriced))) {
            return;
        }
        asked = List.of(discount.term(), unpriced);
        getChildren().clear();
        Set<String> titles = new HashSet<>();
        unpriced.stream()
                .filter(meter -> titles.add(meter.title()))
                .limit(MOST_ASKED_AT_ONCE)
                .forEach(meter -> {
                    QuoteField quote = new QuoteField(context);
                    quote.quoteFor(meter, discount);
                    getChildren()
                            .add(new VBox(
                                    2,
                                    Nodes.paragraph(
                                            (meter.price() == null
                                                            ? "On-demand"
                                                            : discount.commitment()
                                                                            .years() + "-year")
                                                    + " rate for " + meter.title(),
                                            "small"),
                                    quote));
                });
        getChildren()
                .add(Nodes.paragraph(
                        "A rate is never guessed." + discount.option().advertisedSaving(), "small", "muted"));
    }
}
