package gpuplan.ui.imports;

import gpuplan.exchange.imports.Import;
import gpuplan.exchange.requests.RequestField;
import gpuplan.exchange.requests.RequestSheet;
import gpuplan.model.text.Words;
import gpuplan.model.typed.DateOrder;
import gpuplan.ui.kit.Nodes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** How a sheet of requests is read: which sheet of the workbook, what each column holds, and the order of its dates. */
final class RequestChoices extends VBox {
    private static final double COLUMN_WIDTH = 144;
    private static final List<Optional<RequestField>> FIELDS = Stream.concat(
                    Stream.of(Optional.<RequestField>empty()),
                    Arrays.stream(RequestField.values()).map(Optional::of))
            .toList();

    private final Consumer<Import> onChange;
    private final FlowPane columns = new FlowPane(8, 8);
    private final Map<Integer, Dropdown<Optional<RequestField>>> fields = new HashMap<>();
    private final Label question = Nodes.paragraph("");
    private final ToggleGroup orders = new ToggleGroup();
    private final HBox dates = Nodes.named(
            "date-order",
            Nodes.styled(Nodes.row(12, Nodes.icon(Feather.HELP_CIRCLE), Nodes.grow(question)), "callout"));
    private Import.Requests requests;

    RequestChoices(Import.Requests requests, Consumer<Import> onChange) {
        super(12);
        this.requests = requests;
        this.onChange = onChange;
        if (requests.tabs().size() > 1) {
            Dropdown<String> tabs =
                    new Dropdown<>("tab", "Sheet of the workbook", 2 * COLUMN_WIDTH + 8, name -> name, this::turnTo);
            tabs.show(List.copyOf(requests.tabs().keySet()), requests.tab());
            getChildren().add(tabs);
        }
        for (DateOrder order : DateOrder.values()) {
            RadioButton answer = Nodes.named(order.id(), Nodes.rigid(new RadioButton(order.label())));
            answer.setToggleGroup(orders);
            answer.selectedProperty().addListener((selected, before, now) -> {
                if (now) {
                    change(this.requests.sheet().withDates(order));
                }
            });
            dates.getChildren().add(answer);
        }
        getChildren().addAll(columns, dates);
        ask(Optional.empty());
        layOutColumns();
    }

    /** Shows the question about a date that can be read two ways, if there is one. */
    void ask(Optional<String> ambiguousDate) {
        Nodes.show(dates, ambiguousDate.isPresent());
        question.setText(
                ambiguousDate.map(date -> "Which comes first in " + date + "?").orElse(""));
    }

    private void turnTo(String tab) {
        requests = requests.turnedTo(tab);
        orders.selectToggle(null);
        layOutColumns();
        onChange.accept(requests);
    }

    private void layOutColumns() {
        fields.clear();
        columns.getChildren().clear();
        List<String> headings = requests.sheet().headings();
        IntStream.range(0, headings.size()).filter(requests.sheet()::isFilled).forEach(column -> {
            Dropdown<Optional<RequestField>> field = new Dropdown<>(
                    "column-" + (column + 1),
                    headings.get(column).isEmpty()
                            ? "Column " + (column + 1)
                            : Words.quoted(headings.get(column).replaceAll("\\s+", " ")),
                    COLUMN_WIDTH,
                    choice -> choice.map(RequestField::label).orElse("Not used"),
                    choice -> change(requests.sheet().taking(column, choice.orElse(null))));
            fields.put(column, field);
            columns.getChildren().add(field);
        });
        showFields();
    }

    private void showFields() {
        fields.forEach((column, field) -> {
            Optional<RequestField> chosen = requests.sheet().fieldIn(column);
            field.show(FIELDS, chosen);
            Nodes.toggleStyle(field, "unused", chosen.isEmpty());
        });
    }

    private void change(RequestSheet sheet) {
        requests = requests.with(sheet);
        showFields();
        onChange.accept(requests);
    }
}
