package gpuplan.ui.editors;

import gpuplan.app.scenarios.FreezeBaseline;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.offers.OfferViews;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The dialog that keeps the plan as an approved version. Enter takes the name that it suggests. */
public final class FreezeSheet {
    public static final String LABEL = "Freeze as approved…";

    private FreezeSheet() {}

    public static void open(PlanContext context, Runnable afterwards) {
        new FormSheet<>(
                        freshName(
                                context.plan(),
                                "Approved " + Dates.full(context.inputs().today())),
                        List.of(Field.<String>text("Name", typed -> typed, (old, typed) -> typed)))
                .summarizing(any -> whatIsFrozen(new FreezeBaseline(context.current())))
                .open(context.dialogs(), "Freeze this version as approved", "Freeze", name -> {
                    context.applyOrThrow("Freeze a baseline", new FreezeBaseline(context.current()).edit(name));
                    afterwards.run();
                });
    }

    /** A second approval on one day is numbered, since no two baselines may share a name. */
    private static String freshName(Plan plan, String usual) {
        List<String> taken = plan.baselines().stream().map(Baseline::name).toList();
        String name = usual;
        for (int number = 2; taken.contains(name); number++) {
            name = usual + " (" + number + ")";
        }
        return name;
    }

    private static Node whatIsFrozen(FreezeBaseline freeze) {
        VBox words = new VBox(4, Nodes.paragraph(freeze.summary(), "muted"));
        words.getChildren().addAll(OfferViews.cautions(freeze.cautions()));
        return words;
    }
}
