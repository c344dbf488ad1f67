package gpuplan.ui.overview;

import gpuplan.engine.status.Phase;
import gpuplan.engine.status.Source;
import gpuplan.engine.status.TeamHours;
import gpuplan.model.text.Words;
import gpuplan.ui.controls.Charts;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Each team's GPU-hours. Once the period has begun a bar is the share used, and before that the team's size. */
final class TeamsCard {
    private static final int MOST_ROWS = 6;
    private static final double ROW_HEIGHT = 28;

    private TeamsCard() {}

    static VBox of(TeamHours teams, Phase phase) {
        List<TeamHours.Row> rows = teams.top(MOST_ROWS);
        boolean begun = phase != Phase.BEFORE;
        double largest = rows.stream().mapToDouble(TeamHours.Row::planned).max().orElse(0);
        GridPane table = Cards.table(begun ? 4 : 3, 1);
        if (begun) {
            Cards.addHeadings(table, "Team", "", teams.usedHeading(), "Planned");
            Cards.alignRight(table, 2, 3);
        } else {
            Cards.addHeadings(table, "Team", "", "Planned");
            Cards.alignRight(table, 2);
        }
        for (TeamHours.Row row : rows) {
            Label team = Cards.cut(Nodes.label(row.team()), 140);
            if (begun) {
                double whole = Math.max(row.planned(), row.used());
                Pane bar = bar();
                fill(bar, row.used(), whole, "from-plan");
                fill(bar, row.used() - row.assumed(), whole, "measured");
                if (phase == Phase.DURING && row.source() != Source.PLAN) {
                    mark(bar, row.expected(), whole);
                }
                Cards.addRow(table, ROW_HEIGHT, team, bar, hours(row.used()), hours(row.planned()));
            } else {
                Pane bar = bar();
                fill(bar, row.planned(), largest, "from-plan");
                Cards.addRow(table, ROW_HEIGHT, team, bar, hours(row.planned()));
            }
        }
        VBox card = Cards.card("teams", "GPU-hours by team", Nodes.caption(teams.caption()), table);
        if (rows.stream().anyMatch(row -> row.source() != Source.PLAN)) {
            FlowPane legend = new FlowPane(12, 0, Charts.key("measured", "Measured"));
            if (rows.stream().anyMatch(row -> row.assumed() >= 1)) {
                legend.getChildren().add(Charts.key("from-plan", "From the plan"));
            }
            if (phase == Phase.DURING) {
                legend.getChildren().add(Charts.key("expected", "Expected by today"));
            }
            card.getChildren().addAll(Nodes.spacer(), legend);
        }
        return card;
    }

    private static Label hours(double gpuHours) {
        return Nodes.rigid(Nodes.label(Words.number(Math.round(gpuHours))));
    }

    private static Pane bar() {
        return Nodes.styled(new Pane(), "share-bar");
    }

    private static void fill(Pane bar, double part, double whole, String style) {
        Region filled = Nodes.styled(new Region(), style);
        filled.setManaged(false);
        bar.getChildren().add(filled);
        bar.layoutBoundsProperty()
                .addListener((bounds, before, now) ->
                        filled.resize(Math.rint(now.getWidth() * share(part, whole)), now.getHeight()));
    }

    private static void mark(Pane bar, double part, double whole) {
        Region mark = Nodes.styled(new Region(), "expected");
        mark.setManaged(false);
        bar.getChildren().add(mark);
        bar.layoutBoundsProperty()
                .addListener((bounds, before, now) -> mark.resizeRelocate(
                        Math.rint((now.getWidth() - 2) * share(part, whole)), -2, 2, now.getHeight() + 4));
    }

    private static double share(double part, double whole) {
        return whole > 0 ? Math.min(1, part / whole) : 0;
    }
}
