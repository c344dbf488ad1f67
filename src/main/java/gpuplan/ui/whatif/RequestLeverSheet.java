package gpuplan.ui.whatif;

import gpuplan.app.fit.TypedRequest;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Lever;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.offers.OfferViews;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** Asks for a request as one line, shows what is understood of it, and adds the lever. */
final class RequestLeverSheet {
    private RequestLeverSheet() {}

    static void open(PlanContext context, ScenarioViewModel model) {
        Field<String> line = Field.<String>text("Request", typed -> typed, (old, typed) -> typed)
                .prompt("Type or paste one line");
        new FormSheet<>("", List.of(line))
                .asTyped()
                .summarizing(typed -> understood(typed, model.read(typed), context.plan()))
                .open(context.dialogs(), "What if this request is added?", "Add lever", typed -> {
                    TypedRequest request = model.read(typed);
                    Workload workload = request.workload()
                            .orElseThrow(() -> new InvalidValueException("Request", "Complete the request first."));
                    model.add(Lever.adding(workload)).ifPresent(context.toasts()::say);
                });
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
