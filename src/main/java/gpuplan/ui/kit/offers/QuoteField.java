package gpuplan.ui.kit.offers;

import static java.util.Objects.requireNonNull;

import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.PutRate;
import gpuplan.model.money.Money;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.OwnRate;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.form.Typed;
import java.math.BigDecimal;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Takes the user's rate for an offering, and keeps it among the plan's own rates. */
public final class QuoteField extends VBox {
    private final PlanContext context;
    private final TextField rate = Nodes.grow(new TextField());
    private final Label error = Nodes.paragraph("", "field-error", "small");
    private Runnable onQuoted = () -> {};
    private @Nullable Offering offering;

    public QuoteField(PlanContext context) {
        super(2);
        this.context = context;
        rate.setPromptText("$ per node-hour");
        rate.setAccessibleText("Your rate, in dollars per node-hour");
        rate.setPrefColumnCount(4);
        rate.setOnAction(event -> save());
        Nodes.show(error, false);
        getChildren().addAll(Nodes.row(4, Nodes.styled(rate, "quote"), Nodes.button("Use", this::save)), error);
    }

    public void quoteFor(Offering other) {
        if (!other.equals(offering)) {
            offering = other;
            rate.clear();
            Nodes.show(error, false);
        }
    }

    public void onQuoted(Runnable listener) {
        onQuoted = listener;
    }

    private void save() {
        try {
            BigDecimal dollars = Typed.number(rate.getText())
                    .filter(typed -> typed.signum() > 0)
                    .orElseThrow(() -> Typed.refusal("Enter the quoted rate, above 0."));
            OwnRate quote = new OwnRate(
                    requireNonNull(offering), dollars, null, context.situation().today());
            context.applyOrThrow("Enter a quote", new PutRate(quote));
            context.desk()
                    .toasts()
                    .say("Your rate of " + Money.rateText(dollars) + " per node-hour is kept under Prices.");
            onQuoted.run();
            rate.clear();
            Nodes.show(error, false);
        } catch (InvalidValueException refused) {
            error.setText(refused.reason());
            Nodes.show(error, true);
        }
    }
}
