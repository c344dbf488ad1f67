package gpuplan.ui.advisor;

import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.offers.TokenJob;
import gpuplan.ui.offers.TokenOffersView;
import java.util.Comparator;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** The last step for work on Bedrock. */
final class TokenRecommendation implements Step {
    private final TokenJob job;
    private final TokenOffersView offers;
    private final Region view;

    TokenRecommendation(PlanContext context, TokenJob job) {
        this.job = job;
        offers = new TokenOffersView(context, job::addToPlan, job::change);
        view = Nodes.scroller(offers);
    }

    @Override
    public String title() {
        return "Advice";
    }

    @Override
    public String summary() {
        return "How to pay, and why";
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void refresh() {
        offers.draw(job.work());
    }

    @Override
    public boolean commit() {
        return true;
    }

    @Override
    public void focus() {
        offers.lookupAll(".take").stream()
                .min(Comparator.comparingDouble(
                        button -> button.localToScene(0, 0).getY()))
                .ifPresent(Node::requestFocus);
    }
}
