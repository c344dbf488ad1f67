package gpuplan.ui.advisor;

import static java.util.Objects.requireNonNull;

import gpuplan.app.offers.AddOffer;
import gpuplan.app.offers.OfferImpact;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.advice.Advice;
import gpuplan.engine.advice.BaseLoad;
import gpuplan.engine.advice.Criterion;
import gpuplan.engine.advice.Scored;
import gpuplan.engine.advice.Workarounds;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Offer;
import gpuplan.model.demand.Workload;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.offers.DraftForms;
import gpuplan.ui.offers.ExtensionOffer;
import gpuplan.ui.offers.OfferViews;
import java.time.Instant;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import javafx.scene.text.TextFlow;
import org.jspecify.annotations.Nullable;

/** The last step: the advice, the matrix behind it, what would change it, and what was ruled out. */
final class RecommendationPage implements AdvisorPage {
    private static final int CHANGES_SHOWN = 4;

    private final PlanContext context;
    private final AdvisorViewModel answers;
    private final DraftForms<Workload> forms;
    private final RecommendationViewModel model = new RecommendationViewModel();
    private final LatestOnly comparing;
    private final LatestOnly scoring;
    private final LatestOnly impacts;
    private final VBox verdict = Nodes.named("recommendation", Nodes.grow(Boxes.box()));
    private final VBox changes = Nodes.named("would-change", Nodes.styled(Boxes.box(), "shaded"));
    private final VBox baseLoad = Nodes.named("base-load", new VBox(4));
    private final DecisionTable table = new DecisionTable(this::slide, this::pick);
    private final Label explanation = Nodes.paragraph("", "small", "muted");
    private final VBox matrix;
    private final RuledOutList ruledOut;
    private final ProposedChain chain;
    private final ExtensionOffer extension;
    private final FlowPane availability = Nodes.named("availability", new FlowPane(24, 8));
    private final Label outcome = Nodes.named("outcome", Nodes.paragraph("", "small", "muted"));
    private final Button add = Nodes.named("add-to-plan", Nodes.button("Add to plan", () -> {}, "accent"));
    private final HBox actions = Nodes.row(12, outcome, add);
    private final ScrollPane view;
    private @Nullable Advice advice;

    RecommendationPage(PlanContext context, AdvisorViewModel answers, DraftForms<Workload> forms) {
        this.context = context;
        this.answers = answers;
        this.forms = forms;
        ruledOut = new RuledOutList(context);
        chain = new ProposedChain(context);
        extension = new ExtensionOffer(context);
        answers.gpus.onSwitch(() -> {
            model.resetWeights();
            model.pick("");
        });
        comparing = context.background();
        scoring = context.background();
        impacts = context.background();
        verdict.setPrefWidth(520);
        changes.setPrefWidth(360);
        changes.setMinWidth(300);
        Stream.of(verdict, changes).forEach(box -> Nodes.styled(box, "roomy"));
        Node reset = Nodes.named("reset-weights", Nodes.link("Reset weights", () -> {
            model.resetWeights();
            score();
        }));
        matrix = new VBox(8, Nodes.heading("What matters most", reset), Boxes.ruled(table), explanation, chain);
        matrix.getChildren().addAll(Nodes.heading("Availability of the chosen option"), availability);
        outcome.setTextAlignment(TextAlignment.RIGHT);
        add.setDisable(true);
        Nodes.show(baseLoad, false);
        view = Nodes.scroller(Nodes.styled(
                new VBox(16, extension, Boxes.ruled(new HBox(verdict, changes)), baseLoad, matrix, ruledOut), "page"));
    }

