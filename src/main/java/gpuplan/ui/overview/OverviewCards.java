package gpuplan.ui.overview;

import gpuplan.app.ledger.LedgerQuery;
import gpuplan.app.overview.FigureRows;
import gpuplan.engine.status.Deadline;
import gpuplan.engine.status.Decision;
import gpuplan.engine.status.KeyFigure;
import gpuplan.engine.status.PlanStatus;
import gpuplan.engine.status.Remedy;
import gpuplan.model.money.Total;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Charts;
import gpuplan.ui.controls.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** The tiles and cards of one status. A card with nothing to show is left out. */
record OverviewCards(PlanContext context, OverviewCommands commands, OverviewViewModel model) {

    private PlanStatus status() {
        return model.status();
    }

    Node tiles() {
        FigureRows rows = new FigureRows(status());
        VBox forecast = tile("forecast", status().forecast(), Optional.of(rows.forecast()));
        if (status().evaluation().totals().budget() == null) {
            forecast.getChildren().add(Nodes.named("set-budget", Nodes.link("Set a budget", commands::setBudget)));
        }
        VBox idle = tile("idle-ahead", status().idleAhead(), Optional.of(rows.idle()));
        if (model.canFill()) {
            idle.getChildren().add(Nodes.named("fill-idle", Nodes.link("Fill it", commands::fillIdle)));
        }
        return sideBySide(
                List.of(25, 25, 25, 25),
                forecast,
                tile("spent", status().spent(), rows.spent()),
                tile("unavoidable", status().unavoidable(), Optional.of(rows.unavoidable())),
                idle);
    }

    /** @param rows empty for an amount that bills are behind */
    private VBox tile(String id, KeyFigure figure, Optional<LedgerQuery> rows) {
        Hyperlink amount = Nodes.link(
                figure.amount().whole(), () -> rows.ifPresentOrElse(context.go()::toLedger, context.go()::toActuals));
        amount.setTooltip(Nodes.tooltip(
                figure.amount().exact() + ". Click for " + (rows.isPresent() ? "its ledger rows." : "the bills.")));
        amount.setAccessibleText(figure.title() + ": " + figure.amount().exact() + ". " + figure.note());
        Nodes.named("overview-" + id, Nodes.styled(amount, "amount"));
        VBox tile = Nodes.styled(new VBox(2, Nodes.caption(figure.title()), amount), "overview-card");
        List<String> notes = OverviewViewModel.notesOf(figure);
        for (int line = 0; line < notes.size(); line++) {
            tile.getChildren()
                    .add(new TextFlow(words(notes.get(line), line == 0 && figure.alarming() ? "alarming" : "note")));
        }
        return tile;
    }

    private static Text words(String text, String style) {
        return Nodes.styled(new Text(text), "prose", style);
    }

    /** Cards of one height, each with its share of the width. */
    private static GridPane sideBySide(List<Integer> percents, Region... cards) {
        GridPane row = new GridPane(12, 0);
        for (int percent : percents) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(percent);
            row.getColumnConstraints().add(column);
        }
        Stream.of(cards).forEach(card -> card.setMinWidth(0));
        row.addRow(0, cards);
        return row;
    }

    Node decisions(BooleanProperty all) {
        GridPane table = Cards.table(4, 1);
        Cards.alignRight(table, 2, 3);
        table.getColumnConstraints().get(1).setPrefWidth(0);
        List<Decision> listed = model.decisions(all.get());
        for (int row = 0; row < listed.size(); row++) {
            Decision decision = listed.get(row);
            TextFlow text = new TextFlow(words(decision.claim() + " ", "strong"), words(decision.sentence(), "plain"));
            text.setMaxHeight(Region.USE_PREF_SIZE);
            GridPane.setMargin(text, new Insets(4, 0, 4, 0));
            GridPane.setFillHeight(text, false);
            Button button = Nodes.button(decision.remedy().label(), () -> commands.follow(decision.remedy(), status()));
            Cards.addRow(
                    table,
                    40,
                    Cards.pill(decision.dueText(status().today()), model.toneOf(decision)),
                    text,
                    Nodes.rigid(Nodes.label(decision.amountText())),
                    Nodes.named("decision-" + row, Cards.cut(button, 240)));
        }
        VBox card = Cards.card("decisions", model.decisionsHeading(), Nodes.caption(status().agenda()), table);
        Cards.offerAll(
                card,
                all,
                model.decisions(false).size(),
                status().allDecisions().size());
        return card;
    }

    Optional<Node> charts() {
        Total approved = status().figures().approved();
        OutlookViewModel spend = new OutlookViewModel(
                status().spend(),
                status().phase(),
                status().forecast().amount().complete(),
                approved == null || approved.complete());
        List<Region> cards = new ArrayList<>();
        if (!spend.isEmpty()) {
            FlowPane legend = new FlowPane(12, 0);
            spend.legend().forEach((style, name) -> legend.getChildren().add(Charts.key(style, name)));
            Nodes.show(legend, !legend.getChildren().isEmpty());
            cards.add(Cards.card(
                    "spend",
                    "Spend",
                    Nodes.caption(status().spend().caption()),
                    Nodes.grow(new OutlookChart(spend)),
                    legend));
        }
        if (!status().teams().rows().isEmpty()) {
            cards.add(TeamsCard.of(status().teams(), status().phase()));
        }
        return cards.size() == 2
                ? Optional.of(sideBySide(List.of(56, 44), cards.get(0), cards.get(1)))
                : cards.stream().<Node>map(card -> card).findFirst();
    }

    Optional<Node> deadlines(BooleanProperty all) {
        List<Deadline> listed = model.deadlines(all.get());
        if (listed.isEmpty()) {
            return Optional.empty();
        }
        GridPane table = Cards.table(5, 0, 1, 2, 3, 4);
        // Where room is short, the last column wraps before names are cut.
        table.getColumnConstraints().get(0).setMinWidth(160);
        Cards.addHeadings(table, "Workload", "Finishes", "Due", "On time", "If it cannot get GPUs");
        for (Deadline deadline : listed) {
            String id = deadline.workload().id();
            Hyperlink name =
                    Nodes.link(deadline.workload().title(), () -> context.go().toItem(id));
            Cards.addRow(
                    table,
                    32,
                    Nodes.named("deadline-" + id, Cards.cut(Nodes.styled(name, "name"), 240)),
                    Nodes.rigid(Nodes.label(model.day(deadline.finishes()))),
                    Nodes.rigid(Nodes.label(model.day(deadline.due()))),
                    Cards.pill(deadline.badge(), OverviewViewModel.toneOf(deadline)),
                    ifRefused(deadline));
        }
        VBox card = Cards.card("deadlines", "Deadlines", Nodes.caption("riskiest first"), table);
        Cards.offerAll(
                card, all, model.deadlines(false).size(), status().deadlines().size());
        return Optional.of(card);
    }

    private Node ifRefused(Deadline deadline) {
        Remedy remedy = deadline.remedy();
        TextFlow cell = new TextFlow(words(deadline.ifRefused() + (remedy == null ? "" : " · "), "plain"));
        GridPane.setFillHeight(cell, false);
        GridPane.setMargin(cell, new Insets(4, 0, 4, 0));
        cell.setMinWidth(120);
        if (remedy != null) {
            Hyperlink link = Nodes.rigid(Nodes.link(remedy.label(), () -> commands.follow(remedy, status())));
            link.setId("remedy-" + deadline.workload().id());
            cell.getChildren().add(Nodes.styled(link, "inline"));
        }
        return cell;
    }
}
