package gpuplan.ui.advisor;

import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Screen;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.offers.Job;
import gpuplan.ui.offers.TokenJob;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The advisor's steps, one at a time, with Back and Next. */
public final class AdvisorScreen implements Screen {
    private final Job job;

    private final Recommendation recommendation;
    private final List<Step> steps;
    private final List<Step> tokenSteps;
    private final BooleanProperty onBedrock = new SimpleBooleanProperty();
    private final StepList list;
    private final StackPane page = Nodes.grow(new StackPane());
    private final Button back = Nodes.named("back", Nodes.button(Feather.CHEVRON_LEFT, "Back", () -> step(-1)));
    private final Button next = Nodes.named("next", Nodes.button("Next", () -> step(1), "accent"));
    private final HBox view;
    private Step current;

    public AdvisorScreen(PlanContext context) {
        job = new Job(context, this::refresh);
        SizeQuestion size = new SizeQuestion(context, job);
        TimingQuestion timing = new TimingQuestion(context, job);
        recommendation = new Recommendation(context, job, timing::datesMaySlip);
        TokenJob tokens = new TokenJob(context, this::refresh);
        tokenSteps = List.of(new TokenQuestion(context, job, tokens), new TokenRecommendation(context, tokens));
        steps = Stream.concat(
                        Stream.of(
                                new WorkQuestion(context, job, size::resize, tokens, onBedrock),
                                size,
                                timing,
                                new PatternQuestion(context, job),
                                new InterruptionsQuestion(context, job),
                                new PlaceQuestion(context, job),
                                recommendation),
                        tokenSteps.stream())
                .toList();
        onBedrock.addListener((value, before, now) -> refresh());
        current = steps.get(0);
        list = new StepList(steps, this::goTo);

        page.setMinSize(0, 0);
        page.setPrefSize(0, 0);
        // Taken on its way down, because a radio button keeps Enter to itself.
        page.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            boolean usesEnter = event.getTarget() instanceof Button
                    || (event.getTarget() instanceof ComboBox<?> list && list.isShowing());
            if (event.getCode() == KeyCode.ENTER && next.isVisible() && !usesEnter) {
                event.consume();
                next.fire();
            }
        });
        HBox foot = Nodes.styled(Nodes.row(12, back, Nodes.spacer(), recommendation.actions(), next), "inspector-foot");
        foot.setMinHeight(Region.USE_PREF_SIZE);
        VBox right = Nodes.grow(new VBox(page, foot));
        right.setMinWidth(0);
        right.setPrefWidth(0);
        view = new HBox(list, right);
        context.draw(view, () -> {
            job.follow();
            tokens.follow();
            refresh();
        });
        job.followSelection(view);
    }

    /** Goes straight to the advice for one of the plan's workloads, whose fields answer the questions. */
    public void adviseOn(String workloadId) {
        onBedrock.set(false);
        job.choose(workloadId);
        show(recommendation);
    }

    private List<Step> applying() {
        return steps.stream()
                .filter(step ->
                        step.applies() && (step.equals(steps.get(0)) || tokenSteps.contains(step) == onBedrock.get()))
                .toList();
    }

    private void step(int by) {
        goTo(applying().get(applying().indexOf(current) + by));
    }

    /** Going back is always allowed: an answer that was refused stays in its field. */
    private void goTo(Step wanted) {
        if (steps.indexOf(wanted) < steps.indexOf(current) || current.commit()) {
            show(wanted);
        }
    }

    private void show(Step wanted) {
        current = wanted;
        refresh();
        focus();
    }

    private void refresh() {
        if (!applying().contains(current)) {
            current = steps.get(0);
        }
        if (!page.getChildren().contains(current.view())) {
            page.getChildren().setAll(current.view());
        }
        current.refresh();
        list.draw(applying(), current);
        back.setDisable(current.equals(steps.get(0)));
        Nodes.show(next, applying().indexOf(current) < applying().size() - 1);
        Nodes.show(recommendation.actions(), current.equals(recommendation));
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void focus() {
        view.applyCss();
        next.requestFocus();
        current.focus();
    }
}
