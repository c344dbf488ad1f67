package gpuplan.ui.imports;

import gpuplan.model.text.Words;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A ruled list of what was read or skipped. A long one shows a page at a time. */
final class PreviewList extends VBox {
    private static final int PAGE = 60;

    /** {@code mark} makes what stands at its left. */
    record Line(Supplier<Node> mark, String title, String details) {}

    PreviewList() {
        getStyleClass().add("import-lines");
        Nodes.show(this, false);
    }

    static Supplier<Node> tag(String word, String style) {
        return () -> Nodes.label(word, "import-tag", style);
    }

    void show(List<Line> lines) {
        getChildren().clear();
        Nodes.show(this, !lines.isEmpty());
        append(lines);
    }

    private void append(List<Line> lines) {
        for (Line line : lines.subList(0, Math.min(PAGE, lines.size()))) {
            HBox row = new HBox(
                    12,
                    Nodes.styled(new HBox(line.mark().get()), "import-mark"),
                    Nodes.paragraph(line.title(), "medium", "import-title"),
                    Nodes.grow(Nodes.paragraph(line.details(), "muted", "import-details")));
            getChildren().add(Nodes.styled(row, "import-line"));
        }
        if (lines.size() > PAGE) {
            getChildren()
                    .add(Nodes.styled(
                            new HBox(Nodes.link("Show more (" + Words.number(lines.size() - PAGE) + " left)", () -> {
                                getChildren().remove(getChildren().size() - 1);
                                append(lines.subList(PAGE, lines.size()));
                            })),
                            "import-line"));
        }
    }
}
