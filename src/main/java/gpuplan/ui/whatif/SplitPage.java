package gpuplan.ui.whatif;

import gpuplan.ui.controls.Nodes;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A page with a panel of choices at the left, and at the right their results over a row of buttons. */
abstract class SplitPage extends HBox {
    final void layOut(Node panel, VBox results, Node... foot) {
        Node scroller = Nodes.grow(Nodes.scroller(Nodes.styled(results, "page")));
        VBox right = Nodes.column(scroller, Nodes.foot(foot));
        getChildren().addAll(Nodes.named("levers", panel), right);
    }
}
