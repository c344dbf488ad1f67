package gpuplan.ui.prices;

import gpuplan.model.catalog.HostedModel;
import gpuplan.model.catalog.TokenRate;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.layout.VBox;

/** The list prices of hosted models, for each way of paying. */
final class TokenPricesPage extends VBox {
    TokenPricesPage(PlanContext context) {
        List<Field<HostedModel>> columns = new ArrayList<>();
        columns.add(Field.derived("Model", HostedModel::name).width(168));
        for (TokenRate rate : TokenRate.values()) {
            columns.add(PriceFields.price(
                    rate.label(), model -> Optional.ofNullable(model.prices().get(rate))));
        }
        columns.add(PriceFields.asOf(model -> model.prices().values().stream()
                .filter(price -> price.asOf() != null)
                .findFirst()));
        FieldTable<HostedModel> table = FieldTable.readOnly(
                columns, HostedModel::name, context.services().toasts());
        String note = "Per million tokens, and per unit-hour. Your own rates go on each Bedrock workload.";
        getChildren().addAll(table.fitted(), Nodes.paragraph(note, "footnote"));
        context.draw(table, () -> table.setSubjects(context.catalog().longTerm().models()));
    }
}
