package gpuplan.ui.autoplan;

import gpuplan.app.autoplan.AutoPlan;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.JobTrim;
import gpuplan.engine.optimize.Proposal;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanBuilder;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.PlanPicture;
import gpuplan.ui.context.ToolbarScreen;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Keys;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.RecordFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** The cheapest, a balanced and the safest plan side by side, with the chosen one on a calendar. */
public final class AutoPlanScreen extends ToolbarScreen {
    /** In pixels. With less, the cards shrink to leave the calendar room. */
    private static final double HEIGHT_FOR_FULL_CARDS = 600;

    private static final KeyCombination ACCEPT = KeyCombination.valueOf("Shortcut+Enter");

    private final PlanContext context;
    private final PlanPicture picture;
    private final AutoPlanViewModel model;
    private final Form<Options> form;
    private final Form<Plan> regionForm;
    private final List<GoalCard> cards = new ArrayList<>();
    private final ChangeList changes;
    private final ProgressBar progress = Nodes.styled(new ProgressBar(0), "small");
    private final Label status = Nodes.named("planning-status", Nodes.caption(""));
    private final Button start = Nodes.named("start-planning", Nodes.button(Feather.ZAP, "Plan again", this::start));
    private final Button stop = Nodes.named("stop-planning", Nodes.button(Feather.SQUARE, "Stop", this::stop));
    private final Button accept = Nodes.named("accept-proposal", Nodes.button("", this::accept, "accent"));
    private final Timeline clock = new Timeline(new KeyFrame(Duration.millis(200), tick -> showProgress()));

    private Optional<Proposal> shown = Optional.empty();

    public AutoPlanScreen(PlanContext context, PlanPicture picture) {
        this.context = context;
        this.picture = picture;
        model = new AutoPlanViewModel(context.evaluation(), context::inputs);
        form = new Form<>(fields(), 168, () -> Optional.of(model.options()), (field, changed) -> {
            model.choose(changed);
            draw();
        });
        regionForm = new Form<>(
                List.of(regionCost()),
                168,
                () -> Optional.of(context.current().plan()),
                (field, changed) -> context.applyOrThrow(field.undoLabel(), any -> changed));
        changes = Nodes.grow(new ChangeList(picture::point, this::trim));
        HBox goals = new HBox();
        for (Goal goal : Goal.USUAL) {
            cards.add(new GoalCard(goal, () -> {
                model.pick(Goal.USUAL.indexOf(goal));
                draw();
            }));
        }
        cards.forEach(card -> goals.getChildren().add(Nodes.grow(card)));
        picture.view().setMinHeight(120);
        VBox goalsPane = Nodes.styled(new VBox(Boxes.ruled(goals)), "goals");
        goalsPane.setMinHeight(Region.USE_PREF_SIZE);
        VBox right = Nodes.column(goalsPane, Nodes.grow(picture.view()));
        right.heightProperty().addListener((height, before, now) -> {
            boolean compact = now.doubleValue() < HEIGHT_FOR_FULL_CARDS;
            Nodes.toggleStyle(goalsPane, "compact", compact);
            cards.forEach(card -> card.setCompact(compact));
        });
        progress.setPrefWidth(160);
        addToolbar("Auto-plan", start, stop, progress, status, Nodes.spacer(), accept);
        VBox left = Nodes.named(
                "levers",
                new VBox(
                        Nodes.section(
                                form,
                                regionForm,
                                Nodes.paragraph("An assumption: used to choose, never billed.", "small", "muted")),
                        changes));
        getChildren().add(Nodes.grow(new HBox(left, right)));
        accept.setTooltip(Nodes.tooltip("Accept the chosen proposal (" + ACCEPT.getDisplayText() + ")"));
        Keys.intercept(this, ACCEPT::match, accept::fire);
        clock.setCycleCount(Timeline.INDEFINITE);
        context.draw(this, () -> {
            regionForm.refresh();
            draw();
        });
    }

