package gpuplan.ui.whatif;

import gpuplan.engine.findings.Severity;
import gpuplan.engine.scenario.MovedWork;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The old and new dates of the work that the levers move, and what they assume. Hidden while there is nothing to tell. */
final class MovesView extends VBox {
    private static final int FIRST_SHOWN = 4;
    private static final int MOST_SHOWN = 200;

    private final PlanContext context;
    private final ScenarioViewModel model;
    private boolean expanded;
    private List<?> drawn = List.of();

    MovesView(PlanContext context, ScenarioViewModel model) {
        super(8);
        this.context = context;
        this.model = model;
        setId("moves");
        setPadding(new Insets(0, 0, 8, 0));
        model.onChange(this::draw);
        draw();
    }

    private void draw() {
        List<MovedWork> moves = model.moves();
        List<?> state = List.of(moves, model.notes(), expanded);
        if (state.equals(drawn)) {
            return;
        }
        drawn = state;
        getChildren().clear();
        if (!moves.isEmpty()) {
            getChildren().addAll(heading(moves), Boxes.ruled(table(moves)));
        }
        if (!model.notes().isEmpty()) {
            getChildren()
                    .add(new VBox(2, model.notes().stream().map(Nodes::note).toArray(Node[]::new)));
        }
        Nodes.show(this, !getChildren().isEmpty());
    }

    private Node heading(List<MovedWork> moves) {
        String all = moves.size() > MOST_SHOWN ? "Show the first " + MOST_SHOWN : "Show all " + moves.size();
        Hyperlink more = Nodes.rigid(Nodes.link(expanded ? "Show fewer" : all, () -> {
            expanded = !expanded;
            draw();
        }));
        Nodes.show(more, moves.size() > FIRST_SHOWN);
        return Nodes.row(
                8,
                Nodes.rigid(Nodes.label("New dates", "heading")),
                Nodes.label(MovedWork.counted(moves) + ".", "muted"),
                Nodes.spacer(),
                more);
    }

    private RuledTable table(List<MovedWork> moves) {
        RuledTable table = new RuledTable(228, 118, 118, 48, 168);
        table.start(MovedWork.headings().toArray(String[]::new));
        for (MovedWork move : moves.subList(0, Math.min(moves.size(), expanded ? MOST_SHOWN : FIRST_SHOWN))) {
            List<String> cells = move.cells(context.plan().timeZone());
            Label outcome = Nodes.paragraph(cells.get(4), move.effect().harms() ? "caution" : "plain");
            outcome.setGraphic(move.effect().harms() ? Nodes.icon(Severity.WARNING) : null);
            table.add(
                    new VBox(
                            Nodes.label(cells.get(0), "medium"),
                            Nodes.hiddenIfEmpty(Nodes.paragraph(move.detail(), "small", "muted"))),
                    Nodes.paragraph(cells.get(1), "muted"),
                    Nodes.paragraph(cells.get(2), "medium"),
                    Nodes.label(cells.get(3), "muted"),
                    outcome);
        }
        return table;
    }
}
