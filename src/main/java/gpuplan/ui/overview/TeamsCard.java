package gpuplan.ui.overview;

import gpuplan.engine.status.Phase;
import gpuplan.engine.status.Source;
import gpuplan.engine.status.TeamHours;
import gpuplan.model.text.Words;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Each team's GPU-hours. Once the period has begun a bar is the share used, and before that the team's size. */
final class TeamsCard {
    private static final int MOST_ROWS = 6;
    private static final double ROW_HEIGHT = 30;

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
                Pane bar = bar(row.used(), whole);
                Nodes.toggleStyle(bar, "assumed", row.source() == Source.PLAN);
                if (phase == Phase.DURING && row.source() != Source.PLAN) {
                    mark(bar, row.expected(), whole);
                }
                Cards.addRow(table, ROW_HEIGHT, team, bar, hours(row.used()), hours(row.planned()));
            } else {
                Cards.addRow(table, ROW_HEIGHT, team, bar(row.planned(), largest), hours(row.planned()));
            }
        }
        return Cards.card("teams", "GPU-hours by team", Nodes.caption(teams.caption()), table);
    }

    private static Label hours(double gpuHours) {
        return Nodes.rigid(Nodes.label(Words.number(Math.round(gpuHours))));
    }

    private static Pane bar(double part, double whole) {
        Region filled = Nodes.styled(new Region(), "filled");
        Pane bar = Nodes.styled(new Pane(), "share-bar");
        filled.setManaged(false);
        bar.getChildren().add(filled);
        bar.layoutBoundsProperty()
                .addListener((bounds, before, now) ->
                        filled.resize(Math.rint(now.getWidth() * share(part, whole)), now.getHeight()));
        return bar;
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
