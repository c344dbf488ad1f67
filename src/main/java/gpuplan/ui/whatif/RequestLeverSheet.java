package gpuplan.ui.whatif;

import gpuplan.app.fit.TypedRequest;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Lever;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.offers.OfferViews;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Asks for a request as one line, shows what is understood of it, and adds the lever. */
final class RequestLeverSheet {
    private static final double WIDTH = 600;

    /** Stands for a tab of a pasted row, which a text field would drop. */
    private static final String TAB = "│";

    private RequestLeverSheet() {}

    static void open(PlanContext context, ScenarioViewModel model) {
        TextField line = Nodes.named("field-request", new TextField() {
            @Override
            public void replaceText(int start, int end, String text) {
                super.replaceText(start, end, text.replace("\t", TAB));
            }
        });
        Supplier<TypedRequest> typed = () -> model.read(line.getText().replace(TAB, "\t"));
        line.setPromptText("Type or paste one line");
        line.setAccessibleText("The request");
        Runnable addLever = () -> typed.get().workload().ifPresent(request -> {
            context.dialogs().close();
            model.add(Lever.adding(request)).ifPresent(context.toasts()::say);
        });
        Button add = Nodes.named("confirm", Nodes.button("Add lever", addLever, "accent"));
        VBox reading = new VBox();
        reading.setMinHeight(64);
        Runnable draw = () -> {
            TypedRequest request = typed.get();
            reading.getChildren().setAll(understood(line.getText(), request, context.plan()));
            add.setDisable(request.workload().isEmpty());
        };
        line.textProperty().addListener((text, before, now) -> draw.run());
        line.setOnAction(event -> add.fire());
        draw.run();
        context.dialogs().ask("What if this request is added?", WIDTH, new VBox(12, line, reading), add);
    }

    private static Node understood(String typed, TypedRequest request, Plan plan) {
        Workload workload = request.workload().orElse(null);
        if (workload == null) {
            return typed.isBlank()
                    ? Nodes.note("Such as: " + TypedRequest.EXAMPLE)
                    : OfferViews.caution(request.problem());
        }
        return new VBox(
                4,
                Nodes.paragraph(TypedRequest.who(workload), "medium"),
                Nodes.paragraph(TypedRequest.what(workload, plan)),
                Nodes.hiddenIfEmpty(Nodes.note(String.join(" ", request.assumptions()))));
    }
}
