package gpuplan.ui.offers;

import gpuplan.engine.fallback.Extension;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Offers an extension ahead of everything else, for work that will outlast its booked block. */
public final class ExtensionOffer extends VBox {
    private final PlanContext context;

    public ExtensionOffer(PlanContext context) {
        this.context = context;
        setId("extension");
    }

    public void draw(WorkloadDraftViewModel<Workload> draft) {
        Schedule schedule = context.evaluation().schedule();
        Extension extension = draft.isNew() || draft.isChanged()
                ? null
                : schedule.find(draft.workload().id())
                        .flatMap(workload -> Extension.of(schedule, workload))
                        .orElse(null);
        Nodes.show(this, extension != null);
        if (extension != null) {
            String cost = extension.total().exact();
            HBox callout = Nodes.callout(
                    Feather.ARROW_RIGHT_CIRCLE,
                    "It will outlast its block. An extension keeps it on the same machines.",
                    extension.arithmetic() + " = " + cost + ", if the provider has the capacity.");
            String news = "The extension is in the plan, as a draft: " + cost + ".";
            Runnable extend = () -> context.applyAndTell(extension.label(), extension.edit(), news);
            callout.getChildren().add(Nodes.button(extension.label(), extend, "accent"));
            getChildren().setAll(callout);
        }
    }
}
