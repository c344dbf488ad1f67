package gpuplan.ui.editors;

import gpuplan.model.edit.ChangePlan;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanBuilder;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One of a plan's plain lists as a small editable table, with buttons to add and remove entries. */
public final class ListSection<T> extends VBox {
    private static final int MOST_ROWS_SHOWN = 8;

    /**
     * Which list this is.
     *
     * @param noun names one entry, such as "quota"
     * @param keyOf what stays the same when an entry is edited
     */
    public record Subject<T>(
            String title,
            String noun,
            String explanation,
            Function<Plan, List<T>> read,
            BiConsumer<PlanBuilder, List<T>> write,
            Function<T, Object> keyOf) {}

    private final PlanContext context;
    private final Subject<T> subject;
    private final FieldTable<T> table;

    public ListSection(PlanContext context, Subject<T> subject, List<Field<T>> columns, Runnable onAdd) {
        super(8);
        this.context = context;
        this.subject = subject;
        table = new FieldTable<>(
                        columns,
                        subject.keyOf(),
                        (field, shown, change) -> update(
                                "Change ",
                                entries -> entries.stream()
                                        .map(entry -> isSame(entry, shown) ? change.apply(entry) : entry)
                                        .toList()),
                        context.toasts()::warn)
                .fitted();
        table.setId(FreshIds.slug(subject.title()));
        table.setPlaceholder(Nodes.label("None yet. Add one with the button above.", "muted"));
        Button remove = table.buttonFor("Remove", this::remove);
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.DELETE && table.isFocused()) {
                remove.fire();
            }
        });
        Button add = Nodes.named(
                "add-" + FreshIds.slug(subject.noun()),
                Nodes.button(Feather.PLUS, Words.capitalized(subject.noun()), onAdd));
        getChildren()
                .addAll(
                        Nodes.heading(subject.title(), remove, add),
                        Nodes.paragraph(subject.explanation(), "muted"),
                        Nodes.styled(table, "framed"));
        VBox.setVgrow(table, null);
        setMaxWidth(880);
        context.draw(this, () -> {
            table.setSubjects(subject.read().apply(context.evaluation().plan()));
            table.fitHeight(MOST_ROWS_SHOWN);
        });
    }

    private boolean isSame(T one, T other) {
        return subject.keyOf().apply(one).equals(subject.keyOf().apply(other));
    }

    private void remove(T doomed) {
        update("Remove ", entries -> Lists.without(entries, entry -> isSame(entry, doomed)));
    }

    private void update(String verb, UnaryOperator<List<T>> change) {
        List<T> changed = change.apply(subject.read().apply(context.plan()));
        context.applyOrThrow(
                verb + subject.noun(), new ChangePlan(plan -> subject.write().accept(plan, changed)));
    }
}
