package gpuplan.ui.offers;

import gpuplan.app.edits.EditResult;
import gpuplan.app.offers.AddOffer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.basics.Item;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.offers.WorkloadDraftViewModel.Choice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;

/** A draft workload's forms. They are cleared on a switch, and an error in any of them holds back Add to plan. */
public final class DraftForms<T extends Item> {
    private final PlanContext context;
    private final WorkloadDraftViewModel<T> draft;
    private final List<Form<?>> forms = new ArrayList<>();
    private Optional<Selection> selectedOnEntry;

    public DraftForms(PlanContext context, WorkloadDraftViewModel<T> draft) {
        this.context = context;
        this.draft = draft;
        selectedOnEntry = context.selected();
        draft.onSwitch(() -> forms.forEach(Form::reset));
    }

    /** A field that chooses the workload, followed by other fields. */
    public List<Field<T>> withPicker(String label, List<Field<T>> others) {
        Field<T> picker =
                Field.choice(label, any -> draft.choices(), Choice::label, any -> draft.chosen(), (any, choice) -> {
                    draft.choose(choice.id());
                    return draft.workload();
                });
        return Field.join(List.of(picker.width(148)), others);
    }

    public Form<T> form(List<Field<T>> fields, double labelWidth) {
        return form(fields, labelWidth, () -> Optional.of(draft.workload()), draft::change);
    }

    /** A form for something that the workload is worked out from. */
    public <S> Form<S> form(
            List<Field<S>> fields, double labelWidth, Supplier<Optional<S>> subject, Consumer<S> onChange) {
        return watch(new Form<>(fields, labelWidth, subject, (field, changed) -> onChange.accept(changed)));
    }

    /** The picker and some fields side by side, and then any other controls. */
    public Form<T> bar(List<Field<T>> fields, Node... last) {
        return watch(Form.bar(
                withPicker("Workload", fields),
                List.of(last),
                () -> Optional.of(draft.workload()),
                (field, changed) -> draft.change(changed)));
    }

    private <S> Form<S> watch(Form<S> form) {
        forms.add(form);
        return form.asTyped();
    }

    /** On each return to a screen, suggests the workload that has been selected elsewhere meanwhile. */
    public void followSelection(Node screen) {
        screen.sceneProperty().addListener((scene, before, now) -> {
            if (now != null && !context.selected().equals(selectedOnEntry)) {
                selectedOnEntry = context.selected();
                selectedOnEntry.map(Selection::id).ifPresent(draft::suggest);
            }
        });
    }

    public void followPlan() {
        draft.follow().ifPresent(context.toasts()::warn);
    }

    public void addToPlan(BiFunction<PlanningInputs, T, EditResult> addition) {
        Optional<EditResult> refusal = forms.stream()
                .flatMap(form -> form.refusal().stream())
                .findFirst()
                .map(AddOffer::refusal);
        followPlan();
        draft.add(workload -> {
            EditResult result = refusal.orElseGet(() -> addition.apply(context.inputs(), workload));
            return context.run(result) && result instanceof EditResult.Change;
        });
    }
}
