package gpuplan.ui.advisor;

import gpuplan.ui.advisor.AdvisorViewModel.AdvisorStep;
import gpuplan.ui.controls.Nodes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The steps that apply, with their answers so far. Any of them can be gone to. */
final class StepList extends VBox {
    private final Map<AdvisorStep, Button> buttons = new LinkedHashMap<>();

    StepList(Consumer<AdvisorStep> onChoice) {
        super(4);
        setId("steps");
        Label title = Nodes.label("Advisor", "title");
        VBox.setMargin(title, new Insets(0, 8, 8, 8));
        getChildren().add(title);
        for (AdvisorStep step : AdvisorStep.values()) {
            Button button = Nodes.named("step-" + step.id(), Nodes.button("", () -> onChoice.accept(step), "step"));
            button.setMaxWidth(Double.MAX_VALUE);
            button.setMinWidth(0);
            buttons.put(step, button);
            getChildren().add(button);
        }
    }

    void draw(AdvisorViewModel model) {
        List<AdvisorStep> applying = model.steps();
        AdvisorStep current = model.current();
        buttons.forEach((step, button) -> {
            int index = applying.indexOf(step);
            Nodes.show(button, index >= 0);
            Nodes.toggleStyle(button, "current", step.equals(current));
            Node mark = index < applying.indexOf(current)
                    ? Nodes.icon(Feather.CHECK_CIRCLE, "good")
                    : Nodes.label(Integer.toString(index + 1), "step-number");
            VBox words = new VBox(
                    2,
                    Nodes.label(step.label(), step.equals(current) ? "strong" : "medium"),
                    Nodes.caption(model.summary(step)));
            words.setPrefWidth(146);
            HBox face = new HBox(8, mark, words);
            // A press commits the field that it leaves, which redraws this face. The release must reach the button.
            face.setMouseTransparent(true);
            button.setGraphic(face);
            button.setAccessibleText(step.label() + ": " + model.summary(step));
        });
    }
}
