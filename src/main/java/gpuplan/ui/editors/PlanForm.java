package gpuplan.ui.editors;

import gpuplan.app.edits.ChangePeriod;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.Rulebook;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.Typed;
import java.util.List;
import java.util.Optional;

/** Forms whose subject is the whole plan. */
public final class PlanForm {
    private PlanForm() {}

    /** A form that edits the open plan, and follows it. */
    public static Form<Plan> of(PlanContext context, List<Field<Plan>> fields, double labelWidth) {
        Form<Plan> form = new Form<>(
                fields,
                labelWidth,
                () -> Optional.of(context.plan()),
                (field, changed) -> context.applyOrThrow(field.undoLabel(), before -> changed));
        context.draw(form, form::refresh);
        return form;
    }

    public static Field<Plan> name() {
        return Field.text("Name", Plan::name, (plan, name) -> plan.with(copy -> copy.name(name)));
    }

    /** What a new plan is asked for. */
    public static List<Field<Plan>> basics(Rulebook rules) {
        return List.of(
                name(),
                Field.date(
                        "First day",
                        plan -> Optional.of(plan.period().from().date(plan.timeZone())),
                        (plan, date) -> ChangePeriod.startingOn(plan, Typed.required(date))),
                Field.date(
                        "Last day",
                        plan -> Optional.of(plan.period().to().date(plan.timeZone())),
                        (plan, date) -> ChangePeriod.endingOn(plan, Typed.required(date))),
                Field.<Plan>dollars(
                                "Budget",
                                plan -> Optional.ofNullable(plan.budget()),
                                (plan, budget) -> plan.with(copy -> copy.budget(budget.orElse(null))))
                        .prompt("None")
                        .help("Compared with what is expensed in the period."),
                Field.<Plan>several(
                                "Clouds",
                                plan -> rules.clouds().stream()
                                        .map(Provider::label)
                                        .toList(),
                                plan -> plan.clouds().stream()
                                        .map(Provider::label)
                                        .toList(),
                                (plan, names) -> plan.with(copy -> copy.clouds(names.stream()
                                        .map(rules::providerLabelled)
                                        .toList())))
                        .prompt("All"));
    }
}
