package gpuplan.ui.advisor;

import static java.util.Objects.requireNonNull;

import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.ui.advisor.AdvisorViewModel.AdvisorStep;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Screen;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Keys;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.offers.DraftForms;
import gpuplan.ui.offers.TokenOffersView;
import gpuplan.ui.offers.WorkloadDraftViewModel;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The advisor's steps, one at a time, with Back and Next. */
public final class AdvisorScreen implements Screen {
    private final AdvisorViewModel model;
    private final Map<AdvisorStep, AdvisorPage> pages = new EnumMap<>(AdvisorStep.class);
    private final RecommendationPage recommendation;
    private final StepList list = new StepList(this::goTo);
    private final StackPane page = Nodes.grow(new StackPane());
    private final Button back = Nodes.named("back", Nodes.button(Feather.CHEVRON_LEFT, "Back", () -> step(-1)));
    private final Button next = Nodes.named("next", Nodes.button("Next", () -> step(1), "accent"));
    private final HBox view;

    public AdvisorScreen(PlanContext context) {
        model = new AdvisorViewModel(context::inputs, context.selected().map(Selection::id), this::refresh);
        DraftForms<Workload> forms = new DraftForms<>(context, model.gpus);
        DraftForms<TokenWorkload> tokenForms = new DraftForms<>(context, model.tokens);
        Questions questions = new Questions(context, model, forms, tokenForms);
        recommendation = new RecommendationPage(context, model, forms);
        TokenOffersView offers = new TokenOffersView(context, model.tokens, tokenForms);
        for (AdvisorStep step : AdvisorStep.values()) {
            pages.put(
                    step,
                    switch (step) {
                        case WORKLOAD -> questions.work();
                        case SIZE -> new SizeQuestion(context, model, forms);
                        case TIMING -> questions.timing();
                        case PATTERN -> questions.pattern();
                        case INTERRUPTIONS -> questions.interruptions();
                        case WHERE -> questions.place();
                        case RECOMMENDATION -> recommendation;
                        case TOKENS -> questions.tokens();
                        case ADVICE -> new TokenPage(model.tokens, offers, Nodes.scroller(offers));
                    });
        }
        page.setMinSize(0, 0);
        page.setPrefSize(0, 0);
        // Taken on its way down, because a radio button keeps Enter to itself.
        Keys.intercept(page, this::meansNext, next::fire);
        HBox foot = Nodes.styled(Nodes.row(12, back, Nodes.spacer(), recommendation.actions(), next), "inspector-foot");
        foot.setMinHeight(Region.USE_PREF_SIZE);
        view = new HBox(list, Nodes.column(page, foot));
        context.draw(view, () -> {
            forms.followPlan();
            tokenForms.followPlan();
            refresh();
        });
        forms.followSelection(view);
    }

    private boolean meansNext(KeyEvent key) {
        boolean usesEnter =
                key.getTarget() instanceof Button || (key.getTarget() instanceof ComboBox<?> box && box.isShowing());
        return key.getCode() == KeyCode.ENTER && next.isVisible() && !usesEnter;
    }

    /** The last step for work on Bedrock. */
    private record TokenPage(WorkloadDraftViewModel.Tokens draft, TokenOffersView offers, Region view)
            implements AdvisorPage {
        @Override
        public void refresh() {
            offers.draw(draft.workload());
        }

        @Override
        public void focus() {
            Optional.ofNullable(offers.lookup(".take")).ifPresent(Node::requestFocus);
        }
    }

    public void adviseOn(String workloadId) {
        model.adviseOn(workloadId);
        focus();
    }

    private AdvisorPage current() {
        return requireNonNull(pages.get(model.current()));
    }

    private void step(int by) {
        goTo(model.steps().get(model.steps().indexOf(model.current()) + by));
    }

    /** Going back is always allowed: an answer that was refused stays in its field. */
    private void goTo(AdvisorStep wanted) {
        if (wanted.compareTo(model.current()) < 0 || current().commit()) {
            model.goTo(wanted);
            focus();
        }
    }

    private void refresh() {
        Nodes.showOnly(page, current().view());
        current().refresh();
        list.draw(model);
        back.setDisable(model.current() == AdvisorStep.WORKLOAD);
        Nodes.show(next, model.steps().indexOf(model.current()) < model.steps().size() - 1);
        Nodes.show(recommendation.actions(), model.current() == AdvisorStep.RECOMMENDATION);
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void focus() {
        view.applyCss();
        next.requestFocus();
        current().focus();
    }
}
