package gpuplan.ui.calendar;

import gpuplan.app.fit.FitAnswer;
import gpuplan.app.fit.TypedRequest;
import gpuplan.engine.fit.Fit;
import gpuplan.engine.fit.Way;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Keys;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.TextAreas;
import java.util.Map;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * "Fit a request", beside the calendar: a line, the ways to say yes to it, and the chosen way previewed on the calendar
 * and in the totals. It steps aside while the inspector is open.
 */
final class FitPanel extends VBox {

    private static final Duration TYPING_PAUSE = Duration.millis(250);

    private final PlanContext context;
    private final Timeline timeline;
    private final FitViewModel model;
    private final PauseTransition pause = new PauseTransition(TYPING_PAUSE);

    /** A text field would drop the tabs of a pasted row. */
    private final TextArea line = Nodes.named("fit-line", TextAreas.of(2));

    private final Label help = Nodes.note(
            "Say how many GPUs, of which type, for how long and by when. Or paste one row of your request sheet.\n\n"
                    + TypedRequest.EXAMPLE + "\n\nneed 64 H100s for a week by 5 Mar\n\n20k H100 GPU-hours in March");
    private final RequestBox request;
    private final Label progress = Nodes.named("fit-progress", Nodes.caption(""));
    private final Text verdict = Nodes.styled(new Text(), "verdict");
    private final Text reason = new Text();
    private final TextFlow sentence = Nodes.named("fit-answer", new TextFlow(verdict, reason));
    private final WayCards cards;
    private final Button copy = Nodes.named("fit-copy", Nodes.button("Copy the answer", this::copy));
    private final Button add = Nodes.named("fit-add", Nodes.button("Add to plan", this::add, "accent"));

    private boolean open;
    private @Nullable Way previewed;

    FitPanel(PlanContext context, Timeline timeline) {
        this.context = context;
        this.timeline = timeline;
        setId("fit");
        model = new FitViewModel(context::evaluation, context.slowBackground(), this::draw);
        request = new RequestBox(context, model);
        cards = new WayCards(model::choose);

        line.setMinHeight(USE_PREF_SIZE);
        line.setPromptText("Type or paste a request");
        line.setAccessibleText("The request, in one line");
        add.setTooltip(Nodes.tooltip("Ctrl+Enter"));
        VBox body = Nodes.styled(new VBox(8, line, help, request, sentence, cards), "fit-body");
        ScrollPane scroller = Nodes.grow(Nodes.scroller(body));
        scroller.setMinHeight(0);
        scroller.setPrefHeight(0);
        HBox head = Nodes.styled(Nodes.heading("Fit a request", progress), "fit-head");
        getChildren()
                .addAll(
                        head,
                        scroller,
                        Nodes.foot(
                                copy,
                                Nodes.spacer(),
                                Nodes.named("fit-cancel", Nodes.button("Cancel", this::close)),
                                add));
        Nodes.show(this, false);
        listen();
    }

    private void listen() {
        pause.setOnFinished(event -> ask());
        line.textProperty().addListener((text, before, now) -> {
            model.type(now);
            pause.playFromStart();
            draw();
        });

        Keys.intercept(this, event -> event.getCode() == KeyCode.ENTER && event.isShortcutDown(), this::add);
        Keys.intercept(line, Keys.anyOf(KeyCode.ENTER), cards::focus);
        Keys.intercept(cards, Keys.anyOf(KeyCode.ENTER), this::add);
        Keys.handle(this, Keys.anyOf(KeyCode.ESCAPE), this::close);
        Keys.intercept(line, Keys.anyOf(KeyCode.ESCAPE), this::close);
        context.draw(this, this::ask);
        context.selection().addListener((selection, before, now) -> place());
        sceneProperty().addListener((scene, before, now) -> ask());
    }

    /** For one of the plan's workloads, or with "" for a line. A line that is there already is kept. */
    void open(String workloadId) {
        context.clearSelection();
        if (!open || !workloadId.equals(model.workloadId())) {
            line.clear();
            model.turnTo(workloadId);
        }
        open = true;
        place();
        applyCss();
        line.selectAll();
        focus();
    }

    void focus() {
        if (line.isVisible()) {
            line.requestFocus();
        } else {
            requestFocus();
            cards.focus();
        }
    }

    void close() {
        open = false;
        place();
        timeline.requestFocus();
    }

    private void place() {
        boolean shown = open && context.selected().isEmpty();
        if (shown != isVisible()) {
            Nodes.show(this, shown);
            ask();
        }
    }

    private boolean isOnShow() {
        return isVisible() && getScene() != null;
    }

    private void ask() {
        pause.stop();
        if (isOnShow()) {
            model.ask();
        } else {
            model.pause();
        }
        draw();
    }

    private void draw() {
        Optional<Fit.Answer> answer = model.answer().map(found -> found.fit().answer());
        Nodes.show(line, model.workloadId().isEmpty());
        request.draw();
        Nodes.show(help, !request.isVisible());
        progress.setText(model.isWorking() ? "Working it out…" : "");
        verdict.setText(answer.map(said -> said.verdict() + " ").orElse(""));
        reason.setText(answer.map(Fit.Answer::rest).orElse(""));
        Nodes.show(sentence, answer.isPresent());
        cards.draw(model.ways(), model.chosenIndex());
        if (isFocused()) {
            cards.focus();
        }
        Nodes.toggleStyle(this, "working", model.isWorking());
        copy.setDisable(model.reply().isEmpty());
        add.setDisable(model.change(context.plan()).isEmpty());
        add.setText(
                model.ways().isEmpty()
                                && model.answer().filter(FitAnswer::isNew).isPresent()
                        ? "Add anyway"
                        : "Add to plan");
        preview();
    }

    /** A way that was worked out for an earlier plan is not shown, since it would hide the edit. */
    private void preview() {
        Way way = model.answer()
                .filter(answer -> isOnShow() && answer.askedOf().equals(context.plan()))
                .flatMap(any -> model.chosen())
                .orElse(null);
        if (way != null && !way.equals(previewed)) {
            timeline.model.preview(way.after(), model.marks());
            context.preview(way.edit(), after -> {}, context.toasts()::warn);
        } else if (way == null && previewed != null) {
            timeline.model.endPreview();
            context.endPreview();
        }
        previewed = way;
    }

    private void copy() {
        model.reply().ifPresent(reply -> {
            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, reply));
            context.toasts().say("The answer is copied, to paste to the person who asked.");
        });
    }

    private void add() {
        request.commit();
        model.change(context.plan()).ifPresent(change -> {
            if (context.run(change)) {
                close();
            }
        });
    }
}
