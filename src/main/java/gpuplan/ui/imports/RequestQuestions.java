package gpuplan.ui.imports;

import gpuplan.model.typed.DateOrder;
import gpuplan.ui.controls.Chooser;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What a sheet leaves open and the user answers once for all its rows: the order of its dates, and its GPU type. */
final class RequestQuestions extends VBox {
    private final List<String> accelerators;
    private final Label dateQuestion = Nodes.paragraph("");
    private final ToggleGroup orders = new ToggleGroup();
    private final HBox dates = callout("date-order", dateQuestion);
    private final HBox gpuType =
            callout("gpu-type-question", Nodes.paragraph("The sheet names no GPU type. Which one do its rows need?"));
    private final Chooser<String> accelerator;

    RequestQuestions(List<String> accelerators, RequestsViewModel model) {
        super(8);
        this.accelerators = accelerators;
        for (DateOrder order : DateOrder.values()) {
            RadioButton answer = Nodes.named(order.id(), Nodes.rigid(new RadioButton(order.label())));
            answer.setToggleGroup(orders);
            answer.selectedProperty().addListener((selected, before, now) -> {
                if (now) {
                    model.change(sheet -> sheet.withDates(order));
                }
            });
            dates.getChildren().add(answer);
        }
        accelerator = Nodes.named("gpu-type", Nodes.rigid(new Chooser<>(name -> name, name -> {
            showAccelerator(name);
            model.change(sheet -> sheet.withAccelerator(name));
        })));
        accelerator.setPromptText("GPU type");
        accelerator.setAccessibleText("GPU type for all rows");
        gpuType.getChildren().add(accelerator);
        getChildren().addAll(gpuType, dates);
        clear();
        ask(model.questions.get());
        model.questions.addListener((questions, before, now) -> ask(now));
    }

    private static HBox callout(String id, Label question) {
        return Nodes.named(id, Nodes.styled(Nodes.row(12, Nodes.icon(Feather.HELP_CIRCLE), question), "callout"));
    }

    private void showAccelerator(@Nullable String name) {
        accelerator.load(accelerators, name);
    }

    /** Forgets the answers, which belong to one sheet of a workbook. */
    void clear() {
        orders.selectToggle(null);
        showAccelerator(null);
    }

    private void ask(RequestsViewModel.Questions asked) {
        Nodes.show(gpuType, asked.gpuType());
        Nodes.show(dates, asked.ambiguousDate().isPresent());
        Nodes.show(this, gpuType.isVisible() || dates.isVisible());
        dateQuestion.setText(asked.ambiguousDate()
                .map(date -> "Which comes first in " + date + "?")
                .orElse(""));
    }

    /** The control that answers the first question on show. */
    Optional<Node> first() {
        return Optional.ofNullable(
                gpuType.isVisible()
                        ? accelerator
                        : dates.isVisible() ? (Node) orders.getToggles().get(0) : null);
    }
}
