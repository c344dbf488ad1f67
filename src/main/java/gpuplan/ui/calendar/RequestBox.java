package gpuplan.ui.calendar;

import gpuplan.app.fit.TypedRequest;
import gpuplan.formats.requests.RequestField;
import gpuplan.model.demand.Workload;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The request as it was understood, with what was assumed or is missing, and a form in which to correct it. */
final class RequestBox extends VBox {

    private static final double LABEL_WIDTH = 76;

    private final PlanContext context;
    private final FitViewModel model;
    private final Label who = Nodes.hiddenIfEmpty(Nodes.paragraph("", "strong"));
    private final Label what = Nodes.hiddenIfEmpty(Nodes.paragraph(""));
    private final Label problem = Nodes.hiddenIfEmpty(Nodes.paragraph("", "caution"));
    private final Label assumed = Nodes.note("");
    private final Hyperlink details = Nodes.named("fit-details", Nodes.rigid(Nodes.link("", this::toggleDetails)));

    /** Its subject is the corrections that a field hands over: none, or that field's own. */
    private final Form<Map<RequestField, String>> form;

    private boolean unfolded;

    RequestBox(PlanContext context, FitViewModel model) {
        super(3);
        this.context = context;
        this.model = model;
        setId("fit-request");
        form = new Form<>(
                List.of(
                        field("Name", RequestField.NAME, "Optional"),
                        field("Team", RequestField.TEAM, "Optional"),
                        field("Priority", RequestField.PRIORITY, "must, should or could"),
                        field("GPUs", RequestField.GPUS, "32, or 16-128"),
                        field("GPU type", RequestField.ACCELERATOR, "H100 or H200"),
                        field("Length", RequestField.HOURS, "3 days, or ongoing"),
                        field("GPU-hours", RequestField.GPU_HOURS, "In place of a length"),
                        field("From", RequestField.EARLIEST_START, "As soon as it can"),
                        field("Deadline", RequestField.DEADLINE, "The period's end")),
                LABEL_WIDTH,
                () -> Optional.of(Map.of()),
                (field, corrected) -> corrected.forEach(model::correct));
        HBox top = Nodes.row(8, Nodes.grow(new VBox(who, problem)), details);
        top.setAlignment(Pos.TOP_LEFT);
        getChildren().addAll(top, what, assumed);
    }

    private Field<Map<RequestField, String>> field(String label, RequestField detail, String prompt) {
        return Field.<Map<RequestField, String>>text(
                        label, any -> model.detail(detail), (any, text) -> Map.of(detail, text))
                .prompt(prompt);
    }

    /** A workload of the plan has its details in the inspector. */
    private void toggleDetails() {
        if (model.workloadId().isEmpty()) {
            unfolded = !unfolded;
            draw();
            if (unfolded) {
                applyCss();
                form.focusFirst();
            }
        } else {
            context.select(Selection.of(model.workloadId()));
        }
    }

    /** Hands over a detail that is half typed. */
    void commit() {
        form.commit();
    }

    void draw() {
        Optional<Workload> request = model.request();
        unfolded &= model.typed().isPresent();
        Nodes.show(this, request.isPresent() || model.typed().isPresent());
        who.setText(request.map(TypedRequest::who).orElse(""));
        what.setText(request.map(workload ->
                        TypedRequest.what(workload, context.evaluation().plan()))
                .orElse(""));
        problem.setText(model.problem());
        assumed.setText(model.typed()
                .map(typed -> String.join(" ", typed.assumptions()))
                .orElse(""));
        details.setText(unfolded ? "Done" : "Edit");
        details.setAccessibleText(unfolded ? "Hide the request's details" : "Edit the request's details");
        // Its fields have the ids of the inspector's, so it is in the scene only while it is in use.
        if (!unfolded) {
            getChildren().remove(form);
        } else if (form.getParent() == null) {
            getChildren().add(form);
        }
        form.refresh();
    }
}
