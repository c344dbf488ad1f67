package gpuplan.ui.compare;

import gpuplan.engine.advice.Wording;
import gpuplan.engine.compare.Breakdown;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.ProposedCommitment;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.ui.controls.Nodes;
import java.util.Optional;
import javafx.scene.control.Label;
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
        Breakdown.of(row).forEach(line -> line(line.label(), line.arithmetic(), line.amount()));
        total(row.expected().lines().isEmpty() ? "Total" : "Added to the plan", row.cost());
        if (!row.expected().lines().isEmpty()) {
            row.expected()
                    .lines()
                    .forEach(line -> line(
                            line.label(), line.formula().text(), line.formula().amount()));
            total("Expected" + Wording.span(row), row.expected().total());
        }
        if (row.rate() != null) {
            remark(row.rate().evidence() + ".", row.isEstimated());
        }
        Optional.ofNullable(row.commitment())
                .map(ProposedCommitment::rate)
                .ifPresent(rate -> remark(
                        "Committed rate: " + Words.uncapitalized(rate.evidence()) + ".",
                        rate.basis() == Basis.ESTIMATED));
    }

    private void line(String label, String working, @Nullable Money amount) {
        Label arithmetic = Nodes.paragraph(working, "small", "muted");
        Nodes.show(arithmetic, !working.isEmpty());
        getChildren()
                .add(new VBox(Nodes.styled(Nodes.fact(label, Total.of(amount).exact()), "plain"), arithmetic));
    }

    private void total(String label, @Nullable Money amount) {
        getChildren().add(Nodes.styled(Nodes.fact(label, Total.of(amount).exact()), "total"));
    }

    private void remark(String sentence, boolean doubtful) {
        getChildren().add(Nodes.paragraph(sentence, "small", doubtful ? "caution" : "muted"));
    }
}
