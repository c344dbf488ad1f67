package gpuplan.ui.compare;

import gpuplan.model.demand.TokenWorkload;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.TokenFields;
import gpuplan.ui.forms.Form;
import gpuplan.ui.offers.DraftForms;
import gpuplan.ui.offers.TokenOffersView;
import gpuplan.ui.offers.WorkloadDraftViewModel;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** A token workload, editable on the spot, over its ways of paying. */
final class TokenComparison extends VBox {
    private final WorkloadDraftViewModel.Tokens draft;
    private final Form<TokenWorkload> form;
    private final TokenOffersView offers;

    TokenComparison(PlanContext context, Node modes) {
        draft = new WorkloadDraftViewModel.Tokens(context::inputs, this::draw);
        DraftForms<TokenWorkload> forms = new DraftForms<>(context, draft);
        form = forms.bar(new TokenFields(context).demand());
        offers = new TokenOffersView(context, draft, forms);
        VBox bar = Nodes.named("demand", new VBox(form));
        bar.setMinHeight(USE_PREF_SIZE);
        VBox.setMargin(modes, new Insets(8, 16, 0, 16));
        getChildren().addAll(bar, modes, Nodes.grow(Nodes.scroller(offers)));
        context.draw(this, () -> {
            forms.followPlan();
            draw();
        });
    }

    private void draw() {
        form.refresh();
        offers.draw(draft.workload());
    }

    void focus() {
        form.focusFirst();
    }
}
