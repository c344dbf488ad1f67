package gpuplan.ui.advisor;

import gpuplan.model.util.Lists;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A step that asks something: a heading, a line of guidance, and its forms and answers. */
class Question implements AdvisorPage {
    static final double LABEL_WIDTH = 132;

    private final VBox page = Nodes.styled(new VBox(16), "page");
    private final Region view = Nodes.scroller(Nodes.styled(new VBox(page), "indented"));
    private final List<Runnable> refreshes = new ArrayList<>();

    Question(String question, String guidance) {
        page.setMaxWidth(640);
        page.getChildren().add(new VBox(4, Nodes.paragraph(question, "title"), Nodes.paragraph(guidance, "muted")));
    }

    final Question with(Node node) {
        if (node instanceof Form<?> form) {
            form.setMaxWidth(460);
            onRefresh(form::refresh);
        } else if (node instanceof Answers<?> answers) {
            onRefresh(answers::refresh);
        }
        page.getChildren().add(node);
        return this;
    }

    final Question with(Node node, BooleanSupplier shownIf) {
        return with(node).onRefresh(() -> Nodes.show(node, shownIf.getAsBoolean()));
    }

    final Question onRefresh(Runnable refresh) {
        refreshes.add(refresh);
        return this;
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void refresh() {
        refreshes.forEach(Runnable::run);
    }

    @Override
    public boolean commit() {
        return page.getChildren().stream()
                .filter(Node::isVisible)
                .allMatch(node -> !(node instanceof Form<?> form) || form.commit());
    }

    /** Gives the keyboard to the first form or answers that are shown. */
    @Override
    public void focus() {
        for (Node node : Lists.without(page.getChildren(), each -> !each.isVisible())) {
            if (node instanceof Form<?> form) {
                form.focusFirst();
                return;
            } else if (node instanceof Answers<?> answers) {
                answers.focus();
                return;
            }
        }
    }
}
