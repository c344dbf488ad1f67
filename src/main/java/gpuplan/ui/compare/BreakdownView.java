package gpuplan.ui.compare;

import gpuplan.engine.advice.Wording;
import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.compare.Breakdown;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** An offer's cost line by line, and then what comes on top over the months that its workload lasts. */
final class BreakdownView extends VBox {
    BreakdownView(Offer row) {
        super(8);
        getStyleClass().add("section");
        getChildren().add(Nodes.heading("Breakdown"));
        Speed speed = row.speed();
        if (speed != null && !speed.basis().isEmpty()) {
            remark(
                    Hours.text(row.demand().work()) + " ÷ speed " + Words.number(speed.factor(), 3) + " = "
                            + Hours.text(speed.timeFor(row.demand().work())) + " on "
                            + row.machine().accelerator() + " (" + speed.basis() + ").",
                    false);
        }
        if (row.idleIn() != null) {
            remark("These GPUs are already in the plan's cost, as paid idle time.", false);
        }
        Breakdown.of(row).forEach(this::line);
        List<ItemCost.Line> onTop = row.expected().lines();
        total(onTop.isEmpty() ? "Total" : "Added to the plan", row.cost());
        if (!onTop.isEmpty()) {
            onTop.forEach(this::line);
            total("Expected" + Wording.span(row), row.expected().total());
        }
        Wording.priceEvidence(row).forEach((sentence, rate) -> remark(sentence, rate.basis() == Basis.ESTIMATED));
    }

    private void line(ItemCost.Line line) {
        Formula formula = line.formula();
        Node amount =
                Nodes.styled(Nodes.fact(line.label(), Total.of(formula.amount()).exact()), "plain");
        getChildren().add(new VBox(amount, Nodes.note(formula instanceof Formula.Rounding ? "" : formula.text())));
    }

    private void total(String label, @Nullable Money amount) {
        getChildren().add(Nodes.styled(Nodes.fact(label, Total.of(amount).exact()), "total"));
    }

    private void remark(String sentence, boolean doubtful) {
        getChildren().add(Nodes.paragraph(sentence, "small", doubtful ? "caution" : "muted"));
    }
}
