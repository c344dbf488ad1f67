package gpuplan.ui.inspector;

import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.basics.Item;
import gpuplan.model.edit.Edit;
import gpuplan.ui.context.LedgerQuery;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.CostViews;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** The frame of the panels for commitments, token workloads and other usage: the main fields, the findings, the cost, and then the rest. */
abstract class ItemPanel<T extends Item> implements Inspector.Panel {
    final PlanContext context;
    final String id;
    private final Class<T> kind;
    private final Function<T, Edit> put;
    private final List<Form<T>> forms = new ArrayList<>();
    private final ItemFindings findings;
    private final VBox cost = Nodes.named("item-cost", new Section());
    private final VBox view;

    ItemPanel(PlanContext context, String id, Class<T> kind, Function<T, Edit> put, List<Field<T>> main) {
        this.context = context;
        this.id = id;
        this.kind = kind;
        this.put = put;
        findings = new ItemFindings(context);
        view = new VBox(new Section(form(main, Inspector.LABEL_WIDTH)), findings, cost);
    }

    private Form<T> form(List<Field<T>> fields, double labelWidth) {
        Form<T> form = new Form<>(
                fields,
                labelWidth,
                () -> context.plan().item(id, kind),
                (field, changed) ->
                        context.applyOrThrow("Change " + field.label().toLowerCase(Locale.ROOT), put.apply(changed)));
        forms.add(form);
        return form;
    }

    final void addSection(String heading, List<Field<T>> fields, double labelWidth) {
        view.getChildren().add(new Section(Nodes.heading(heading), form(fields, labelWidth)));
    }

    /** What stands under the heading Cost. */
    List<Node> costOf(Evaluation evaluation) {
        ItemCost item = evaluation.ledger().item(id);
        List<Node> lines = new ArrayList<>();
        item.lines()
                .forEach(line -> lines.add(
                        new VBox(4, Nodes.paragraph(line.label(), "muted"), CostViews.arithmetic(line.formula()))));
        lines.add(Nodes.styled(Nodes.fact("In all", item.total().exact()), "total"));
        return lines;
    }

    @Override
    public List<Runnable> draw(Evaluation evaluation, Optional<Evaluation> preview) {
        forms.forEach(Form::refresh);
        findings.draw(evaluation, id);
        drawCost(evaluation);
        return List.of();
    }

    private void drawCost(Evaluation evaluation) {
        cost.getChildren()
                .setAll(Nodes.heading(
                        "Cost",
                        Nodes.link(
                                "Ledger rows",
                                () -> context.go()
                                        .toLedger(LedgerQuery.expensedInAll(
                                                evaluation.titleOf(id),
                                                key -> key.item().equals(id))))));
        cost.getChildren().addAll(costOf(evaluation));
    }

    @Override
    public VBox view() {
        return view;
    }

    @Override
    public List<Button> buttons() {
        return List.of();
    }

    @Override
    public void focus() {
        forms.get(forms.size() - 1).focusFirst();
        forms.get(0).focusFirst();
    }
}
