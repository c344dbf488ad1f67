package gpuplan.ui.finance.actuals;

import gpuplan.app.bills.BillWords;
import gpuplan.engine.variance.BillGroup;
import gpuplan.engine.variance.ItemVariance;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** One item's rows of the bills, summed by charge, under its whole reason. */
final class BillRows extends VBox {
    private static final int MOST_ROWS_SHOWN = 6;

    BillRows() {
        super(4);
        setId("bill-rows");
        getStyleClass().add("actuals-card");
    }

    void show(ActualsViewModel model, ItemVariance item, List<Node> links) {
        long rows = item.lines().stream().mapToLong(BillGroup::rows).sum();
        // A credit that is written on its charge's row has no row of its own to count.
        String source = item.lines().isEmpty()
                ? "no bill rows"
                : rows == 0 ? "from the bills" : "from " + Words.count(rows, "bill row");
        HBox heading =
                Nodes.row(12, Nodes.label(item.title(), "heading"), Nodes.rigid(Nodes.caption(source)), Nodes.spacer());
        heading.getChildren().addAll(links);
        String reason = item.reason().isEmpty() ? "" : item.reason() + ". ";
        String match = model.matchedBy(item);
        String howMatched = match.equals(model.matchedByInShort(item)) ? "" : "Matched by: " + match + ". ";
        getChildren().setAll(heading, Nodes.note((reason + howMatched + model.beyondItsRows(item)).strip()));
        if (!item.lines().isEmpty()) {
            FieldTable<BillGroup> table =
                    FieldTable.readOnly(columns(model.words()), group -> group).fitted();
            table.setSubjects(item.lines());
            table.fitHeight(MOST_ROWS_SHOWN);
            table.setMinHeight(USE_PREF_SIZE);
            getChildren().add(table);
        }
    }

    private static List<Field<BillGroup>> columns(BillWords words) {
        return List.of(
                Field.<BillGroup>derived("Days", 112, group -> words.days(group.provider(), group.during()))
                        .sortedBy(group -> Optional.of(group.during().start())),
                Field.derived("Provider", 108, group -> words.provider(group.provider())),
                Field.derived("Charge", 360, group -> nameOf(group.charge())),
                Field.derived("Region", 100, group -> group.charge().region()),
                Field.figure(
                        "Quantity",
                        184,
                        group -> group.quantity().signum() == 0
                                ? ""
                                : (Words.number(group.quantity(), 2) + " "
                                                + group.charge().unit())
                                        .strip(),
                        group -> Optional.of(group.quantity())),
                Field.figure(
                        "Billed",
                        112,
                        group -> Total.of(group.billed()).exact(),
                        group -> Optional.ofNullable(group.billed()).map(Money::dollars)),
                Field.figure(
                        "Expensed",
                        112,
                        group -> group.expensed().exact(),
                        group -> Optional.of(group.expensed().dollars())));
    }

    /** With its kind, since a discount or a credit often has the words of the use that it is for. */
    private static String nameOf(BillCharge charge) {
        String name = Stream.of(charge.description(), charge.machine(), charge.service())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        String kind = charge.kind().label();
        return name.isEmpty()
                ? kind
                : charge.kind() == BillCharge.Kind.USAGE || name.equals(kind) ? name : kind + ": " + name;
    }
}
