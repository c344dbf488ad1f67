package gpuplan.ui.advisor;

import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Form;
import gpuplan.ui.offers.Job;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A step that asks something: a heading, a line of guidance, and its controls. */
abstract class Question implements Step {
    static final double LABEL_WIDTH = 132;

    final Job job;
    private final VBox page = Nodes.styled(new VBox(16), "page");
    private final Region view;
    private final List<Form<?>> forms = new ArrayList<>();

    Question(Job job, String question, String guidance) {
        this.job = job;
        page.setMaxWidth(640);
        page.getChildren().add(new VBox(4, Nodes.paragraph(question, "title"), Nodes.paragraph(guidance, "muted")));
        view = Nodes.scroller(Nodes.styled(new VBox(page), "indented"));
    }

    final void add(Node node) {
        if (node instanceof Form<?> form) {
            forms.add(form);
            form.setMaxWidth(460);
        }
        page.getChildren().add(node);
    }

    @Override
    public Region view() {
        return view;
    }

    @Override
    public void refresh() {
        forms.forEach(Form::refresh);
    }

    @Override
    public boolean commit() {
        return forms.stream().filter(Node::isVisible).allMatch(Form::commit);
    }

    @Override
    public void focus() {
        forms.stream().filter(Node::isVisible).findFirst().ifPresent(Form::focusFirst);
    }
}
