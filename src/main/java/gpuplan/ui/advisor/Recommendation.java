package gpuplan.ui.advisor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.advice.Advice;
import gpuplan.engine.advice.BreakEvens;
import gpuplan.engine.advice.Cautions;
import gpuplan.engine.advice.Scored;
import gpuplan.engine.advice.WeightPreset;
import gpuplan.engine.advice.Weights;
import gpuplan.engine.advice.Wording;
import gpuplan.engine.advice.Workarounds;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.offers.ExtensionOffer;
import gpuplan.ui.offers.Job;
import gpuplan.ui.offers.OfferViews;
import gpuplan.ui.offers.PlanImpact;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
final class Recommendation implements Step {
    private static final int CHANGES_SHOWN = 4;

    private final PlanContext context;
    private final Job job;
    private final BooleanSupplier datesMaySlip;
    private final LatestOnly scoring;
    private final LatestOnly outcomes;
    private final VBox verdict = Nodes.named("recommendation", Nodes.grow(Boxes.box()));
    private final VBox changes = Nodes.named("would-change", Nodes.styled(Boxes.box(), "shaded"));
    private final DecisionTable table = new DecisionTable(this::weigh, this::pick);
    private final Label stanceReason = Nodes.paragraph("", "small", "muted");
    private final VBox matrix;
    private final RuledOutList ruledOut;
    private final ProposedChain chain;
    private final ExtensionOffer extension;
    private final FlowPane availability = Nodes.named("availability", new FlowPane(24, 8));
    private final Label outcome = Nodes.named("outcome", Nodes.paragraph("", "small", "muted"));
    private final Button add = Nodes.named("add-to-plan", Nodes.button("Add to plan", this::add, "accent"));
    private final HBox actions = Nodes.row(12, outcome, add);
    private final ScrollPane view;
    private @Nullable Comparison comparison;
    private @Nullable Advice advice;
    /** Null until the user moves a slider. */
    private @Nullable Weights ownWeights;
    /** The line that the user chose over the recommendation. */
    private @Nullable String pickedLine;

    private @Nullable Offer toAdd;

    private record Result(Advice advice, List<BreakEvens.BreakEven> breakEvens, List<String> waysAround) {}

    Recommendation(PlanContext context, Job job, BooleanSupplier datesMaySlip) {
        this.context = context;
        this.job = job;
        this.datesMaySlip = datesMaySlip;
        ruledOut = new RuledOutList(context);
        chain = new ProposedChain(context);
        extension = new ExtensionOffer(context);
        job.onSwitch(() -> {
            ownWeights = null;
            pickedLine = null;
        });
        scoring = context.background();
        outcomes = context.background();
        verdict.setPrefWidth(520);
        changes.setPrefWidth(360);
        changes.setMinWidth(300);
        Stream.of(verdict, changes).forEach(box -> Nodes.styled(box, "roomy"));
        matrix = new VBox(
                8,
                Nodes.heading("What matters most", Nodes.named("reset-weights", Nodes.link("Reset weights", () -> {
                    ownWeights = null;
                    score();
                }))),
                Boxes.ruled(table),
                stanceReason,
                chain,
                Nodes.heading("Availability of the chosen option"),
                availability);
        outcome.setTextAlignment(TextAlignment.RIGHT);
        add.setDisable(true);
        view = Nodes.scroller(Nodes.styled(
                new VBox(16, extension, Boxes.ruled(new HBox(verdict, changes)), matrix, ruledOut), "page"));
    }

    Region actions() {
        return actions;
    }

    @Override
    public String title() {
        return "Recommendation";
    }

