package gpuplan.ui.autoplan;

import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.Proposal;
import gpuplan.engine.optimize.problem.SizeLimit;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.PlanPicture;
import gpuplan.ui.context.Screen;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The cheapest, a balanced and the safest plan side by side, with the chosen one on a calendar. */
public final class AutoPlanScreen implements Screen {
    /** In pixels. With less, the cards shrink to leave the calendar room. */
    private static final double HEIGHT_FOR_FULL_CARDS = 600;

    private static final KeyCombination ACCEPT = KeyCombination.valueOf("Shortcut+Enter");

    private static final String NOTHING_TO_PLAN = "Add workloads first. They are what it plans.";

    private final PlanContext context;
    private final PlanPicture picture;
    private final Form<Options> form;
    private final List<GoalCard> cards = new ArrayList<>();
    private final ChangeList changes;
    private final ProgressBar progress = Nodes.styled(new ProgressBar(0), "small");
    private final Label status = Nodes.named("planning-status", Nodes.label("", "small", "muted"));
    private final Button start = Nodes.named("start-planning", Nodes.button(Feather.ZAP, "Plan again", this::start));
    private final Button stop = Nodes.named("stop-planning", Nodes.button(Feather.SQUARE, "Stop", this::stop));
    private final Button accept = Nodes.named("accept-proposal", Nodes.button("", this::accept, "accent"));
    private final VBox view;
    private final javafx.animation.Timeline clock =
            new javafx.animation.Timeline(new KeyFrame(javafx.util.Duration.millis(200), tick -> showProgress()));

    private Options options;
    private boolean optionsChosen;
    private @Nullable PlanningRun run;
    private Optional<String> refusal = Optional.empty();
    private int picked;
    private Optional<Proposal> shown = Optional.empty();

    public AutoPlanScreen(PlanContext context, PlanPicture picture) {
        this.context = context;
        this.picture = picture;
        options = Options.suitedTo(context.evaluation());
        form = new Form<>(Options.fields(), 168, () -> Optional.of(options), (field, changed) -> {
            options = changed;
            optionsChosen = true;
            draw();
        });
        changes = Nodes.grow(new ChangeList(picture::point));
        HBox goals = new HBox();
        for (Goal goal : Goal.USUAL) {
            cards.add(new GoalCard(goal, () -> {
                picked = Goal.USUAL.indexOf(goal);
                draw();
            }));
        }
        cards.forEach(card -> goals.getChildren().add(Nodes.grow(card)));
        picture.view().setMinHeight(120);
        VBox goalsPane = Nodes.styled(new VBox(Boxes.ruled(goals)), "goals");
        goalsPane.setMinHeight(Region.USE_PREF_SIZE);
        VBox right = Nodes.grow(new VBox(goalsPane, Nodes.grow(picture.view())));
        right.heightProperty().addListener((height, before, now) -> {
            boolean compact = now.doubleValue() < HEIGHT_FOR_FULL_CARDS;
            Nodes.toggleStyle(goalsPane, "compact", compact);
            cards.forEach(card -> card.setCompact(compact));
        });
        right.setMinWidth(0);
        right.setPrefWidth(0);
        progress.setPrefWidth(160);
        view = new VBox(
                Nodes.toolbar("Auto-plan", start, stop, progress, status, Nodes.spacer(), accept),
                Nodes.grow(new HBox(Nodes.named("levers", new VBox(Nodes.section(form), changes)), right)));
        accept.setTooltip(Nodes.tooltip("Accept the chosen proposal (" + ACCEPT.getDisplayText() + ")"));
        view.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (ACCEPT.match(event)) {
                event.consume();
                accept.fire();
            }
        });
        clock.setCycleCount(Animation.INDEFINITE);
        context.draw(view, this::draw);
    }

    private boolean isFresh() {
        return run != null
                && run.start.plan().equals(context.plan())
                && !run.isOutdatedAt(context.inputs().now());
    }

    public void startUnlessFresh() {
        if (!isFresh()) {
            options = optionsChosen ? options : Options.suitedTo(context.current());
            form.refresh();
            start();
        }
    }

    private void start() {
        if (!form.commit()) {
            return;
        }
        refusal = context.plan().workloads().isEmpty()
                ? Optional.of(NOTHING_TO_PLAN)
                : SizeLimit.exceededBy(context.current());
        run = refusal.isPresent() ? null : new PlanningRun(context.current(), options);
        picked = 0;
        if (run != null) {
            run.begin(context.solver(), this::draw);
            clock.play();
        }
        picture.show(context.evaluation());
        draw();
    }

    private void stop() {
        Optional.ofNullable(run).ifPresent(PlanningRun::stop);
        draw();
    }

    private void showProgress() {
        if (run == null || !run.isRunning()) {
            clock.stop();
        } else {
            progress.setProgress(run.progress());
        }
    }

    private void draw() {
        PlanningRun present = run;
        boolean running = present != null && present.isRunning();
        if (present != null && !isFresh()) {
            present.stop();
        }
        List<Goal> goals = present == null ? options.goals() : present.goals;
        IntStream.range(0, cards.size())
                .forEach(index -> cards.get(index).draw(goals.get(index), present, index == picked));
        Optional<Proposal> proposal = present == null ? Optional.empty() : present.proposal(goals.get(picked));
        if (!proposal.map(Proposal::risk).equals(shown.map(Proposal::risk)) || proposal.isEmpty()) {
            changes.draw(proposal);
            picture.show(proposal.map(Proposal::evaluation).orElse(context.evaluation()));
        }
        shown = proposal;
        // Both buttons keep their places, so that a click that is meant for Stop can never start another search.
        disable(start, running);
        disable(stop, present == null || !running || present.isStopped());
        Nodes.show(progress, running);
        accept.setText("Accept " + Words.uncapitalized(goals.get(picked).name()));
        accept.setDisable(!isFresh()
                || proposal.filter(made -> !made.plan().equals(context.plan())).isEmpty());
        status.setText(
                present == null
                        ? refusal.orElse(NOTHING_TO_PLAN)
                        : !isFresh()
                                ? (present.start.plan().equals(context.plan())
                                                ? "Time has moved on"
                                                : "The plan has changed")
                                        + " since. Plan again."
                                : running
                                        ? present.isStopped() ? "Stopping…" : "Searching…"
                                        : !present.goals.equals(options.goals())
                                                ? "The options have changed. Plan again."
                                                : (isOnePlan(present)
                                                                ? "All three goals gave this plan."
                                                                : "The calendar shows the proposal.")
                                                        + " Chances rest on What-if's assumptions.");
    }

    private static boolean isOnePlan(PlanningRun finished) {
        List<Optional<Plan>> plans = finished.goals.stream()
                .map(goal -> finished.proposal(goal).map(Proposal::plan))
                .distinct()
                .toList();
        return plans.size() == 1 && plans.get(0).isPresent();
    }

    /** JavaFX would pass the keyboard on to Accept, where one more key press takes the proposal. */
    private void disable(Button button, boolean disabled) {
        if (disabled && button.isFocused()) {
            focus();
        }
        button.setDisable(disabled);
    }

    private void accept() {
        shown.filter(any -> isFresh()).ifPresent(proposal -> {
            stop();
            context.applyAndTell(
                    "Auto-plan",
                    any -> proposal.plan(),
                    "The " + Words.uncapitalized(proposal.goal().name()) + " proposal is now the plan, with "
                            + Words.count(proposal.changes().size(), "change") + ". Nothing has been booked.");
            context.go().toCalendar();
        });
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void focus() {
        cards.get(picked).requestFocus();
    }
}
