package gpuplan.ui.compare;

import gpuplan.model.demand.TokenWorkload;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.TokenFields;
import gpuplan.ui.forms.Form;
import gpuplan.ui.offers.TokenJob;
import gpuplan.ui.offers.TokenOffersView;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** A token workload, editable on the spot, over its ways of paying. */
final class TokenComparison extends VBox {
    private final TokenJob job;
    private final Form<TokenWorkload> form;
    private final TokenOffersView offers;

    TokenComparison(PlanContext context, Node modes) {
        job = new TokenJob(context, this::draw);
        form = job.watch(Form.bar(
                Stream.concat(Stream.of(job.picker("Demand").width(156)), new TokenFields(context).demand().stream())
                        .toList(),
                List.of(),
                () -> Optional.of(job.work()),
                (field, work) -> job.change(work)));
        offers = new TokenOffersView(context, job::addToPlan, job::change);
        VBox bar = Nodes.named("demand", new VBox(form));
        bar.setMinHeight(USE_PREF_SIZE);
        VBox.setMargin(modes, new Insets(8, 16, 0, 16));
        getChildren().addAll(bar, modes, Nodes.grow(Nodes.scroller(offers)));
        context.draw(this, () -> {
            job.follow();
            draw();
        });
    }

    private void draw() {
        form.refresh();
        offers.draw(job.work());
    }

    void focus() {
        form.focusFirst();
    }
}