    @Override
    public String summary() {
        return "What to buy, and why";
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public boolean commit() {
        return true;
    }

    @Override
    public void focus() {
        table.focus();
        view.setVvalue(0);
    }

    @Override
    public void refresh() {
        extension.draw(job);
        scoring.cancel();
        outcomes.cancel();
        job.compare(fresh -> {
            comparison = fresh;
            verdict.setMinHeight(Region.USE_COMPUTED_SIZE);
            score();
        });
    }

    private void weigh(Weights weights) {
        // The advice above the sliders must not shrink, and pull them from under the pointer.
        verdict.setMinHeight(verdict.getHeight());
        ownWeights = weights;
        pickedLine = null;
        score();
    }

    private void score() {
        Comparison compared = comparison;
        if (compared == null) {
            return;
        }
        WeightPreset preset = WeightPreset.of(compared, datesMaySlip.getAsBoolean());
        Weights weights = requireNonNullElse(ownWeights, preset.weights());
        table.showWeights(weights);
        stanceReason.setText((ownWeights == null ? preset.reason() + " " : "") + Wording.ABOUT_SCORES);
        scoring.run(
                () -> {
                    Advice fresh = Advice.of(compared, weights);
                    return new Result(fresh, BreakEvens.of(fresh), Workarounds.of(fresh));
                },
                this::draw);
    }

    private void draw(Result result) {
        advice = result.advice();
        drawVerdict(result.advice());
        changes.getChildren().setAll(Nodes.label("What would change it", "strong"));
        result.breakEvens().stream()
                .limit(CHANGES_SHOWN)
                .forEach(change -> changes.getChildren()
                        .add(new TextFlow(
                                Nodes.styled(new Text(change.subject(result.advice())), "words", "strong"),
                                Nodes.styled(new Text(" " + change.condition() + "."), "words"))));
        if (result.breakEvens().isEmpty()) {
            changes.getChildren()
                    .add(Nodes.paragraph(
                            result.advice().best().isEmpty()
                                    ? "Loosening one of the limits below."
                                    : "No one weight would, and no likely price.",
                            "small",
                            "muted"));
        }
        Nodes.show(matrix, result.advice().best().isPresent());
        ruledOut.draw(result.advice(), result.waysAround());
        drawChoice();
    }

    private void drawVerdict(Advice shown) {
        Scored best = shown.best().orElse(null);
        verdict.getChildren().setAll(Nodes.label("Recommendation", "small", "muted"));
        if (best == null) {
            verdict.getChildren()
                    .addAll(
                            Nodes.label("Nothing can do this work as it stands", "title"),
                            Nodes.paragraph(
                                    "Each option's reason is below. Go back to allow a later deadline, another accelerator or more places."));
            return;
        }
        Offer offer = best.offer();
        PlanningInputs inputs = shown.comparison().inputs();
        verdict.getChildren()
                .addAll(
                        Nodes.row(
                                8,
                                Nodes.named(
                                        "recommended", Nodes.paragraph(new Wording(shown).headline(offer), "title")),
                                OfferViews.badge(Guarantee.of(offer, inputs.now()))),
                        Nodes.paragraph(new Wording(shown).why(best)),
                        Nodes.paragraph(Wording.arithmetic(offer), "small", "muted"));
        Stream.concat(
                        Workarounds.aroundMissingRates(shown).stream(),
                        Cautions.about(shown.comparison(), offer).stream())
                .forEach(caution -> verdict.getChildren().add(OfferViews.caution(caution)));
    }

    private void pick(Scored line) {
        pickedLine = line.optionKey();
        drawChoice();
    }

    private void drawChoice() {
        Advice shown = requireNonNull(advice);
        Scored chosen = shown.ranking().stream()
                .filter(line -> line.optionKey().equals(pickedLine))
                .findFirst()
                .or(shown::best)
                .orElse(null);
        table.draw(shown, chosen);
        toAdd = chosen == null ? null : chosen.offer();
        add.setDisable(chosen == null);
        add.setText(
                chosen == null || shown.best().filter(chosen::equals).isPresent()
                        ? "Add to plan"
                        : "Add " + chosen.offer().bought().title() + " to plan");
        outcomes.cancel();
        if (chosen == null) {
            outcome.setText("");
            chain.clear();
        } else {
            availability.getChildren().setAll(OfferViews.availability(shown.comparison(), chosen.offer()));
            PlanImpact.of(context, outcomes, shown.comparison(), chosen.offer(), this::showOutcome);
        }
    }

    private void showOutcome(PlanImpact result) {
        chain.draw(requireNonNull(toAdd), result);
        String effect = result.newErrors().stream()
                .findFirst()
                .map(Finding::message)
                .orElse(
                        result.unchanged()
                                ? "This is how the plan has it."
                                : (result.replaced(job.workload())
                                                + (chain.chosenFor(requireNonNull(toAdd))
                                                                .isEmpty()
                                                        ? ""
                                                        : " Fallbacks are proposed under the matrix.")
                                                + " Nothing is booked by adding it.")
                                        .strip());
        outcome.setText(effect + "\n"
                + result.figures().stream()
                        .map(figure -> figure.getKey() + " " + figure.getValue())
                        .collect(Collectors.joining(" · ")));
        Nodes.toggleStyle(outcome, "caution", !result.newErrors().isEmpty());
        if (result.unchanged()) {
            add.setDisable(true);
            add.setText("In the plan");
        }
    }

    private void add() {
        job.addToPlan(requireNonNull(toAdd), chain.chosenFor(requireNonNull(toAdd)));
    }
}