    Region actions() {
        return actions;
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void focus() {
        table.focus();
        view.setVvalue(0);
    }

    @Override
    public void refresh() {
        extension.draw(answers.gpus);
        scoring.cancel();
        impacts.cancel();
        comparing.run(answers.gpus.comparing(), fresh -> {
            model.show(fresh, answers.datesMaySlip());
            verdict.setMinHeight(Region.USE_COMPUTED_SIZE);
            score();
        });
    }

    private void slide(Criterion criterion, long percent) {
        // The advice above the sliders must not shrink, and pull them from under the pointer.
        verdict.setMinHeight(verdict.getHeight());
        model.slide(criterion, percent);
        score();
    }

    private void score() {
        table.showWeights(model.weights());
        explanation.setText(model.explanation());
        model.scoring().ifPresent(work -> scoring.run(work, this::draw));
    }

    private void draw(RecommendationViewModel.Result result) {
        Advice shown = result.advice();
        advice = shown;
        drawVerdict(shown);
        baseLoad.getChildren().setAll(Nodes.heading(BaseLoad.HEADING));
        result.baseLoad().forEach(sentence -> baseLoad.getChildren().add(Nodes.paragraph(sentence)));
        Nodes.show(baseLoad, !result.baseLoad().isEmpty());
        changes.getChildren().setAll(Nodes.label("What would change it", "strong"));
        result.breakEvens().stream().limit(CHANGES_SHOWN).forEach(change -> {
            Text subject = Nodes.styled(new Text(change.subject(shown)), "words", "strong");
            Text condition = Nodes.styled(new Text(" " + change.condition() + "."), "words");
            changes.getChildren().add(new TextFlow(subject, condition));
        });
        if (result.breakEvens().isEmpty()) {
            String nothing = shown.best().isEmpty()
                    ? "Loosening one of the limits below."
                    : "No one weight would, and no likely price.";
            changes.getChildren().add(Nodes.note(nothing));
        }
        Nodes.show(matrix, shown.best().isPresent());
        ruledOut.draw(shown, result.workarounds());
        drawChoice(shown);
    }

    private void drawVerdict(Advice shown) {
        Instant now = shown.comparison().inputs().now();
        Node[] badge = shown.best().stream()
                .map(best -> OfferViews.badge(best.offer(), now))
                .toArray(Node[]::new);
        OfferViews.recommend(verdict, "Recommendation", shown.recommendation(), badge);
        if (shown.best().isEmpty()) {
            String help =
                    "Each option's reason is below. Go back to allow a later deadline, another accelerator or more places.";
            verdict.getChildren().add(Nodes.paragraph(help));
        } else {
            Workarounds.aroundMissingRates(shown).map(OfferViews::caution).ifPresent(verdict.getChildren()::add);
        }
    }

    private void pick(Scored scored) {
        model.pick(scored.optionKey());
        drawChoice(requireNonNull(advice));
    }

    private void drawChoice(Advice shown) {
        Scored chosen = model.chosenIn(shown).orElse(null);
        table.draw(shown, chosen);
        add.setDisable(chosen == null);
        add.setText("Add to plan");
        impacts.cancel();
        if (chosen == null) {
            outcome.setText("");
            chain.clear();
            return;
        }
        Offer offer = chosen.offer();
        if (!shown.best().equals(Optional.of(chosen))) {
            add.setText("Add " + offer.bought().title() + " to plan");
        }
        add.setOnAction(event -> forms.addToPlan(
                (inputs, workload) -> AddOffer.forGpus(inputs, workload, offer, chain.chosenFor(offer))));
        availability.getChildren().setAll(OfferViews.availability(shown.comparison(), offer));
        Evaluation before = context.evaluation();
        impacts.run(() -> OfferImpact.of(before, shown.comparison(), offer), impact -> showImpact(offer, impact));
    }

    private void showImpact(Offer offer, OfferImpact impact) {
        chain.draw(offer, impact);
        String fallbacks = chain.chosenFor(offer).isEmpty() ? "" : " Fallbacks are proposed under the matrix.";
        String effect = impact.unchanged()
                ? "This is how the plan has it."
                : (impact.replaced() + fallbacks + " Nothing is booked by adding it.").strip();
        StringJoiner figures = new StringJoiner(" · ");
        impact.figures().forEach((name, amount) -> figures.add(name + " " + amount));
        outcome.setText((impact.newErrors().isEmpty()
                        ? effect
                        : impact.newErrors().get(0).message()) + "\n" + figures);
        Nodes.toggleStyle(outcome, "caution", !impact.newErrors().isEmpty());
        if (impact.unchanged()) {
            add.setDisable(true);
            add.setText("In the plan");
        }
    }
}