    private List<Field<Options>> fields() {
        RecordFields<Options, OptionsBuilder> field =
                new RecordFields<>(OptionsBuilder::builder, OptionsBuilder::build, context::plan);
        return List.of(
                field.flag("Move as little as possible", Options::keep, OptionsBuilder::keep)
                        .help("Work that is soundly placed stays, even where moving it would save money."),
                field.flag("Room for worst cases", Options::worstCaseRoom, OptionsBuilder::worstCaseRoom)
                        .help("Safest always keeps it."),
                field.number(
                                "Must work on time",
                                Options::onTimePercent,
                                (copy, percent) -> copy.onTime(Options.chanceOf(percent)))
                        .prompt("Any")
                        .aside(any -> "%")
                        .help("The least chance for each must workload. It adds fallbacks and reserved capacity."),
                Field.<Options, Integer>choice(
                                "Effort",
                                any -> Options.EFFORTS,
                                times -> times == 1 ? "Usual" : times + " × usual",
                                Options::effort,
                                field.setting(OptionsBuilder::effort))
                        .help(
                                "More effort takes longer, and may find a cheaper plan. The same effort gives the same plan on any computer."),
                Field.<Options, Integer>choice(
                                "Time limit",
                                any -> Options.TIMES,
                                seconds -> seconds < 60 ? seconds + " s" : seconds / 60 + " min",
                                Options::seconds,
                                field.setting(OptionsBuilder::seconds))
                        .help("A proposal says so if the limit cut its search short."));
    }

    /** Unlike the options, this is a part of the plan, so that the command line weighs regions the same way. */
    private Field<Plan> regionCost() {
        return new RecordFields<Plan, PlanBuilder>(PlanBuilder::builder, PlanBuilder::build, context::plan)
                .dollars("Each further region", Plan::costOfRegion, PlanBuilder::regionCost)
                .help(
                        "What it is worth to keep data and people out of one more region. A region is opened only if it saves more.");
    }

    private void trim(JobTrim trim) {
        if (model.isFresh() && context.apply("Trim " + trim.job().title(), trim.edit())) {
            stop();
            start();
        }
    }

    public void startUnlessFresh() {
        if (!model.isFresh()) {
            model.suitOptionsTo(context.current());
            form.refresh();
            start();
        }
    }

    private void start() {
        if (form.commit() && regionForm.commit()) {
            model.newSearch(context.current()).ifPresent(this::runInBackground);
            picture.show(context.evaluation());
            draw();
        }
    }

    private void runInBackground(AutoPlan search) {
        context.solver()
                .runWhile(
                        wanted -> {
                            search.run(wanted, () -> Nodes.later(this::draw));
                            return search;
                        },
                        done -> {});
        clock.play();
    }

    private void stop() {
        model.search().ifPresent(AutoPlan::stop);
        draw();
    }

    private void showProgress() {
        model.search()
                .filter(AutoPlan::isRunning)
                .ifPresentOrElse(search -> progress.setProgress(search.progress()), clock::stop);
    }

    private void draw() {
        Optional<AutoPlan> running = model.search().filter(AutoPlan::isRunning);
        if (!model.isFresh()) {
            running.ifPresent(AutoPlan::stop);
        }
        List<Goal> goals = model.goals();
        for (int index = 0; index < cards.size(); index++) {
            cards.get(index)
                    .draw(
                            goals.get(index),
                            model.search().map(AutoPlan::plan).orElse(context.plan()),
                            model.search(),
                            index == model.picked());
        }
        Optional<Proposal> proposal = model.proposal();
        if (!proposal.map(Proposal::risk).equals(shown.map(Proposal::risk)) || proposal.isEmpty()) {
            changes.draw(proposal);
            picture.show(proposal.map(Proposal::evaluation).orElse(context.evaluation()));
        }
        shown = proposal;
        changes.setOutdated(!model.isFresh());
        // Both buttons keep their places, so that a click that is meant for Stop can never start another search.
        disable(start, running.isPresent());
        disable(stop, running.map(AutoPlan::isStopped).orElse(true));
        Nodes.show(progress, running.isPresent());
        accept.setText("Accept " + Words.uncapitalized(goals.get(model.picked()).name()));
        accept.setDisable(!model.canAccept());
        status.setText(model.status());
    }

    /** JavaFX would pass the keyboard on to Accept, where one more key press takes the proposal. */
    private void disable(Button button, boolean disabled) {
        if (disabled && button.isFocused()) {
            focus();
        }
        button.setDisable(disabled);
    }

    private void accept() {
        shown.filter(any -> model.isFresh()).ifPresent(proposal -> {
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
    public void focus() {
        cards.get(model.picked()).requestFocus();
    }
}
