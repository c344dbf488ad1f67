package gpuplan.ui.inspector;

import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.TokenFields;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** A token workload's volume, how it is paid for, and its cost. */
final class TokenPanel extends ItemPanel<TokenWorkload> {
    TokenPanel(PlanContext context, String id, TokenFields fields) {
        super(
                context,
                id,
                TokenWorkload.class,
                PutItem::new,
                Stream.of(List.of(fields.name()), fields.demand(), fields.purchase())
                        .flatMap(List::stream)
                        .toList());
        addSection("Details", Lists.plus(fields.owner(), fields.notes()), Inspector.LABEL_WIDTH);
    }

    @Override
    public Node mark() {
        return Nodes.icon(Feather.MESSAGE_SQUARE);
    }
}
