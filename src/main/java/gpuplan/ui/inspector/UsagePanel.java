package gpuplan.ui.inspector;

import gpuplan.model.demand.OtherUsage;
import gpuplan.model.edit.PutItem;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.UsageFields;
import java.util.List;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** Other steady usage, its rates and its cost. */
final class UsagePanel extends ItemPanel<OtherUsage> {
    private static final double RATE_LABEL_WIDTH = 148;

    UsagePanel(PlanContext context, String id, UsageFields fields) {
        super(context, id, OtherUsage.class, PutItem::new, fields.basics());
        addSection("Rates under savings plans", fields.committedRates(), RATE_LABEL_WIDTH);
        addSection("Details", List.of(fields.notes()), Inspector.LABEL_WIDTH);
    }

    @Override
    public Node mark() {
        return Nodes.icon(Feather.SERVER);
    }
}
